"""A bare sum. One operation shows its whole method; several are taken in the order that schools teach."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, cast

from solver.direct.division import written_division
from solver.steps import Step, in_order
from solver.story import Quantity
from solver.terms import Call, Number, Term, walk
from solver.working import Working

_LEVELS = {"+": 0, "-": 0, "*": 1, "/": 1, "neg": 1, "**": 2}
_MOST_TURNS = 20  # past this, writing out what remains after each would bury the working
_LARGEST_WORKED = 10**12

Path = tuple[int, ...]  # positions of arguments, from the outermost call inwards


class Turn(NamedTuple):
    """Why a step comes when it does, and the sum that remains after it."""

    step: Step
    rule: str  # brackets, power, product or left_to_right
    remaining: Term


class _Ready(NamedTuple):
    brackets: int
    level: int
    path: Path


def work_sum(term: Term, quantities: Sequence[Quantity]) -> Step:
    working = Working(quantities)
    root = working.step(term)
    if len(in_order(root)) == 1:
        method = _method(root)
        return replace(root, substeps=(), earlier=method) if method else root
    calls = [part for part in walk(term) if isinstance(part, Call)]
    if len(calls) > _MOST_TURNS or any(call.name not in _LEVELS for call in calls):
        return root
    turns = tuple(_turns(term, working))
    return replace(root, earlier=tuple(turn.step for turn in turns), details={**root.details, "turns": turns})


def _method(step: Step) -> tuple[Step, ...]:
    """Substeps that are operations themselves would only say the same in more lines."""
    numbers = cast(tuple[Fraction, ...], step.details["arguments"])
    if step.method == "/" and all(each.denominator == 1 and each < _LARGEST_WORKED for each in numbers):
        return tuple(written_division(*map(int, numbers)))
    return () if any("arguments" in each.details for each in step.substeps) else step.substeps


def _turns(term: Term, working: Working) -> Iterator[Turn]:
    """Every step but the last."""
    done: dict[Path, Term] = {}
    remaining = term
    while True:
        brackets, level, path = min(
            _ready(remaining), key=lambda ready: (-ready.brackets, -ready.level, ready.path)
        )
        if not path:
            return
        original = term
        for position in path:
            original = cast(Call, original).args[position]
        step = working.step(original)
        done[path] = Number(cast(Fraction, step.value))
        remaining = _with_values(term, done)
        has_sums = any(isinstance(part, Call) and not _LEVELS[part.name] for part in walk(remaining))
        rule = "power" if level == 2 else "product" if level == 1 and has_sums else "left_to_right"
        yield Turn(step, "brackets" if brackets else rule, remaining)


def _ready(term: Term, brackets: int = 0, path: Path = ()) -> Iterator[_Ready]:
    """The calls whose arguments are all numbers by now."""
    if isinstance(term, Call):
        level = _LEVELS[term.name]
        if all(isinstance(argument, Number) for argument in term.args):
            yield _Ready(brackets, level, path)
        for position, argument in enumerate(term.args):
            if isinstance(argument, Call):
                runs_on = position == 0 and term.name not in ("neg", "**")
                bracketed = _LEVELS[argument.name] < level + (not runs_on)
                yield from _ready(argument, brackets + bracketed, (*path, position))


def _with_values(term: Term, values: Mapping[Path, Term], path: Path = ()) -> Term:
    if path in values or not isinstance(term, Call):
        return values.get(path, term)
    return Call(
        term.name, tuple(_with_values(each, values, (*path, at)) for at, each in enumerate(term.args))
    )
