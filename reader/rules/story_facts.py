"""The logic form of a story: flat facts that do not depend on what is asked."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from reader.rules.lexicon import Lexicon
from reader.rules.matching import SAME, Matching, Units
from reader.rules.tags import Comparison, Mark, Tags, Thing
from solver.inference.facts import Fact, fact

_NO_DEEDS = ("have", "cost", "need")
_LATE = {Mark.END, Mark.LEFT}


class StoryFacts:
    """`amounts` are numbered as in the facts. A comparison is no amount, but each of its sides is one."""

    def __init__(self, tagged: Sequence[Tags], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.amounts = [replace(tags) for tags in tagged if tags.than is None]
        self.matching = Matching(self.amounts, lexicon)
        # What each amount is for each of. "A pen costs $2" stays a plain amount unless pens are counted.
        self.pers = {
            n: tags.per for n, tags in enumerate(self.amounts) if tags.per and tags.quantity is not None
        }
        for tags in self.amounts:
            if tags.per and Mark.MAYBE_RATE in tags.marks and not self.counters(tags, tags.per):
                tags.per = None
        comparisons = [self._comparison(tags, tags.than) for tags in tagged if tags.than]
        self.moments = {n: self._moment(tags) for n, tags in enumerate(self.amounts) if tags.action == "have"}
        self.parts = list(self._parts())
        self.counts = list(self._counts())
        self.pairs = list(self._pairs())
        self.facts = [
            *(found for n in range(len(self.amounts)) for found in self._own_facts(n)),
            *comparisons,
            *(fact("state", n, moment) for n, moment in self.moments.items()),
            *(fact("part", part, whole) for part, whole in self.parts),
            *(fact("counts", rate, count, event, *units) for rate, count, event, units in self.counts),
            *(fact("goes_with", first, second) for first, second in self.pairs),
        ]

    def counters(self, rate: Tags, per: Thing) -> list[tuple[int, Units]]:
        """The amounts that count what a rate is for each of."""
        others = {n: tags for n, tags in enumerate(self.amounts) if tags is not rate}
        if not per.counted:  # a bare "each" is about the last other thing counted
            things = [n for n, tags in others.items() if tags.clause <= rate.clause and tags.per is None]
            return [
                (n, SAME) for n in things if not self.matching.counted_alike(rate.thing, others[n].thing)
            ][-1:]
        found = self._counting(per, others)
        if not found and self.lexicon.includes(self.lexicon.person, per.counted):  # each child, of 8 friends
            found = self._counting(Thing(object=self.lexicon.person), others)
        rivals = [
            t for t in others.values() if t.per and t.per.counted == per.counted and t.thing == rate.thing
        ]
        beside = [n for n in found if others[n].clause == rate.clause]
        numbered = [n for n in found if Mark.SINGLE not in others[n].marks]
        chosen = beside if rivals and len(beside) == 1 else numbered or list(found)
        return [(n, found[n]) for n in chosen if not self._is_for_another(rate, others[n], others.values())]

    def _counting(self, per: Thing, amounts: dict[int, Tags]) -> dict[int, Units]:
        return {
            n: units for n, tags in amounts.items() if (units := self.matching.about(Tags(thing=per), tags))
        }

    def _is_for_another(self, rate: Tags, count: Tags, others: Iterable[Tags]) -> bool:
        """Tom's speed is not for Ann's hours, and boxes of pens hold no apples."""
        stuff = count.thing.object if count.thing.unit else ""
        return any(
            (rival.thing == rate.thing and rival.who == count.who != rate.who)
            or (stuff in rival.words and not self.matching.has(stuff, rate.words))
            for rival in others
            if rival.per and rate.per and rival.per.counted == rate.per.counted
        )

    def _comparison(self, tags: Tags, than: Tags) -> Fact:
        assert tags.quantity is not None
        subject, reference = self._amount_for(tags), self._amount_for(than)
        if tags.comparison is Comparison.TIMES:
            return fact("multiple", subject, reference, tags.quantity)
        larger, smaller = (subject, reference) if tags.comparison is Comparison.MORE else (reference, subject)
        return fact("exceeds", larger, smaller, tags.quantity)

    def _amount_for(self, side: Tags) -> int:
        """The amount that one side of a comparison speaks of. It is new if nothing else gives it."""
        side = replace(
            side, quantity=None, than=None, comparison=None, per=None, marks=side.marks - {Mark.EXTRA}
        )
        found = [n for n, tags in enumerate(self.amounts) if self._is_the_same(side, tags)]
        if len(found) == 1:
            return found[0]
        self.amounts.append(side)
        return len(self.amounts) - 1

    def _is_the_same(self, side: Tags, tags: Tags) -> bool:
        matching = self.matching
        if side.who and tags.who:
            same_holder = matching.side(side, tags) == "agent" and len(side.who) == len(tags.who)
            same_deed = side.action == tags.action or "have" in (side.action, tags.action)
        else:
            same_holder = not tags.who and all(matching.has(name, tags.words) for name in side.who)
            same_deed = side.action == tags.action
        is_elsewhere = any(
            mine
            and theirs
            and not all(matching.has(word, tags.words) for word in mine)
            and not theirs <= mine
            for mine, theirs in ((side.time, tags.time), (side.place, tags.place))
        )
        return (
            (
                same_holder
                or (not side.who and bool(side.words - {side.thing.object}) and side.words <= tags.words)
            )
            and (same_deed or self.lexicon.same_verb(side.verb, tags.verb) or side.action == "cost")
            and matching.about(side, tags) == SAME
            and not is_elsewhere
            and not (tags.marks - side.marks) & {Mark.SINGLE, Mark.NOT}
            and (Mark.TOTAL not in tags.marks or bool(tags.who))
        )

    def _own_facts(self, n: int) -> Iterator[Fact]:
        tags = self.amounts[n]
        if tags.quantity is None:
            yield fact("single" if Mark.SINGLE in tags.marks else "unstated", n)
        else:
            yield fact("rate" if tags.per else "quantity", n, tags.quantity)
        yield fact("action", n, tags.action)
        if self.lexicon.is_money(tags.thing.unit):
            yield fact("money", n)

    def _moment(self, state: Tags) -> str:
        """Whether it is held before the changes, after them, or in between, where no rule uses it."""
        if Mark.START in state.marks:
            return "start"
        alike = [
            t for t in self.amounts if t is not state and self.matching.counted_alike(state.thing, t.thing)
        ]
        deeds = [tags for tags in alike if tags.action not in _NO_DEEDS and self.matching.side(state, tags)]
        place = _place_in(self.amounts, state)
        deeds = [tags for tags in deeds if tags.quantity is not None or _place_in(self.amounts, tags) < place]
        is_after = any(_place_in(self.amounts, tags) < place for tags in deeds)
        is_before = any(_place_in(self.amounts, tags) > place for tags in deeds)
        own = [t for t in alike if t.action == "have" and t.who == state.who and t.thing == state.thing]
        if is_before and (is_after or any(_place_in(self.amounts, tags) < place for tags in own)):
            return "middle"
        if Mark.STILL in state.marks and any(tags.thing == state.thing for tags in alike):
            return "end"
        if state.marks & _LATE:
            return "start" if is_before and Mark.LEFT not in state.marks and not own else "end"
        return "end" if is_after and not any(tags.marks & _LATE for tags in own) else "start"

    def _parts(self) -> Iterator[tuple[int, int]]:
        for (w, whole), (p, part) in permutations(enumerate(self.amounts), 2):
            may_be_whole = whole.quantity is not None and not whole.per and Mark.PART not in whole.marks
            if (
                may_be_whole
                and not part.per
                and self.matching.about(whole, part)
                and _is_part(part, whole, p > w)
            ):
                yield p, w

    def _counts(self) -> Iterator[tuple[int, int, int, Units]]:
        for r, rate in enumerate(self.amounts):
            if rate.per and rate.quantity is not None:
                for n, units in self.counters(rate, rate.per):
                    count = self.amounts[n]
                    count_tells = rate.action in ("have", "cost") or rate.clause == count.clause
                    yield r, n, n if count_tells and count.verb else r, units

    def _pairs(self) -> Iterator[tuple[int, int]]:
        numbered = [(n, t) for n, t in enumerate(self.amounts) if t.quantity is not None and not t.per]
        for (a, first), (b, second) in permutations(numbered, 2):
            are_alone = [n for n, tags in numbered if tags.clause == first.clause] == sorted((a, b))
            is_list = Mark.LISTED in first.marks | second.marks
            if are_alone and not is_list and not self.matching.counted_alike(first.thing, second.thing):
                yield a, b


def _is_part(part: Tags, whole: Tags, comes_later: bool) -> bool:
    """Whether `part` is some of `whole`: said to be, or of a narrower kind, or fewer people's."""
    if part.marks & {Mark.PART, Mark.REST}:
        return comes_later
    if whole.action == "need" and part.verb == whole.verb and part.action != "need":
        return True  # has to peel 16, and has peeled 7
    if part.action != whole.action and not (whole.action == "have" and Mark.ACTS in part.marks):
        return False
    if Mark.TOTAL in whole.marks - part.marks:
        return (part.action != "have" or part.words != whole.words) and (
            part.who <= whole.who or not whole.who
        )
    if part.who and part.who < whole.who:
        return True
    is_narrower = part.thing.counted != whole.thing.counted or part.thing.qualities > whole.thing.qualities
    is_new = Mark.EXTRA in part.marks or part.clause == whole.clause or part.thing.unit != whole.thing.unit
    return is_narrower and comes_later and not is_new and part.who <= whole.who


def _place_in(amounts: list[Tags], tags: Tags) -> int:
    return next(place for place, other in enumerate(amounts) if other is tags)
