"""The finer working under a step: how its calculation is carried out."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from operator import and_, or_
from typing import Any, cast

from solver import patterns, units
from solver.clock import Clock
from solver.fraction_mechanics import detail, improper_fraction, lowest_terms, with_fractions
from solver.notation import FRACTIONS, PERCENTS, Operand, is_short_decimal
from solver.operations import OPERATIONS, operand
from solver.steps import Step
from solver.story import Form

CLOCK_DIRECTIONS = {"clock_after": 1, "clock_before": -1}
WITH_REMAINDER = frozenset({"full_groups", "full_share", "groups_needed", "left_over"})
_LARGEST_WORKED = 10**12  # Nobody works longer numbers by hand.


def mechanics(step: Step, operands: Sequence[Operand]) -> tuple[Step, ...]:
    """`operands` are the step's numeric arguments as they are written."""
    arguments = cast(tuple[Any, ...], step.details["arguments"])
    numbers = [value for value in (*arguments, step.value) if isinstance(value, Fraction)]
    if any(max(abs(value.numerator), value.denominator) > _LARGEST_WORKED for value in numbers):
        return ()
    if step.method == "next_term":
        return (_pattern(arguments),)
    return () if min(numbers, default=0) < 0 else tuple(_substeps(step.method, arguments, operands))


def _substeps(method: str, arguments: tuple[Any, ...], operands: Sequence[Operand]) -> Iterator[Step]:
    match method, arguments:
        case "part_of", (_, whole) if _counts_parts(share := operands[0]) and whole % share.bottom == 0:
            yield from _by_parts(whole, share.bottom, share.top)
        case "whole_from", (part, _) if _counts_parts(share := operands[1]) and part % share.top == 0:
            yield from _by_parts(part, share.top, share.bottom)
        case "fraction_of", (part, whole) if part.denominator == whole.denominator == 1:
            yield from lowest_terms(int(part), int(whole))
        case "ratio_share", (total, *parts) if all(parts):
            yield detail("count_parts", sum(parts), " + ".join(map(operand, parts)), parts=parts)
            yield from _by_parts(total, sum(parts), parts[0])
        case "gained", _:
            yield from _with_sign("-", operands[::-1])
        case _ if sign := OPERATIONS[method].sign:
            yield from _with_sign(sign, operands)
        case _, (total, divisor) if method in WITH_REMAINDER:
            yield from _remainder(total, divisor)
        case "gcd" | "lcm", _ if min(arguments) > 1:
            yield from _by_prime_factors(method, [int(value) for value in arguments])
        case "choose", (size, chosen) if 1 < chosen <= 10:
            yield from _choosing(int(size), int(chosen))
        case "together", _:
            rates = [1 / time for time in arguments]
            yield detail("joint_rate", sum(rates), " + ".join(map(operand, rates)), rates=rates)
            yield from _with_sign("+", [Operand(rate, Form.FRACTION) for rate in rates])
        case "convert", (_, source, target):
            larger, smaller = (source, target) if units.factor(source, target) >= 1 else (target, source)
            factor = units.factor(larger, smaller)
            yield detail("unit_factor", factor, str(factor), larger=larger, smaller=smaller)
        case "elapsed", (start, end):
            yield from _round_the_clock(start, start.until(end), 1)
        case _, (clock, minutes) if method in CLOCK_DIRECTIONS:
            yield from _round_the_clock(clock, int(minutes), CLOCK_DIRECTIONS[method])


def _counts_parts(share: Operand) -> bool:
    return share.form is Form.FRACTION and share.bottom > 1


def _with_sign(sign: str, operands: Sequence[Operand]) -> Iterator[Step]:
    distinct = list(dict.fromkeys(operands))
    if any(each.form in FRACTIONS and each.bottom > 1 for each in distinct):
        mixed = (each for each in distinct if each.form is Form.MIXED and each.top > each.bottom > 1)
        yield from map(improper_fraction, mixed)
        yield from with_fractions(sign, operands)
    elif sign in "*/":
        for share in (
            each.value for each in distinct if each.form in PERCENTS and is_short_decimal(each.value)
        ):
            yield detail("percent_as_decimal", share, f"{operand(share * 100)} / 100")


def _by_parts(amount: Fraction, parts: Fraction | int, wanted: Fraction | int) -> Iterator[Step]:
    one = amount / parts
    if parts != 1:
        yield detail("one_part", one, f"{operand(amount)} / {operand(parts)}", amount=amount, parts=parts)
    if wanted != 1:
        yield detail(
            "several_parts", one * wanted, f"{operand(one)} * {operand(wanted)}", one=one, parts=wanted
        )


def _remainder(total: Fraction, divisor: Fraction) -> Iterator[Step]:
    times, left = divmod(total, divisor)
    used = total - left
    expression = f"{times} * {operand(divisor)}"
    yield detail("whole_times", used, expression, total=total, divisor=divisor, times=times)
    yield detail(
        "remainder", left, f"{operand(total)} - {operand(used)}", total=total, used=used, divisor=divisor
    )


def _by_prime_factors(method: str, values: list[int]) -> Iterator[Step]:
    from sympy import factorint

    def product(name: str, powers: Counter[int]) -> Step:
        ordered = sorted((int(prime), int(times)) for prime, times in powers.items())
        expression = " * ".join(f"{prime} ** {times}" for prime, times in ordered) or "1"
        return detail(name, math.prod(prime**times for prime, times in ordered), expression, powers=ordered)

    factors = [Counter(factorint(value)) for value in dict.fromkeys(values)]
    yield from (product("prime_factors", powers) for powers in factors)
    if method == "gcd":
        yield product("shared_primes", reduce(and_, factors))
    else:
        yield product("all_primes", reduce(or_, factors))


def _choosing(size: int, chosen: int) -> Iterator[Step]:
    picks, orders = math.perm(size, chosen), math.factorial(chosen)
    yield detail("ordered_picks", picks, f"perm({size}, {chosen})", size=size, chosen=chosen)
    yield detail("orders_of_group", orders, f"factorial({chosen})", chosen=chosen)
    yield detail("forget_order", picks // orders, f"{picks} / {orders}", picks=picks, orders=orders)


def _round_the_clock(clock: Clock, minutes: int, direction: int) -> Iterator[Step]:
    """To the nearest o'clock, then whole hours, then the minutes that remain."""
    to_the_hour = min(minutes, -direction * clock.minutes % 60)
    hours, last = divmod(minutes - to_the_hour, 60)
    for hop in filter(None, (to_the_hour, hours * 60, last)):
        reached = clock.moved(direction * hop)
        yield detail("clock_hop", hop, str(hop), start=str(clock), end=str(reached), forward=direction > 0)
        clock = reached


def _pattern(terms: Sequence[Fraction]) -> Step:
    if ratio := patterns.common_ratio(terms):
        return detail("pattern_ratio", ratio, f"{operand(terms[1])} / {operand(terms[0])}", terms=terms)
    gap = patterns.next_term(terms) - terms[-1]
    return detail("pattern_gaps", gap, str(gap), gaps=patterns.gaps(terms))
