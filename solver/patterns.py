"""The rule behind a number pattern."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from solver.limits import bounded
from solver.steps import Reason, Unsolvable


def gaps(terms: Sequence[Fraction]) -> list[Fraction]:
    return [bounded(later - earlier) for earlier, later in pairwise(terms)]


def common_ratio(terms: Sequence[Fraction]) -> Fraction | None:
    """What each term is multiplied by, unless adding explains the pattern too."""
    if len(set(gaps(terms))) == 1 or not all(terms):
        return None
    ratios = {later / earlier for earlier, later in pairwise(terms)}
    return ratios.pop() if len(ratios) == 1 else None


def next_term(terms: Sequence[Fraction], levels: int = 3) -> Fraction:
    """Equal gaps, equal ratios, or gaps that follow such a pattern themselves."""
    if ratio := common_ratio(terms):
        return terms[-1] * ratio
    between = gaps(terms)
    if len(set(between)) == 1:
        return terms[-1] + between[0]
    if len(between) < 3 or levels == 1:
        raise Unsolvable(Reason.UNDETERMINED, operation="next_term")
    return terms[-1] + next_term(between, levels - 1)
