"""What can be true of one member of a group: red, even, a heart and not an ace."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import TypeAlias

from solver.probability.logic import Formula, Over, evaluate, leaves
from solver.steps import Reason, Unsolvable

Exact: TypeAlias = int | Fraction  # whole numbers stay ints, which are many times faster
Label: TypeAlias = str | Exact  # a value of an attribute
Member: TypeAlias = frozenset[Label]  # all the values that one member has

MAX_PRIME_CANDIDATE = 10**7


def exact(number: Exact) -> Exact:
    return number.numerator if number.denominator == 1 else number


def is_prime(number: Exact) -> bool:
    if number > MAX_PRIME_CANDIDATE and number % 2 and number % 3 and number % 5:
        raise Unsolvable(Reason.TOO_LARGE, limit=MAX_PRIME_CANDIDATE)
    whole = int(number)
    return number == whole > 1 and all(whole % divisor for divisor in range(2, isqrt(whole) + 1))


PLAIN_TESTS: dict[str, Callable[[Exact], bool]] = {
    "is_even": lambda number: number % 2 == 0,
    "is_odd": lambda number: number % 2 == 1,
    "is_prime": is_prime,
    "is_square": lambda number: number >= 0 and isqrt(int(number)) ** 2 == number,
}
BOUND_TESTS: dict[str, Callable[[Exact, Exact], bool]] = {
    "multiple_of": lambda number, base: number % base == 0 if base else number == 0,
    "factor_of": lambda number, multiple: number > 0 and multiple % number == 0,
    "above": operator.gt,
    "below": operator.lt,
    "at_least": operator.ge,
    "at_most": operator.le,
}


@dataclass(frozen=True, slots=True)
class Is(Over["Is | Passes"]):
    """The member has this value."""

    label: Label

    def fits(self, member: Member) -> bool:
        return self.label in member


@dataclass(frozen=True, slots=True)
class Passes(Over["Is | Passes"]):
    """The member's number passes one of PLAIN_TESTS or, with a bound, of BOUND_TESTS."""

    test: str
    bound: Exact | None = None

    def fits(self, member: Member) -> bool:
        numbers = [label for label in member if not isinstance(label, str)]
        if self.bound is None:
            return any(map(PLAIN_TESTS[self.test], numbers))
        return any(BOUND_TESTS[self.test](number, self.bound) for number in numbers)


Trait: TypeAlias = Formula[Is | Passes]


def fits(trait: Trait, member: Member) -> bool:
    if isinstance(trait, Is | Passes):
        return trait.fits(member)
    return evaluate(trait, lambda leaf: leaf.fits(member))


def labels_of(trait: Trait) -> list[Label]:
    """The values that a trait names, each once."""
    return list(dict.fromkeys(leaf.label for leaf in leaves(trait) if isinstance(leaf, Is)))


@dataclass(frozen=True, slots=True)
class Attribute:
    """Values that exclude one another. A member with none of them has the attribute's "other" value."""

    name: str
    labels: tuple[Label, ...]


@dataclass(frozen=True, slots=True)
class Fact:
    """How many members of a group have a trait, or what share of those with `condition` do."""

    amount: Exact | None  # None where the program only says that there are some
    trait: Trait
    is_share: bool = False
    condition: Trait | None = None

    @property
    def labels(self) -> list[Label]:
        return labels_of(self.trait) + ([] if self.condition is None else labels_of(self.condition))
