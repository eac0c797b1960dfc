"""Probability programs, solved exactly and derived as a textbook would."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from solver.probability.answers import Answer, find_answer
from solver.probability.budget import FULL_WORK, QUICK_WORK, WORKING_WORK, Budget
from solver.probability.general import Counted
from solver.probability.methods.assumptions import assumptions
from solver.probability.methods.choosing import derivations, is_new_way
from solver.probability.methods.outline import outline
from solver.steps import Solution, Step
from solver.terms import Statements

SOLUTION_TYPE = "Probability"
MAX_WAYS = 2
MAX_SHOWN_OUTCOMES = 10**8


def chance(statements: Statements) -> Fraction:
    """The answer alone, under a small budget. Every failure is an `Unsolvable`."""
    return find_answer(statements, Budget(QUICK_WORK)).value


def solve(statements: Statements) -> Solution:
    """The answer with its working. Each way's last step holds the `Question` in its details."""
    answer = find_answer(statements, Budget(FULL_WORK))
    ways: list[Step] = []
    for way in () if answer.is_rounded else derivations(answer.question, Budget(WORKING_WORK)):
        # The counted answer is the authority: working that disagrees with it is never taught.
        if way.value == answer.value and (not ways or is_new_way(way, ways)):
            ways.append(way)
            if len(ways) == MAX_WAYS:
                break
    opening = assumptions(answer.question)
    first, *others = (
        outline(replace(way, details={**way.details, "question": answer.question}), opening)
        for way in ways or [_general_step(answer)]
    )
    return Solution(first, SOLUTION_TYPE, tuple(others))


def _general_step(answer: Answer) -> Step:
    question = answer.question
    details: dict[str, object] = {"event": question.event, "given": question.evidence}
    if answer.is_rounded:
        return Step("rounded", answer.value, details=details)
    are_real_outcomes = all(group.size is not None for group in question.groups)
    match answer.counted:
        case Counted(int(favourable), int(possible), True) if (
            are_real_outcomes and possible < MAX_SHOWN_OUTCOMES
        ):
            details |= {"favourable": favourable, "possible": possible}
            return Step("general", answer.value, f"{favourable}/{possible}", details=details)
    return Step("general", answer.value, str(answer.value), details=details)
