"""An expression as a list of terms such as 3x²y and 2√5, in the order that multiplying out gives them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from solver.arithmetic import number
from solver.limits import bounded, too_large
from solver.powers import split_square
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Term, walk

MAX_MONOMIALS = 64
MAX_DEGREE = 12
MAX_DIGITS = 18


class Monomial(NamedTuple):
    """coefficient × √radicand × letters. A letter is listed once for each time that it is a factor."""

    coefficient: Fraction
    radicand: int = 1
    letters: tuple[str, ...] = ()

    def times(self, other: Monomial) -> Monomial:
        outside, inside = split_square(self.radicand * other.radicand)
        letters = tuple(sorted(self.letters + other.letters))
        if len(letters) > MAX_DEGREE:
            raise too_large("degree", MAX_DEGREE)
        return _checked(Monomial(self.coefficient * other.coefficient * outside, inside, letters))


class Sum(NamedTuple):
    terms: Sequence[Monomial]

    def __str__(self) -> str:
        """In Python's syntax: 3*x**2 - sqrt(2)/2."""
        text = " ".join(f"{'-' if each.coefficient < 0 else '+'} {_size(each)}" for each in self.terms)
        return "-" + text[2:] if text.startswith("-") else text[2:] or "0"


_ONE, _MINUS_ONE = Monomial(Fraction(1)), Monomial(Fraction(-1))


def multiplied_out(term: Term) -> list[Monomial]:
    """Like terms are not yet collected, except inside a bracket that is multiplied."""
    match term:
        case Name(letter):
            return [Monomial(Fraction(1), letters=(letter,))]
        case Call("+", (left, right)):
            return multiplied_out(left) + multiplied_out(right)
        case Call("-", (left, right)):
            return multiplied_out(left) + _product([_MINUS_ONE], multiplied_out(right))
        case Call("neg", (inner,)):
            return _product([_MINUS_ONE], multiplied_out(inner))
        case Call("*", (left, right)):
            return _product(collected(multiplied_out(left)), collected(multiplied_out(right)))
        case Call("/", (top, bottom)):
            return _product(multiplied_out(top), [_reciprocal(collected(multiplied_out(bottom)))])
        case Call("sqrt", (inner,)) if not _has_letters(inner):
            return [_root(number(inner))]
        case Call("**", (base, exponent)) if _is_symbolic(base) and not _has_letters(exponent):
            return _power(collected(multiplied_out(base)), number(exponent))
    if _has_letters(term):
        raise Unsolvable(Reason.OUT_OF_SCOPE, topic="harder_algebra")
    return [_checked(Monomial(number(term)))]


def like_terms(terms: Iterable[Monomial]) -> list[list[Monomial]]:
    """Highest degree first, and a plain number before a root."""

    def kind(term: Monomial) -> tuple[int, tuple[str, ...], int]:
        return -len(term.letters), term.letters, term.radicand

    return [list(alike) for _, alike in groupby(sorted(terms, key=kind), kind)]


def collected(terms: Iterable[Monomial]) -> list[Monomial]:
    totals = (
        _checked(alike[0]._replace(coefficient=sum((each.coefficient for each in alike), Fraction(0))))
        for alike in like_terms(terms)
    )
    return [total for total in totals if total.coefficient]


def _has_letters(term: Term) -> bool:
    return any(isinstance(part, Name) for part in walk(term))


def _is_symbolic(term: Term) -> bool:
    return _has_letters(term) or any(isinstance(part, Call) and part.name == "sqrt" for part in walk(term))


def _checked(term: Monomial) -> Monomial:
    if max(abs(term.coefficient.numerator), term.coefficient.denominator, term.radicand) >= 10**MAX_DIGITS:
        raise too_large("digits", MAX_DIGITS)
    return term


def _product(left: Sequence[Monomial], right: Sequence[Monomial]) -> list[Monomial]:
    if len(left) * len(right) > MAX_MONOMIALS:
        raise too_large("terms", MAX_MONOMIALS)
    return [first.times(second) for first in left for second in right]


def _power(base: list[Monomial], exponent: Fraction) -> list[Monomial]:
    if exponent < 0 or exponent.denominator != 1:
        raise Unsolvable(Reason.OUT_OF_SCOPE, topic="harder_algebra")
    if exponent > MAX_DEGREE:
        raise too_large("degree", MAX_DEGREE)
    result = [_ONE]
    for _ in range(int(exponent)):
        result = _product(collected(result), base)
    return result


def _root(value: Fraction) -> Monomial:
    if value < 0:
        raise Unsolvable(Reason.NO_SOLUTION, radicand=value)
    _checked(Monomial(bounded(value)))
    outside, inside = split_square(value.numerator * value.denominator)
    return Monomial(Fraction(outside, value.denominator), inside)


def _reciprocal(divisor: Sequence[Monomial]) -> Monomial:
    match divisor:
        case []:
            raise Unsolvable(Reason.DIVISION_BY_ZERO, operation="/")
        case [Monomial(coefficient, radicand, ())]:
            return Monomial(1 / (coefficient * radicand), radicand)
    raise Unsolvable(Reason.OUT_OF_SCOPE, topic="harder_algebra")


def _size(term: Monomial) -> str:
    top, bottom = abs(term.coefficient).as_integer_ratio()
    factors = [f"sqrt({term.radicand})"] * (term.radicand > 1)
    factors += [f"{letter}**{len(list(run))}".removesuffix("**1") for letter, run in groupby(term.letters)]
    return "*".join([str(top)] * (top != 1 or not factors) + factors) + f"/{bottom}" * (bottom > 1)
