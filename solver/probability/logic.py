"""And, or and not, over any kind of leaf: the traits of a member, or the constraints on a set."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, Union, cast

Leaf = TypeVar("Leaf")
Other = TypeVar("Other")


class Over(Generic[Leaf]):
    """Marks a leaf, or a formula, as being over `Leaf`, which mypy cannot infer from a union."""

    __slots__ = ()


@dataclass(frozen=True)
class And(Over[Leaf]):
    parts: tuple[Formula[Leaf], ...]


@dataclass(frozen=True)
class Or(Over[Leaf]):
    parts: tuple[Formula[Leaf], ...]


@dataclass(frozen=True)
class Not(Over[Leaf]):
    part: Formula[Leaf]


Formula: TypeAlias = Union[Leaf, And[Leaf], Or[Leaf], Not[Leaf]]  # noqa: UP007 (a TypeVar alias)

ALWAYS: And[Any] = And(())
NEVER: Or[Any] = Or(())


def all_of(parts: Iterable[Over[Leaf]]) -> Formula[Leaf]:
    """A flat conjunction without repeats; a single part stands for itself."""
    flat = tuple(dict.fromkeys(inner for part in parts for inner in conjuncts(part)))
    if NEVER in flat:
        return NEVER
    return flat[0] if len(flat) == 1 else And(flat)


def any_of(parts: Iterable[Over[Leaf]]) -> Formula[Leaf]:
    alternatives = (part.parts if isinstance(part, Or) else (part,) for part in parts)
    flat: tuple[Any, ...] = tuple(dict.fromkeys(inner for several in alternatives for inner in several))
    if ALWAYS in flat:
        return ALWAYS
    return flat[0] if len(flat) == 1 else Or(flat)


def negation(formula: Over[Leaf]) -> Formula[Leaf]:
    match formula:
        case Not(part):
            return part
        case And(()):
            return NEVER
        case Or(()):
            return ALWAYS
    return Not(cast("Formula[Leaf]", formula))


def conjuncts(formula: Over[Leaf]) -> tuple[Formula[Leaf], ...]:
    return formula.parts if isinstance(formula, And) else (cast("Formula[Leaf]", formula),)


def leaves(formula: Over[Leaf]) -> Iterator[Leaf]:
    if isinstance(formula, And | Or | Not):
        for part in _parts(formula):
            yield from leaves(part)
    else:
        yield cast(Leaf, formula)


def evaluate(formula: Over[Leaf], is_true: Callable[[Leaf], bool]) -> bool:
    if not isinstance(formula, And | Or | Not):
        return is_true(cast(Leaf, formula))
    verdicts = (evaluate(part, is_true) for part in _parts(formula))
    return any(verdicts) if isinstance(formula, Or) else all(verdicts) != isinstance(formula, Not)


def substitute(formula: Over[Leaf], replacement: Callable[[Leaf], Over[Other]]) -> Formula[Other]:
    """Replace every leaf, and simplify wherever ALWAYS or NEVER turns up."""
    if not isinstance(formula, And | Or | Not):
        return cast("Formula[Other]", replacement(cast(Leaf, formula)))
    parts = [cast("Over[Other]", substitute(part, replacement)) for part in _parts(formula)]
    if isinstance(formula, Not):
        return negation(parts[0])
    return all_of(parts) if isinstance(formula, And) else any_of(parts)


def written(formula: Over[Leaf], leaf: Callable[[Leaf], str]) -> str:
    """The formula in Prolog's notation."""
    if not isinstance(formula, And | Or | Not):
        return leaf(cast(Leaf, formula))
    parts = [written(part, leaf) for part in _parts(formula)]
    if isinstance(formula, Not):
        return f"\\+ ({parts[0]})"
    sign, empty = (", ", "true") if isinstance(formula, And) else ("; ", "fail")
    return f"({sign.join(parts)})" if parts else empty


def _parts(formula: And[Leaf] | Or[Leaf] | Not[Leaf]) -> tuple[Over[Leaf], ...]:
    return cast("tuple[Over[Leaf], ...]", (formula.part,) if isinstance(formula, Not) else formula.parts)
