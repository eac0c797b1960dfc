"""What the finders of quantities share: a rule is a pattern and the way to value its match."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from solver.story import Form

# Longer runs of digits are cut into several quantities, which keeps clear of Python's limit on int().
DIGITS = "[0-9]{1,2000}"
_GROUPED = r"(?<![0-9],)[1-9][0-9]{0,2}(?:,[0-9]{3}){1,500}(?![0-9]|,[0-9])"
INTEGER = f"(?:{_GROUPED}|{DIGITS})"
NUMERAL = rf"(?:{INTEGER}(?:\.{DIGITS})?|(?<![a-z0-9.)\u3400-\u9fff])\.{DIGITS})"

Worth = tuple[Fraction, Form]


class Rule(NamedTuple):
    """The longest match from the earliest start wins; of equal ones, the first rule's.

    `worth` returns None to pass. A rule without `worth` hides words that only look like numbers.
    """

    pattern: re.Pattern[str]
    worth: Callable[[re.Match[str]], Worth | None] | None


def rule(pattern: str, worth: Callable[[re.Match[str]], Worth | None] | None = None) -> Rule:
    return Rule(re.compile(pattern), worth)


def always(value: Fraction | int, form: Form) -> Callable[[re.Match[str]], Worth]:
    return lambda _: (Fraction(value), form)


def numeral(digits: str) -> Fraction:
    return Fraction(digits.replace(",", ""))


def plain_form(value: Fraction) -> Form:
    return Form.WHOLE if value.denominator == 1 else Form.DECIMAL
