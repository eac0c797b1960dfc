"""The program language's syntax tree, shared by arithmetic, algebra and probability."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction


@dataclass(frozen=True, slots=True)
class Number:
    """An exact number. Where it came from is no part of its identity."""

    value: Fraction
    quantity: int | None = field(default=None, compare=False)  # index into Story.quantities
    known: bool = field(default=False, compare=False)  # general knowledge: k(7)


@dataclass(frozen=True, slots=True)
class Name:
    """A bare word: a unit, an unknown such as x, a set, a value, `unknown` or a refusal."""

    text: str


@dataclass(frozen=True, slots=True)
class Text:
    """Quoted words of the story: a person's name or a clock time."""

    text: str
    quantity: int | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Call:
    """An operation on terms. Signs are calls too: `+ - * / ** ==`, `neg`, and `list` for [a, b]."""

    name: str
    args: tuple[Term, ...]


Term = Number | Name | Text | Call


@dataclass(frozen=True, slots=True)
class Statements:
    """A probability program. The order of its statements means nothing."""

    statements: tuple[Call, ...]


Program = Term | Statements


def walk(program: Program) -> Iterator[Term]:
    """Every term of a program, parents first."""
    if isinstance(program, Statements):
        children: tuple[Term, ...] = program.statements
    else:
        yield program
        children = program.args if isinstance(program, Call) else ()
    for child in children:
        yield from walk(child)
