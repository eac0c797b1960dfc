"""Exact numbers as people write them: 1,240, 4.5, 3/4, 2 1/2, 25%, ≈0.33, ≈1.268 × 10³⁰."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from babel.numbers import format_decimal

from explain.locales import Locale
from solver.story import Form

MINUS = "−"
ABOUT = "≈"
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_LONGEST_WHOLE = 10**21
_SMALLEST_DECIMAL = Fraction(1, 10**8)
_LONGEST_DENOMINATOR = 10**7
_EXACT_PLACES = 6
_WIDE = Context(prec=40, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class Written:
    """A number's text, and whether that text is worth exactly the number."""

    text: str
    exact: bool = True

    def __str__(self) -> str:
        return self.text if self.exact else ABOUT + self.text


def superscript(exponent: int | Fraction | str) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def write_number(value: Fraction, form: Form, locale: Locale) -> Written:
    """With no form of its own (WHOLE), a value is a decimal if that is short and exact, else mixed."""
    if value < 0:
        size = write_number(-value, form, locale)
        return Written(MINUS + size.text, size.exact)
    if form in (Form.PERCENT, Form.DISCOUNT):
        percent = _decimal(value * 100, locale, places=1, exact_places=3)
        return Written(percent.text + "%", percent.exact)
    if value.denominator == 1 or value.denominator > _LONGEST_DENOMINATOR or value >= _LONGEST_WHOLE:
        return _decimal(value, locale)
    if form is Form.DECIMAL or (form not in (Form.FRACTION, Form.MIXED) and _ends_within(value, 4)):
        return _decimal(value, locale)
    whole, part = divmod(value, 1)
    if form is Form.FRACTION or not whole:
        return Written(str(value))
    return Written(locale.mixed.format(whole=_digits(Decimal(whole), locale), fraction=part))


def write_money(value: Fraction, locale: Locale) -> Written:
    """The size of a sum of money, without its signs: 12, 4.50, ≈3.33."""
    size = abs(value)
    if size.denominator == 1 or size < Fraction(1, 100) or size >= _LONGEST_WHOLE:
        return _decimal(size, locale)
    shown = _rounded(size, 3 if _ends_within(size, 3) else 2)
    return Written(_digits(shown, locale, ".00"), Fraction(shown) == size)


def _decimal(value: Fraction, locale: Locale, places: int = 2, exact_places: int = _EXACT_PLACES) -> Written:
    if value >= _LONGEST_WHOLE or 0 < value < _SMALLEST_DECIMAL:
        return _scientific(value, locale)
    if _ends_within(value, exact_places):
        places = exact_places
    elif value < 1:
        places = 2 - _quotient(value).adjusted()  # three significant digits
    shown = _rounded(value, places)
    return Written(_digits(shown, locale), Fraction(shown) == value)


def _scientific(value: Fraction, locale: Locale) -> Written:
    shown = Context(prec=4, rounding=ROUND_HALF_UP).plus(_quotient(value))
    exponent = shown.adjusted()
    text = f"{_digits(shown.scaleb(-exponent), locale)} × 10{superscript(exponent)}"
    return Written(text, Fraction(shown) == value)


def _ends_within(value: Fraction, places: int) -> bool:
    return pow(10, places, value.denominator) == 0


def _quotient(value: Fraction) -> Decimal:
    return _WIDE.divide(value.numerator, value.denominator)


def _rounded(value: Fraction, places: int) -> Decimal:
    return _WIDE.quantize(_quotient(value), Decimal(1).scaleb(-places))


def _digits(value: Decimal, locale: Locale, decimals: str = "") -> str:
    return format_decimal(value, locale.digits + decimals, locale=locale.babel, decimal_quantization=False)
