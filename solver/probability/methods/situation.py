"""What the methods share while they derive one answer: groups' amounts, and the draws already settled."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import TypeAlias

from solver.probability.budget import Budget
from solver.probability.events import Count, Event, draws_of
from solver.probability.logic import negation
from solver.probability.methods.amounts import Amounts
from solver.probability.methods.simplifying import simplified
from solver.probability.methods.working import DoesNotFit, Working, number, remark, require, step
from solver.probability.sets import Collection, Draw, Group, Others, Pick, Rest, draws_behind, size_of
from solver.probability.traits import Trait
from solver.steps import Step

Method: TypeAlias = Callable[["Situation", Event], Working]


@dataclass(frozen=True)
class Trials:
    """A count, seen as plain draws from what is left of one group."""

    event: Count  # on the members that are not settled yet
    group: Group
    replaced: bool
    favourable: Working
    possible: Working
    is_depleted: bool  # settled members have left the group
    remarks: tuple[Step, ...]

    @property
    def size(self) -> int:
        return int(size_of(self.event.of))


@dataclass(frozen=True)
class Situation:
    methods: Sequence[Method]  # simplest first
    budget: Budget
    settled: tuple[Count, ...] = ()  # exact counts, on sets with no member in common
    _amounts: dict[Group, Amounts] = field(default_factory=dict)
    _chances: dict[tuple[Event, tuple[Count, ...]], Working | None] = field(default_factory=dict)
    _trials: dict[tuple[Count, tuple[Count, ...]], Trials] = field(default_factory=dict)
    _single_trials: dict[tuple[Group, Trait], Working] = field(default_factory=dict)

    def chance(self, event: Event) -> Working:
        """Derive an event's chance by the first method that fits."""
        event = simplified(event)
        key = event, self._bearing_on(event)
        if key not in self._chances:
            self._chances[key] = None  # also stops a method from leading back to this event
            for method in self.methods:
                self.budget.spend(3)
                with suppress(DoesNotFit):
                    self._chances[key] = method(self, event)
                    break
        if (found := self._chances[key]) is None:
            raise DoesNotFit
        return found

    def afresh(self) -> Situation:
        """For another way to the same answer, which must not refer to the steps of this one."""
        return Situation(self.methods, self.budget)

    def given(self, *facts: Event) -> Situation:
        settled = list(self.settled)
        for fact in facts:
            if not isinstance(fact, Count) or fact.low != fact.high:
                raise DoesNotFit
            settled.append(fact)
        self.budget.spend(len(settled) ** 2 // 4)
        require(all(_are_apart(first.of, second.of) for first, second in combinations(settled, 2)))
        return replace(self, settled=tuple(settled))

    def amounts(self, group: Group) -> Amounts:
        if group not in self._amounts:
            self._amounts[group] = Amounts(group, self.budget)
        return self._amounts[group]

    def require_nothing_settled(self, event: Event) -> None:
        require(not self._bearing_on(event))

    def trials(self, count: Event) -> Trials:
        if not isinstance(count, Count):
            raise DoesNotFit
        if (key := (count, self.settled)) not in self._trials:
            self._trials[key] = self._as_trials(count)
        return self._trials[key]

    def _as_trials(self, count: Count) -> Trials:
        draw, group = plain_draw(count.of)
        amounts = self.amounts(group)
        region = amounts.regions.of(count.trait)
        inside = [0, 0]  # settled members of this very set: without the trait, and with it
        gone = [0, 0]  # and those that have left the group
        for fact in self._bearing_on(count):
            is_inside = isinstance(fact.of, Pick) and fact.of.draw is count.of
            require(is_inside or _are_apart(fact.of, count.of))
            if draw.replaced and not is_inside:
                continue
            for trait, members in (
                (fact.trait, fact.low),
                (negation(fact.trait), int(size_of(fact.of)) - fact.low),
            ):
                known = amounts.regions.of(trait)
                require(not members or known & region in (0, known))
                inside[bool(known & region)] += members * is_inside
                gone[bool(known & region)] += members * (not draw.replaced)

        size = int(size_of(count.of)) - sum(inside)
        low, high = max(count.low - inside[True], 0), min(count.high - inside[True], size)
        require(size and (low <= high or not any(inside)))
        left = Count(Others(draw, size) if any(inside) else count.of, count.trait, low, high)
        possible, favourable = amounts.size, amounts.of(count.trait)
        if any(gone):
            require(favourable.whole >= gone[True] and possible.whole - favourable.whole >= gone[False])
            favourable = number(favourable.whole - gone[True]).after(*favourable.uses)
            possible = number(possible.whole - sum(gone)).after(*possible.uses)
        earlier = sum(each.size for each in draws_behind(draw.source))
        earlier += count.of.position - 1 if isinstance(count.of, Pick) and not draw.replaced else 0
        remarks = (remark("symmetry"),) if earlier > sum(gone) else ()
        return Trials(left, group, draw.replaced, favourable, possible, any(gone), (*remarks, *possible.uses))

    def single_trial(self, trials: Trials) -> Working:
        """The chance of the trait on each draw with replacement."""
        key = trials.group, trials.event.trait
        if key not in self._single_trials:
            each = trials.favourable if trials.group.size is None else trials.favourable / trials.possible
            trial = step("single_trial", each.after(*trials.remarks), group=key[0], trait=key[1])
            if trials.group.size is None and each.uses and each.last_step.method == "the_rest":
                trial = replace(each, uses=(replace(each.last_step, method="single_trial"),))
            self._single_trials[key] = trial
        return self._single_trials[key]

    def _bearing_on(self, event: Event) -> tuple[Count, ...]:
        draws = set(draws_of(event)) if self.settled else set()
        return tuple(fact for fact in self.settled if not draws.isdisjoint(draws_behind(fact.of)))


def plain_draw(collection: Collection) -> tuple[Draw, Group]:
    """The draw behind a set, if it is straight from a group or from what such draws left behind."""
    draw = collection.draw if isinstance(collection, Pick) else collection
    if not isinstance(draw, Draw):
        raise DoesNotFit
    source = draw.source
    while isinstance(source, Rest) and not draw.replaced:
        source = source.draw.source
    if not isinstance(source, Group):
        raise DoesNotFit
    return draw, source


def _are_apart(first: Collection, second: Collection) -> bool:
    """Whether two sets are independent, or else different members of one run of draws."""
    (one, _), (other, _) = plain_draw(first), plain_draw(second)
    if one is other:
        return isinstance(first, Pick) and isinstance(second, Pick) and first != second
    before_one, before_other = set(draws_behind(one)), set(draws_behind(other))
    return one in before_other or other in before_one or before_one.isdisjoint(before_other)
