"""Evaluate ProbLog source over fractions. Run as a script, it reads the source and prints the answer."""

from __future__ import annotations

import sys
from fractions import Fraction
from typing import Any

from problog import get_evaluatable
from problog.evaluator import Semiring
from problog.program import PrologString


class FractionSemiring(Semiring):  # type: ignore[misc]  # ProbLog has no type annotations
    def one(self) -> Fraction:
        return Fraction(1)

    def zero(self) -> Fraction:
        return Fraction(0)

    def plus(self, a: Fraction, b: Fraction) -> Fraction:
        return a + b

    def times(self, a: Fraction, b: Fraction) -> Fraction:
        return a * b

    def negate(self, a: Fraction) -> Fraction:
        return 1 - a

    def normalize(self, a: Fraction, z: Fraction) -> Fraction:
        return a / z

    def value(self, a: Any) -> Fraction:
        """A weight arrives as the unevaluated term Count/Total."""
        chance = Fraction(str(a))
        if not 0 <= chance <= 1:
            raise ValueError(chance)
        return chance

    def is_dsp(self) -> bool:
        return True


def evaluate(source: str) -> Fraction:
    """The chance of the source's one query."""
    circuit = get_evaluatable("ddnnf").create_from(PrologString(source))
    (chance,) = circuit.evaluate(semiring=FractionSemiring()).values()
    return Fraction(chance)


if __name__ == "__main__":
    print(evaluate(sys.stdin.buffer.read().decode()))
