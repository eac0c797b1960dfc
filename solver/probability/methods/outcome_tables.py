"""The table for two dice, and its like: list the equally likely outcomes and count those that fit."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, permutations, product
from math import comb, factorial, prod

from solver.probability.events import Aggregate, Event, Feature, Question, feature, is_met
from solver.probability.logic import ALWAYS, evaluate
from solver.probability.methods import working
from solver.probability.methods.situation import Situation
from solver.probability.methods.working import DoesNotFit, Working, choose, number, require, step
from solver.probability.sets import Collection, Draw, Group, Pick, Union, ancestry, drawing_order
from solver.probability.traits import Label

MAX_ROWS = 1300  # enumerated, where the question is about a sum or the like
MAX_OPTIONAL_ROWS = 40  # where another method would do as well
MAX_DRAWN = 6
MAX_ROWS_IN_A_LINE = 8
MAX_ORDERED_LISTING = 40


@dataclass(frozen=True, slots=True)
class Outcome:
    labels: tuple[Label, ...]
    orders: int  # how many outcomes it stands for, where only the order tells them apart


def outcome_table(situation: Situation, event: Event) -> Working:
    situation.require_nothing_settled(event)
    return narrowed_table(situation, Question(event, ALWAYS))


def narrowed_table(situation: Situation, question: Question) -> Working:
    """With evidence, only the outcomes that fit it remain possible."""
    table = _Table(question)
    situation.budget.spend(table.rows * len(question.constraints))
    possible = step("outcomes", table.size, is_ordered=table.is_ordered)
    if question.evidence != ALWAYS:
        possible = _fitting(
            "narrowed_outcomes", table.fitting(question.evidence), question.evidence, possible
        )
    favourable = _fitting("fitting_outcomes", table.fitting(question.joint), question.event, possible)
    counts = {"favourable": favourable.value, "possible": possible.value}
    return step("outcome_table", favourable / possible, (), event=question.event, **counts)


def _fitting(method: str, outcomes: list[Outcome], event: Event, among: Working) -> Working:
    rows: dict[Label, list[Outcome]] = defaultdict(list)
    for outcome in outcomes:
        rows[outcome.labels[0]].append(outcome)
    counts = [number(sum(outcome.orders for outcome in row)) for row in rows.values()]
    substeps = [
        step("table_row", count, outcomes=row).last_step
        for count, row in zip(counts, rows.values(), strict=True)
    ]
    found = number(sum(outcome.orders for outcome in outcomes)).after(*among.uses)
    return step(
        method,
        found,
        substeps if len(outcomes) > max(len(rows), MAX_ROWS_IN_A_LINE) and len(rows) > 1 else (),
        event=event,
        outcomes=outcomes,
        among=among.value,
    )


class _Table:
    def __init__(self, question: Question) -> None:
        self._question = question
        sets = ancestry(*(constraint.of for constraint in question.constraints))
        self.draws = sorted((each for each in sets if isinstance(each, Draw)), key=drawing_order)
        require(
            1 < sum(draw.size for draw in self.draws) <= MAX_DRAWN and all(draw.size for draw in self.draws)
        )
        self._faces = [_faces(draw) for draw in self.draws]
        self._picked = {each.draw for each in sets if isinstance(each, Pick)}
        self.is_ordered = all(draw.replaced or draw.size == 1 or draw in self._picked for draw in self.draws)
        self.size = working.product(map(self._count, self.draws, map(len, self._faces)))
        self._merges_orders = len(self.draws) == 1 and self.draws[0].replaced and not self._picked
        self._merges_orders &= self.draws[0].size > 2 and self.size.value > MAX_ORDERED_LISTING
        self.rows = self.size.whole
        if self._merges_orders:
            self.rows = comb(len(self._faces[0]) + self.draws[0].size - 1, self.draws[0].size)
        is_needed = any(isinstance(constraint, Aggregate) for constraint in question.constraints)
        require(self.rows <= MAX_ROWS if is_needed else self.size.value <= MAX_OPTIONAL_ROWS)
        self._places = {each: self._positions(each.of) for each in question.constraints}

    def fitting(self, event: Event) -> list[Outcome]:
        labels = {label for faces in self._faces for label in faces}
        features: dict[object, dict[Label, Feature]] = {
            id(each): {label: feature(each, frozenset([label])) for label in labels} for each in self._places
        }
        lookups = {each: (features[id(each)], places) for each, places in self._places.items()}

        def fits(outcome: Outcome) -> bool:
            return evaluate(
                event,
                lambda each: is_met(
                    each, [lookups[each][0][outcome.labels[place]] for place in lookups[each][1]]
                ),
            )

        return list(filter(fits, self._outcomes()))

    def _outcomes(self) -> Iterator[Outcome]:
        if self._merges_orders:
            faces, size = self._faces[0], self.draws[0].size
            for places in combinations_with_replacement(range(len(faces)), size):
                orders = factorial(size) // prod(map(factorial, Counter(places).values()))
                yield Outcome(tuple(faces[place] for place in places), orders)
            return
        for parts in product(*map(self._results, self.draws, self._faces)):
            yield Outcome(tuple(label for part in parts for label in part), 1)

    def _results(self, draw: Draw, faces: list[Label]) -> Iterator[tuple[Label, ...]]:
        if draw.replaced:
            return product(faces, repeat=draw.size)
        return permutations(faces, draw.size) if draw in self._picked else combinations(faces, draw.size)

    def _count(self, draw: Draw, faces: int) -> Working:
        if draw.replaced or draw.size == 1 or draw in self._picked:
            return working.product(number(faces - (0 if draw.replaced else k)) for k in range(draw.size))
        return choose(number(faces), draw.size)

    def _positions(self, collection: Collection) -> list[int]:
        """Where a set's members stand in an outcome."""
        match collection:
            case Draw():
                start = sum(draw.size for draw in self.draws[: self.draws.index(collection)])
                return list(range(start, start + collection.size))
            case Pick(draw, position):
                return [self._positions(draw)[position - 1]]
            case Union():
                return [place for part in collection.parts for place in self._positions(part)]
        raise DoesNotFit


def _faces(draw: Draw) -> list[Label]:
    """The equally likely results of one pick, each told by a single value."""
    group = draw.source
    if not isinstance(group, Group):
        raise DoesNotFit
    require(len(group.members) <= MAX_ROWS and group.amounts == group.other_amounts)
    require(all(len(member) == 1 for member in group.members))
    require(len(set(group.amounts)) == 1 and (draw.replaced or draw.size == 1 or group.amounts[0] == 1))
    labels = [label for member in group.members for label in member]
    if not any(isinstance(label, str) for label in labels):
        return sorted(labels)
    require(group.built_in or len(labels) == 2)  # longer lists of words are often mere filler
    return labels
