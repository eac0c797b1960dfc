"""Runs the rules on ProbLog's Prolog engine, within a budget of steps."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from importlib.resources import files
from typing import Any

from problog.engine_stack import MessageFIFO, SimpleBuiltIn, StackBasedEngine
from problog.logic import Constant, Term
from problog.program import PrologString

from solver.inference.derivations import Derivation, derivation
from solver.inference.facts import PREDICATES, Fact

MAX_STEPS = 4_000  # steps rather than seconds, so that a busy machine proves the same things
Row = tuple[Any, ...]


class _OutOfSteps(Exception):
    pass


class _CountedMessages(MessageFIFO):  # type: ignore[misc]
    def pop(self) -> Any:
        self.engine.steps_left -= 1
        if self.engine.steps_left < 0:
            raise _OutOfSteps
        return super().pop()


class _Engine(StackBasedEngine):  # type: ignore[misc]
    """Good for one query. Facts are served as built-ins, which costs far less than compiling them."""

    def __init__(self, facts: Iterable[Fact] = (), steps: int = MAX_STEPS) -> None:
        super().__init__()
        self.steps_left = steps
        tables: dict[str, list[Row]] = defaultdict(list)
        for predicate, args in facts:
            tables[predicate].append(tuple(map(_atom, args)))
        for predicate, arity in PREDICATES.items():
            self.add_builtin(predicate, arity, SimpleBuiltIn(_look_up(tables[predicate])))

    def init_message_stack(self) -> MessageFIFO:
        return _CountedMessages(self)


def derive(facts: Iterable[Fact], steps: int = MAX_STEPS) -> list[Derivation]:
    """Every way to answer the question, surest rule first. None if the steps run out."""
    try:
        rows = _Engine(facts, steps).query(_rules(), Term("answer", None, None))
    except _OutOfSteps:
        return []
    ranked = sorted(rows, key=lambda row: (int(row[0]), str(row[1])))
    return [found for _, proof in ranked if (found := derivation(proof))]


def _look_up(rows: list[Row]) -> Callable[..., list[Row]]:
    def matching(*args: Any, **_: Any) -> list[Row]:
        bound = [(place, arg.functor) for place, arg in enumerate(args) if isinstance(arg, Term)]
        return [row for row in rows if all(row[place].functor == name for place, name in bound)]

    return matching


@cache
def _atom(value: int | str) -> Term:
    return Constant(value) if isinstance(value, int) else Term(value)


@cache
def _rules() -> Any:
    sources = sorted((file for file in files(__package__).iterdir() if file.name.endswith(".pl")), key=str)
    return _Engine().prepare(PrologString("\n".join(file.read_text(encoding="utf-8") for file in sources)))
