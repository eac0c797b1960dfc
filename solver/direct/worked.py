"""What the methods for direct questions share: their result, and numbers that keep their spelling."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from solver.steps import Step


class Worked(NamedTuple):
    """The last step's value is the answer, and `shown` is that answer in the form that was asked for."""

    steps: Sequence[Step]
    shown: object


class Digits(NamedTuple):
    """A decimal cut off after so many places. Zeros at its end are kept: 2.50."""

    value: Fraction
    places: int


def places_of(value: Fraction) -> int | None:
    """How many decimal places a number has; None if they never end."""
    most = value.denominator.bit_length()
    return next((places for places in range(most) if pow(10, places, value.denominator) == 0), None)


def verdict(method: str, holds: bool, **details: object) -> Step:
    return Step(method, "Yes" if holds else "No", details={"holds": holds, **details})
