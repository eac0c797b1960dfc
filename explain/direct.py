"""Tells direct questions and bare sums. Steps of plain arithmetic or algebra are left to their narrator."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby
from types import SimpleNamespace
from typing import cast

from babel.numbers import get_decimal_symbol

from explain.arithmetic import ArithmeticNarrator
from explain.equations import Typesetter
from explain.numbers import MINUS, superscript
from explain.voice import Label, Voice
from solver.direct.factors import Powers
from solver.direct.monomials import Monomial, Sum
from solver.direct.polynomials import Product
from solver.direct.sums import Turn
from solver.direct.worked import Digits, places_of
from solver.notation import FRACTIONS, PERCENTS, Operand
from solver.steps import Solution, Step, in_order
from solver.story import Form, Story

_TOPIC = "direct"


class DirectNarrator:
    def __init__(self, solution: Solution, story: Story | None, voice: Voice) -> None:
        self._root = solution.root
        self._voice = voice
        self._arithmetic = ArithmeticNarrator(solution, story, voice)
        self._turns = cast(Sequence[Turn], self._root.details.get("turns", ()))

    def line(self, step: Step) -> str:
        if self._voice.has(_TOPIC, step.method):
            return self._voice.say(_TOPIC, step.method, self._facts(step))
        line = self._arithmetic.line(step)
        if turn := self._turn_of(step):
            in_fractions = any(each.details["form"] in FRACTIONS for each in in_order(self._root))
            remaining = Typesetter(self._voice, in_fractions).term(turn.remaining)
            return self._voice.say(_TOPIC, "in_turn", turn.rule, line, remaining)
        return line

    def why(self, step: Step) -> str:
        if turn := self._turn_of(step):
            return self._voice.say(_TOPIC, "in_turn_why", turn.rule)
        if not self._voice.has(_TOPIC, step.method):
            return self._arithmetic.why(step)
        macro = f"{step.method}_why"
        return self._voice.say(_TOPIC, macro, self._facts(step)) if self._voice.has(_TOPIC, macro) else ""

    def answer_label(self) -> Label:
        return self._arithmetic.answer_label()

    def answer_text(self) -> str:
        """Of a direct question, in the form that it asks for."""
        return self._voice.say(_TOPIC, "answer_text", self._facts(self._root))

    def answer_sentence(self) -> str:
        return self._voice.say(_TOPIC, "answer_sentence", self._facts(self._root))

    def _turn_of(self, step: Step) -> Turn | None:
        return next((turn for turn in self._turns if turn.step is step), None)

    def _facts(self, step: Step) -> SimpleNamespace:
        details = {name: written(detail, self._voice) for name, detail in step.details.items()}
        return SimpleNamespace(value=step.value, **details)


def written(detail: object, voice: Voice) -> object:
    """Numbers that have a spelling of their own become text. Plain ones are left for the filters."""
    match detail:
        case Operand():
            return _operand(detail, voice)
        case Digits():
            return _digits(detail, voice)
        case Powers(exponents):
            return " × ".join(_power(voice.number(prime), times) for prime, times in exponents.items())
        case Sum(terms):
            return _sum(terms, voice)
        case Product():
            return _product(detail, voice)
        case list() | tuple():
            return [written(each, voice) for each in detail]
    return detail


def _operand(number: Operand, voice: Voice) -> str:
    """Always exact, where the usual formats would round."""
    value, places = number.value, places_of(number.value)
    if number.form in PERCENTS:
        form = Form.MIXED if places is None else Form.DECIMAL
        return _operand(Operand(value * 100, form), voice) + "%"
    if number.form not in FRACTIONS and places is not None:
        return _digits(Digits(value, places), voice)
    whole, top = divmod(abs(number.top), number.bottom) if number.form is Form.MIXED else (0, abs(number.top))
    if number.bottom == 1:
        return voice.number(value)
    fraction = f"{top}/{number.bottom}"
    size = voice.locale.mixed.format(whole=voice.number(whole), fraction=fraction) if whole else fraction
    return MINUS * (value < 0) + size


def _digits(number: Digits, voice: Voice) -> str:
    scale = 10**number.places
    count, cut_off = divmod(abs(number.value) * scale, 1)
    whole, part = divmod(count, scale)
    decimals = f"{get_decimal_symbol(voice.locale.babel)}{part:0{number.places}}" if number.places else ""
    return MINUS * (number.value < 0) + voice.number(whole) + decimals + "…" * bool(cut_off)


def _power(base: str, times: int) -> str:
    return base + superscript(times) * (times > 1)


def _sum(terms: Sequence[Monomial], voice: Voice) -> str:
    text = " ".join(f"{MINUS if each.coefficient < 0 else '+'} {_size(each, voice)}" for each in terms)
    return MINUS * text.startswith(MINUS) + text[2:] or "0"


def _size(term: Monomial, voice: Voice) -> str:
    """3x²y, 2x/3, 1.5x, √2/2. A root goes last, so that no letter seems to be under it."""
    size = abs(term.coefficient)
    factors = "".join(_power(letter, len(list(run))) for letter, run in groupby(term.letters))
    factors += f"√{term.radicand}" * (term.radicand > 1)
    if size.denominator % 10 == 0 and (places := places_of(size)):
        return _digits(Digits(size, places), voice) + factors
    top = "" if size.numerator == 1 and factors else voice.number(size.numerator)
    return top + factors + f"/{size.denominator}" * (size.denominator > 1)


def _product(product: Product, voice: Voice) -> str:
    outside = _sum([product.outside], voice)
    if product.outside == Monomial(Fraction(1)) and [times for _, times in product.brackets] == [1]:
        return _sum(product.brackets[0][0].terms, voice)
    brackets = "".join(_power(f"({_sum(inside.terms, voice)})", times) for inside, times in product.brackets)
    if brackets and outside.removeprefix(MINUS) == "1":
        return outside.removesuffix("1") + brackets
    return f"({outside}){brackets}" if brackets and "/" in outside else outside + brackets
