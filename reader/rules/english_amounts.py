"""Where an English clause speaks of an amount: a number, "some", "a pen", or "how many"."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from reader.rules.english_clauses import Clause
from reader.rules.english_phrases import phrase_end, skip_determiners, thing_at
from reader.rules.english_words import LEXICON, WORDS
from reader.rules.lexicon import MONEY
from reader.rules.tags import UNREAD, Comparison, Mark, Tags, Thing
from reader.wordlists import load, phrases
from solver.story import Form, Story

_DATA = load("en", "meanings")
_QUALITIES = {word: unit for unit, listed in _DATA["qualities"].items() for word in phrases(listed)}
_COMPARATIVES = {
    word: Comparison(name) for name, listed in _DATA["comparatives"].items() for word in phrases(listed)
}
_SPEEDS: dict[str, list[str]] = load("en", "tags")["speeds"]
_LABELS = frozenset(phrases(load("en", "tags")["classes"]["LABEL"]))
_AMOUNTS = (Form.WHOLE, Form.DECIMAL, Form.FRACTION, Form.MIXED, Form.MULTIPLE)


@dataclass(slots=True)
class Mention:
    """The words from `start` to `end`, and the tags that they give by themselves."""

    tags: Tags
    start: int
    end: int
    asks: bool = False
    than: int = 0  # where the "as" of "twice as many as" is
    is_sharer: bool = False


def mentions_in(clause: Clause, story: Story) -> list[Mention]:
    found: list[Mention] = []
    index = 0
    while index < len(clause):
        mention = _number(clause, index, story) or _question(clause, index) or _unnumbered(clause, index)
        if mention:
            between = clause[found[-1].end : mention.start] if found else []
            if any(w.text in ("and", ",") for w in between) and not any(w.is_main_verb for w in between):
                mention.tags.marks.add(Mark.LISTED)
            found.append(mention)
        index = max(mention.end if mention else 0, index + 1)
    if len(found) == 2 and _is_one_thing(found[0], story) and Mark.LISTED not in found[1].tags.marks:
        one, other = found  # one pen costs $2
        if other.tags.per is None and not other.asks and other.tags.thing.counted != one.tags.thing.counted:
            other.tags.per, found = one.tags.thing, [other]
            other.tags.marks.add(Mark.MAYBE_RATE)
    for question, price in pairwise(found):
        if question.asks and question.end == price.start and not question.tags.thing.counted:
            question.tags.thing = price.tags.per or UNREAD  # how many 5 dollar toys
    for mention, later in zip(reversed(found[:-1]), reversed(found[1:]), strict=True):
        thing = mention.tags.thing
        if not thing.counted and thing.modifiers and Mark.LISTED in later.tags.marks:  # 4 red and 6 blue pens
            mention.tags.thing = replace(later.tags.thing, modifiers=thing.modifiers)
    return found


def _is_one_thing(mention: Mention, story: Story) -> bool:
    index = mention.tags.quantity
    return index is not None and story.quantities[index].value == 1 and bool(mention.tags.thing.counted)


def _number(clause: Clause, index: int, story: Story) -> Mention | None:
    word, before = clause[index], clause.at(index - 1)
    if word.quantity is None:
        return None
    quantity = story.quantities[word.quantity]
    is_label = before.text in _LABELS and before.pos != "VERB" and not quantity.noun and not quantity.unit
    if quantity.form not in _AMOUNTS or is_label or clause.at(index + 1).text == "-":
        return None
    mention = Mention(Tags(word.quantity), index, index + 1)
    tags = mention.tags
    if quantity.form is Form.MULTIPLE or clause.at(index + 1).text == "times":
        if _read_multiple(clause, mention):
            return mention
        if quantity.form is Form.MULTIPLE:
            return None
    if before.pos == "SYM" and before.text in LEXICON.units:
        mention.start -= 1
        _read_comparative(clause, mention)
        if clause.at(mention.end).tag == "NNS":  # $5 toys
            tags.per, mention.end = thing_at(clause, mention.end)
            tags.marks.add(Mark.MAYBE_RATE)
        tags.thing = Thing(LEXICON.units[before.text])
    elif clause.at(index + 1).text in _SPEEDS:
        unit, per = (LEXICON.units[name.removesuffix("s")] for name in _SPEEDS[clause[index + 1].text])
        tags.thing, tags.per, mention.end = Thing(unit), Thing(per), index + 2
    else:
        if quantity.value.denominator != 1 and clause.at(index + 1).text in ("of", "a", "an"):
            article = index + 1 + (clause.at(index + 1).text == "of")
            if clause.at(article).text not in ("a", "an"):
                return None  # a share of something
            mention.end = article
        _read_thing(clause, mention)
        _read_size(clause, mention, several=quantity.value > 1)
    if clause.at(mention.start - 1).text == "another":
        tags.marks.add(Mark.EXTRA)
    _read_rate(clause, mention)
    if before.text == "of" and (group := clause.at(index - 2)).tag == "NNS" and tags.per is None:
        tags.per = Thing() if group.lemma == "group" else Thing(object=group.lemma)  # in bags of 6
    return mention


def _read_size(clause: Clause, mention: Mention, *, several: bool) -> None:
    """The number of "8 dollar toys" or "a 90 page book" counts the first noun, not the last."""
    tags, first, last = mention.tags, clause.at(mention.start + 1), clause.at(mention.end - 1)
    unit = LEXICON.units.get(first.lemma, "")
    if (
        first.tag == "NN"
        and first is not last
        and not tags.thing.unit
        and (unit or (several and last.tag == "NN"))
    ):
        tags.per = replace(tags.thing, modifiers=tags.thing.modifiers - {first.lemma})
        tags.thing = Thing(unit, "" if unit else first.lemma)
        tags.marks.add(Mark.MAYBE_RATE)


def _read_multiple(clause: Clause, mention: Mention) -> bool:
    """As in "3 times as many pens as" and "twice as long as"."""
    start = mention.end + (clause.at(mention.end).text == "times")
    if clause.at(start).text != "as" and _COMPARATIVES.get(clause.at(start).text) is not Comparison.MORE:
        return False
    mention.end = start + 1 + (clause[start].text == "as")
    mention.tags.thing, mention.end = thing_at(clause, mention.end)
    if mention.tags.thing.object in WORDS["money"]:
        mention.tags.thing = Thing()
    mention.tags.comparison = Comparison.TIMES
    mention.than = next((i for i in range(mention.end, len(clause)) if clause[i].text in ("as", "than")), 0)
    return bool(mention.than)


def _read_thing(clause: Clause, mention: Mention) -> None:
    tags = mention.tags
    _read_comparative(clause, mention)
    if clause.at(mention.end).text in ("extra", "additional", "new"):
        tags.marks.add(Mark.EXTRA)
        mention.end += clause[mention.end].text != "new"
    if clause.at(mention.end).text == "of":
        tags.marks.add(Mark.PART)
        mention.end += 1 + (clause.at(mention.end + 1).text in ("them", "these", "those", "which"))
    elif clause.at(mention.end).tag in ("DT", "PRP$") and clause.at(mention.end - 1).quantity is not None:
        is_article = clause[mention.end].text in ("a", "an")  # half a cake
        if not is_article or clause.at(mention.end + 1).lemma in WORDS["time"]:
            return  # 5 the next day
    if clause.at(mention.end).text not in WORDS["each"]:
        tags.thing, mention.end = thing_at(clause, mention.end)
    _read_comparative(clause, mention)
    if tags.comparison and tags.thing.unit and not tags.thing.object and clause.at(mention.end).pos == "NOUN":
        stuff, mention.end = thing_at(clause, mention.end)  # 3 kg more rice
        tags.thing = replace(stuff, unit=tags.thing.unit)


def _read_comparative(clause: Clause, mention: Mention) -> None:
    if comparison := _COMPARATIVES.get(clause.at(mention.end).text):
        mention.tags.comparison = comparison
        mention.end += 1


def _read_rate(clause: Clause, mention: Mention) -> None:
    """From "per hour", "a day", "in each box", "each", "in a box"."""
    tags, index = mention.tags, mention.end
    is_money = LEXICON.is_money(tags.thing.unit)
    placed = clause.at(index).text in WORDS["before_each"]
    word, after = clause.at(index + placed), index + placed + 1
    if word.text in WORDS["each"] or word.text == "/":
        if clause.at(after).text == "of" or clause.at(after).quantity is not None:
            tags.per = Thing()
            return
        is_bare = word.text == "apiece" or clause.at(after).pos not in ("NOUN", "ADJ")
        tags.per, mention.end = (Thing(), after) if is_bare else thing_at(clause, after)
    elif word.text in ("a", "an"):
        thing, end = thing_at(clause, after)
        is_time = LEXICON.dimensions.get(thing.unit) == "?time"
        if is_time:
            thing, end = Thing(thing.unit), after + 1
        if thing.counted and thing.counted not in WORDS["ignored"] and (placed or is_money or is_time):
            tags.per = thing
            if placed:
                tags.marks.add(Mark.MAYBE_RATE)
            else:
                mention.end = end


def _question(clause: Clause, index: int) -> Mention | None:
    word, after = clause[index], clause.at(index + 1)
    mention = Mention(Tags(), index, index + 2, asks=True)
    tags = mention.tags
    if word.text == "how" and after.text == "many":
        if clause.at(index + 2).text != "times" or not _read_times(clause, mention):
            _read_thing(clause, mention)
            _read_listed(clause, mention)
    elif word.text == "how" and after.text == "much":
        _read_thing(clause, mention)
        quality = clause.at(mention.end - 1).lemma
        if tags.thing.object in WORDS["money"]:
            if tags.thing.object == "change":
                tags.marks.add(Mark.CHANGE)
            tags.thing = Thing(MONEY)
        elif tags.comparison and not tags.thing.counted:  # how much more expensive
            tags.thing = Thing("?")
        elif quality in _QUALITIES:
            tags.thing = Thing(_QUALITIES[quality])
        else:
            tags.thing = replace(tags.thing, unit="?mass" if any(w.lemma == "weigh" for w in clause) else "?")
    elif word.text == "how" and after.text == "fast":
        tags.thing, tags.per = Thing("?length"), Thing("?time")
        return mention
    elif word.text == "how" and after.text in ("big", "large"):
        tags.thing = Thing()
    elif word.text == "how" and after.text in _QUALITIES:
        tags.thing = Thing(_QUALITIES[after.text])
    elif word.text not in ("what", "find") or not _read_named_amount(clause, mention):
        return None
    _read_stated_unit(clause, mention)
    _read_rate(clause, mention)
    return mention


def _read_times(clause: Clause, mention: Mention) -> bool:
    trial = Mention(Tags(), mention.start, mention.end, asks=True)
    if not _read_multiple(clause, trial):
        return False
    mention.tags.thing, mention.tags.comparison = trial.tags.thing, Comparison.TIMES
    mention.end, mention.than = trial.end, trial.than
    return True


def _read_listed(clause: Clause, mention: Mention) -> None:
    """As in "how many red and blue pens", "how many cats and dogs"."""
    thing = mention.tags.thing
    while (
        clause.at(mention.end).text in ("and", "or", ",")
        and phrase_end(clause, mention.end + 1) > mention.end + 1
    ):
        other, mention.end = thing_at(clause, mention.end + 1)
        objects = "|".join(dict.fromkeys(filter(None, (thing.object, other.object))))
        thing = replace(
            other, unit=thing.unit or other.unit, object=objects, modifiers=thing.modifiers | other.modifiers
        )
    mention.tags.thing = thing


def _read_named_amount(clause: Clause, mention: Mention) -> bool:
    """As in "what is the total number of pens", "find the cost"."""
    start = skip_determiners(
        clause, mention.start + 1 + sum(w.pos == "AUX" for w in clause[mention.start + 1 :][:2])
    )
    start += clause.at(start).text in LEXICON.marks["total"]
    name = clause.at(start).lemma
    mention.end = start + 1
    if name in ("number", "amount") and clause.at(start + 1).text == "of":
        thing, mention.end = thing_at(clause, start + 2)
        is_money = thing.object in WORDS["money"]
        mention.tags.thing = (
            Thing(MONEY) if is_money else replace(thing, unit=thing.unit or "?" * (name == "amount"))
        )
    elif name in ("cost", "price"):
        mention.tags.thing = Thing(MONEY)
    elif name in _QUALITIES:
        mention.tags.thing = Thing(_QUALITIES[name])
    else:
        return False
    return True


def _read_stated_unit(clause: Clause, mention: Mention) -> None:
    """As in "how long, in minutes"."""
    thing = mention.tags.thing
    for index in range(mention.end, len(clause)):
        stated = clause.at(index + 1)
        if (
            thing.unit.startswith("?")
            and clause[index].text == "in"
            and stated.tag == "NNS"
            and stated.lemma in LEXICON.units
        ):
            mention.tags.thing = replace(thing, unit=LEXICON.units[stated.lemma])


def _unnumbered(clause: Clause, index: int) -> Mention | None:
    word = clause[index]
    if word.text in WORDS["some"]:
        mention = Mention(Tags(), index, index + 1)
        _read_thing(clause, mention)
        if mention.tags.thing.object in WORDS["money"]:
            mention.tags.thing = Thing()
        return None if mention.tags.thing.unit in LEXICON.units_of("?time") else mention  # a few days later
    bought = any(LEXICON.actions.get(earlier.lemma) == "buy" for earlier in clause[:index])
    is_priced = any(LEXICON.is_money(LEXICON.units.get(later.lemma, "")) for later in clause[index:])
    if word.text in ("a", "an") and bought and not is_priced and clause.at(index - 1).pos != "ADP":
        thing, end = thing_at(clause, index + 1)
        if thing.counted and clause.at(end).text != "of":
            return Mention(Tags(thing=thing, marks={Mark.SINGLE}), index, end)
    return None
