"""A tree diagram: every way that the draws can turn out, by kind of member, and the branches that fit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from solver.probability.events import Constraint, Count, Event, Feature, feature, is_met
from solver.probability.logic import all_of, any_of, conjuncts, evaluate, leaves, negation
from solver.probability.methods.repeats import added_cases
from solver.probability.methods.situation import Situation
from solver.probability.methods.working import Working, choose, number, product, ratio, require, step
from solver.probability.network import Network, Origin
from solver.probability.sets import Draw, Group
from solver.probability.traits import Exact, Is, Member, Trait, exact, fits

MAX_KINDS = 13
MAX_DRAWN = 60
MAX_BRANCHES = 1500
MAX_CASES = 16

Content: TypeAlias = tuple[Exact, ...]  # how many of each kind a set holds


@dataclass(frozen=True, slots=True)
class _Kind:
    features: tuple[Feature, ...]
    trait: Trait
    groups: Sequence[Group]


def tree_diagram(situation: Situation, event: Event) -> Working:
    situation.require_nothing_settled(event)
    # One count on one draw from a group has its own formulas.
    if isinstance(event, Count) and isinstance(event.of, Draw):
        require(not isinstance(event.of.source, Group))
    tree = _Tree(situation, event)
    fitting, failing = list[list[Content]](), list[list[Content]]()
    for branch in tree.branches([]):
        (fitting if tree.fits(branch) else failing).append(branch)
        require(len(fitting) + len(failing) <= MAX_BRANCHES and min(len(fitting), len(failing)) <= MAX_CASES)
    if not fitting or not failing:
        return step("certain" if fitting else "impossible", number(int(bool(fitting))), event=event)
    if len(fitting) <= min(MAX_CASES, len(failing) + 2):
        return added_cases([tree.case(branch, len(fitting) == 1) for branch in fitting], event)
    opposite = added_cases([tree.case(branch, False) for branch in failing], negation(event))
    return step("complement", number(1) - opposite, event=event)


class _Tree:
    def __init__(self, situation: Situation, event: Event) -> None:
        self._situation = situation
        self._event = event
        self._constraints = list(dict.fromkeys(leaves(event)))
        self._network = network = Network(self._constraints, situation.budget)
        self._draws = [index for index, node in enumerate(network.nodes) if node.is_draw]
        require(self._draws and all(0 < network.nodes[index].size <= MAX_DRAWN for index in self._draws))
        require(all(network.nodes[network.index[each.of]].size <= MAX_DRAWN for each in self._constraints))
        require(sum(network.nodes[index].size for index in self._draws) > 1)
        self._sets = {index: collection for collection, index in network.index.items()}
        is_mixed = any(len(network.nodes[index].roots) > 1 for index in self._draws)
        pools = [network.groups] if is_mixed else [[group] for group in network.groups]
        self._kinds = [kind for groups in pools for kind in self._kinds_of(groups)]
        self._amounts = {
            network.index[group]: [
                situation.amounts(group).of(kind.trait)
                if group in kind.groups and group.amount(kind.trait) != 0
                else number(0)
                for kind in self._kinds
            ]
            for group in network.groups
        }

    def branches(self, contents: list[Content]) -> Iterator[list[Content]]:
        """Every way to go on from the contents of the first nodes to the contents of all."""
        if len(contents) == len(self._network.nodes):
            yield contents
            return
        self._situation.budget.spend(2)
        node = self._network.nodes[len(contents)]
        parents = [contents[parent] for parent in node.parents]
        options: Iterator[Content]
        if node.origin is Origin.GROUP:
            options = iter([tuple(exact(amount.value) for amount in self._amounts[len(contents)])])
        elif node.origin is Origin.SUM:
            options = iter([tuple(map(sum, zip(*parents, strict=True)))])
        elif node.origin is Origin.DIFFERENCE:
            options = iter([tuple(whole - part for whole, part in zip(*parents, strict=True))])
        else:
            is_limited = node.origin is Origin.WITHOUT_REPLACEMENT
            require(not is_limited or all(isinstance(amount, int) for amount in parents[0]))
            limits = [int(amount if is_limited else node.size if amount else 0) for amount in parents[0]]
            options = _shares_of(int(node.size), limits)
        for content in options:
            yield from self.branches([*contents, content])

    def fits(self, branch: list[Content]) -> bool:
        def is_true(constraint: Constraint) -> bool:
            which, content = self._constraints.index(constraint), branch[self._network.index[constraint.of]]
            pairs = zip(self._kinds, content, strict=True)
            return is_met(
                constraint, [kind.features[which] for kind, count in pairs for _ in range(int(count))]
            )

        return evaluate(self._event, is_true)

    def case(self, branch: list[Content], is_alone: bool) -> Working:
        """The chance of one branch: a factor for each draw."""
        described: list[Event] = []
        factors, chosen = [], []
        for index in self._draws:
            node = self._network.nodes[index]
            source = branch[node.parents[0]]
            drawn = [
                (int(count), among, kind.trait)
                for count, among, kind in zip(branch[index], source, self._kinds, strict=True)
                if count
            ]
            described += [Count(self._sets[index], trait, count, count) for count, _, trait in drawn]
            factors.append(_factor(drawn, sum(source), node.origin is Origin.WITH_REPLACEMENT))
            chosen += drawn
        groundwork = [
            used for group in self._network.groups for used in self._situation.amounts(group).size.uses
        ]
        traits = [trait for _, _, trait in chosen]
        for amounts in self._amounts.values():
            groundwork += [
                used
                for kind, amount in zip(self._kinds, amounts, strict=True)
                if kind.trait in traits
                for used in amount.uses
            ]
        if len(self._draws) > 1:
            method = "branch"
        else:
            method = (
                "multinomial"
                if self._network.nodes[self._draws[0]].origin is Origin.WITH_REPLACEMENT
                else "hypergeometric"
            )
        case = step(method, product(factors).after(*groundwork), event=all_of(described), chosen=chosen)
        return (
            step("only_case", case, event=self._event)
            if is_alone and len(self._draws) > 1 and set(conjuncts(self._event)) != set(described)
            else case
        )

    def _kinds_of(self, groups: list[Group]) -> list[_Kind]:
        """The kinds of member that the constraints on these groups' draws tell apart."""
        network = self._network
        roots = {network.index[group] for group in groups}
        relevant = [
            each if roots & network.nodes[network.index[each.of]].roots else None
            for each in self._constraints
        ]
        members = [member for group in groups for member in group.members]
        self._situation.budget.spend(len(members) * len(relevant))
        alike: dict[tuple[Feature, ...], list[Member]] = {}
        for member in members:
            alike.setdefault(
                tuple(None if each is None else feature(each, member) for each in relevant), []
            ).append(member)
        require(len(alike) <= MAX_KINDS)
        self._situation.budget.spend(len(members) * len(alike) * len(relevant) // 4)
        kinds = []
        for features, own in alike.items():
            traits = [_trait_of(each, value) for each, value in zip(relevant, features, strict=True) if each]
            kinds.append(_Kind(features, _shortest(traits, own, members), groups))
        return kinds


def _trait_of(constraint: Constraint, value: Feature) -> Trait:
    if isinstance(constraint, Count):
        return constraint.trait if value else negation(constraint.trait)
    return negation(any_of(map(Is, sorted(constraint.labels, key=str)))) if value is None else Is(value)


def _shortest(traits: list[Trait], own: list[Member], members: list[Member]) -> Trait:
    """The fewest of the traits, or a single value, that still pick out just the `own` members."""

    def suffices(trait: Trait) -> bool:
        return sum(fits(trait, member) for member in members) == len(own)

    for label in sorted(frozenset.intersection(*own), key=str):
        if suffices(Is(label)):
            return Is(label)
    kept = list(dict.fromkeys(traits))
    for trait in reversed(kept.copy()):
        if len(kept) > 1 and suffices(all_of(each for each in kept if each != trait)):
            kept.remove(trait)
    return all_of(kept)


def _shares_of(size: int, limits: list[int]) -> Iterator[Content]:
    """Every way to make up `size` from one count for each limit."""
    if not limits:
        yield ()
        return
    first, *others = limits
    for count in range(min(size, first), max(size - sum(others), 0) - 1, -1):
        yield from ((count, *rest) for rest in _shares_of(size - count, others))


def _factor(drawn: list[tuple[int, Exact, Trait]], pool: Exact, replaced: bool) -> Working:
    size = sum(count for count, _, _ in drawn)
    if size > 1 and not replaced:
        return product(choose(number(among), count) for count, among, _ in drawn) / choose(number(pool), size)
    orders = []
    for count, _, _ in drawn[:-1]:
        orders.append(choose(number(size), count))
        size -= count
    chances = [(number(among) if pool == 1 else ratio(among, pool)) ** count for count, among, _ in drawn]
    return product([*orders, *chances])
