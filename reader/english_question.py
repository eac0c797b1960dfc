"""The unit and noun that an English question asks for. A doubtful tag is left empty."""

from __future__ import annotations

import re

from spacy.tokens import Doc, Span

from reader.english_phrases import counted, singular
from reader.questions import QUESTION_WORD
from reader.tagging import UNITS, only, tag, units_of, with_question, word, written
from reader.wordlists import any_of, load, phrases
from solver.story import Form, Quantity

_LISTS: dict[str, str] = load("en", "tags")["asks"]
_ASKS = {name: frozenset(phrases(listed)) for name, listed in _LISTS.items()}
_PERCENT = re.compile(rf"\b{any_of(_LISTS['percent'])}(?![a-z])")
_NOTHING = ("", "")
_WORDS_TO_THE_SUBJECT = 6  # what is the total sale price


def english_question(doc: Doc) -> Doc:
    return with_question(doc, _wanted)


def _wanted(sentence: Span) -> tuple[str, str]:
    doc = sentence.doc
    if _PERCENT.search(sentence.text):
        return "%", ""
    hows = [token.i for token in sentence if token.tag_ == "HOW"]
    if hows:
        return only(_after_how(doc[how : sentence.end]) for how in hows) or _NOTHING
    starts = [token.i for token in sentence if QUESTION_WORD.fullmatch(token.text)]
    return _subject(doc[starts[-1] : sentence.end]) if starts else _NOTHING


def _after_how(question: Span) -> tuple[str, str]:
    doc, after = question.doc, question.start + 2
    if tag(doc, after - 1) == "MANY":
        return _how_many(doc, after)
    if stated := _stated_unit(question):
        return stated, ""
    if tag(doc, after - 1) != "MUCH":
        return _measured(question, word(doc, after - 1)), ""
    after += tag(doc, after) == "MORE"
    stuff = [
        q for q in doc._.story.quantities if q.unit and q.noun.lower().split()[-1:] == [word(doc, after)]
    ]
    if stuff and len(set(map(singular, units_of(doc, "LENGTH", "MASS", "MEASURE")))) <= 1:
        return _only_unit([q.unit for q in stuff]), written(doc[after : after + 1])
    return _measured(question, word(doc, after)) or _how_much(question, after), ""


def _how_many(doc: Doc, start: int) -> tuple[str, str]:
    phrase = counted(doc, start, one=False)
    if phrase.unit or phrase.noun:
        return phrase.unit, phrase.noun
    if (
        tag(doc, phrase.end) not in ("STOP", "PUNCTUATION", "HOLDS")
        or word(doc, phrase.end) in _ASKS["no_unit"]
    ):
        return _NOTHING
    # "How many are left?" counts the story's one kind of thing.
    things = [
        q for q in doc._.story.quantities if q.form is Form.WHOLE and q.value > 1 and (q.unit or q.noun)
    ]
    unit, noun = only(map(_kind, things)) or _NOTHING
    return (unit, noun) if noun else _NOTHING


def _kind(quantity: Quantity) -> tuple[str, str]:
    return quantity.unit, quantity.noun.rpartition(" ")[2]


def _how_much(question: Span, after: int) -> str:
    """Money, if the question speaks of paying, or if the story measures nothing else."""
    doc = question.doc
    if word(doc, after) in _ASKS["money_nouns"]:
        return _money(doc)
    if tag(doc, after) not in ("STOP", "PUNCTUATION", "HOLDS", "PREPOSITION"):
        return ""
    words = {token.text for token in question}
    if words & _ASKS["mass"]:
        return _only_unit(units_of(doc, "MASS"))
    return (
        _money(doc) if words & _ASKS["money_verbs"] or not units_of(doc, "LENGTH", "MASS", "MEASURE") else ""
    )


def _subject(question: Span) -> tuple[str, str]:
    """For "what is the total cost", "find the perimeter" and "find the number of toys"."""
    for token in question[1:_WORDS_TO_THE_SUBJECT]:
        if token.tag_ in ("OF", "PREPOSITION", "QUANTITY", "PLURAL") or token.text in _ASKS["no_unit"]:
            break
        if token.text in _ASKS["count"] and tag(question.doc, token.i + 1) == "OF":
            return counted(question.doc, token.i + 2, one=False)[:2]
        if tag(question.doc, token.i + 1) == "OPEN":  # the tax rate
            continue
        is_money = token.text in _ASKS["money_nouns"]
        if unit := _money(question.doc) if is_money else _measured(question, token.text):
            return _stated_unit(question) or unit, ""
    return _NOTHING


def _measured(question: Span, quality: str) -> str:
    """The unit for "how far", "how heavy" or "how old", where the story has just one."""
    doc = question.doc
    if quality in _ASKS["long"]:
        of_time = any(token.text in _ASKS["time"] for token in question)
        if of_time or not units_of(doc, "LENGTH"):
            return _time(doc)
        return "" if _time(doc) else _only_unit(units_of(doc, "LENGTH"))
    if quality in _ASKS["age"]:
        return _LISTS["years"] if _ASKS["year_units"].issuperset(units_of(doc, "TIME")) else ""
    if quality in _ASKS["length"]:
        return _only_unit(units_of(doc, "LENGTH", "SPEED"))
    return _only_unit(units_of(doc, "MASS")) if quality in _ASKS["mass"] else ""


def _stated_unit(question: Span) -> str:
    """From "in minutes"."""
    stated = (
        token.i
        for token in question
        if token.tag_ in UNITS and word(question.doc, token.i - 1) in _ASKS["stated"]
    )
    return only(counted(question.doc, index, one=False).unit for index in stated) or ""


def _money(doc: Doc) -> str:
    return _only_unit(units_of(doc, "CURRENCY", "MONEY"))


def _time(doc: Doc) -> str:
    """A time must not mix with a clock or with a rate for another unit of time."""
    units = units_of(doc, "TIME")
    named = {singular(token.text) for token in doc if token.tag_ == "TIME"}
    clocks = any(q.form is Form.CLOCK for q in doc._.story.quantities) or units_of(doc, "SPEED")
    return _only_unit(units) if len(named) == 1 and not clocks else ""


def _only_unit(units: list[str]) -> str:
    """The one unit of a list, in the plural if it occurs so."""
    return max(units, key=lambda unit: singular(unit) != unit) if only(map(singular, units)) else ""
