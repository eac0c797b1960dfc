"""The logic form of a question: what kind it is, and which amounts of the story it describes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reader.rules.matching import SAME
from reader.rules.story_facts import StoryFacts
from reader.rules.tags import Comparison, Mark, Tags, Thing
from solver.inference.facts import Fact, fact

_MOMENTS = {Mark.LEFT, Mark.START, Mark.END}
_LOSSES = ("use", "give", "sell", "pay", "remove")


class Query:
    def __init__(self, question: Tags, story: StoryFacts) -> None:
        self._question, self._story, self._amounts = question, story, story.amounts
        self._matching, self._lexicon = story.matching, story.lexicon
        self._complete_comparison()
        self._groups = list(self._grouping())
        kind = self._kind()
        found = [fact("asks", kind), *(fact("cue", cue) for cue in self._cues())]
        found += self._description("asked", question)
        if question.than:
            found += self._description("other", question.than)
        if kind == "each" and question.per:
            found += self._sharing(question.per)
        elif kind == "amount":
            found += self._groups
            if (
                Mark.LEFT in question.marks
                and len(self._amounts) == 2
                and Mark.SHARED in self._amounts[1].marks
            ):
                found.append(fact("sharers", 1, *SAME))  # 39 in 7 equal groups: how many are left?
        self.facts = found + list(self._anchors(found))

    def _complete_comparison(self) -> None:
        """With no "than", "how many more did Ann score" compares with the only other amount of its kind."""
        question, matching = self._question, self._matching
        if question.than or not question.comparison or question.marks & {Mark.UP, Mark.ABLE}:
            return
        own = [
            tags for tags in self._relevant(question) if matching.side(question, tags) in ("agent", "scene")
        ]
        others = [tags for tags in self._amounts if tags not in own or not matching.agrees(question, tags)]
        if len(self._amounts) == 2 and len(others) == 1 and len({tags.action for tags in self._amounts}) == 1:
            question.than = replace(others[0], quantity=None)

    def _kind(self) -> str:
        question = self._question
        if question.than:
            return str(question.comparison)
        if question.comparison in (Comparison.LESS, Comparison.TIMES):
            return "unknown"  # fewer than what?
        if Mark.CHANGE in question.marks:
            return "change"
        if question.per and (Mark.MAYBE_RATE not in question.marks or self._sharers(question.per)):
            return "each"
        is_open = "end" in self._story.moments.values() or any(
            t.quantity is None for t in self._relevant(question)
        )
        has_goal = any(tags.action == "need" for tags in self._relevant(question))
        is_short = (Mark.EXTRA in question.marks and not is_open) or (
            has_goal and Mark.LEFT in question.marks
        )
        return (
            "shortfall" if is_short and not self._groups and len(self._relevant(question)) > 1 else "amount"
        )

    def _cues(self) -> Iterator[str]:
        marks = self._question.marks
        if Mark.LEFT in marks:
            yield "left"
        if marks & {Mark.LEFT, Mark.REST, Mark.UP}:
            yield "rest"
        if Mark.UP in marks and Mark.DOWN not in marks:
            yield "up"
        elif marks & {Mark.DOWN, Mark.ABLE}:
            yield "down"

    def _relevant(self, description: Tags) -> list[Tags]:
        return [tags for tags in self._amounts if self._matching.about(description, tags)]

    def _description(self, name: str, tags: Tags) -> Iterator[Fact]:
        yield fact("action", name, tags.action)
        if self._lexicon.is_money(tags.thing.unit):
            yield fact("money", name)
        if tags.action == "have":
            yield fact("state", name, self._moment(tags))
        if self._takes_any_verb(tags):
            yield fact("any_verb", name)
        yield from self._matches(name, tags)
        for w, whole in enumerate(self._amounts):
            if self._is_within(tags, w):
                yield fact("within", name, w)
                if not self._parts_of(w):
                    others = (
                        n for n, t in enumerate(self._amounts) if n != w and self._matching.about(whole, t)
                    )
                    yield from (fact("part", n, w) for n in others)

    def _takes_any_verb(self, tags: Tags) -> bool:
        """Whether its verb may be another word for the story's, as in "how many did they catch in all"."""
        relevant = self._relevant(tags)
        actions = {other.action for other in relevant}
        if tags.marks & {*_MOMENTS, Mark.NOT, Mark.REST} or any(other.marks & _MOMENTS for other in relevant):
            return False
        if relevant and all(other.per for other in relevant) and len({other.verb for other in relevant}) == 1:
            return True
        if any(self._lexicon.same_verb(tags.verb, other.verb) for other in relevant):
            return False
        if tags.action in _LOSSES or actions.intersection(_LOSSES):
            return tags.action == "other" and len(actions) == 1 and Mark.TOTAL in tags.marks
        is_one_deed = len({other.verb for other in relevant}) == 1
        return Mark.TOTAL in tags.marks or (
            is_one_deed and (tags.action == "have" or bool(self._question.than))
        )

    def _moment(self, tags: Tags) -> str:
        if Mark.START in tags.marks:
            return "start"
        if Mark.PAST in tags.marks and not tags.marks & {Mark.END, Mark.LEFT, Mark.TOTAL}:
            moments = self._story.moments.items()
            ends = (self._amounts[n] for n, when in moments if when == "end")
            return "start" if any(self._matching.about(tags, end) for end in ends) else "end"
        return "end"

    def _parts_of(self, w: int) -> list[Tags]:
        return [self._amounts[part] for part, whole in self._story.parts if whole == w]

    def _is_within(self, tags: Tags, w: int) -> bool:
        """Whether the description is of a part of amount `w` that the story does not number."""
        whole, parts, matching = self._amounts[w], self._parts_of(w), self._matching
        alike = [other for other in self._amounts if matching.counted_alike(other.thing, tags.thing)]
        if whole.quantity is None or whole.per or not any(whole is other for other in alike):
            return False
        if Mark.NOT in tags.marks:
            is_whole = whole is alike[0] or (
                bool(parts) and parts == self._parts_of(self._amounts.index(alike[0]))
            )
            return is_whole and not any(Mark.NOT in other.marks for other in alike)
        if not parts or tags.marks & {Mark.LEFT, Mark.TOTAL, Mark.START}:
            return False
        if any(Mark.NOT in part.marks for part in parts):
            return len(parts) == 1
        if tags.action == "have" and any(part.action not in ("have", "other") for part in parts):
            return False  # those are changes
        if tags.action != "have" and not self._lexicon.same_verb(tags.verb, whole.verb):
            return tags.action == "other" and whole.action == "have" and self._is_new(tags, whole, parts)
        return Mark.REST in tags.marks or self._is_new(tags, whole, parts)

    def _is_new(self, tags: Tags, whole: Tags, parts: list[Tags]) -> bool:
        """Whether it has words that the whole lacks, and that name none of the numbered parts."""
        has = self._matching.has
        own = {word for word in tags.words if not has(word, whole.words)}
        own |= tags.who if tags.who < whole.who else set()
        theirs = [part.words - (whole.words - part.who) for part in parts if part.quantity is not None]
        is_named = any(
            all(has(w, words) for w in own) or (words and all(has(w, own) for w in words)) for words in theirs
        )
        return bool(own) and not is_named

    def _matches(self, name: int | str, description: Tags) -> Iterator[Fact]:
        matching = self._matching
        about = {n: matching.about(description, tags) for n, tags in enumerate(self._amounts)}
        related = {n for n, units in about.items() if units and Mark.SINGLE not in self._amounts[n].marks}
        yield from (fact("about", name, n, *(about[n] or SAME)) for n in sorted(related))
        related |= {event for rate, _, event, _ in self._story.counts if rate in related}
        for n in sorted(related):
            tags = self._amounts[n]
            if matching.agrees(description, tags) and (Mark.NOT in tags.marks) == (
                Mark.NOT in description.marks
            ):
                yield fact("agrees", name, n)
            if self._lexicon.same_verb(description.verb, tags.verb):
                yield fact("same_verb", name, n)
            if side := matching.side(description, tags):
                yield fact("side", name, n, side)

    def _anchors(self, found: list[Fact]) -> Iterator[Fact]:
        """The rules reach other amounts through a rate, an end, a whole or a pair, so those describe too."""
        picked = {args[1] for predicate, args in found if predicate in ("about", "within")}
        wholes = {args[1] for predicate, args in found if predicate == "within"}
        groupings = {args[0] for predicate, args in found if predicate == "asks_groups"}
        for n, tags in enumerate(self._amounts):
            if n in groupings or (n in picked and tags.per):  # what is grouped is anyone's, anywhere
                yield from self._matches(n, Tags(thing=tags.thing, verb=tags.verb, action=tags.action))
                deeds = {(t.verb, t.action) for t in self._relevant(Tags(thing=tags.thing)) if t is not tags}
                if [action for _, action in deeds] == ["other"]:
                    yield fact("any_verb", n)
            elif n in wholes or any(n == first and second in picked for first, second in self._story.pairs):
                yield from self._matches(n, tags)
            elif n in picked and self._story.moments.get(n) == "end":
                yield from self._matches(n, replace(tags, time=frozenset()))
                yield fact("side", n, "asked", self._matching.side(tags, self._question) or "outsider")

    def _sharers(self, per: Thing) -> list[tuple[int, tuple[str, str]]]:
        asked = replace(self._question, clause=max((tags.clause for tags in self._amounts), default=0))
        found = self._story.counters(asked, per)
        if (
            not found
            and len(self._amounts) == 2
            and self._lexicon.includes(self._lexicon.person, per.counted)
        ):
            found = self._story.counters(asked, Thing())  # people by a name that the lexicon lacks
            found = [(n, units) for n, units in found if not self._amounts[n].thing.unit]
        return [(n, units) for n, units in found if Mark.SINGLE not in self._amounts[n].marks]

    def _sharing(self, per: Thing) -> Iterator[Fact]:
        for n, tags in enumerate(self._amounts):
            if tags.per and self._matching.about(Tags(thing=per), Tags(thing=tags.per)) == SAME:
                yield fact("same_per", n)
        yield from (fact("sharers", n, *units) for n, units in self._sharers(per))

    def _grouping(self) -> Iterator[Fact]:
        question, pers = self._question, self._story.pers
        for r, per in pers.items():
            rate = self._amounts[r]
            if per.counted:
                units = self._matching.about(question, Tags(thing=per))
                units = units or (SAME if self._matching.counted_alike(per, question.thing) == SAME else None)
            else:  # "in groups of 4" or "4 each", and then "how many bags"
                units = None if self._relevant(question) else SAME
            has_rivals = any(n != r and other.counted == per.counted for n, other in pers.items())
            is_another = has_rivals and question.thing.qualities - per.qualities - rate.words
            if units and not is_another and rate.quantity is not None:
                yield fact("asks_groups", r, rate.quantity, *units)
