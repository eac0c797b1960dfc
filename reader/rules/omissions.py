"""Fills in what a story leaves unsaid: the thing counted, its unit, the sense of a verb."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.lexicon import Lexicon
from reader.rules.tags import NONE, Analysis, Mark, Tags, Thing

_MOMENTS = {Mark.START, Mark.END, Mark.LEFT}


def fill_omissions(analysis: Analysis, lexicon: Lexicon) -> None:
    counted = [tags for tags in analysis.amounts if Mark.SINGLE not in tags.marks]
    for place, tags in enumerate(counted):
        _fill_thing(tags, counted[:place] or _later_things(tags, counted[1:]), lexicon)
        _fill_action(tags, counted[:place], counted, lexicon)
    for question in analysis.questions:
        _fill_thing(question, counted, lexicon)
        _fill_unit(question, counted, lexicon)
        _fill_asked_action(question, counted, lexicon)
    for tags in (*counted, *analysis.questions):
        if tags.than:
            _fill_reference(tags, tags.than, counted, lexicon)


def _later_things(first: Tags, later: list[Tags]) -> list[Tags]:
    """What a story's first number may count, if it has no words of its own."""
    return [] if first.thing.counted else [tags for tags in later if not tags.thing.unit and not tags.per]


def _fill_thing(tags: Tags, earlier: list[Tags], lexicon: Lexicon) -> None:
    """In "sold 186 lilies and then 234", those are lilies. After two kinds of thing it is a guess."""
    thing, is_asked = tags.thing, Mark.ASKING in tags.marks and tags.quantity is None
    if thing.object or thing.unit:
        stuffs = {other.thing for other in earlier if other.thing.unit == thing.counted}
        if len(stuffs) == 1 and not is_asked and not thing.qualities:  # 3 kg of rice, and then 2 kg
            tags.thing = stuffs.pop()
        return
    sources = [other for other in earlier if _may_be_meant(tags, other, lexicon)]
    sources = [other for other in sources if other.thing.unit not in lexicon.units_of("?time")] or sources
    if thing.classifier and not sources:
        tags.thing = _named_elsewhere(tags, earlier, is_asked)
        return
    if not sources or (thing.classifier and is_asked and len({other.thing for other in sources}) > 1):
        return
    nearest = [t for t in sources if lexicon.same_verb(tags.verb, t.verb) or t.clause == tags.clause]
    nearest = (
        nearest or [other for other in sources if other.who == tags.who and other.per is None] or sources
    )
    source = nearest[-1].thing
    listed = [other.thing for other in nearest if other.clause == nearest[-1].clause]
    if Mark.LISTED not in tags.marks and not any(other.unit or other.classifier for other in listed):
        source = replace(
            source, object="|".join(dict.fromkeys(other.object for other in listed))
        )  # any of them
    tags.guesses += len({other.thing.counted for other in nearest}) > 1
    if is_asked or len({other.thing for other in sources}) > 1:  # its colour or its stuff may differ
        source = replace(source, modifiers=frozenset(), object="" if source.unit else source.object)
    tags.thing = replace(source, modifiers=thing.modifiers or source.modifiers)


def _may_be_meant(tags: Tags, other: Tags, lexicon: Lexicon) -> bool:
    if not other.thing.counted or (tags.per and other.thing.counted == tags.per.counted):
        return False
    if tags.thing.classifier:
        return other.thing.classifier == tags.thing.classifier
    return Mark.ASKING not in other.marks and (not lexicon.is_money(other.thing.unit) or tags.action != "buy")


def _named_elsewhere(tags: Tags, earlier: list[Tags], is_asked: bool) -> Thing:
    """The noun of a classifier that no earlier amount has."""
    thing = tags.thing
    pers = [other.per for other in earlier if other.per and other.per.classifier == thing.classifier]
    stuff = [t.thing.object for t in earlier if tags.per and t.thing.unit == tags.per.counted]
    counted = {other.thing.object for other in earlier if other.thing.object and not other.thing.unit}
    if pers:  # 每辆车坐40人, then 几辆
        return pers[-1]
    if stuff:  # boxes of candy, with 9 pieces in each
        return replace(thing, object=stuff[-1])
    if is_asked and len(counted) == 1 and not any(other.per for other in earlier):
        tags.guesses += 1
        return replace(thing, object=counted.pop())
    return thing


