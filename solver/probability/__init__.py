"""Probability programs, solved exactly and derived as a textbook would."""

from __future__ import annotations

from fractions import Fraction

from solver.probability.budget import FULL_WORK, QUICK_WORK, Budget
from solver.probability.declarations import Declarations
from solver.probability.general import Counted, count_outcomes
from solver.probability.questions import read_question
from solver.steps import Reason, Solution, Step, Unsolvable
from solver.terms import Statements


def chance(statements: Statements) -> Fraction:
    """The answer alone, under a small budget."""
    return _counted(statements, Budget(QUICK_WORK * 5)).chance


def solve(statements: Statements) -> Solution:
    counted = _counted(statements, Budget(FULL_WORK))
    return Solution(Step("general", counted.chance, str(counted.chance)), "Probability")


def _counted(statements: Statements, budget: Budget) -> Counted:
    declared = Declarations.of(statements, budget)
    try:
        return count_outcomes(read_question(declared, budget), budget)
    except Unsolvable as refusal:
        if refusal.reason is not Reason.UNDETERMINED or declared.observations:
            raise
        try:
            return count_outcomes(read_question(declared, budget, unstated_is_empty=True), budget)
        except Unsolvable:
            raise refusal from None
