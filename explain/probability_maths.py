"""A probability step's expression as a pupil would write it: 4/10 × 3/9, C(5, 2) × 0.3² × 0.7³."""

from __future__ import annotations

import re
from fractions import Fraction

from explain.numbers import ABOUT, MINUS, superscript
from explain.voice import Voice
from solver.steps import Step
from solver.story import Form

MAX_TERMS = 8
MAX_FRACTION_LENGTH = 17
_TOKEN = re.compile(r"\*\*(?P<power>\d+)|comb\((?P<choice>[^)]*)\)|\((?P<bracketed>\d+/\d+)\)|\d+(?:/\d+)?")
_SIGNS = {" * ": " × ", " / ": " ÷ ", " - ": f" {MINUS} "}


class Maths:
    """Writes fractions in one form: as they are, or as decimals or percentages where those come to an end."""

    def __init__(self, voice: Voice, form: Form) -> None:
        self._voice = voice
        self._form = form

    def number(self, value: Fraction) -> str:
        is_decimal = value.denominator > 1 and pow(10, value.denominator.bit_length(), value.denominator) == 0
        return self._voice.number(value, self._form if is_decimal else Form.FRACTION)

    def expression(self, expression: str) -> str:
        """Any number that had to be rounded keeps its ≈."""
        text = _TOKEN.sub(self._token, _abridged(expression))
        for python, sign in _SIGNS.items():
            text = text.replace(python, sign)
        return text

    def calculation(self, step: Step, reduce: bool) -> str:
        """ "4/10 × 3/9 = 2/15". A bare 4/10 is reduced only on request, as later steps use it as it is."""
        assert step.expression is not None
        assert isinstance(step.value, Fraction)
        left, right = self.expression(step.expression), self.number(step.value)
        if left == right or (not reduce and re.fullmatch(r"\d+/\d+", left)):
            return left
        sign = ABOUT if ABOUT in left + right else "="
        return f"{left.replace(ABOUT, '')} {sign} {right.removeprefix(ABOUT)}"

    def _token(self, token: re.Match[str]) -> str:
        if token["power"]:
            return superscript(token["power"])
        if token["choice"]:
            return f"C({token['choice']})"
        written = token["bracketed"] or token[0]
        value = Fraction(written)
        is_kept = "/" in written and written != str(value) and len(written) <= MAX_FRACTION_LENGTH
        text = written if is_kept else self.number(value)
        return f"({text})" if token["bracketed"] and not re.fullmatch(r"[\d.]+", text) else text


def _abridged(expression: str) -> str:
    """A long plain sum or product keeps its first terms and its last."""
    for sign in (" + ", " * "):
        terms = expression.split(sign)
        if len(terms) > MAX_TERMS and all(re.fullmatch(r"[\d/]+", term) for term in terms):
            return sign.join([*terms[:3], "…", terms[-1]])
    return expression
