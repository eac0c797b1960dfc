"""The sets of a program: starting groups, and what is drawn from them, left over or poured together.

Sets compare by identity: two draws of the same size from one group are different draws.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TypeAlias

from solver.probability.traits import Attribute, Exact, Fact, Member, Trait, exact, fits


@dataclass(frozen=True, eq=False)
class Group:
    """A starting collection: its kinds of member, and how many there are of each.

    A group with no size is a distribution, and its amounts are shares that add up to 1. Where the
    facts leave amounts open, `amounts` and `other_amounts` are two different ways to fill them in.
    """

    name: str
    size: Exact | None
    members: list[Member]
    amounts: list[Exact]
    other_amounts: list[Exact]
    attributes: tuple[Attribute, ...]
    facts: tuple[Fact, ...] = ()
    size_is_stated: bool = True
    built_in: str | None = None  # coin, die, numbered, deck or letters
    independent: tuple[tuple[Attribute, ...], ...] = ()  # blocks of attributes that no fact links
    order: int = 0  # among the program's groups, as written
    assumed_empty: tuple[Trait, ...] = ()  # combinations that no fact mentions

    @property
    def total(self) -> Exact:
        return 1 if self.size is None else self.size

    def amount(self, trait: Trait) -> Exact | None:
        """How many members have the trait, or None if the facts leave that open."""
        chosen = [index for index, member in enumerate(self.members) if fits(trait, member)]
        amount = sum(self.amounts[index] for index in chosen)
        return exact(amount) if amount == sum(self.other_amounts[index] for index in chosen) else None

    def as_distribution(self) -> Group:
        shares: list[Exact] = [Fraction(amount, self.total) for amount in self.amounts]
        return replace(self, size=None, amounts=shares, other_amounts=shares)

    def share(self, trait: Trait) -> Fraction | None:
        amount = self.amount(trait)
        return None if amount is None else Fraction(amount, self.total)


@dataclass(frozen=True, eq=False)
class Draw:
    name: str
    source: Collection
    size: int
    replaced: bool
    order: int = 0  # among the program's draws, as written


@dataclass(frozen=True, slots=True)
class Pick:
    """The member drawn at one position of a draw, counting from 1."""

    draw: Draw
    position: int
    size: int = 1


@dataclass(frozen=True, slots=True)
class Others:
    """The members of a draw besides the picks that are spoken of one by one."""

    draw: Draw
    size: int


@dataclass(frozen=True, slots=True)
class Rest:
    """What a draw without replacement left behind."""

    draw: Draw

    @property
    def size(self) -> Exact:
        return size_of(self.draw.source) - self.draw.size


@dataclass(frozen=True, eq=False)
class Union:
    name: str
    parts: tuple[Collection, ...]
    size: Exact


Collection: TypeAlias = Group | Draw | Pick | Others | Rest | Union


def size_of(collection: Collection) -> Exact:
    """The size of a set that is known to have one."""
    assert collection.size is not None
    return collection.size


def parents(collection: Collection) -> tuple[Collection, ...]:
    match collection:
        case Group():
            return ()
        case Draw():
            return (collection.source,)
        case Pick() | Others() | Rest():
            return (collection.draw,)
        case Union():
            return collection.parts


def ancestry(*collections: Collection) -> list[Collection]:
    """These sets and all that they come from, each after its parents."""
    found: dict[Collection, None] = {}

    def visit(collection: Collection) -> None:
        if collection not in found:
            for parent in parents(collection):
                visit(parent)
            found[collection] = None

    for collection in collections:
        visit(collection)
    return list(found)


def groups_behind(*collections: Collection) -> list[Group]:
    return [ancestor for ancestor in ancestry(*collections) if isinstance(ancestor, Group)]


def draws_behind(*collections: Collection) -> list[Draw]:
    return [ancestor for ancestor in ancestry(*collections) if isinstance(ancestor, Draw)]


def drawing_order(draw: Draw) -> tuple[int, int, int]:
    """A draw comes after those that it depends on, and otherwise as the program describes its group."""
    return len(draws_behind(draw)), groups_behind(draw)[0].order, draw.order
