"""Equations that are not linear, solved by SymPy within bounds that keep it quick.

Denominators are cleared, a Gröbner basis brings the system to triangular form, and each polynomial in
one unknown is factored. Roots may hold square roots, but no higher ones.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy
from sympy.polys.groebnertools import groebner

from solver.algebra.problem import Problem, unknowns_of
from solver.algebra.roots import Real, Root
from solver.arithmetic import number
from solver.limits import too_large
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Term

MAX_DEGREE = 4  # of the whole system: the product of its equations' degrees
MAX_UNKNOWNS = 3
MAX_COEFFICIENT_DIGITS = 30

Point = Mapping[Any, Any]  # SymPy symbols to their values


class RationalFunctions:
    """Turns terms into quotients of polynomials, and remembers what they divide by."""

    def __init__(self, unknowns: Sequence[str]) -> None:
        self.field, *generators = sympy.field([sympy.Symbol(name) for name in unknowns], sympy.QQ)
        self._generators = dict(zip(unknowns, generators, strict=True))
        self.divisors: list[Any] = []

    def of(self, term: Term) -> Any:
        result = self._unchecked(term)
        for polynomial in (result.numer, result.denom):
            _check_degree(degree(polynomial))
            if any(abs(c) >= 10**MAX_COEFFICIENT_DIGITS for c in polynomial.values()):
                raise too_large("digits", MAX_COEFFICIENT_DIGITS)
        return result

    def _unchecked(self, term: Term) -> Any:
        match term:
            case Name(unknown):
                return self._generators[unknown]
            case _ if not unknowns_of(term):
                return self.field(sympy.QQ(*number(term).as_integer_ratio()))
            case Call("neg", (inner,)):
                return -self.of(inner)
            case Call("+", (left, right)):
                return self.of(left) + self.of(right)
            case Call("-", (left, right)):
                return self.of(left) - self.of(right)
            case Call("*", (left, right)):
                return self.of(left) * self.of(right)
            case Call("/", (left, right)):
                return self.of(left) / self._divisor(right)
            case Call("**", (base, exponent)) if not unknowns_of(exponent):
                if (times := number(exponent)).denominator == 1:
                    return self._power(base, int(times))
        raise Unsolvable(Reason.OUT_OF_SCOPE, what="equation")

    def _power(self, base: Term, times: int) -> Any:
        value = self.of(base) if times > 0 else 1 / self._divisor(base)
        _check_degree(abs(times) * max(degree(value.numer), degree(value.denom), 1))
        return value ** abs(times)

    def _divisor(self, term: Term) -> Any:
        value = self.of(term)
        if not value:
            raise Unsolvable(Reason.DIVISION_BY_ZERO, operation="/")
        self.divisors.append(value.numer)
        return value


def degree(polynomial: Any) -> int:
    return max(map(sum, polynomial.keys()), default=0)


def _check_degree(found: int) -> None:
    if found > MAX_DEGREE:
        raise too_large("degree", MAX_DEGREE)


def polynomial_roots(problem: Problem) -> list[Root]:
    if len(problem.unknowns) > MAX_UNKNOWNS:
        raise too_large("unknowns", MAX_UNKNOWNS)
    functions = RationalFunctions(problem.unknowns)
    zeros = [zero for equation in problem.equations if (zero := functions.of(equation.difference).numer)]
    asked = [functions.of(term) for term in problem.asked]
    _check_degree(math.prod(sorted(map(degree, zeros))[-len(problem.unknowns) :]))
    basis = groebner(zeros, functions.field.ring)
    roots = []
    for point in _points(basis):
        if all(_at(divisor, point, basis) != 0 for divisor in functions.divisors):
            values = tuple(_real(_at(f.numer, point, basis) / _at(f.denom, point, basis)) for f in asked)
            roots.append(
                Root(values, {x.name: _real(value) for x, value in point.items() if value.is_number})
            )
    if not roots:
        raise Unsolvable(Reason.NO_SOLUTION)
    return roots


def real_roots(polynomial: Any) -> tuple[Fraction | str, ...]:
    """Of a polynomial in one unknown, in rising order."""
    roots = [_real(value) for point in _points([polynomial.monic()]) for value in point.values()]
    return tuple(root.exact for root in sorted(roots, key=lambda root: root.near))


def _points(basis: list[Any]) -> Iterator[Point]:
    """The real zeros of a basis. A point leaves out the unknowns that are free."""
    if any(polynomial.is_ground for polynomial in basis):
        return
    single = next((p for p in reversed(basis) if sum(map(bool, p.degrees())) == 1 and degree(p) > 1), None)
    factors = [] if single is None else [factor for factor, _ in single.factor_list()[1]]
    if single is not None and [degree(factor) for factor in factors] != [degree(single)]:
        for factor in factors:
            yield from _points(groebner([*basis, factor], single.ring))
        return
    points = [{}] if single is None else _irrational_points(single)
    if points and any(sum(polynomial.LM) > 1 for polynomial in basis if polynomial is not single):
        if len(basis) < basis[0].ring.ngens:
            raise Unsolvable(Reason.UNDETERMINED, unknowns=tuple(map(str, basis[0].ring.symbols)))
        raise Unsolvable(Reason.OUT_OF_SCOPE, what="irrational")
    for point in points:
        # What is left to solve is of the form x = f(the later unknowns).
        for polynomial in reversed(basis):
            if sum(polynomial.LM) == 1:
                x = polynomial.ring.symbols[polynomial.LM.index(1)]
                point[x] = (x - polynomial.as_expr()).xreplace(point).expand()
        yield point


def _irrational_points(irreducible: Any) -> list[dict[Any, Any]]:
    polynomial = sympy.Poly(irreducible.as_expr())
    if polynomial.degree() == 2:
        a, b, c = polynomial.all_coeffs()
        if (discriminant := b * b - 4 * a * c) < 0:
            return []
        return [{polynomial.gen: (-b + sign * sympy.sqrt(discriminant)) / (2 * a)} for sign in (-1, 1)]
    if polynomial.degree() % 2 or polynomial.count_roots():
        raise Unsolvable(Reason.OUT_OF_SCOPE, what="irrational")
    return []


def _at(polynomial: Any, point: Point, basis: list[Any]) -> Any:
    return (polynomial.rem(basis) if basis and polynomial else polynomial).as_expr().xreplace(point).expand()


def _real(value: Any) -> Real:
    if not value.is_number:
        value = sympy.cancel(value)
    elif not value.as_numer_denom()[1].is_Rational:
        value = sympy.radsimp(value).expand()
    if not value.is_number:
        raise Unsolvable(Reason.UNDETERMINED, unknowns=tuple(sorted(x.name for x in value.free_symbols)))
    if value.is_Rational:
        exact = Fraction(int(value.p), int(value.q))
        return Real(exact, exact)
    return Real(str(value), Fraction(str(value.evalf(20))))
