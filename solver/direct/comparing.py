"""Comparing and ordering: write the numbers alike, then read off the order."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise

from solver.direct.worked import Digits, Worked, places_of, verdict
from solver.fraction_mechanics import detail
from solver.notation import FRACTIONS, Operand
from solver.operations import operand
from solver.steps import Step
from solver.story import Form


def extreme(*given: Operand, largest: bool) -> Worked:
    ordered = _sorted(given, descending=largest)
    expression = f"{'max' if largest else 'min'}({', '.join(operand(each.value) for each in given)})"
    steps, comparison = _alike(given, ordered)
    return Worked([*steps, Step("compare", ordered[0].value, expression, details=comparison)], ordered[0])


def ordering(*given: Operand, descending: bool) -> Worked:
    ordered = _sorted(given, descending)
    steps, comparison = _alike(given, ordered)
    return Worked(
        [*steps, Step("compare", tuple(each.value for each in ordered), details=comparison)], ordered
    )


def claim(relation: Callable[[Fraction, Fraction], bool], left: Operand, right: Operand) -> Worked:
    steps, comparison = _alike((left, right), (left, right))
    holds = relation(left.value, right.value)
    return Worked([*steps, verdict("compare", holds, **comparison)], holds)


def _sorted(given: Sequence[Operand], descending: bool) -> list[Operand]:
    return sorted(given, key=lambda each: each.value, reverse=descending)


def _alike(given: Sequence[Operand], ordered: Sequence[Operand]) -> tuple[list[Step], dict[str, object]]:
    """The steps that give every number one denominator or one length, and the details of comparing them."""
    places = [places_of(each.value) for each in given]
    in_fractions = None in places or all(each.form in FRACTIONS or each.bottom == 1 for each in given)
    common = math.lcm(*(each.bottom for each in given))
    steps = []
    alike: dict[Operand, Operand | Digits]
    if in_fractions and common > 1:
        bottoms = sorted({each.bottom for each in given} - {1})
        if len(bottoms) > 1:
            steps.append(Step("shared_denominator", Fraction(common), str(common), details={"of": bottoms}))
        alike = {each: Operand(each.value, Form.FRACTION, common // each.value.denominator) for each in given}
        unchanged = [each for each in given if alike[each] == each]
    elif common == 1 or all(each.form is Form.PERCENT for each in given):
        alike, unchanged = {each: each for each in given}, list(given)
    else:
        longest = max(count or 0 for count in places)
        alike = {each: Digits(each.value, longest) for each in given}
        unchanged = [each for each in given if each.form is Form.DECIMAL and places_of(each.value) == longest]
    changed = [each for each in alike if each not in unchanged]
    steps += [detail("write_alike", e.value, operand(e.value), before=e, after=alike[e]) for e in changed]
    return steps, {
        "ordered": ordered,
        "alike": [alike[each] for each in ordered] if changed else [],
        "signs": ["<=>"[1 + (a.value > b.value) - (a.value < b.value)] for a, b in pairwise(ordered)],
        "in_fractions": in_fractions and common > 1,
        "below_zero": any(each.value < 0 for each in given),
    }
