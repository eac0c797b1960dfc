"""Simplifying, expanding and factorising an expression with letters or square roots."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_
from typing import NamedTuple

from solver.direct.monomials import Monomial, Sum, collected, like_terms, multiplied_out
from solver.direct.worked import Digits, Worked
from solver.limits import too_large
from solver.powers import split_square
from solver.steps import Reason, Step, Unsolvable
from solver.terms import Call, Name, Number, Term, walk

MAX_DEGREE_FACTORISED = 4
MAX_LETTERS_FACTORISED = 3
_PLACES = 3


class Product(NamedTuple):
    """A single term times brackets, each to a power."""

    outside: Monomial
    brackets: Sequence[tuple[Sum, int]]

    def __str__(self) -> str:
        brackets = "*".join(f"({inside})**{times}".removesuffix("**1") for inside, times in self.brackets)
        if self.outside == Monomial(Fraction(1)) and [times for _, times in self.brackets] == [1]:
            return str(self.brackets[0][0])
        outside = Sum([self.outside])
        written = f"({outside})" if self.outside.coefficient.denominator > 1 and brackets else str(outside)
        return {"1": "", "-1": "-"}.get(written, f"{written}*") + brackets if brackets else written


def simplify(expression: Term) -> Worked:
    terms = multiplied_out(expression)
    result = Sum(collected(terms))
    steps = [*_simpler_roots(expression), *_tidying(expression, terms)]
    if not steps or steps[-1].details["after"] != result:
        steps.append(_reaching("nothing_to_collect", result))
    if any(term.radicand > 1 for term in result.terms) and not any(term.letters for term in result.terms):
        steps.append(_reaching("approximately", result, near=_near(result)))
    return Worked(steps, result)


def factorise(expression: Term) -> Worked:
    spread = multiplied_out(expression)
    terms = collected(spread)
    if not any(term.letters for term in terms) or any(term.radicand > 1 for term in terms):
        raise Unsolvable(Reason.OUT_OF_SCOPE, topic="harder_algebra")
    steps = list(_tidying(expression, spread))
    outside, inside = _common_factor(terms)
    result = Product(outside, _irreducible_factors(inside))
    if outside != Monomial(Fraction(1)) and len(terms) > 1:
        steps.append(_reaching("common_factor", Product(outside, [(Sum(inside), 1)]), factor=Sum([outside])))
    if sum(times for _, times in result.brackets) > 1:
        steps += [*_pattern(inside), _reaching("into_brackets", result)]
    else:
        steps.append(_reaching("no_more_factors", result))
    return Worked(steps, result)


def _reaching(method: str, after: Sum | Product, **details: object) -> Step:
    """A step whose value is an expression: a number if it has become one, else text."""
    terms = after.terms if isinstance(after, Sum) else None
    is_number = terms is not None and not any(term.letters for term in terms)
    rational = terms is not None and is_number and all(term.radicand == 1 for term in terms)
    value = sum((term.coefficient for term in terms or ()), Fraction(0)) if rational else str(after)
    return Step(method, value, str(after) if is_number else None, details={"after": after, **details})


def _simpler_roots(expression: Term) -> Iterator[Step]:
    for root in dict.fromkeys(walk(expression)):
        match root:
            case Call("sqrt", (Number(value),)) if value.denominator == 1:
                outside, inside = split_square(int(value))
                if outside > 1:
                    after = Sum([Monomial(Fraction(outside), inside)])
                    yield _reaching("take_out_square", after, radicand=value, square=outside**2, rest=inside)


def _tidying(expression: Term, terms: Sequence[Monomial]) -> Iterator[Step]:
    if not _is_flat(expression):
        yield _reaching("expand_brackets", Sum(terms))
    alike = [(Sum(group), Sum(collected(group))) for group in like_terms(terms) if len(group) > 1]
    if alike:
        yield _reaching("collect_terms", Sum(collected(terms)), alike=alike)


def _is_flat(term: Term) -> bool:
    """Whether it is written as a plain list of terms, such as 2x² − x/3 + √8."""
    match term:
        case Call("+" | "-", (left, right)):
            return _is_flat(left) and _is_single(right)
    return _is_single(term)


def _is_single(term: Term) -> bool:
    parts = list(walk(term))
    calls = [part for part in parts if isinstance(part, Call)]
    plain_factors = [
        factor for call in calls if call.name == "*" for factor in call.args if not isinstance(factor, Call)
    ]
    letters = [part for part in parts if isinstance(part, Name)]
    return (
        all(call.name in ("*", "neg", "sqrt") or _is_plain_pair(call) for call in calls)
        and sum(call.name == "sqrt" for call in calls) < 2
        and sum(isinstance(factor, Number) for factor in plain_factors) < 2
        and len(letters) == len(set(letters))
    )


def _is_plain_pair(call: Call) -> bool:
    """x² or x/3."""
    return call.name in ("**", "/") and [*map(type, call.args)] == [Name, Number]


def _near(exact: Sum) -> Digits:
    scale = 10**40
    value = sum(
        term.coefficient * Fraction(math.isqrt(term.radicand * scale**2), scale) for term in exact.terms
    )
    return Digits(round(Fraction(value), _PLACES), _PLACES)


def _common_factor(terms: Sequence[Monomial]) -> tuple[Monomial, list[Monomial]]:
    """What is left inside has whole coefficients, the first of them positive."""
    tops, bottoms = zip(*(term.coefficient.as_integer_ratio() for term in terms), strict=True)
    factor = Fraction(math.gcd(*tops), math.lcm(*bottoms)) * (1 if tops[0] > 0 else -1)
    shared = reduce(and_, (Counter(term.letters) for term in terms))
    inside = [
        Monomial(term.coefficient / factor, letters=tuple((Counter(term.letters) - shared).elements()))
        for term in terms
    ]
    return Monomial(factor, letters=tuple(shared.elements())), inside


def _irreducible_factors(terms: Sequence[Monomial]) -> list[tuple[Sum, int]]:
    letters = sorted({letter for term in terms for letter in term.letters})
    if len(terms[0].letters) < 2:
        return [(Sum(terms), 1)] if letters else []
    if len(terms[0].letters) > MAX_DEGREE_FACTORISED or len(letters) > MAX_LETTERS_FACTORISED:
        raise too_large("degree", MAX_DEGREE_FACTORISED)
    import sympy  # slow to import

    exponents = {tuple(map(term.letters.count, letters)): int(term.coefficient) for term in terms}
    brackets = []
    for factor, times in sympy.Poly.from_dict(exponents, *map(sympy.Symbol, letters)).factor_list()[1]:
        inside = collected(
            Monomial(
                Fraction(int(top)), letters=tuple(Counter(dict(zip(letters, powers, strict=True))).elements())
            )
            for powers, top in factor.terms()
        )
        # Every first coefficient is positive, as that of their product is.
        sign = Monomial(Fraction(1 if inside[0].coefficient > 0 else -1))
        brackets.append((Sum([sign.times(term) for term in inside]), int(times)))
    return brackets


def _pattern(terms: Sequence[Monomial]) -> Iterator[Step]:
    """How a pupil would find the brackets, for the two patterns that schools teach first."""
    match terms:
        case [first, second] if (a := _square_root(first)) and (b := _square_root(second, sign=-1)):
            yield Step("two_squares", None, details={"first": Sum([a]), "second": Sum([b])})
        case [Monomial(a2, _, (x, again)), Monomial(b1, _, (same,)), Monomial(c0, _, ())] if (
            x == again == same
        ):
            gap = math.isqrt(int(b1 * b1 - 4 * a2 * c0))
            pair = ((b1 - gap) / 2, (b1 + gap) / 2)
            middle = Sum([terms[0], *(Monomial(each, letters=(x,)) for each in pair), terms[2]])
            details = {"product": a2 * c0, "sum": b1, "pair": pair, "split": middle if a2 != 1 else None}
            yield Step("product_and_sum", None, details=details)


def _square_root(term: Monomial, sign: int = 1) -> Monomial | None:
    root = Monomial(Fraction(math.isqrt(abs(int(term.coefficient)))), letters=term.letters[::2])
    return root if root.times(root) == term._replace(coefficient=term.coefficient * sign) else None
