"""A second opinion on a probability, from ProbLog, which is imported only when asked for."""

from __future__ import annotations

from dialogue.outcomes import Declined, Outcome
from solver.steps import Unsolvable, Value
from solver.terms import Statements


def verified(outcome: Outcome) -> bool | None:
    """Whether ProbLog reaches the same answer; None where it cannot tell."""
    from solver.probability import problog

    found = _probability_in(outcome)
    try:
        return problog.verify(found[0]) == found[1] if found else None
    except Unsolvable:
        return None


def exported(outcome: Outcome) -> str | None:
    from solver.probability import problog

    found = _probability_in(outcome)
    try:
        return problog.export(found[0]) if found else None
    except Unsolvable:
        return None


def _probability_in(outcome: Outcome) -> tuple[Statements, Value] | None:
    best = None if isinstance(outcome, Declined) else outcome.best
    if best and isinstance(best.reading.program, Statements):
        return best.reading.program, best.solution.answer
    return None
