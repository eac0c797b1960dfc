"""The units that `convert` knows."""

from __future__ import annotations

from fractions import Fraction

from solver.steps import Reason, Unsolvable

# Each family gives sizes in its smallest unit. A year is in three, since a month has no fixed length.
FAMILIES: tuple[dict[str, int], ...] = (
    {"ms": 1, "second": 1000, "minute": 60_000, "hour": 3_600_000, "day": 86_400_000, "week": 604_800_000},
    {"month": 1, "year": 12},
    {"week": 1, "year": 52},
    {"day": 1, "year": 365},
    {"mm": 1, "cm": 10, "dm": 100, "m": 1000, "km": 1_000_000},
    {"inch": 1, "foot": 12, "yard": 36, "mile": 63_360},
    {"mg": 1, "g": 1000, "kg": 1_000_000, "tonne": 1_000_000_000},
    {"ounce": 1, "pound": 16},
    {"ml": 1, "l": 1000},
    {"cup": 1, "pint": 2, "quart": 4, "gallon": 16},
    {"cent": 1, "dollar": 100},
    {"fen": 1, "jiao": 10, "yuan": 100},
    {"item": 1, "pair": 2, "dozen": 12},
)
UNITS: tuple[str, ...] = tuple(dict.fromkeys(unit for family in FAMILIES for unit in family))


def factor(source: str, target: str) -> Fraction:
    """How many of `target` make one `source`."""
    for family in FAMILIES:
        if source in family and target in family:
            return Fraction(family[source], family[target])
    raise Unsolvable(Reason.BAD_PROGRAM, source=source, target=target)
