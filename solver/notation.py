"""Whether a number is a fraction, a decimal or a percent. The working follows the way the text writes it."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction

from solver.story import Form, Quantity
from solver.terms import Number

FRACTIONS = frozenset({Form.FRACTION, Form.MIXED})
PERCENTS = frozenset({Form.PERCENT, Form.DISCOUNT})


@dataclass(frozen=True, slots=True)
class Operand:
    """A value and the way it is written. As a fraction it is top/bottom, which may be 2/8."""

    value: Fraction
    form: Form
    unreduced_by: int = 1

    @classmethod
    def of(cls, number: Number, quantities: Sequence[Quantity]) -> Operand:
        quantity = quantity_of(number, quantities)
        written = re.fullmatch(r"([0-9]+)/([1-9][0-9]*)", quantity.text) if quantity else None
        if written and Fraction(written[0]) == number.value:
            return cls(number.value, Form.FRACTION, int(written[2]) // number.value.denominator)
        return cls(number.value, form_of(number, quantities))

    @property
    def top(self) -> int:
        return self.value.numerator * self.unreduced_by

    @property
    def bottom(self) -> int:
        return self.value.denominator * self.unreduced_by


def quantity_of(number: Number, quantities: Sequence[Quantity]) -> Quantity | None:
    at = number.quantity
    return quantities[at] if at is not None and at < len(quantities) else None


def form_of(number: Number, quantities: Sequence[Quantity]) -> Form:
    """As the text has it. Without a text, 3/4 and 5/3 are taken for fractions, 0.15 and 2.5 for decimals."""
    quantity = quantity_of(number, quantities)
    if quantity and quantity.value == number.value and quantity.form in FRACTIONS | PERCENTS | {Form.DECIMAL}:
        return quantity.form
    value = number.value
    if value.denominator == 1:
        return Form.WHOLE
    looks_decimal = is_short_decimal(value) and (
        abs(value) > 1 or value.denominator in (10, 20) or value.denominator > 20
    )
    return Form.DECIMAL if looks_decimal else Form.FRACTION


def form_after(forms: Collection[Form]) -> Form:
    """The form of a result that comes from numbers in these forms."""
    return next((form for form in (Form.DECIMAL, Form.MIXED, Form.FRACTION) if form in forms), Form.WHOLE)


def is_short_decimal(value: Fraction) -> bool:
    return 10_000 % value.denominator == 0
