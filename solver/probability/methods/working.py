"""Arithmetic that keeps its own expression, so that what a step shows is what it computed."""

from __future__ import annotations

import math
import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import reduce

from solver.probability.rounding import MAX_EXACT_BITS, is_too_long
from solver.probability.traits import Exact
from solver.steps import Step


class DoesNotFit(Exception):
    """This method is not the one for this event."""


def require(condition: object) -> None:
    if not condition:
        raise DoesNotFit


class _Binding(IntEnum):
    SUM = 0
    PRODUCT = 1
    ATOM = 2


@dataclass(frozen=True, slots=True)
class Working:
    """Python arithmetic on numbers, its exact value, and the earlier steps that supplied those numbers.

    >>> chance = ratio(4, 10) * ratio(3, 9)
    >>> chance.text, chance.value
    ('4/10 * 3/9', Fraction(2, 15))
    """

    text: str
    value: Fraction
    binding: _Binding = _Binding.ATOM
    uses: tuple[Step, ...] = ()

    def __add__(self, other: Working) -> Working:
        return self._joined(other, f"{self.text} + {other.text}", self.value + other.value, _Binding.SUM)

    def __sub__(self, other: Working) -> Working:
        text = f"{self.text} - {other._within(_Binding.PRODUCT)}"
        return self._joined(other, text, self.value - other.value, _Binding.SUM)

    def __mul__(self, other: Working) -> Working:
        text = f"{self._within(_Binding.PRODUCT)} * {other._within(_Binding.PRODUCT)}"
        return self._joined(other, text, self.value * other.value, _Binding.PRODUCT)

    def __truediv__(self, other: Working) -> Working:
        require(other.value)
        if self.text.isdigit() and other.text.isdigit():
            text = f"{self.text}/{other.text}"
        else:
            left = self._within(_Binding.ATOM if "/" in self.text else _Binding.PRODUCT)
            text = f"{left} / {other._within(_Binding.ATOM)}"
        return self._joined(other, text, self.value / other.value, _Binding.PRODUCT)

    def __pow__(self, exponent: int) -> Working:
        if exponent == 1:
            return self
        require(exponent * math.log2(max(self.value.numerator, self.value.denominator)) <= MAX_EXACT_BITS)
        return Working(f"{self._within(_Binding.ATOM)}**{exponent}", self.value**exponent, uses=self.uses)

    @property
    def whole(self) -> int:
        require(self.value.denominator == 1 and self.value >= 0)
        return self.value.numerator

    @property
    def last_step(self) -> Step:
        """The step whose result this is."""
        return self.uses[-1]

    def after(self, *earlier: Step) -> Working:
        return replace(self, uses=_each_once((*earlier, *self.uses)))

    def _within(self, binding: _Binding) -> str:
        return self.text if self.binding >= binding else f"({self.text})"

    def _joined(self, other: Working, text: str, value: Fraction, binding: _Binding) -> Working:
        return Working(text, value, binding, _each_once(self.uses + other.uses))


def number(value: Exact) -> Working:
    require(not is_too_long(fraction := Fraction(value)))
    return Working(str(value), fraction, _Binding.ATOM if value.denominator == 1 else _Binding.PRODUCT)


def ratio(top: Exact, bottom: Exact) -> Working:
    return number(top) / number(bottom)


def choose(among: Working, chosen: int) -> Working:
    require(min(chosen, among.whole - chosen) * among.whole.bit_length() <= 2 * MAX_EXACT_BITS)
    return Working(
        f"comb({among.whole}, {chosen})", Fraction(math.comb(among.whole, chosen)), uses=among.uses
    )


def total(terms: Iterable[Working]) -> Working:
    return reduce(operator.add, terms)


def product(factors: Iterable[Working]) -> Working:
    return reduce(operator.mul, factors)


def step(method: str, working: Working, substeps: Sequence[Step] = (), /, **details: object) -> Working:
    """Record a step, and give back its result for later steps to use. A plain 4/10 stays unreduced."""
    result = working if re.fullmatch(r"\d+/\d+", working.text) else number(working.value)
    recorded = Step(method, working.value, working.text, working.uses, tuple(substeps), details)
    return replace(result, uses=(recorded,))


def remark(method: str, **details: object) -> Step:
    """A step that computes nothing."""
    return Step(method, None, details=details)


def _each_once(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    return tuple({id(each): each for each in steps}.values())
