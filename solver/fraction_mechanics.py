"""Adding, multiplying and dividing fractions, as it is done on paper."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from solver.notation import Operand
from solver.steps import Step


def detail(method: str, value: Fraction | int, expression: str, **details: object) -> Step:
    """A substep, whose template reads only its details and its value."""
    return Step(method, Fraction(value), expression, details=details)


def with_fractions(sign: str, operands: Sequence[Operand]) -> Iterator[Step]:
    if sign in "+-":
        yield from _add(sign, operands)
    elif sign == "*":
        yield from _multiply(operands)
    else:
        dividend, divisor = operands
        flipped = replace(divisor, value=1 / divisor.value)
        yield detail(
            "reciprocal",
            flipped.value,
            f"{flipped.top} / {flipped.bottom}",
            top=divisor.top,
            bottom=divisor.bottom,
        )
        yield from _multiply([dividend, flipped])


def improper_fraction(mixed: Operand) -> Step:
    whole, top = divmod(mixed.top, bottom := mixed.bottom)
    expression = f"({whole} * {bottom} + {top}) / {bottom}"
    return detail("improper_fraction", mixed.value, expression, whole=whole, top=top, bottom=bottom)


def _add(sign: str, operands: Sequence[Operand]) -> Iterator[Step]:
    bottoms = sorted({each.bottom for each in operands} - {1})
    common = math.lcm(*bottoms)
    if len(bottoms) > 1:
        yield detail("common_denominator", common, f"lcm({', '.join(map(str, bottoms))})", bottoms=bottoms)
    for each in dict.fromkeys(operands):
        if (factor := common // each.bottom) > 1:
            top, bottom = each.top, each.bottom
            expression = f"({top} * {factor}) / ({bottom} * {factor})"
            yield detail("equal_fraction", each.value, expression, top=top, bottom=bottom, factor=factor)
    first, *others = tops = [int(each.value * common) for each in operands]
    top = first + sum(others) if sign == "+" else first - sum(others)
    expression = f"({f' {sign} '.join(map(str, tops))}) / {common}"
    yield detail(
        "add_numerators", Fraction(top, common), expression, sign=sign, tops=tops, top=top, bottom=common
    )
    yield from lowest_terms(top, common)


def _multiply(operands: Sequence[Operand]) -> Iterator[Step]:
    tops, bottoms = [each.top for each in operands], [each.bottom for each in operands]
    top, bottom = math.prod(tops), math.prod(bottoms)
    if bottom > 1:
        expression = f"({' * '.join(map(str, tops))}) / ({' * '.join(map(str, bottoms))})"
        value = Fraction(top, bottom)
        yield detail(
            "multiply_fractions", value, expression, tops=tops, bottoms=bottoms, top=top, bottom=bottom
        )
        yield from lowest_terms(top, bottom)


def lowest_terms(top: int, bottom: int) -> Iterator[Step]:
    if top > 0 and (divisor := math.gcd(top, bottom)) > 1:
        expression = f"({top} / {divisor}) / ({bottom} / {divisor})"
        yield detail(
            "lowest_terms", Fraction(top, bottom), expression, top=top, bottom=bottom, divisor=divisor
        )
