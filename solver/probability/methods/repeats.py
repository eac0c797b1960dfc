"""How many of one draw have a trait: one pick, all or none, the binomial and the hypergeometric."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.probability.events import Count, Event
from solver.probability.logic import negation
from solver.probability.methods.simplifying import common_trait, every
from solver.probability.methods.situation import Situation, Trials
from solver.probability.methods.working import (
    DoesNotFit,
    Working,
    choose,
    number,
    product,
    ratio,
    require,
    step,
    total,
)
from solver.probability.sets import Draw, Pick
from solver.steps import Step

MAX_PICKS_IN_A_ROW = 6
MAX_SHOWN_TERMS = 4  # a longer sum has its terms as substeps
MAX_TERMS = 200


def one_pick(situation: Situation, event: Event) -> Working:
    """Favourable over possible; or, for a group that is only shares, the share itself."""
    trials = situation.trials(event)
    require(trials.size == trials.event.low == trials.event.high == 1)
    if trials.group.size is not None:
        return _pick(trials, trials.event, 0)
    if not trials.favourable.uses:
        return step(
            "stated", trials.favourable, event=trials.event, trait=trials.event.trait, group=trials.group
        )
    last = trials.favourable.last_step
    return replace(trials.favourable, uses=(replace(last, details={**last.details, "event": trials.event}),))


def by_venn_regions(situation: Situation, event: Event) -> Working:
    require(isinstance(event, Count) and event.of.size == event.low == event.high == 1)
    situation.require_nothing_settled(event)
    trials = situation.trials(event)
    favourable = situation.amounts(trials.group).by_regions(trials.event.trait)
    return (
        favourable
        if trials.group.size is None
        else _pick(replace(trials, favourable=favourable), trials.event, 0)
    )


def all_in_a_row(situation: Situation, event: Event) -> Working:
    """Multiply along the draws, when every one of them must have the trait (or must lack it)."""
    left = situation.trials(event).event
    trait = common_trait(left)
    if trait is None or not isinstance(event, Count):
        raise DoesNotFit
    if trait != event.trait:
        size = int(event.of.size or 0)
        event = Count(event.of, trait, size - event.high, size - event.low)
    trials = situation.trials(event)
    if trials.replaced and trials.size > 1:
        each = situation.single_trial(trials)
        return step("repeated_trials", each**trials.size, event=left, count=trials.size)
    if trials.size == 1:
        return one_pick(situation, event)
    require(trials.size <= min(MAX_PICKS_IN_A_ROW, trials.favourable.whole))
    if not isinstance(draw := trials.event.of, Draw):
        picks = [ratio(trials.favourable.whole - k, trials.possible.whole - k) for k in range(trials.size)]
        return step("one_by_one", product(picks).after(*trials.remarks, *trials.favourable.uses), event=left)
    picks = [_pick(trials, every(Pick(draw, k + 1), trait), k) for k in range(trials.size)]
    return step("sequence", product(picks), event=left, count=trials.size)


def shorter_opposite(situation: Situation, event: Event) -> Working:
    """ "At least one" is 1 less the chance of none: the complement, wherever it has fewer terms."""
    trials = situation.trials(event)
    inside, below, above = _possible_counts(trials)
    require(inside and 0 < len(below) + len(above) < len(inside))
    return by_opposite(situation, event)


def by_opposite(situation: Situation, event: Event) -> Working:
    trials = situation.trials(event)
    inside, below, above = _possible_counts(trials)
    require(trials.size > 1 and inside and (below or above) and len(inside) > 1)
    counted = trials.event
    sides = [replace(counted, low=0, high=counted.low - 1)] if below else []
    sides += [replace(counted, low=counted.high + 1, high=trials.size)] if above else []
    require(isinstance(event, Count) and counted.of == event.of)
    opposites = [
        situation.chance(side) if side.low == side.high else term_by_term(situation, side) for side in sides
    ]
    return step("complement", number(1) - total(opposites), event=counted)


def term_by_term(situation: Situation, event: Event) -> Working:
    """A binomial or hypergeometric term for each count that fits, added up."""
    trials = situation.trials(event)
    inside, below, above = _possible_counts(trials)
    if not inside or not (below or above):
        verdict = number(1 if inside else 0).after(*trials.favourable.uses)
        return step("certain" if inside else "impossible", verdict, event=trials.event)
    require(trials.size > 1 and len(inside) <= MAX_TERMS)
    situation.budget.spend(len(inside) * (5 + (trials.size // 100) ** 2))
    term = _binomial(situation, trials, len(inside) == 1) if trials.replaced else _hypergeometric(trials)
    return added_cases([term(count) for count in inside], trials.event)


def added_cases(terms: Sequence[Working], event: Event) -> Working:
    """Cases that cannot happen together. A long sum is one step, with its terms as substeps."""
    if len(terms) == 1:
        return terms[0]
    if len(terms) <= MAX_SHOWN_TERMS:
        return step("disjoint_cases", total(terms), event=event, count=len(terms))
    cases = [term.last_step for term in terms]
    groundwork = [earlier for case in cases for earlier in case.inputs if isinstance(earlier, Step)]
    working = replace(total(terms), uses=()).after(*groundwork)
    return step(
        "disjoint_cases", working, [replace(case, inputs=()) for case in cases], event=event, count=len(terms)
    )


def _pick(trials: Trials, event: Count, taken: int) -> Working:
    """One pick, after `taken` more members with the trait have left the group."""
    favourable, possible = trials.favourable, trials.possible
    if taken:
        favourable, possible = number(favourable.whole - taken), number(possible.whole - taken)
    return step(
        "favourable_over_possible",
        (favourable / possible).after(*trials.remarks),
        event=event,
        trait=event.trait,
        group=trials.group,
        favourable=favourable.value,
        possible=possible.value,
        is_depleted=trials.is_depleted or taken > 0,
    )


def _possible_counts(trials: Trials) -> tuple[range, range, range]:
    """The counts that can occur: those that fit the event, those below it, and those above."""
    if trials.replaced:
        least = trials.size if trials.favourable.value == trials.possible.value else 0
        most = trials.size if trials.favourable.value else 0
    elif trials.size == 1:
        least, most = int(trials.favourable.value == trials.possible.value), int(trials.favourable.value > 0)
    else:
        least = max(0, trials.size - (trials.possible.whole - trials.favourable.whole))
        most = min(trials.size, trials.favourable.whole)
    require(trials.size < 10**9)
    low, high = trials.event.low, trials.event.high
    return range(max(low, least), min(high, most) + 1), range(least, low), range(high + 1, most + 1)


def _binomial(situation: Situation, trials: Trials, in_detail: bool) -> Callable[[int], Working]:
    hit = situation.single_trial(trials)
    miss = number(1 - hit.value)
    if trials.group.size is not None:
        miss = ratio(trials.possible.value - trials.favourable.value, trials.possible.value)

    def term(hits: int) -> Working:
        misses = trials.size - hits
        event = replace(trials.event, low=hits, high=hits)
        if not hits or not misses:
            return step(
                "binomial",
                (hit**hits if hits else miss**misses).after(*hit.uses),
                event=event,
                hits=hits,
                misses=misses,
            )
        orders, one_order = choose(number(trials.size), hits), hit**hits * miss**misses
        details = {"event": event, "trait": event.trait, "hits": hits, "misses": misses}
        parts = [
            step("one_order", replace(one_order, uses=()), (), **details),
            step("orders", orders, (), **details),
        ]
        return step(
            "binomial", orders * one_order, [part.last_step for part in parts if in_detail], **details
        )

    return term


def _hypergeometric(trials: Trials) -> Callable[[int], Working]:
    others = number(trials.possible.whole - trials.favourable.whole)
    selections = choose(trials.possible, trials.size).after(*trials.remarks, *trials.favourable.uses)
    possible = step(
        "selections",
        selections,
        count=trials.size,
        among=trials.possible.whole,
        is_depleted=trials.is_depleted,
    )

    def term(hits: int) -> Working:
        parts = [(number(trials.favourable.whole), hits), (others, trials.size - hits)]
        traits = [trials.event.trait, negation(trials.event.trait)]
        return step(
            "hypergeometric",
            product(choose(among, count) for among, count in parts if count) / possible,
            event=replace(trials.event, low=hits, high=hits),
            chosen=[
                (count, among.whole, trait)
                for (among, count), trait in zip(parts, traits, strict=True)
                if count
            ],
        )

    return term
