"""Events that can happen in several ways, or that are easier to reach through their opposite."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations, product
from math import prod

from solver.probability.events import AllDifferent, AllSame, Count, Event, draws_of, feature
from solver.probability.logic import ALWAYS, NEVER, Not, Or, all_of, negation
from solver.probability.methods.repeats import added_cases
from solver.probability.methods.simplifying import common_trait, every, simplified
from solver.probability.methods.situation import Situation
from solver.probability.methods.working import DoesNotFit, Working, number, ratio, require, step, total
from solver.probability.sets import Draw, Union, groups_behind, size_of
from solver.probability.traits import Is

MAX_CASES = 12
MAX_SPLITS = 1000


def trivial(situation: Situation, event: Event) -> Working:
    require(event in (ALWAYS, NEVER))
    return step("certain" if event == ALWAYS else "impossible", number(int(event == ALWAYS)), event=event)


def complement(situation: Situation, event: Event) -> Working:
    if isinstance(event, Not):
        opposite = event.part
    elif isinstance(event, AllDifferent) and event.of.size == 2:
        opposite = AllSame(event.of, event.labels, event.attribute)
    elif isinstance(event, Count) and isinstance(event.of, Union) and event.of.size > 1:
        require((event.low, event.high) in ((1, event.of.size), (0, event.of.size - 1)))
        excluded = 0 if event.low else event.high + 1
        opposite = replace(event, low=excluded, high=excluded)
    else:
        raise DoesNotFit
    return step("complement", number(1) - situation.chance(opposite), event=event)


def either(situation: Situation, event: Event) -> Working:
    """Add the alternatives, and take away what that counts twice."""
    if not isinstance(event, Or):
        raise DoesNotFit
    require(1 < len(event.parts) <= MAX_CASES)
    chances = [situation.chance(part) for part in event.parts]
    overlaps = [situation.chance(all_of(pair)) for pair in combinations(event.parts, 2)]
    if not any(overlap.value for overlap in overlaps):
        return added_cases(chances, event)
    require(len(chances) == 2)
    return step("either_event", total(chances) - overlaps[0], event=event)


def neither(situation: Situation, event: Event) -> Working:
    """Independent alternatives fail only if every one of them does."""
    if not isinstance(event, Or):
        raise DoesNotFit
    draws = [draw for part in event.parts for draw in draws_of(part)]
    require(event.parts and len(set(draws)) == len(draws))
    return step("complement", number(1) - situation.chance(all_of(map(negation, event.parts))), event=event)


def same_value_cases(situation: Situation, event: Event) -> Working:
    """All the same: all of this value, or all of that one."""
    if not isinstance(event, AllSame):
        raise DoesNotFit
    values = dict.fromkeys(
        feature(event, member) for group in groups_behind(event.of) for member in group.members
    )
    require(size_of(event.of) > 1 and None not in values and len(values) <= MAX_CASES)
    cases = [situation.chance(every(event.of, Is(value))) for value in values if value is not None]
    require(possible := [case for case in cases if case.value])
    if len(possible) == 1:
        return step("only_case", possible[0], event=event)
    return added_cases(possible, event)


def part_by_part(situation: Situation, event: Event) -> Working:
    """A count over several draws taken together, split by how many each draw supplies."""
    if not isinstance(event, Count) or not isinstance(event.of, Union):
        raise DoesNotFit
    parts = event.of.parts
    if (trait := common_trait(event)) is not None:
        return situation.chance(all_of(every(part, trait) for part in parts))
    sizes = [int(size_of(part)) for part in parts]
    require(prod(size + 1 for size in sizes) <= MAX_SPLITS)
    splits = product(*(range(size, -1, -1) for size in sizes))
    fitting = [split for split in splits if event.low <= sum(split) <= event.high]
    require(0 < len(fitting) <= MAX_CASES)
    cases = [
        situation.chance(
            simplified(all_of(Count(part, event.trait, k, k) for part, k in zip(parts, split, strict=True)))
        )
        for split in fitting
    ]
    return added_cases(cases, event)


def by_source(situation: Situation, event: Event) -> Working:
    """One member picked from single picks out of several groups: each group is as likely to supply it."""
    if (
        not isinstance(event, Count)
        or not isinstance(event.of, Draw)
        or not isinstance(event.of.source, Union)
    ):
        raise DoesNotFit
    situation.require_nothing_settled(event)
    parts = event.of.source.parts
    require(event.of.size == event.low == event.high == 1 and all(part.size == 1 for part in parts))
    terms = [ratio(1, len(parts)) * situation.chance(every(part, event.trait)) for part in parts]
    return step("by_source", total(terms), event=event, count=len(parts))
