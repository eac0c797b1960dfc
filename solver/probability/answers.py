"""The value of a program: exact wherever it can be written down."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from solver.probability.budget import Budget
from solver.probability.declarations import Declarations
from solver.probability.events import AllDifferent, AllSame, Count, Question
from solver.probability.general import Counted, count_outcomes
from solver.probability.logic import ALWAYS, Not
from solver.probability.methods.choosing import derivations
from solver.probability.methods.simplifying import simplified
from solver.probability.questions import read_question
from solver.probability.rounding import MAX_EXACT_BITS, is_too_long, rounded, rounded_binomial
from solver.probability.sets import Draw, Group
from solver.steps import Reason, Unsolvable
from solver.terms import Statements

MANY_VALUES = 30


@dataclass(frozen=True, slots=True)
class Answer:
    question: Question
    value: Fraction
    counted: Counted | None = None  # by the general method, unless a formula was quicker
    is_rounded: bool = False


def find_answer(program: Statements, budget: Budget) -> Answer:
    declared = Declarations.of(program, budget)
    try:
        return _answer(read_question(declared, budget), budget)
    except Unsolvable as refusal:
        # With an observation, assuming a combination empty could decide the answer on its own:
        # a test with no stated false alarms would prove the illness.
        if refusal.reason is not Reason.UNDETERMINED or declared.observations:
            raise
        try:
            answer = _answer(read_question(declared, budget, unstated_is_empty=True), budget)
        except Unsolvable:
            raise refusal from None
        # Nor may the assumption be the whole answer: "how many do both?" is not settled by "none, I assume".
        if answer.value in (0, 1):
            raise
        return answer


def _answer(question: Question, budget: Budget) -> Answer:
    if shortcut := _very_many_trials(question, budget) or _very_many_values(question, budget):
        return shortcut
    counted = count_outcomes(question, budget)
    if is_too_long(exact := counted.chance):
        return Answer(question, rounded(exact), is_rounded=True)
    return Answer(question, exact, counted)


def _very_many_trials(question: Question, budget: Budget) -> Answer | None:
    """A binomial whose exact fraction would run to thousands of digits."""
    if question.evidence != ALWAYS or len({each.of for each in question.constraints}) != 1:
        return None
    match simplified(question.event):
        case Count(Draw(source=Group() as group, size=trials, replaced=True), trait, low, high) if trials > 1:
            share = group.share(trait)
            bits = trials * (share.denominator - 1).bit_length() if share else 0
            if share and bits > 2 * MAX_EXACT_BITS and low <= high and (low, high) != (0, trials):
                return Answer(question, rounded_binomial(trials, share, low, high, budget), is_rounded=True)
    return None


def _very_many_values(question: Question, budget: Budget) -> Answer | None:
    """Birthdays: counting would go through 365 values one by one, where a named method has a product."""
    event = question.event.part if isinstance(question.event, Not) else question.event
    if (
        question.evidence == ALWAYS
        and isinstance(event, AllSame | AllDifferent)
        and len(event.labels) > MANY_VALUES
    ):
        for way in derivations(question, budget):
            assert isinstance(way.value, Fraction)
            return Answer(question, way.value)
    return None
