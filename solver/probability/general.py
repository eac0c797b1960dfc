"""The general exact method: count ordered outcomes class by class, without ever listing them.

For each class of members in turn, choose how many of it land in each drawn set. A state keeps only
what is left of the event's formula, how full each set is and the constraints' tallies; its weight is
the number of ways to reach it. A state is dropped as soon as its formula is false.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from math import perm, prod
from typing import TypeAlias

from solver.probability.budget import Budget
from solver.probability.events import Count, Event, Feature, Question
from solver.probability.logic import ALWAYS, NEVER, Formula, Not, Over, all_of, leaves, negation, substitute
from solver.probability.network import MemberClass, Network, Origin
from solver.probability.sets import Collection, Group, Rest, Union, size_of
from solver.probability.tallies import Tally, advance, more_cannot_help
from solver.probability.traits import Exact, Trait
from solver.steps import Reason, Unsolvable

# What is left of the formula, how full each node is, the tallies, and the current class's count in each node.
State: TypeAlias = tuple[int, tuple[int, ...], tuple[Tally, ...], tuple[Exact, ...]]
Watch: TypeAlias = tuple[
    int, Feature, Set[Feature]
]  # a constraint, the class's feature, the features to come
FALSE, TRUE = 0, 1


@dataclass(frozen=True, slots=True)
class Counted:
    """Equally likely ordered outcomes: those that fit the question, and those that fit what was observed."""

    favourable: Exact
    possible: Exact
    is_fully_known: bool = True  # False where the facts fix the ratio but not the two numbers

    @property
    def chance(self) -> Fraction:
        return Fraction(self.favourable, self.possible)


def count_outcomes(question: Question, budget: Budget) -> Counted:
    network = Network(question.constraints, budget)
    classes = network.classes()
    counted = _count(question, network, classes, budget)
    is_open = any(group.amounts != group.other_amounts for group in network.groups)
    other_classes = network.classes(second_filling=True) if is_open else classes
    if other_classes == classes:
        _require_whole_members(network, classes)
        return counted
    # Amounts that the facts leave open do no harm if the answer is the same however they are filled in.
    again = _count(question, network, other_classes, budget)
    looks_inside_a_group = any(
        isinstance(part, Group | Rest) for each in question.constraints for part in _poured_parts(each.of)
    )
    if again.chance != counted.chance or looks_inside_a_group:
        raise _missing_fact(question)
    return Counted(counted.favourable, counted.possible, again == counted)


def _poured_parts(collection: Collection) -> list[Collection]:
    if isinstance(collection, Union):
        return [inner for part in collection.parts for inner in _poured_parts(part)]
    return [collection]


def _count(question: Question, network: Network, classes: list[MemberClass], budget: Budget) -> Counted:
    counter = _OutcomeCounter(network, classes, budget)
    possible = counter.ways(question.evidence)
    if not possible:
        raise Unsolvable(Reason.CONTRADICTION)
    return Counted(counter.ways(question.joint), possible)


def _require_whole_members(network: Network, classes: list[MemberClass]) -> None:
    """Half a member can be a share of a group, but it cannot be taken out and leave the rest behind."""
    for node in network.nodes:
        if node.origin is Origin.DIFFERENCE or (node.origin is Origin.WITHOUT_REPLACEMENT and node.size > 1):
            for each in classes:
                if each.root in node.roots and not isinstance(each.amount, int):
                    raise Unsolvable(Reason.NOT_WHOLE, value=each.amount)


def _missing_fact(question: Question) -> Unsolvable:
    """Name the simplest amount that the question needs and the facts leave open."""
    traits: list[Trait] = [each.trait for each in question.constraints if isinstance(each, Count)]
    for group in question.groups:
        named: list[Trait] = [leaf for trait in traits for leaf in leaves(trait)]
        unstated = [fact.trait for fact in group.facts if fact.amount is None]
        for trait in [*named, *traits, all_of(traits), *unstated]:
            if group.amount(trait) is None:
                return Unsolvable(
                    Reason.UNDETERMINED, missing="count" if group.size else "share", trait=trait
                )
    return Unsolvable(Reason.UNDETERMINED, missing="count", trait=None)


class _Numbered(int, Over["_Numbered"]):
    """A constraint by its number, which is far quicker to hash than the constraint."""


class _Formulas:
    """What remains of a formula as its constraints get their verdicts, each remainder under a number."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._formulas: list[Formula[_Numbered]] = [NEVER, ALWAYS]
        self._numbers = {formula: number for number, formula in enumerate(self._formulas)}
        self._after: dict[tuple[int, int, bool], int] = {}
        self.undecided: list[frozenset[int]] = [frozenset(), frozenset()]

    def number(self, formula: Formula[_Numbered]) -> int:
        if formula not in self._numbers:
            self._numbers[formula] = len(self._formulas)
            self._formulas.append(formula)
            self.undecided.append(frozenset(leaves(formula)))
        return self._numbers[formula]

    def after(self, number: int, constraint: int, verdict: bool) -> int:
        key = number, constraint, verdict
        if key not in self._after:
            self._budget.spend(3 * len(self.undecided[number]))
            decided: Formula[_Numbered] = ALWAYS if verdict else NEVER
            remainder = substitute(
                self._formulas[number], lambda leaf: decided if leaf == constraint else leaf
            )
            self._after[key] = self.number(remainder)
        return self._after[key]


