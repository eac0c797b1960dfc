"""Several things that must all happen: multiplying along the draws."""

from __future__ import annotations

from solver.probability.events import AllDifferent, AllSame, Count, Event, draws_of, feature
from solver.probability.logic import And, all_of, negation
from solver.probability.methods.simplifying import every
from solver.probability.methods.situation import Situation, plain_draw
from solver.probability.methods.working import DoesNotFit, Working, number, product, ratio, require, step
from solver.probability.sets import Draw, Pick, drawing_order, draws_behind
from solver.probability.traits import Exact

MAX_FACTORS = 400


def independent_parts(situation: Situation, event: Event) -> Working:
    """Parts that share no draw do not affect one another."""
    if not isinstance(event, And):
        raise DoesNotFit
    linked: list[tuple[set[Draw], list[Event]]] = []
    for part in event.parts:
        draws = set(draws_of(part))
        touched = [each for each in linked if each[0] & draws]
        linked = [each for each in linked if not each[0] & draws]
        linked.append(
            (draws.union(*(each[0] for each in touched)), [*(p for each in touched for p in each[1]), part])
        )
    require(len(linked) > 1)
    linked.sort(key=lambda each: min(map(drawing_order, each[0]), default=(0, 0, 0)))
    event = all_of(part for _, parts in linked for part in parts)
    factors = [situation.chance(all_of(parts)) for _, parts in linked]
    return step("independent_events", product(factors), event=event, count=len(factors))


def first_success(situation: Situation, event: Event) -> Working:
    """Misses on independent trials, then one hit."""
    *earlier, last = counts = _in_drawing_order(event)
    situation.require_nothing_settled(event)
    if isinstance(last.of, Draw):  # "the last is a hit, and it is the only one"
        require(len(earlier) == 1 and last.low == last.high == 1 and last.trait == earlier[0].trait)
        hit = earlier[0]
        require(hit.of == Pick(last.of, last.of.size))
    else:
        hit = last
    if not isinstance(hit.of, Pick) or not hit.of.draw.replaced or hit != every(hit.of, hit.trait):
        raise DoesNotFit
    draw, misses = hit.of.draw, hit.of.position - 1
    if hit is last:
        regions = situation.amounts(plain_draw(draw)[1]).regions
        require(len(earlier) == misses)
        require(all(count == every(Pick(draw, k), count.trait) for k, count in enumerate(counts, 1)))
        require({regions.of(count.trait) for count in earlier} == {regions.of(negation(hit.trait))})
    require(misses > 1)
    each = situation.single_trial(situation.trials(hit))
    working = number(1 - each.value) ** misses * each
    return step("first_success", working, trait=hit.trait, opposite=negation(hit.trait), misses=misses)


def one_after_another(situation: Situation, event: Event) -> Working:
    """Each chance is worked out from what the earlier draws have left."""
    counts = _in_drawing_order(event)
    factors: list[Working] = []
    for done, count in enumerate(counts):
        factors.append(situation.given(*counts[:done]).chance(count))
        if not factors[-1].value:
            return step("impossible", number(0).after(*product(factors).uses), event=event)
    return step("sequence", product(factors), event=event, count=len(factors))


def matching(situation: Situation, event: Event) -> Working:
    """All the same, or all different, where each value is as common as the next: the first pick is free."""
    if not isinstance(event, AllSame | AllDifferent):
        raise DoesNotFit
    situation.require_nothing_settled(event)
    draw, group = plain_draw(event.of)
    require(event.of is draw and draw.source is group and group.amounts == group.other_amounts)
    situation.budget.spend(len(group.members) // 2)
    by_value: dict[object, Exact] = {}
    for member, amount in zip(group.members, group.amounts, strict=True):
        by_value[feature(event, member)] = by_value.get(feature(event, member), 0) + amount
    require(len(set(by_value.values())) == 1 and draw.size > 1)
    values = len(by_value)
    each = 1 if draw.replaced else number(next(iter(by_value.values()))).whole
    if draw.size > (values if isinstance(event, AllDifferent) else draw.size if draw.replaced else each):
        return step("impossible", number(0), event=event)
    details = {"event": event, "kinds": values, "each": each, "replaced": draw.replaced}
    if isinstance(event, AllSame) and draw.replaced:
        return step("all_same", ratio(1, values) ** (draw.size - 1), (), **details)
    require(draw.size <= MAX_FACTORS)
    factors = []
    for taken in range(1, draw.size):
        suitable = each - taken if isinstance(event, AllSame) else each * (values - taken)
        factors.append(ratio(suitable, each * values - (0 if draw.replaced else taken)))
    return step(
        "all_same" if isinstance(event, AllSame) else "all_different", product(factors), (), **details
    )


def _in_drawing_order(event: Event) -> list[Count]:
    """The counts of a conjunction. A count on a whole draw comes after the picks within it."""
    counts = [part for part in event.parts if isinstance(part, Count)] if isinstance(event, And) else []
    require(counts and isinstance(event, And) and len(counts) == len(event.parts))

    def moment(count: Count) -> tuple[int, float]:
        return len(draws_behind(count.of)), count.of.position if isinstance(count.of, Pick) else float("inf")

    return sorted(counts, key=moment)
