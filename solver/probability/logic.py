"""And, or and not, over any kind of leaf: the traits of a member, or the constraints on a set."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, Union

Leaf = TypeVar("Leaf")
Other = TypeVar("Other")


@dataclass(frozen=True)
class And(Generic[Leaf]):
    parts: tuple[Formula[Leaf], ...]


@dataclass(frozen=True)
class Or(Generic[Leaf]):
    parts: tuple[Formula[Leaf], ...]


@dataclass(frozen=True)
class Not(Generic[Leaf]):
    part: Formula[Leaf]


Formula: TypeAlias = Union[Leaf, And[Leaf], Or[Leaf], Not[Leaf]]  # noqa: UP007 (a TypeVar alias)

ALWAYS: And[Any] = And(())
NEVER: Or[Any] = Or(())


def all_of(parts: Iterable[Formula[Leaf]]) -> Formula[Leaf]:
    """A flat conjunction without repeats; a single part stands for itself."""
    flat = tuple(dict.fromkeys(inner for part in parts for inner in conjuncts(part)))
    if NEVER in flat:
        return NEVER
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Formula[Leaf]]) -> Formula[Leaf]:
    flat = tuple(dict.fromkeys(inner for part in parts for inner in disjuncts(part)))
    if ALWAYS in flat:
        return ALWAYS
    return flat[0] if len(flat) == 1 else Or(flat)


def negation(formula: Formula[Leaf]) -> Formula[Leaf]:
    match formula:
        case Not(part):
            return part
        case And(()):
            return NEVER
        case Or(()):
            return ALWAYS
    return Not(formula)


def conjuncts(formula: Formula[Leaf]) -> tuple[Formula[Leaf], ...]:
    return formula.parts if isinstance(formula, And) else (formula,)


def disjuncts(formula: Formula[Leaf]) -> tuple[Formula[Leaf], ...]:
    return formula.parts if isinstance(formula, Or) else (formula,)


def leaves(formula: Formula[Leaf]) -> Iterator[Leaf]:
    if isinstance(formula, And | Or):
        for part in formula.parts:
            yield from leaves(part)
    elif isinstance(formula, Not):
        yield from leaves(formula.part)
    else:
        yield formula


def evaluate(formula: Formula[Leaf], is_true: Callable[[Leaf], bool]) -> bool:
    if isinstance(formula, And):
        return all(evaluate(part, is_true) for part in formula.parts)
    if isinstance(formula, Or):
        return any(evaluate(part, is_true) for part in formula.parts)
    if isinstance(formula, Not):
        return not evaluate(formula.part, is_true)
    return is_true(formula)


def substitute(formula: Formula[Leaf], replacement: Callable[[Leaf], Formula[Other]]) -> Formula[Other]:
    """Replace every leaf, and simplify wherever ALWAYS or NEVER turns up."""
    if isinstance(formula, And):
        return all_of([substitute(part, replacement) for part in formula.parts])
    if isinstance(formula, Or):
        return any_of([substitute(part, replacement) for part in formula.parts])
    if isinstance(formula, Not):
        return negation(substitute(formula.part, replacement))
    return replacement(formula)
