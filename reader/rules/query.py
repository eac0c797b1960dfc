"""The logic form of a question: what kind it is, and which amounts of the story it describes."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from reader.rules.matching import SAME
from reader.rules.story_facts import StoryFacts, is_rate
from reader.rules.tags import Mark, Tags
from solver.inference.facts import Fact, fact


def query_for(question: Tags, story: StoryFacts) -> list[Fact]:
    kind = _kind(question, story)
    found = [fact("asks", kind), *(fact("cue", cue) for cue in _cues(question, story))]
    found += _description("asked", question, story)
    if question.than:
        found += _description("other", question.than, story)
    if kind == "each":
        found += _sharing(question, story)
    elif kind == "amount":
        found += _grouping(question, story)
    for n, tags in enumerate(story.amounts):
        if tags.per:  # what is grouped is anyone's, anywhere
            found += _matches(n, Tags(thing=tags.thing, verb=tags.verb, action=tags.action), story)
        elif (
            story.moments.get(n) == "end"
            or any(n == whole for _, whole in story.parts)
            or _is_whole(n, found)
        ):
            found += _matches(n, tags, story)
            found.append(fact("side", n, "asked", story.matching.side(tags, question) or "outsider"))
        elif any(predicate == "goes_with" and args[0] == n for predicate, args in story.facts):
            found += _matches(n, tags, story)
    return found


def _is_whole(n: int, found: list[Fact]) -> bool:
    return any(predicate == "within" and args[1] == n for predicate, args in found)


def _kind(question: Tags, story: StoryFacts) -> str:
    if question.than:
        return str(question.comparison)
    if question.per and Mark.MAYBE_RATE not in question.marks:
        return "each"
    if question.per and any(True for _ in story.counters(question)):
        return "each"
    is_short = Mark.EXTRA in question.marks and not any(
        tags.quantity is None or story.moments.get(n) == "end" for n, tags in enumerate(story.amounts)
    )
    has_goal = any(tags.action == "need" for tags in story.amounts)
    if (is_short or (has_goal and Mark.LEFT in question.marks)) and not any(_grouping(question, story)):
        return "shortfall"
    return "amount"


def _cues(question: Tags, story: StoryFacts) -> Iterator[str]:
    if Mark.LEFT in question.marks:
        yield "left"
    yield "up" if Mark.UP in question.marks and Mark.DOWN not in question.marks else "down"
    matching = story.matching
    relevant = [tags for tags in story.amounts if matching.about(question, tags)]
    verbs = [tags for tags in relevant if story.lexicon.same_verb(question.verb, tags.verb)]
    directions = {tags.action for tags in relevant} - {"other", "have"}
    changes = question.marks & {Mark.LEFT, Mark.START, Mark.END, Mark.NOT, Mark.REST}
    if changes or len(directions) > 1 or "end" in story.moments.values():
        return
    if (len(relevant) == 1 and is_rate(relevant[0])) or (Mark.TOTAL in question.marks and not verbs):
        yield "any_verb"


def _description(name: str, tags: Tags, story: StoryFacts) -> Iterator[Fact]:
    yield fact("action", name, tags.action)
    if story.lexicon.is_money(tags.thing.unit):
        yield fact("money", name)
    if tags.action == "have":
        yield fact("state", name, _moment(tags, story))
    yield from _matches(name, tags, story)
    for w, whole in enumerate(story.amounts):
        if _is_within(tags, w, story):
            yield fact("within", name, w)
            if not any(w == known for _, known in story.parts):
                others = (n for n, t in enumerate(story.amounts) if n != w and story.matching.about(whole, t))
                yield from (fact("part", n, w) for n in others)


def _is_within(tags: Tags, w: int, story: StoryFacts) -> bool:
    """Whether the description is of a part of amount `w` that the story does not number."""
    whole, matching = story.amounts[w], story.matching
    if (
        whole.quantity is None
        or whole.per
        or Mark.PART in whole.marks
        or not matching.counted_alike(whole.thing, tags.thing)
    ):
        return False
    parts = [story.amounts[p] for p, known in story.parts if known == w]
    if Mark.NOT in tags.marks:
        first = next((t for t in story.amounts if matching.counted_alike(t.thing, tags.thing)), None)
        return whole is first and not any(Mark.NOT in part.marks for part in parts)
    if not parts or tags.marks & {Mark.LEFT, Mark.TOTAL, Mark.START}:
        return False
    if any(Mark.NOT in part.marks for part in parts):
        return len(parts) == 1
    new_words = {word for word in tags.words if not matching.has(word, whole.words)}
    is_new = tags.who < whole.who or Mark.REST in tags.marks or bool(new_words)
    given = [
        part
        for part in parts
        if part.quantity is not None
        and all(matching.has(word, part.words) for word in new_words)
        and (not tags.who or not part.who or matching.side(tags, part) == "agent")
    ]
    same_deed = tags.action == "have" or story.lexicon.same_verb(tags.verb, whole.verb)
    changed = tags.action == "have" and any(part.action not in ("have", "other") for part in parts)
    named = any(
        new_words
        and part.quantity is not None
        and all(matching.has(w, new_words) for w in part.words - whole.words)
        for part in parts
        if part.words - whole.words
    )
    return is_new and same_deed and not changed and not named and (not given or Mark.REST in tags.marks)


def _moment(tags: Tags, story: StoryFacts) -> str:
    if Mark.START in tags.marks:
        return "start"
    if Mark.PAST in tags.marks and not tags.marks & {Mark.END, Mark.LEFT, Mark.TOTAL}:
        moments = {when for n, when in story.moments.items() if story.matching.about(tags, story.amounts[n])}
        return "start" if "end" in moments else "end"
    return "end"


def _matches(name: int | str, description: Tags, story: StoryFacts) -> Iterator[Fact]:
    matching = story.matching
    related = set()
    for n, tags in enumerate(story.amounts):
        if Mark.SINGLE not in tags.marks and (units := matching.about(description, tags)):
            yield fact("about", name, n, *units)
            related |= {
                n,
                *(args[2] for predicate, args in story.facts if predicate == "counts" and args[0] == n),
            }
    for n, tags in enumerate(story.amounts):
        if n not in related:
            continue
        if matching.agrees(description, tags) and (Mark.NOT in tags.marks) == (Mark.NOT in description.marks):
            yield fact("agrees", name, n)
        if story.lexicon.same_verb(description.verb, tags.verb):
            yield fact("same_verb", name, n)
        if side := matching.side(description, tags):
            yield fact("side", name, n, side)


def _sharing(question: Tags, story: StoryFacts) -> Iterator[Fact]:
    assert question.per is not None
    for n, tags in enumerate(story.amounts):
        if tags.per and story.matching.about(Tags(thing=question.per), Tags(thing=tags.per)) == SAME:
            yield fact("same_per", n)
    for n, units in story.counters(
        replace(question, clause=max((t.clause for t in story.amounts), default=0))
    ):
        if Mark.SINGLE not in story.amounts[n].marks:
            yield fact("sharers", n, *units)


def _grouping(question: Tags, story: StoryFacts) -> Iterator[Fact]:
    for r, rate in enumerate(story.amounts):
        if rate.per is None:
            continue
        if not rate.per.counted:  # "in groups of 4" or "4 each", and then "how many bags"
            units = None if any(story.matching.about(question, t) for t in story.amounts) else SAME
        else:
            units = story.matching.about(question, Tags(thing=rate.per))
            units = units or (
                SAME if story.matching.counted_alike(rate.per, question.thing) == SAME else None
            )
        rivals = [t for t in story.amounts if t.per and t is not rate and t.per.counted == rate.per.counted]
        if units and not (rivals and question.thing.qualities - rate.per.qualities - rate.words):
            yield fact("asks_groups", r, *units)
