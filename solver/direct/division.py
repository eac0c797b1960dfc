"""Long division of whole numbers, a digit at a time."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from solver.direct.worked import Worked, verdict
from solver.fraction_mechanics import detail
from solver.notation import Operand
from solver.steps import Step

_TIMES_TABLES = 12  # a quotient up to here is known by heart


def long_division(dividend: Operand, divisor: Operand) -> Worked:
    total, by = int(dividend.value), int(divisor.value)
    result = _quotient_and_remainder(total, by)
    return Worked([*_digit_by_digit(total, by), result], result.value)


def is_divisible(dividend: Operand, divisor: Operand) -> Worked:
    total, by = int(dividend.value), int(divisor.value)
    holds = total % by == 0
    return Worked([_quotient_and_remainder(total, by), verdict("divides_or_not", holds)], holds)


def written_division(total: int, by: int) -> list[Step]:
    """The working for a plain `total ÷ by`, where it takes any."""
    if by < 2 or total < by or (total % by == 0 and total // by <= _TIMES_TABLES):
        return []
    steps = list(_digit_by_digit(total, by))
    if left := total % by:
        expression = f"{left} / {by}"
        steps.append(_quotient_and_remainder(total, by))
        steps.append(detail("share_remainder", Fraction(left, by), expression, left=left, divisor=by))
    return steps


def _quotient_and_remainder(total: int, by: int) -> Step:
    quotient, left = divmod(total, by)
    details = {"total": total, "divisor": by, "quotient": quotient, "left": left}
    if left:
        return Step("quotient_and_remainder", (Fraction(quotient), Fraction(left)), details=details)
    return detail("quotient_and_remainder", quotient, f"{total} / {by}", **details)


def _digit_by_digit(total: int, by: int) -> Iterator[Step]:
    """It starts with as many leading digits as the divisor goes into."""
    digits, part, started = str(total), 0, False
    for position, digit in enumerate(map(int, digits)):
        part = part * 10 + digit
        if started or part >= by or position == len(digits) - 1:
            times, left = divmod(part, by)
            yield detail(
                "divide_digits",
                times,
                f"floor({part} / {by})",
                part=part,
                divisor=by,
                left=left,
                brought_down=digit if started else None,
                position=position,
            )
            part, started = left, True
