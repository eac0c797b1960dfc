"""Parts of a group as bit masks over its kinds of member, and the simplest trait that names each part."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from itertools import combinations

from solver.probability.logic import ALWAYS, And, Not, Or, all_of, any_of, negation
from solver.probability.sets import Group
from solver.probability.traits import Is, Trait

MAX_NAMING_LABELS = 10


class Regions:
    def __init__(self, group: Group) -> None:
        self._group = group
        self.everything = (1 << len(group.members)) - 1
        self._of_leaf: dict[Trait, int] = {}
        self._names: dict[int, Trait] = {self.everything: ALWAYS}

    def of(self, trait: Trait) -> int:
        match trait:
            case And(parts):
                return reduce(operator.and_, map(self.of, parts), self.everything)
            case Or(parts):
                return joined(map(self.of, parts))
            case Not(part):
                return self.everything & ~self.of(part)
        if trait not in self._of_leaf:
            bits = "".join("01"[trait.fits(member)] for member in reversed(self._group.members))
            self._of_leaf[trait] = int(bits, 2)
        return self._of_leaf[trait]

    def named(self, trait: Trait) -> int:
        """The trait's region, which goes by that name from now on unless it has one."""
        region = self.of(trait)
        self._names.setdefault(region, trait)
        return region

    def name(self, region: int) -> Trait | None:
        return self._names.get(region) or self._short_names.get(region)

    @cached_property
    def literals(self) -> list[Trait]:
        """Each value of the facts, then each one's negation; none if there are too many to combine."""
        labels = dict.fromkeys(label for fact in self._group.facts for label in fact.labels)
        labels |= dict.fromkeys(label for each in self._group.attributes for label in each.labels)
        values: list[Trait] = [Is(label) for label in labels] if len(labels) <= MAX_NAMING_LABELS else []
        return [*values, *map(negation, values)]

    @cached_property
    def _short_names(self) -> dict[int, Trait]:
        names: dict[int, Trait] = {}
        for trait in self._short_traits():
            names.setdefault(self.of(trait), trait)
        return names

    def _short_traits(self) -> Iterator[Trait]:
        values = self.literals[: len(self.literals) // 2]
        yield from self.literals
        yield from map(any_of, combinations(values, 2))
        if len(self._group.attributes) > 1:
            yield from map(all_of, combinations(self.literals, 2))
        if len(self._group.attributes) > 2 and len(values) < 5:
            yield from map(all_of, combinations(self.literals, 3))
        yield from map(any_of, combinations(values, 3))


def joined(regions: Iterable[int]) -> int:
    return reduce(operator.or_, regions, 0)


def are_disjoint(regions: list[int]) -> bool:
    return sum(regions) == joined(regions)
