"""Completing a problem with what the student says that its text left out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from dialogue.outcomes import Problem
from solver.solve import answer
from solver.steps import Unsolvable, Value
from solver.story import Quantity, Reading
from solver.terms import Call, Name, Number, Program, Statements, Term


def with_number(problem: Problem, given: Quantity) -> Problem:
    """The first missing number of the best reading is `given`, which joins the story."""
    story = problem.story
    text = f"{story.text}\n{given.text}"
    quantity = replace(given, start=len(text) - len(given.text), end=len(text))
    unused = iter([Number(given.value, len(story.quantities))])
    longer = replace(problem, story=replace(story, text=text, quantities=(*story.quantities, quantity)))
    return _completed(longer, lambda term: next(unused, term) if term == Name("unknown") else term)


def with_replacement(problem: Problem, put_back: bool) -> Problem:
    def settle(term: Term) -> Term:
        if isinstance(term, Call) and term.name == "take_either":
            return Call("take_wr" if put_back else "take", term.args)
        return term

    return _completed(problem, settle)


def _completed(problem: Problem, change: Callable[[Term], Term]) -> Problem:
    """The other readings were made without the new fact: those that agree lend their probability."""
    best, *others = problem.readings
    program = rewritten(best.program, change)
    value = _value(program)
    agreeing = sum(
        other.probability for other in others if value is not None and _value(other.program) == value
    )
    return replace(problem, readings=(Reading(program, min(1.0, best.probability + agreeing)),))


def rewritten(program: Program, change: Callable[[Term], Term]) -> Program:
    def rewrite(term: Term) -> Term:
        return change(Call(term.name, tuple(map(rewrite, term.args))) if isinstance(term, Call) else term)

    if isinstance(program, Statements):
        return Statements(tuple(cast(Call, rewrite(statement)) for statement in program.statements))
    return rewrite(program)


def _value(program: Program) -> Value | None:
    try:
        return answer(program)
    except Unsolvable:
        return None
