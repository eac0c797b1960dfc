"""One side of an equation as a list of summands, which is how it is rewritten by hand."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from solver.algebra.linear import Linear
from solver.algebra.problem import unknowns_of
from solver.arithmetic import number
from solver.terms import Call, Name, Number, Term


class Summand(NamedTuple):
    """coefficient × core. The core is an unknown, a bracket or a product; a plain number has none."""

    coefficient: Fraction
    core: Term | None

    def times(self, factor: Fraction | int) -> Summand:
        return Summand(self.coefficient * factor, self.core)


def summands(term: Term) -> list[Summand]:
    match term:
        case Call("+", (left, right)):
            return [*summands(left), _summand(right)]
        case Call("-", (left, right)):
            return [*summands(left), _summand(right).times(-1)]
    return [_summand(term)]


def _summand(term: Term) -> Summand:
    match term:
        case _ if not unknowns_of(term):
            return Summand(number(term), None)
        case Call("neg", (inner,)):
            return _summand(inner).times(-1)
        case Call("*", (factor, other)) if not unknowns_of(factor):
            return _summand(other).times(number(factor))
        case Call("*", (other, factor)) if not unknowns_of(factor):
            return _summand(other).times(number(factor))
        case Call("/", (top, bottom)) if not unknowns_of(bottom):
            return _summand(top).times(1 / number(bottom))
    return Summand(Fraction(1), term)


def expanded(parts: Iterable[Summand]) -> list[Summand]:
    """Linear summands without their brackets."""
    result = []
    for part in parts:
        if not isinstance(part.core, Call):
            result.append(part)
        elif part.core.name in ("+", "-"):
            result += [inner.times(part.coefficient) for inner in expanded(summands(part.core))]
        else:  # such as (x − x) × y
            result += summands(written(Linear.of(part.core) * part.coefficient))
    return result


def added(parts: Iterable[Summand]) -> Term:
    result: Term | None = None
    for coefficient, core in parts:
        if result is None and coefficient:
            result = _product(coefficient, core)
        elif result is not None and coefficient:
            result = Call("+" if coefficient > 0 else "-", (result, _product(abs(coefficient), core)))
    return Number(Fraction(0)) if result is None else result


def _product(coefficient: Fraction, core: Term | None) -> Term:
    if core is None:
        return Number(coefficient)
    if abs(coefficient) == 1:
        return core if coefficient > 0 else Call("neg", (core,))
    return Call("*", (Number(coefficient), core))


def written(form: Linear) -> Term:
    """3x + 2y − 5, but 5 − x rather than −x + 5."""
    parts = [Summand(form[name], Name(name)) for name in sorted(form.coefficients)]
    constant = Summand(form.constant, None)
    leads = parts and parts[0].coefficient < 0 < form.constant
    return added([constant, *parts] if leads else [*parts, constant])


def substituted(term: Term, values: Mapping[str, Term]) -> Term:
    match term:
        case Name(unknown):
            return values.get(unknown, term)
        case Call(name, arguments):
            return Call(name, tuple(substituted(argument, values) for argument in arguments))
    return term
