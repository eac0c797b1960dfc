"""Judging a constraint while its set fills up, one class of members at a time."""

from __future__ import annotations

from collections.abc import Set
from fractions import Fraction
from typing import TypeAlias

from solver.probability.events import Aggregate, AllDifferent, AllSame, Constraint, Count, Feature
from solver.probability.sets import size_of
from solver.probability.traits import Exact

# A running count or aggregate, or the values seen so far. None before the first member.
Tally: TypeAlias = Exact | frozenset[Feature] | None
Verdict: TypeAlias = bool | None  # None while it depends on the members still to come


def advance(
    constraint: Constraint, tally: Tally, feature: Feature, added: int, room: int, coming: Set[Feature]
) -> tuple[Tally, Verdict]:
    """Add members with one feature. `room` places are left, and only `coming` features can fill them."""
    if isinstance(constraint, Count):
        assert not isinstance(tally, frozenset)
        count = (tally or 0) + (added if feature else 0)
        least = count + (0 if False in coming else room)
        most = count + (room if True in coming else 0)
        if least > constraint.high or most < constraint.low:
            return None, False
        return count, True if constraint.low <= least and most <= constraint.high else None
    if isinstance(constraint, Aggregate):
        assert not isinstance(tally, frozenset)
        return _advance_aggregate(constraint, tally, feature, added, room)
    seen = tally if isinstance(tally, frozenset) else frozenset()
    if isinstance(constraint, AllDifferent) and (added > 1 or (added and feature in seen)):
        return None, False
    if added:
        seen |= {feature}
    if isinstance(constraint, AllSame) and (len(seen) > 1 or (room and not seen <= coming)):
        return None, False
    # A value that cannot come again no longer matters, and forgetting it merges states.
    return (frozenset(value for value in seen if value in coming), None) if room else (None, True)


def more_cannot_help(constraint: Constraint, tally: Tally, feature: Feature, added: int) -> bool:
    """Whether the verdict reached with `added` members of a class also holds for any greater number."""
    if isinstance(constraint, Count) and feature and not isinstance(tally, frozenset):
        count = (tally or 0) + added
        return count > constraint.high or (
            count >= constraint.low and constraint.high >= size_of(constraint.of)
        )
    return isinstance(constraint, AllDifferent) and added > 1


def _advance_aggregate(
    constraint: Aggregate, so_far: Exact | None, number: Feature, added: int, room: int
) -> tuple[Tally, Verdict]:
    if added:
        assert isinstance(number, int | Fraction)
        if constraint.function in ("sum", "average"):
            so_far = (so_far or 0) + number * added
        elif constraint.function == "product":
            so_far = (1 if so_far is None else so_far) * number**added
        else:
            so_far = number if so_far is None else constraint.combine([so_far, number])
    if room or so_far is None:
        return so_far, None
    if constraint.function == "average":
        so_far = Fraction(so_far, size_of(constraint.of))
    return None, constraint.accepts(so_far)
