"""Probability trees: a stage for each pick, or for each of two traits of one member."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, cast

from explain.pictures.amounts import say
from explain.pictures.canvas import Panel
from explain.pictures.chance_key import Key
from explain.pictures.figures.tree import Branch, Tree
from explain.pictures.one_pick import only_group, region
from explain.pictures.shapes import Tone
from solver.probability.events import Constraint, Count, Feature, feature, is_met
from solver.probability.logic import all_of, any_of, negation
from solver.probability.sets import Collection, Draw, Group, Pick, Rest, Union, groups_behind
from solver.probability.traits import Is, Member, Trait, fits

MAX_STAGES = 3
MAX_PATHS = 9
_MAX_MEMBERS = 60  # kinds of member in a group; a deck has 52
_MAX_SET_SIZE = 1_000


class _Kind(NamedTuple):
    """Members that the question cannot tell apart."""

    name: str
    sample: Member


class _NoTree(Exception):
    pass


def two_trait_tree(key: Key) -> Panel | None:
    """For facts such as "95% of the ill test positive": first the condition, then the trait."""
    group = only_group(key)
    facts = [fact for fact in group.facts if fact.condition is not None] if group else []
    if group is None or not facts:
        return None
    conditions = list(dict.fromkeys(fact.condition for fact in facts if fact.condition is not None))
    if group.amount(others := negation(any_of(conditions))):
        conditions.append(negation(conditions[0]) if len(conditions) == 1 else others)
    branches, weights = [], []
    for condition in conditions:
        among, ends = group.amount(condition), []
        for trait in (facts[0].trait, negation(facts[0].trait)):
            if not among or (found := region(key, group, all_of([condition, trait]))) is None:
                return None
            tone, amount = found
            weights.append((tone, share := Fraction(amount) / group.total))
            chance = key.number(Fraction(amount) / among)
            ends.append(Branch(key.words.phrase(trait).name, chance, tone, (), key.number(share)))
        chance = key.number(sum(weight for _, weight in weights[-2:]))
        branches.append(Branch(key.words.phrase(condition).name, chance, _best_tone(ends), ends))
    return _panel(key, branches, weights) if len(weights) <= MAX_PATHS else None


def stage_tree(key: Key) -> Panel | None:
    if not 1 < sum(draw.size for draw in key.draws) <= MAX_STAGES:
        return None
    try:
        stages = _Stages(key)
        return _panel(key, stages.branches([], Fraction(1)), stages.weights)
    except _NoTree:
        return None


def _panel(key: Key, branches: Sequence[Branch], weights: Sequence[tuple[Tone, Fraction]]) -> Panel | None:
    if sum(weight for _, weight in weights) != 1:
        return None
    alt = say(
        key.voice, "tree", [path for path in _paths(branches) if path[-1].tone is Tone.FOUND], len(weights)
    )
    return key.panel(Tree(branches), alt, weights, say(key.voice, "tree_heading"))


def _paths(branches: Sequence[Branch]) -> list[list[Branch]]:
    return [[branch, *rest] for branch in branches for rest in _paths(branch.branches) or [[]]]


def _best_tone(branches: Sequence[Branch]) -> Tone:
    tones = {branch.tone for branch in branches}
    return next((tone for tone in (Tone.FOUND, Tone.GIVEN) if tone in tones), Tone.RULED_OUT)


class _Stages:
    """Follows the picks one at a time, keeping count of what each set holds."""

    def __init__(self, key: Key) -> None:
        self._key = key
        self._picks = [draw for draw in key.draws for _ in range(draw.size)]
        self.weights: list[tuple[Tone, Fraction]] = []
        groups = key.question.groups
        is_mixed = any(len(groups_behind(draw)) > 1 for draw in key.draws)
        self._contents: dict[Group, Counter[_Kind]] = {}
        for pool in [groups] if is_mixed else [[group] for group in groups]:
            self._sort_into_kinds(pool)
        self._order = [kind for kinds in self._contents.values() for kind in kinds]

    def branches(self, path: list[_Kind], so_far: Fraction) -> list[Branch]:
        draw = self._picks[len(path)]
        available = self._held(draw.source, path)
        is_counted = draw.source.size is not None
        if is_counted and not draw.replaced:
            available = available - self._held(draw, path)
        total, branches = available.total(), []
        for kind, amount in sorted((+available).items(), key=lambda pair: self._order.index(pair[0])):
            chance, longer = Fraction(amount) / total, [*path, kind]
            text = (
                f"{amount}/{total}"
                if is_counted and isinstance(amount + total, int)
                else self._key.number(chance)
            )
            if len(longer) < len(self._picks):
                further = self.branches(longer, so_far * chance)
                branches.append(Branch(kind.name, text, _best_tone(further), further))
            else:
                branches.append(
                    Branch(
                        kind.name,
                        text,
                        self._end(longer, so_far * chance),
                        (),
                        self._key.number(so_far * chance),
                    )
                )
        return branches

    def _end(self, path: list[_Kind], chance: Fraction) -> Tone:
        def holds(constraint: Constraint) -> bool:
            held = self._held(constraint.of, path)
            if held.total() > _MAX_SET_SIZE or not isinstance(held.total(), int):
                raise _NoTree
            return is_met(constraint, [feature(constraint, kind.sample) for kind in held.elements()])

        self.weights.append((self._key.tone(holds), chance))
        if len(self.weights) > MAX_PATHS:
            raise _NoTree
        return self.weights[-1][0]

    def _held(self, collection: Collection, path: list[_Kind]) -> Counter[_Kind]:
        match collection:
            case Group():
                return self._contents[collection]
            case Draw():
                return Counter(
                    kind for kind, draw in zip(path, self._picks, strict=False) if draw is collection
                )
            case Pick(draw, position):
                return Counter([path[self._picks.index(draw) + position - 1]])
            case Rest(draw):
                return self._held(draw.source, path) - self._held(draw, path)
            case Union(parts=parts):
                return sum((self._held(part, path) for part in parts), Counter())
        raise _NoTree

    def _sort_into_kinds(self, pool: Sequence[Group]) -> None:
        relevant = [each for each in self._key.constraints if set(groups_behind(each.of)) & set(pool)]
        members = [
            member
            for group in pool
            for member, *amounts in zip(group.members, group.amounts, group.other_amounts, strict=True)
            if any(amounts)
        ]
        if len(members) > _MAX_MEMBERS:
            raise _NoTree
        alike: dict[tuple[Feature, ...], set[Member]] = {}
        for member in members:
            alike.setdefault(tuple(feature(each, member) for each in relevant), set()).add(member)
        if len(alike) > MAX_PATHS // 2:
            raise _NoTree
        traits = [_trait_of(own, members, relevant) for own in alike.values()]
        for group in pool:
            self._contents[group] = Counter()
            for trait, own in zip(traits, alike.values(), strict=True):
                if (amount := group.amount(trait)) is None:
                    raise _NoTree
                sample = min(own, key=lambda member: sorted(map(str, member)))
                # A Counter adds and subtracts shares as well as counts.
                self._contents[group][_Kind(self._key.words.phrase(trait).name, sample)] = cast(int, amount)


def _trait_of(own: set[Member], members: Sequence[Member], constraints: Sequence[Constraint]) -> Trait:
    """The simplest description that fits these members and no others."""
    asked: list[Trait] = [each.trait for each in constraints if isinstance(each, Count)]
    values = [Is(label) for label in sorted(frozenset.intersection(*own), key=str)]
    literals = list(dict.fromkeys([*asked, *values, *map(negation, asked)]))
    for trait in (*literals, *map(all_of, combinations(literals, 2))):
        if all(fits(trait, member) == (member in own) for member in members):
            return trait
    raise _NoTree
