"""The logic form of a story: flat facts that do not depend on what is asked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from reader.rules.lexicon import Lexicon
from reader.rules.matching import Matching, Units
from reader.rules.tags import Comparison, Mark, Tags
from solver.inference.facts import Fact, fact

_NEEDS_NO_COUNT = ("have", "cost")


class StoryFacts:
    """`amounts` are numbered as in the facts. A comparison is no amount, but each of its sides is one."""

    def __init__(self, tagged: Sequence[Tags], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.amounts = [replace(tags) for tags in tagged if tags.than is None]
        self.matching = Matching(self.amounts, lexicon)
        comparisons = [self._comparison(tags, tags.than) for tags in tagged if tags.than]
        self._settle_rates()
        self.moments = {n: self._moment(tags) for n, tags in enumerate(self.amounts) if _is_state(tags)}
        self.parts = list(self._parts())
        self.facts = [
            *(found for n in range(len(self.amounts)) for found in self._own_facts(n)),
            *comparisons,
            *(fact("state", n, moment) for n, moment in self.moments.items()),
            *(fact("part", part, whole) for part, whole in self.parts),
            *self._counts(),
            *self._pairs(),
        ]

    def counters(self, rate: Tags) -> Iterator[tuple[int, Units]]:
        """The amounts that count what a rate is for each of."""
        assert rate.per is not None
        asked = Tags(thing=rate.per)
        others = [(n, tags) for n, tags in enumerate(self.amounts) if tags is not rate]
        if rate.per.counted:
            found = [(n, units) for n, tags in others if (units := self.matching.about(asked, tags))]
            found = [(n, units) for n, units in found if not self._of_other_stuff(rate, self.amounts[n])]
            if not found and self.lexicon.includes(self.lexicon.person, rate.per.counted):
                asked = Tags(thing=replace(rate.per, object=self.lexicon.person))
                found = [(n, units) for n, tags in others if (units := self.matching.about(asked, tags))]
        else:  # a bare "each" is about the last other thing counted
            things = [(n, tags) for n, tags in others if tags.clause <= rate.clause and tags.per is None]
            things = [
                (n, tags) for n, tags in things if not self.matching.counted_alike(rate.thing, tags.thing)
            ]
            found = [(n, ("same", "same")) for n, _ in things[-1:]]
        beside = [(n, units) for n, units in found if self.amounts[n].clause == rate.clause]
        numbered = [(n, units) for n, units in found if Mark.SINGLE not in self.amounts[n].marks]
        found = [(n, units) for n, units in numbered or found if not self._kept_apart(rate, self.amounts[n])]
        return iter(beside if len(beside) == 1 and self._rivals(rate) else found)

    def _rivals(self, rate: Tags) -> list[Tags]:
        return [t for t in self.amounts if t is not rate and t.per == rate.per and t.thing == rate.thing]

    def _of_other_stuff(self, rate: Tags, count: Tags) -> bool:
        """Boxes of pens hold no apples, where the story has apples by the box as well."""
        stuff = count.thing.object if count.thing.unit else ""
        named = {rate.thing.object, *rate.words, rate.per.object if rate.per else ""} - {""}
        rates = [tags for tags in self.amounts if tags.per and tags is not rate]
        return bool(stuff) and not self.matching.has(stuff, named) and any(stuff in t.words for t in rates)

    def _kept_apart(self, rate: Tags, count: Tags) -> bool:
        """Tom's speed is not for Ann's hours."""
        return any(rival.who == count.who != rate.who for rival in self._rivals(rate))

    def _comparison(self, tags: Tags, than: Tags) -> Fact:
        assert tags.quantity is not None
        subject, reference = self._amount_for(replace(tags, quantity=None)), self._amount_for(than)
        if tags.comparison is Comparison.TIMES:
            return fact("multiple", subject, reference, tags.quantity)
        larger, smaller = (subject, reference) if tags.comparison is Comparison.MORE else (reference, subject)
        return fact("exceeds", larger, smaller, tags.quantity)

    def _amount_for(self, side: Tags) -> int:
        """The amount that one side of a comparison speaks of. It is new if the story gives it nowhere else."""
        side = replace(side, than=None, comparison=None, marks=side.marks - {Mark.EXTRA})
        self.amounts.append(side)
        found = [n for n, tags in enumerate(self.amounts[:-1]) if self._is_the_same(side, tags)]
        if len(found) != 1:
            return len(self.amounts) - 1
        self.amounts.pop()
        return found[0]

    def _is_the_same(self, side: Tags, tags: Tags) -> bool:
        matching = self.matching
        has_same_verb = self.lexicon.same_verb(side.verb, tags.verb) or side.action == tags.action != "other"
        same_holder = (
            matching.side(side, tags) == "agent" if side.who else not tags.who or side.action == "have"
        )
        return (
            (has_same_verb or "have" in (side.action, tags.action))
            and (same_holder or (not tags.who and all(matching.has(name, tags.words) for name in side.who)))
            and matching.about(side, tags) == ("same", "same")
            and matching.agrees(side, tags)
            and Mark.SINGLE not in tags.marks
            and (Mark.TOTAL not in tags.marks or Mark.TOTAL in side.marks or len(tags.who) == 1)
            and len(side.who) >= len(tags.who)
        )

    def _settle_rates(self) -> None:
        """ "A pen costs $2" is a plain amount unless pens are counted, and "a pen" counts only for a price."""
        for tags in self.amounts:
            if Mark.MAYBE_RATE in tags.marks and not any(True for _ in self.counters(tags)):
                tags.marks = tags.marks | {Mark.UNCOUNTED}

    def _own_facts(self, n: int) -> Iterator[Fact]:
        tags = self.amounts[n]
        if Mark.SINGLE in tags.marks:
            yield fact("single", n)
        elif tags.quantity is None:
            yield fact("unstated", n)
        else:
            if tags.per:
                yield fact("rate", n, tags.quantity)
            if not is_rate(tags):
                yield fact("quantity", n, tags.quantity)
        yield fact("action", n, tags.action)
        if self.lexicon.is_money(tags.thing.unit):
            yield fact("money", n)

    def _moment(self, state: Tags) -> str:
        if Mark.START in state.marks:
            return "start"
        alike = [
            t for t in self.amounts if t is not state and self.matching.counted_alike(state.thing, t.thing)
        ]
        deeds = [t for t in alike if t.action != "have" and self.matching.side(state, t)]
        if state.marks & {Mark.END, Mark.LEFT}:
            return (
                "start"
                if deeds
                and all(t.clause > state.clause for t in deeds)
                and len(deeds) == len(alike)
                and Mark.LEFT not in state.marks
                else "end"
            )
        own = [t for t in alike if t.action == "have" and t.who == state.who and t.thing == state.thing]
        if any(t.marks & {Mark.END, Mark.LEFT} for t in own):
            return "start"
        changed = any(t.clause < state.clause for t in deeds)
        return (
            "end"
            if changed and (Mark.PAST not in state.marks or own or Mark.TOTAL in state.marks)
            else "start"
        )

    def _parts(self) -> Iterator[tuple[int, int]]:
        for (w, whole), (p, part) in permutations(enumerate(self.amounts), 2):
            if whole.per or whole.quantity is None or Mark.PART in whole.marks:
                continue
            if self.matching.about(whole, part) and self.is_narrower(part, whole, earlier=w < p):
                yield p, w

    def is_narrower(self, part: Tags, whole: Tags, *, earlier: bool) -> bool:
        """Whether `part` is some of `whole`: said to be, or of a narrower kind, or fewer people's."""
        if Mark.PART in part.marks or Mark.REST in part.marks:
            return earlier
        if part.action != whole.action and not (whole.action == "have" and Mark.ACTS in part.marks):
            return False
        if Mark.TOTAL in whole.marks and Mark.TOTAL not in part.marks:
            return part.action != "have" or part.words != whole.words
        if part.who and part.who < whole.who:
            return True
        narrower = part.thing.counted != whole.thing.counted or part.thing.qualities > whole.thing.qualities
        is_listed = part.clause == whole.clause
        return narrower and earlier and not is_listed and part.who <= whole.who and not part.thing.unit

    def _counts(self) -> Iterator[Fact]:
        for r, rate in enumerate(self.amounts):
            if is_rate(rate) and rate.quantity is not None:
                for n, units in self.counters(rate):
                    count = self.amounts[n]
                    tells = rate.action in _NEEDS_NO_COUNT or rate.clause == count.clause
                    yield fact("counts", r, n, n if tells and count.verb else r, *units)

    def _pairs(self) -> Iterator[Fact]:
        numbered = [(n, t) for n, t in enumerate(self.amounts) if t.quantity is not None and not is_rate(t)]
        for (a, first), (b, second) in permutations(numbered, 2):
            alone = sum(tags.clause == first.clause for _, tags in numbered) == 2
            linked = alone and first.clause == second.clause and Mark.LISTED not in first.marks | second.marks
            if linked and not self.matching.counted_alike(first.thing, second.thing):
                yield fact("goes_with", a, b)


def is_rate(tags: Tags) -> bool:
    return tags.per is not None and Mark.UNCOUNTED not in tags.marks


def _is_state(tags: Tags) -> bool:
    return tags.action == "have"
