"""Every direct question, declared once. Each is the outermost call of its program."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import cast

from solver.arithmetic import as_whole, number
from solver.direct import comparing, division, factors, polynomials, rewriting, rounding
from solver.direct.worked import Worked
from solver.limits import too_large
from solver.notation import Operand
from solver.steps import Reason, Solution, Step, Unsolvable
from solver.story import Form, Quantity
from solver.terms import Call, Number, Term
from solver.working import Working

MAX_DIGITS = 18


@dataclass(frozen=True, slots=True)
class Question:
    work: Callable[..., Worked]
    roles: tuple[str, ...]
    solution_type: str = "Utility"
    wholes: tuple[str, ...] = ()  # the roles that take only 0, 1, 2, ...
    variadic: bool = False

    def accepts(self, count: int) -> bool:
        return count == len(self.roles) or (self.variadic and count > len(self.roles))

    def role(self, position: int) -> str:
        return self.roles[min(position, len(self.roles) - 1)]


def _of_a_list(work: Callable[..., Worked]) -> Question:
    return Question(work, ("value", "value"), "Comparison", variadic=True)


def _claim(relation: Callable[[Fraction, Fraction], bool]) -> Question:
    return Question(partial(comparing.claim, relation), ("left", "right"), "Comparison")


def _of_wholes(work: Callable[..., Worked], *roles: str, solution_type: str = "Utility") -> Question:
    return Question(work, roles, solution_type, wholes=roles)


_EXPRESSION = ("expression",)  # handed over as it is written, not as a value

QUESTIONS = {
    "larger_of": _of_a_list(partial(comparing.extreme, largest=True)),
    "smaller_of": _of_a_list(partial(comparing.extreme, largest=False)),
    "ascending": _of_a_list(partial(comparing.ordering, descending=False)),
    "descending": _of_a_list(partial(comparing.ordering, descending=True)),
    "is_equal": _claim(operator.eq),
    "is_greater": _claim(operator.gt),
    "is_less": _claim(operator.lt),
    "is_at_least": _claim(operator.ge),
    "is_at_most": _claim(operator.le),
    "as_fraction": Question(rewriting.as_fraction, ("value",)),
    "as_mixed": Question(rewriting.as_mixed, ("value",)),
    "as_decimal": Question(rewriting.as_decimal, ("value",)),
    "round_to": Question(rounding.to_nearest, ("value", "unit")),
    "round_places": Question(rounding.to_places, ("value", "places"), wholes=("places",)),
    "round_figures": Question(rounding.to_figures, ("value", "figures"), wholes=("figures",)),
    "is_prime": _of_wholes(factors.is_prime, "value"),
    "factors": _of_wholes(factors.factors, "value"),
    "prime_factorisation": _of_wholes(factors.prime_factorisation, "value"),
    "multiples": _of_wholes(factors.multiples, "value", "count"),
    "is_divisible": _of_wholes(division.is_divisible, "total", "divisor"),
    "long_division": _of_wholes(division.long_division, "total", "divisor", solution_type="Surplus"),
    "simplify": Question(polynomials.simplify, _EXPRESSION, "Algebra"),
    "factorise": Question(polynomials.factorise, _EXPRESSION, "Algebra"),
}


def work_question(call: Call, quantities: Sequence[Quantity] = ()) -> Solution:
    """The root's details also hold the `question`, what was `given` and the answer as it is `shown`."""
    question = QUESTIONS[call.name]
    if not question.accepts(len(call.args)):
        raise Unsolvable(Reason.BAD_PROGRAM, operation=call.name)
    computed: list[Step] = []
    given: Sequence[Operand | Term] = call.args
    if question.roles != _EXPRESSION:
        working = Working(quantities)
        given = [_operand(call, position, working, quantities) for position in range(len(call.args))]
        computed = [working.step(term) for term in call.args if isinstance(term, Call)]
    try:
        (*steps, last), shown = question.work(*given)
    except ZeroDivisionError:
        raise Unsolvable(Reason.DIVISION_BY_ZERO, operation=call.name) from None
    details = {**last.details, "question": call.name, "given": given, "shown": shown}
    return Solution(replace(last, earlier=(*computed, *steps), details=details), question.solution_type)


def _operand(call: Call, position: int, working: Working, quantities: Sequence[Quantity]) -> Operand:
    term, question = call.args[position], QUESTIONS[call.name]
    value = number(term)
    if max(abs(value.numerator), value.denominator) >= 10**MAX_DIGITS:
        raise too_large("digits", MAX_DIGITS)
    if question.role(position) in question.wholes:
        return Operand(as_whole(call, value), Form.WHOLE)
    if isinstance(term, Number):
        return Operand.of(term, quantities)
    return Operand(value, cast(Form, working.step(term).details["form"]))
