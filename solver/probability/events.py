"""What can be true of a set, and the question that a program asks."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod
from typing import TypeAlias

from solver.probability.logic import Formula, Over, all_of, leaves
from solver.probability.sets import Collection, Draw, Group, draws_behind, groups_behind
from solver.probability.traits import Exact, Label, Member, Trait, exact, fits

AGGREGATES = ("sum", "product", "min", "max", "average")


@dataclass(frozen=True, slots=True)
class Count(Over["Constraint"]):
    """Between `low` and `high` members of the set have the trait."""

    of: Collection
    trait: Trait
    low: int
    high: int


@dataclass(frozen=True, slots=True)
class AllSame(Over["Constraint"]):
    of: Collection
    labels: frozenset[Label]  # the values of the attribute
    attribute: str


@dataclass(frozen=True, slots=True)
class AllDifferent(Over["Constraint"]):
    of: Collection
    labels: frozenset[Label]
    attribute: str


@dataclass(frozen=True, slots=True)
class Aggregate(Over["Constraint"]):
    """The sum, product, min, max or average of the members' numbers has the trait `test`."""

    of: Collection
    labels: frozenset[Label]
    function: str
    test: Trait

    def combine(self, numbers: Sequence[Exact]) -> Exact:
        match self.function:
            case "product":
                return prod(numbers)
            case "min":
                return min(numbers)
            case "max":
                return max(numbers)
            case "average":
                return exact(Fraction(sum(numbers), len(numbers)))
        return sum(numbers)

    def accepts(self, result: Exact) -> bool:
        return fits(self.test, frozenset((result,)))


Constraint: TypeAlias = Count | AllSame | AllDifferent | Aggregate
Event: TypeAlias = Formula[Constraint]
Feature: TypeAlias = Label | None  # all that one constraint needs to know about a member


def feature(constraint: Constraint, member: Member) -> Feature:
    """Whether the member counts, or else its value of the attribute (None for "other")."""
    if isinstance(constraint, Count):
        return fits(constraint.trait, member)
    return min(member & constraint.labels, key=str, default=None)


def is_met(constraint: Constraint, features: Sequence[Feature]) -> bool:
    """Judge a constraint from the feature of every member of its set."""
    match constraint:
        case Count():
            return constraint.low <= features.count(True) <= constraint.high
        case AllSame():
            return len(set(features)) <= 1
        case AllDifferent():
            return len(set(features)) == len(features)
        case Aggregate():
            numbers = [number for number in features if isinstance(number, int | Fraction)]
            return constraint.accepts(constraint.combine(numbers))


def draws_of(event: Event) -> list[Draw]:
    """Every draw that the event depends on."""
    return draws_behind(*(constraint.of for constraint in leaves(event)))


@dataclass(frozen=True, slots=True)
class Question:
    """The chance of `event`, given that `evidence` was observed (ALWAYS if nothing was)."""

    event: Event
    evidence: Event

    @property
    def joint(self) -> Event:
        return all_of([self.evidence, self.event])

    @property
    def constraints(self) -> list[Constraint]:
        return list(dict.fromkeys([*leaves(self.evidence), *leaves(self.event)]))

    @property
    def groups(self) -> list[Group]:
        return groups_behind(*(constraint.of for constraint in self.constraints))
