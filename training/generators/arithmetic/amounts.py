"""Numbers together with the programs that yield them."""

from fractions import Fraction
from typing import NamedTuple

from solver.solve import answer
from solver.steps import Unsolvable
from solver.terms import Call, Number
from training.generators.problem import Retry

# These must come out even, because the stories count things.
DIVISIONS = {
    "times_fewer",
    "how_many_times",
    "share",
    "fit",
    "whole_from",
    "percent_of",
    "before_raise",
    "before_cut",
}


class Amount(NamedTuple):
    value: int | Fraction
    program: str

    def __str__(self) -> str:
        return f"~{self.program}~"


def op(name: str, *args: Amount) -> Amount:
    try:
        value = answer(Call(name, tuple(Number(Fraction(a.value)) for a in args)))
    except Unsolvable as error:
        raise Retry from error
    if not isinstance(value, Fraction) or value <= 0 or (name in DIVISIONS and value.denominator > 1):
        raise Retry
    return Amount(value, f"{name}({', '.join(a.program for a in args)})")


def gap(a: Amount, b: Amount) -> Amount:
    return op("difference", a, b) if a.value > b.value else op("difference", b, a)
