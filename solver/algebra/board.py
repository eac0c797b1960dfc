"""The lines of an algebra solution. SymPy verifies each one as it is written."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count

from sympy.polys.groebnertools import groebner

from solver.algebra.polynomial import RationalFunctions
from solver.algebra.problem import Equation, Problem, unknowns_of
from solver.steps import Step
from solver.terms import Name, Number, Term


class Unverified(Exception):
    """A line could not be shown to follow from the equations, so it must not be taught."""


@dataclass(frozen=True, slots=True)
class Line:
    equation: Equation
    step: Step
    tag: int | None = None  # its number in a system, for later lines to refer to

    @classmethod
    def of(
        cls,
        method: str,
        equation: Equation,
        inputs: tuple[Step | Term, ...],
        tag: int | None,
        expression: str | None = None,
        **details: object,
    ) -> Line:
        """A line that ends on `x = 5` has the value 5, and an `expression` worth that."""
        value = None
        if isinstance(equation.right, Number) and (isinstance(equation.left, Name) or expression):
            value = equation.right.value
        expression = None if value is None else expression or str(value)
        details |= {"equation": equation, "tag": tag}
        return cls(equation, Step(method, value, expression, inputs, details=details), tag)

    @property
    def unknowns(self) -> tuple[str, ...]:
        return unknowns_of(self.equation.left, self.equation.right)


class Board:
    def __init__(self, problem: Problem, *, fractions: bool) -> None:
        self.fractions = fractions  # as opposed to decimals
        self.wanted = unknowns_of(*problem.asked)
        self.functions = RationalFunctions(problem.unknowns)
        zeros = [self.functions.of(equation.difference).numer for equation in problem.equations]
        self._basis = groebner([zero for zero in zeros if zero], self.functions.field.ring)
        self._tags = count(len(problem.equations) + 1)

    def write(
        self,
        method: str,
        equation: Equation,
        *inputs: Step,
        tagged: bool = False,
        expression: str | None = None,
        **details: object,
    ) -> Line:
        """A line follows from the equations if it leaves no remainder by their Gröbner basis."""
        zero = self.functions.of(equation.difference).numer
        if zero and zero.rem(self._basis):
            raise Unverified(method)
        return Line.of(method, equation, inputs, next(self._tags) if tagged else None, expression, **details)