class _OutcomeCounter:
    def __init__(self, network: Network, classes: list[MemberClass], budget: Budget) -> None:
        self._network = network
        self._classes = classes
        self._budget = budget
        self._formulas = _Formulas(budget)
        self._watching: dict[int, list[int]] = defaultdict(list)
        for number, constraint in enumerate(network.constraints):
            self._watching[network.index[constraint.of]].append(number)
        self._outcomes = self._all_outcomes()
        self._move_cost = 1 + int(self._outcomes).bit_length() // 1500 + len(network.nodes) // 8

    def ways(self, event: Event) -> Exact:
        if event == ALWAYS:
            return self._outcomes
        if _is_mostly_true(event):
            return self._outcomes - self._sweep(negation(event))
        return self._sweep(event)

    def _all_outcomes(self) -> Exact:
        nodes = self._network.nodes
        draws = []
        for node in (node for node in nodes if node.is_draw):
            source = node.parents[0]
            pool = sum(each.amount for each in self._classes if each.root == source) or nodes[source].size
            draws.append((pool, int(node.size), node.origin is Origin.WITH_REPLACEMENT))
        self._budget.spend_on_number(sum(size * pool.numerator.bit_length() for pool, size, _ in draws))
        return prod(_sequences(*draw) for draw in draws)

    def _sweep(self, event: Event) -> Exact:
        constraints, nodes = self._network.constraints, self._network.nodes
        formula = self._formulas.number(substitute(event, lambda each: _Numbered(constraints.index(each))))
        empty = (0,) * len(nodes)
        states: dict[State, Exact] = {(formula, empty, (None,) * len(constraints), empty): 1}
        reached = {
            root: [index for index, node in enumerate(nodes) if root in node.roots]
            for root in {each.root for each in self._classes}
        }
        to_come = [Counter[Feature]() for _ in constraints]
        classes_to_come = Counter[int]()
        for each in self._classes:
            for index in reached[each.root]:
                classes_to_come[index] += 1
                for number in self._watching[index]:
                    to_come[number][each.features[number]] += 1
        for each in self._classes:
            for index in reached[each.root]:
                self._budget.spend(2)
                classes_to_come[index] -= 1
                watches: list[Watch] = []
                for number in self._watching[index]:
                    feature = each.features[number]
                    to_come[number][feature] -= 1
                    if not to_come[number][feature]:
                        del to_come[number][feature]
                    watches.append((number, feature, to_come[number].keys()))
                needed = {
                    parent for later in reached[each.root] if later > index for parent in nodes[later].parents
                }
                states = self._place(states, index, each.amount, watches, needed, not classes_to_come[index])
        return sum(weight for state, weight in states.items() if state[0] == TRUE)

    def _place(
        self,
        states: dict[State, Exact],
        index: int,
        amount: Exact,
        watches: list[Watch],
        needed: set[int],
        is_last_class: bool,
    ) -> dict[State, Exact]:
        """Decide how many of the current class are in one node. Only `needed` nodes keep that count."""
        node = self._network.nodes[index]
        following: dict[State, Exact] = defaultdict(int)
        for (formula, filled, tallies, present), weight in states.items():
            room = int(node.size) - filled[index]
            if node.is_draw:
                replaced = node.origin is Origin.WITH_REPLACEMENT
                options = _placements(present[node.parents[0]], room, replaced, is_last_class)
            elif node.origin is Origin.DIFFERENCE:
                options = iter([(present[node.parents[0]] - present[node.parents[1]], 1)])
            else:
                options = iter(
                    [(sum(present[parent] for parent in node.parents) if node.parents else amount, 1)]
                )
            kept = [count if other in needed else 0 for other, count in enumerate(present)]
            for count, ways in options:
                self._budget.spend(self._move_cost + len(watches) // 2)
                left, new_tallies, new_filled = formula, tallies, filled
                if node.is_draw or watches:
                    new_filled = (*filled[:index], filled[index] + int(count), *filled[index + 1 :])
                if watches and formula != TRUE:
                    left, new_tallies, is_final = self._judge(formula, tallies, watches, int(count), room)
                    if left == FALSE:
                        if is_final:
                            break
                        continue
                if index in needed:
                    kept[index] = count
                following[left, new_filled, new_tallies, tuple(kept)] += weight * ways
        return following

    def _judge(
        self, formula: int, tallies: tuple[Tally, ...], watches: list[Watch], added: int, room: int
    ) -> tuple[int, tuple[Tally, ...], bool]:
        """The formula and tallies after `added` members, and whether more would give the same formula."""
        updated, is_final, undecided = list(tallies), True, self._formulas.undecided
        left = formula
        for number, feature, coming in watches:
            if number in undecided[left]:
                constraint = self._network.constraints[number]
                updated[number], verdict = advance(
                    constraint, tallies[number], feature, added, room - added, coming
                )
                if verdict is not None:
                    is_final = is_final and more_cannot_help(constraint, tallies[number], feature, added)
                    left = self._formulas.after(left, number, verdict)
        if left != formula:
            updated = [tally if number in undecided[left] else None for number, tally in enumerate(updated)]
        return left, tuple(updated), is_final


def _is_mostly_true(event: Event) -> bool:
    """ "At least a few of thousands" has a short opposite, which is the cheaper one to count."""
    if isinstance(event, Not):
        return not isinstance(event.part, Count) or event.part.high < size_of(event.part.of)
    return isinstance(event, Count) and event.high >= size_of(event.of) > 2 * event.low


def _sequences(pool: Exact, length: int, replaced: bool) -> Exact:
    if replaced:
        return pool**length
    return (
        perm(pool, length) if isinstance(pool, int) and pool >= 0 else prod(pool - k for k in range(length))
    )


def _placements(pool: Exact, room: int, replaced: bool, must_fill: bool) -> Iterator[tuple[Exact, Exact]]:
    """Each number of a class's `pool` members that can go in `room` ordered places, with its ways."""
    if must_fill:
        if ways := _sequences(pool, room, replaced):
            yield room, ways
        return
    orders: Exact = 1
    places = 1
    for count in range(room + 1):
        yield count, places * orders
        orders *= pool if replaced else pool - count
        places = places * (room - count) // (count + 1)
        if not orders:
            return
