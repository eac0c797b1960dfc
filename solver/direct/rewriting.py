"""One number as a fraction, a mixed number or a decimal."""

from __future__ import annotations

import math
from collections.abc import Iterator

from solver.direct.worked import Digits, Worked, places_of
from solver.fraction_mechanics import detail, improper_fraction
from solver.notation import PERCENTS, Operand
from solver.operations import operand
from solver.steps import Step
from solver.story import Form

_LONGEST_CYCLE = 6  # digits that are worth showing twice
_PLACES_SHOWN = 8


def as_fraction(given: Operand) -> Worked:
    return Worked(list(_to_lowest_terms(given)), Operand(given.value, Form.FRACTION))


def as_mixed(given: Operand) -> Worked:
    value, mixed = given.value, Operand(given.value, Form.MIXED)
    fraction = Operand(value, Form.FRACTION)
    steps = [] if given == fraction else list(_to_lowest_terms(given))
    if value.denominator > 1 or not steps:
        wholes, left = divmod(abs(value.numerator), value.denominator)
        steps.append(
            detail(
                "take_wholes", value, operand(value), before=fraction, wholes=wholes, left=left, after=mixed
            )
        )
    return Worked(steps, mixed)


def as_decimal(given: Operand) -> Worked:
    value, places = given.value, places_of(given.value)
    if places is None:
        before, cycle = _cycle(abs(value.numerator), value.denominator)
        shown = Digits(value, before + max(2 * len(cycle), 3) if cycle else _PLACES_SHOWN)
        fraction = Operand(value, Form.FRACTION)
        steps = [] if given == fraction else list(_to_lowest_terms(given))
        expression = f"{value.numerator} / {value.denominator}"
        return Worked([*steps, detail("divide_out", value, expression, cycle=cycle, after=shown)], shown)
    shown = Digits(value, places)
    if given.form in PERCENTS:
        hundredths = Digits(value * 100, max(places - 2, 0))
        expression = f"{operand(value * 100)} / 100"
        return Worked([detail("from_percent", value, expression, count=hundredths, after=shown)], shown)
    if given.form is Form.DECIMAL or not places:
        return Worked([detail("read_decimal", value, operand(value), before=given, after=shown)], shown)
    in_tens = _over(given, 10**places)
    steps = [detail("over_tens", value, operand(value), before=given, after=in_tens)] * (given != in_tens)
    return Worked([*steps, detail("read_decimal", value, operand(value), before=in_tens, after=shown)], shown)


def _over(given: Operand, bottom: int) -> Operand:
    return Operand(given.value, Form.FRACTION, bottom // given.value.denominator)


def _to_lowest_terms(given: Operand) -> Iterator[Step]:
    value, fraction, places = given.value, given, places_of(given.value)
    if given.form is Form.MIXED and value > 1 and value.denominator > 1:
        yield improper_fraction(given)
        return
    if given.form in PERCENTS:
        fraction = _over(given, 100 * (value * 100).denominator if places is None else 10 ** max(places, 2))
        yield detail("percent_over_hundred", value, operand(value), before=given, after=fraction)
    elif given.form is Form.DECIMAL and places:
        fraction = _over(given, 10**places)
        yield detail("decimal_over_tens", value, operand(value), before=given, after=fraction, places=places)
    top, bottom = abs(fraction.top), fraction.bottom
    divisor = math.gcd(top, bottom)
    if divisor > 1:
        yield detail("shared_factor", divisor, f"gcd({top}, {bottom})", top=top, bottom=bottom)
        expression = f"({fraction.top} / {divisor}) / ({bottom} / {divisor})"
        after = Operand(value, Form.FRACTION)
        yield detail("cancel", value, expression, before=fraction, divisor=divisor, after=after)
    else:
        after = Operand(value, Form.FRACTION)
        yield detail("already_lowest", value, operand(value), top=top, bottom=bottom, after=after)


def _cycle(top: int, bottom: int) -> tuple[int, str]:
    """The places before a decimal starts to repeat, and the digits that do; none if they are too many."""
    seen: list[int] = []
    digits, left = "", top % bottom
    while left not in seen and len(digits) < 2 * _LONGEST_CYCLE:
        seen.append(left)
        digit, left = divmod(left * 10, bottom)
        digits += str(digit)
    start = seen.index(left) if left in seen else 0
    return (start, digits[start:]) if len(digits) - start <= _LONGEST_CYCLE else (0, "")