def _fill_unit(question: Tags, amounts: list[Tags], lexicon: Lexicon) -> None:
    """A question such as "how far" or "how much" asks in the story's own unit."""
    thing = question.thing
    if question.per and question.per.unit == "?time":  # how fast
        times = (tags.thing for tags in amounts if tags.thing.unit in lexicon.units_of("?time"))
        question.per = next(times, question.per)
    if not thing.unit.startswith("?"):
        return
    measured = [tags.thing for tags in amounts if tags.thing.unit]
    if thing.unit == "?":
        stuff = [tags.thing for tags in amounts if lexicon.includes(thing.object, tags.thing.object)]
        money = [other for other in measured if lexicon.is_money(other.unit)]
        fitting = [other for other in stuff if not other.unit] or stuff or money or measured
        if not stuff and (not fitting or lexicon.includes(lexicon.person, thing.object)):
            question.thing = replace(thing, unit="")
            _fill_thing(question, amounts, lexicon)
            return
    else:
        measured += [tags.per for tags in amounts if tags.per]
        choices = (
            [t for t in measured if lexicon.dimensions.get(t.unit) == d] for d in thing.unit.split("|")
        )
        fitting = next(filter(None, choices), [])
    if fitting:
        question.guesses += len({other.unit for other in fitting}) > 1
        question.thing = replace(thing, unit=fitting[0].unit)


def _fill_action(tags: Tags, earlier: list[Tags], amounts: list[Tags], lexicon: Lexicon) -> None:
    alike = next((other for other in earlier if lexicon.same_verb(tags.verb, other.verb)), None)
    same_thing = [other for other in earlier if other.thing.counted == tags.thing.counted]
    is_held = any(other.action == "have" for other in same_thing)
    is_of_them = Mark.PART in tags.marks or (Mark.PASSIVE in tags.marks and tags.action != "get")
    if Mark.PART in tags.marks and tags.action in ("take", "buy") and not tags.party:  # Ben bought 2 of them
        holders = (other.who for other in same_thing if other.action == "have")
        tags.party = next(holders, NONE) - tags.who
    if is_held and is_of_them and tags.action in ("take", "make", "buy") and not tags.who:
        tags.action = "remove"  # 5 of them were bought
    elif tags.action == "take":  # it is taken from nothing that the story counts
        places = {word for other in amounts if other.action == "have" for word in other.place | other.who}
        is_from_elsewhere = tags.party and not any(lexicon.mentions(a, b) for a in tags.party for b in places)
        if is_from_elsewhere or not places or (Mark.EXTRA in tags.marks and not alike):
            tags.action = "get"
    elif tags.action != "other" or Mark.PART in tags.marks:
        return
    elif Mark.EXTRA in tags.marks and same_thing and (not alike or alike.action == "have"):
        if same_thing[0].action in ("have", "get", "add"):  # 3 more birds landed
            tags.action, tags.guesses = "add", tags.guesses + 1
    elif (alike and alike.action == "have") or ({Mark.ACTS, Mark.ONGOING} <= tags.marks and not same_thing):
        tags.action = "have"  # 5 birds were singing


def _fill_asked_action(question: Tags, amounts: list[Tags], lexicon: Lexicon) -> None:
    """A verb keeps the sense that it has in the story."""
    senses = [tags.action for tags in amounts if tags.verb == question.verb and tags.action != "need"]
    if senses and question.action in ("other", "take"):
        question.action = senses[0]


def _fill_reference(tags: Tags, than: Tags, amounts: list[Tags], lexicon: Lexicon) -> None:
    """What follows "than" names only what differs."""
    differs = bool(than.thing.counted or than.thing.modifiers or than.who - tags.who)
    if not than.thing.counted:
        than.thing = replace(tags.thing, modifiers=than.thing.modifiers or tags.thing.modifiers)
    elif not any(other.thing.counted == than.thing.counted for other in amounts):
        than.thing = replace(
            than.thing, unit=than.thing.unit or tags.thing.unit
        )  # more cups of oats than milk
    if than.verb:
        _fill_asked_action(than, amounts, lexicon)
    else:
        than.verb, than.action = tags.verb, tags.action
    if differs and not than.marks & _MOMENTS:
        than.marks |= tags.marks & {*_MOMENTS, Mark.PAST}
    if than.verb == tags.verb and (differs or not (than.place or than.time or than.party)):
        than.place, than.time, than.party = (
            than.place or tags.place,
            than.time or tags.time,
            than.party or tags.party,
        )
    than.who = than.who or tags.who
    than.marks |= tags.marks & {Mark.ASKING, Mark.GROUP}
    than.clause = tags.clause
