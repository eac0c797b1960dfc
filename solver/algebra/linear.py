"""Linear equations in exact fractions. Most stories need no more, and so never wait for SymPy."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from solver.arithmetic import number
from solver.limits import bounded
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Number, Term


class NotLinear(Exception):
    """A term multiplies unknowns, or divides by one."""


@dataclass(frozen=True, slots=True)
class Linear:
    """ax + by + ... + constant. No coefficient is zero."""

    coefficients: Mapping[str, Fraction] = field(default_factory=dict)
    constant: Fraction = Fraction(0)

    @classmethod
    def of(cls, term: Term) -> Linear:
        match term:
            case Number(value):
                return cls({}, value)
            case Name(unknown):
                return cls({unknown: Fraction(1)})
        assert isinstance(term, Call)
        parts = [cls.of(argument) for argument in term.args]
        match term.name, parts:
            case "neg", [inner]:
                return inner * -1
            case "+", [left, right]:
                return left + right
            case "-", [left, right]:
                return left - right
            case _ if not any(part.coefficients for part in parts):
                return cls({}, number(Call(term.name, tuple(Number(part.constant) for part in parts))))
            case "*", [left, right] if not (left.coefficients and right.coefficients):
                return left * right.constant if left.coefficients else right * left.constant
            case "/", [left, right] if not right.coefficients:
                if not right.constant:
                    raise Unsolvable(Reason.DIVISION_BY_ZERO, operation="/")
                return left * (1 / right.constant)
        raise NotLinear

    def __getitem__(self, unknown: str) -> Fraction:
        return self.coefficients.get(unknown, Fraction(0))

    def __add__(self, other: Linear) -> Linear:
        sums = {
            name: bounded(self[name] + other[name]) for name in {**self.coefficients, **other.coefficients}
        }
        return Linear({name: c for name, c in sums.items() if c}, bounded(self.constant + other.constant))

    def __sub__(self, other: Linear) -> Linear:
        return self + other * -1

    def __mul__(self, factor: Fraction | int) -> Linear:
        scaled = {name: bounded(c * factor) for name, c in self.coefficients.items() if factor}
        return Linear(scaled, bounded(self.constant * factor))

    def reduced(self, pivots: Mapping[str, Linear]) -> Linear:
        """The same value where every pivot row is zero, without the pivots' unknowns."""
        result = self
        for unknown, row in pivots.items():
            if result[unknown]:
                result -= row * result[unknown]
        return result


def linear_form(term: Term) -> Linear | None:
    try:
        return Linear.of(term)
    except NotLinear:
        return None


def eliminate(zeros: Iterable[Linear]) -> dict[str, Linear]:
    """Gaussian elimination: for each unknown that it can, a row in which its coefficient is 1."""
    pivots: dict[str, Linear] = {}
    for zero in zeros:
        row = zero.reduced(pivots)
        if row.coefficients:
            unknown = min(row.coefficients)
            pivots[unknown] = row * (1 / row[unknown])
        elif row.constant:
            raise Unsolvable(Reason.NO_SOLUTION)
    return pivots
