"""From ranked readings to an outcome: answer, ask or decline."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from dialogue.outcomes import (
    Answered,
    Candidate,
    Declined,
    Doubt,
    Fault,
    NeedsClarifying,
    Outcome,
    Problem,
)
from dialogue.settings import ANSWER_THRESHOLD
from reader.roles import roles_in
from solver.solve import solve
from solver.steps import GAPS, Reason, Unsolvable
from solver.story import Reading


def decide(problem: Problem) -> Outcome:
    if not problem.readings:
        return Declined(problem, Fault.NOT_UNDERSTOOD)
    first = problem.readings[0]
    sure = first.probability >= ANSWER_THRESHOLD
    others = candidates(replace(problem, readings=problem.readings[1:]))
    try:
        best = solved(first, problem)
    except Unsolvable as refusal:
        fallback = next(others, None) if refusal.reason in GAPS or not sure else None
        if refusal.reason in GAPS or fallback:
            return NeedsClarifying(problem, fallback, refusal.reason, refusal.details)
        if refusal.reason is Reason.TOO_LARGE:  # it may be too deep even to walk
            problem = replace(problem, readings=())
        return Declined(problem, refusal.reason, refusal.details)
    if sure:
        return Answered(problem, best)
    return NeedsClarifying(problem, best, _doubt(best, next(others, None)))


def solved(reading: Reading, problem: Problem) -> Candidate:
    solution = solve(reading.program, story=not problem.bare, quantities=problem.story.quantities)
    return Candidate(reading, solution)


def candidates(problem: Problem) -> Iterator[Candidate]:
    """The readings that have an answer, best first, solved only as they are needed."""
    for reading in problem.readings:
        try:
            yield solved(reading, problem)
        except Unsolvable:
            continue


def _doubt(best: Candidate, second: Candidate | None) -> Doubt:
    """The type is in doubt where the same numbers are put to another kind of use."""
    if second is None:
        return Doubt.SOLUTION_TYPE
    same_numbers = roles_in(best.reading.program).keys() == roles_in(second.reading.program).keys()
    same_type = best.solution.solution_type == second.solution.solution_type
    return Doubt.SOLUTION_TYPE if same_numbers and not same_type else Doubt.NUMBER_ROLE
