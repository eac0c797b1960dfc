"""Fills in what a story leaves unsaid: the thing counted, its unit, the verb's sense."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.lexicon import Lexicon
from reader.rules.tags import Analysis, Mark, Tags, Thing


def fill_omissions(analysis: Analysis, lexicon: Lexicon) -> None:
    amounts = analysis.amounts
    counted = [tags for tags in amounts if Mark.SINGLE not in tags.marks]
    for place, tags in enumerate(counted):
        _fill_thing(tags, counted[:place] or counted[1:], lexicon)
        _fill_action(tags, counted[:place], lexicon)
    for question in analysis.questions:
        _fill_thing(question, counted, lexicon)
        _fill_unit(question, counted, lexicon)
        _fill_action(question, counted, lexicon)
    for tags in (*amounts, *analysis.questions):
        if tags.than:
            _fill_reference(tags, tags.than, counted, lexicon)


def _fill_thing(tags: Tags, earlier: list[Tags], lexicon: Lexicon) -> None:
    """ "Sold 186 lilies and then 234" are lilies. After two kinds of thing, the choice is a guess."""
    thing = tags.thing
    if thing.object or thing.unit:
        return
    if thing.classifier and not any(other.thing.classifier == thing.classifier for other in earlier):
        stuff = [other.thing.object for other in earlier if tags.per and other.thing.unit == tags.per.counted]
        if stuff:  # boxes of candy, with 9 pieces in each
            tags.thing = replace(thing, object=stuff[-1])
            return
    sources = [
        other
        for other in earlier
        if other.thing.counted
        and (
            other.thing.classifier == thing.classifier
            if thing.classifier
            else not lexicon.is_money(other.thing.unit) or tags.action == "pay"
        )
    ]
    if tags.per:
        sources = [other for other in sources if other.thing.counted != tags.per.counted]
    if thing.classifier and not sources and Mark.ASKING in tags.marks:
        sources = [other for other in earlier if other.thing.classifier]
        sources *= len({other.thing.classifier for other in sources}) == 1
    sources = [other for other in sources if Mark.ASKING not in other.marks] or sources
    kinds = {other.thing.counted for other in sources}
    if not sources or (len(kinds) > 1 and thing.classifier and Mark.ASKING in tags.marks):
        return
    own = [
        other for other in sources if lexicon.same_verb(tags.verb, other.verb) or other.clause == tags.clause
    ]
    own = own or [other for other in sources if other.who == tags.who and other.per is None]
    source = (own or sources)[-1].thing
    tags.guesses += len({other.thing.counted for other in own or sources}) > 1
    listed = [other.thing for other in sources if other.clause == (own or sources)[-1].clause]
    if len({other.counted for other in listed}) > 1 and not any(other.unit for other in listed):
        if Mark.PART in tags.marks or Mark.ASKING in tags.marks:  # "3 of them" may be of either kind
            source = replace(source, object="|".join(dict.fromkeys(other.object for other in listed)))
    alike = Mark.ASKING not in tags.marks and len({other.thing for other in sources}) == 1
    modifiers = thing.modifiers or (source.modifiers if alike and not thing.classifier else thing.modifiers)
    tags.thing = replace(source, modifiers=modifiers, object=source.object * (alike or not source.unit))


def _fill_unit(question: Tags, amounts: list[Tags], lexicon: Lexicon) -> None:
    """ "How far" and "how much" ask in the story's own unit."""
    thing = question.thing
    if not thing.unit.startswith("?"):
        return
    measured = [tags.thing for tags in amounts if tags.thing.unit]
    measured += [tags.per for tags in amounts if tags.per and tags.per.unit and thing.unit != "?"]
    stuff = [tags.thing for tags in amounts if lexicon.includes(thing.object, tags.thing.object)]
    if thing.unit == "?":
        if (
            thing.object
            and not stuff
            and any(other.object for other in measured)
            or len(measured) > 1
            and thing.object
            and not stuff
            and not any(thing.object in tags.words for tags in amounts)
        ):
            question.guesses += 1
        stuff = [other for other in stuff if other.unit in lexicon.dimensions or not other.unit] or stuff
        fitting = stuff or [other for other in measured if lexicon.is_money(other.unit)] or measured
    else:
        wanted = thing.unit.split("|")
        fitting = [other for other in measured if lexicon.dimensions.get(other.unit) in wanted]
        if len({lexicon.dimensions[other.unit] for other in fitting}) > 1:
            fitting = [other for other in fitting if lexicon.dimensions[other.unit] == wanted[0]]
    if fitting:
        question.guesses += len({other.unit for other in fitting}) > 1
        question.thing = replace(thing, unit=fitting[0].unit)


def _fill_action(tags: Tags, earlier: list[Tags], lexicon: Lexicon) -> None:
    if tags.action != "other" or Mark.PART in tags.marks:
        return
    alike = [other for other in earlier if lexicon.same_verb(tags.verb, other.verb)]
    same_thing = [other for other in earlier if other.thing.counted == tags.thing.counted]
    if Mark.ASKING not in tags.marks and Mark.EXTRA in tags.marks and same_thing:
        if not alike or alike[0].action == "have":  # 3 more birds landed
            tags.action, tags.guesses = "add", tags.guesses + 1
    elif alike and alike[0].action == "have":
        tags.action = "have"
    elif {Mark.ACTS, Mark.ONGOING} <= tags.marks and not same_thing:  # 5 birds were singing
        tags.action = "have"


def _fill_reference(tags: Tags, than: Tags, amounts: list[Tags], lexicon: Lexicon) -> None:
    """What follows "than" names only what differs."""
    if not than.thing.counted:
        modifiers = than.thing.modifiers or tags.thing.modifiers
        than.thing = replace(tags.thing, modifiers=modifiers)
    elif tags.thing.unit and not than.thing.unit and not _is_counted(than.thing, amounts):
        than.thing = replace(than.thing, unit=tags.thing.unit)
    if than.verb:
        _fill_action(than, amounts, lexicon)
    else:
        than.verb, than.action = tags.verb, tags.action
        than.party = than.party or tags.party
        if not than.marks & {Mark.START, Mark.END} and than.words - tags.words:
            than.marks |= tags.marks & {Mark.START, Mark.END, Mark.LEFT, Mark.PAST, Mark.ACTS}
    if than.verb == tags.verb and not (than.place or than.time):
        than.place, than.time = tags.place, tags.time
    than.who = than.who or tags.who
    than.marks |= tags.marks & {Mark.ASKING}
    than.clause = tags.clause


def _is_counted(thing: Thing, amounts: list[Tags]) -> bool:
    return any(tags.thing.counted == thing.counted for tags in amounts)
