"""The unit, noun and rate of each quantity of a Chinese story, and what its question asks for."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc, Span

from reader.questions import QUESTION_WORD
from reader.tagging import (
    AMOUNTS,
    CLAUSE_MARKS,
    UNITS,
    only,
    placed_quantities,
    tag,
    units_of,
    with_question,
    word,
    written,
)
from reader.wordlists import any_of, load, phrases
from solver.story import Form, Quantity

_WORDS = load("zh-Hans", "tags")
_COMPLETE = frozenset(phrases(_WORDS["complete"]))
_ASKS = {name: re.compile(any_of(listed)) for name, listed in _WORDS["asks"].items()}
_MEASURES = (*UNITS, "CLASSIFIER")
_NOUNS = ("NOUN", "PERSON", "ANIMAL")
_LONGEST_UNLISTED_NOUN = 2
_EARLIEST_YEAR = 1000


class ChineseTags:
    def __init__(self, nlp: Language, name: str) -> None:
        measure, number = {"TAG": {"IN": list(_MEASURES)}}, {"TAG": "QUANTITY"}
        thing = {"TAG": {"IN": [*_NOUNS, "ADJECTIVE"]}, "OP": "{,3}"}
        same_clause = {"TAG": {"NOT_IN": ["QUANTITY", "PUNCTUATION", "EACH", "HOW_MANY"]}, "OP": "{,12}"}
        link = {"ORTH": {"IN": phrases(_WORDS["links"])}, "OP": "{,2}"}
        self._rates = Matcher(nlp.vocab)
        self._rates.add(
            name,
            [
                [
                    {"TAG": "EACH"},
                    {"ORTH": _WORDS["one"], "OP": "?"},
                    measure,
                    same_clause,
                    number,
                ],  # 每盒装12
                [
                    {"ORTH": _WORDS["one"], "TAG": "STOP"},
                    {"TAG": "CLASSIFIER"},
                    thing,
                    link,
                    number,
                ],  # 一盒12
            ],
        )

    def __call__(self, doc: Doc) -> Doc:
        rates = {span.end - 1: _per(span) for span in self._rates(doc, as_spans=True)}
        done = [
            _labelled(doc, index, quantity, rates.get(index, ""))
            for index, quantity in placed_quantities(doc)
        ]
        doc._.story = replace(doc._.story, quantities=tuple(done))
        return doc


def _per(rate: Span) -> str:
    """The 盒 of 每盒, or the 个学生 of 每个学生."""
    doc = rate.doc
    start = next(token.i for token in rate if token.tag_ in _MEASURES)
    return written(
        doc[
            start : max(_listed_noun_end(doc, start + 1), start + 1) if _takes_noun(doc, start) else start + 1
        ]
    )


def _labelled(doc: Doc, index: int, quantity: Quantity, per: str) -> Quantity:
    if quantity.form not in AMOUNTS or (
        quantity.value >= _EARLIEST_YEAR and word(doc, index + 1) == _WORDS["year"]
    ):
        return quantity
    if tag(doc, index - 1) == "CURRENCY":
        return replace(quantity, unit=written(doc[index - 1 : index]), per=per)
    start = index + 1 + (tag(doc, index + 1) == "ABOUT")
    unit, noun, end = _counted(doc, start)
    if not unit:
        return quantity
    if tag(doc, end) == "PER" and word(doc, end + 1).isalpha():  # 千米/时
        per = written(doc[end + 1 : end + 2])
    if not noun and quantity.form is not Form.FRACTION and _takes_noun(doc, end - 1):
        noun = _noun_before(doc, index) if tag(doc, end) in ("PUNCTUATION", "AND") else ""
    return replace(quantity, unit=unit, noun=noun, per=per)


def _counted(doc: Doc, start: int) -> tuple[str, str, int]:
    """The unit at `start`, the noun after it, and the index after the unit."""
    head = start + (tag(doc, start) == "SCALE")
    if tag(doc, head) not in _MEASURES:
        return written(doc[start:head]), "", head
    unit = written(doc[start : head + 1])
    return unit, _noun_after(doc, head + 1) if _takes_noun(doc, head) else "", head + 1


def _takes_noun(doc: Doc, unit: int) -> bool:
    return tag(doc, unit) not in ("TIME", "MONEY", "SCALE") and word(doc, unit) not in _COMPLETE


def _noun_after(doc: Doc, start: int) -> str:
    """A listed noun, or a short unlisted word that ends its clause."""
    end = start
    while tag(doc, end) in (*_NOUNS, "ADJECTIVE", "OPEN"):
        end += 1
    unlisted = sum(token.tag_ == "OPEN" for token in doc[start:end])
    if tag(doc, end) in ("PUNCTUATION", "AND") and start < end and tag(doc, end - 1) != "ADJECTIVE":
        # After a person or an animal, an unlisted word is most likely what they do.
        acts = any(token.tag_ in ("PERSON", "ANIMAL") for token in doc[start : end - 1])
        if unlisted <= _LONGEST_UNLISTED_NOUN and not acts and doc[start:end].text.isalpha():
            return written(doc[start:end])
    return written(doc[start : _listed_noun_end(doc, start)])


def _listed_noun_end(doc: Doc, start: int) -> int:
    head = start
    while tag(doc, head) == "ADJECTIVE":
        head += 1
    if tag(doc, head) not in _NOUNS:
        return start
    while tag(doc, head) != "PERSON" and tag(doc, head + 1) == "NOUN":  # 苹果派
        head += 1
    # It may be only the start of a longer word: 花 of 花瓶, 水 of 水壶.
    goes_on = tag(doc, head + 1) == "CLASSIFIER" or (tag(doc, head + 1) == "OPEN" and len(doc[head]) == 1)
    return start if goes_on else head + 1


def _noun_before(doc: Doc, index: int) -> str:
    """The 西瓜 of 运来西瓜260千克, but not the 小狗 of 给小狗3根."""
    start = index
    while tag(doc, start - 1) in ("NOUN", "ADJECTIVE"):
        start -= 1
    if tag(doc, index - 1) != "NOUN" or tag(doc, start - 1) not in ("STOP", "PUNCTUATION", "AND"):
        return ""
    return written(doc[start:index])


def chinese_question(doc: Doc) -> Doc:
    return with_question(doc, _wanted)


def _wanted(sentence: Span) -> tuple[str, str]:
    doc = sentence.doc
    stops = [sentence.start, *(t.i + 1 for t in sentence if t.text in CLAUSE_MARKS), sentence.end]
    clauses = [doc[start:end] for start, end in pairwise(stops) if start < end]
    counting = [clause for clause in clauses if any(token.tag_ == "HOW_MANY" for token in clause)]
    asking = counting or [clause for clause in clauses if QUESTION_WORD.search(clause.text)][-1:]
    return only(map(_wanted_by_clause, asking or clauses[-1:])) or ("", "")


def _wanted_by_clause(clause: Span) -> tuple[str, str]:
    doc, text = clause.doc, clause.text
    if _ASKS["percent"].search(text):
        return "%", ""
    if _ASKS["no_unit"].search(text):
        return "", ""
    for how_many in (token.i for token in reversed(clause) if token.tag_ == "HOW_MANY"):
        unit, noun, _ = _counted(doc, how_many + 1)
        if unit:
            return unit, noun
        if noun := written(doc[how_many + 1 : _listed_noun_end(doc, how_many + 1)]):  # 多少水
            unit = only(q.unit for q in doc._.story.quantities if q.noun == noun) or ""
            return unit, noun if unit or tag(doc, how_many + 1) == "PERSON" else ""
    if _ASKS["rate"].search(_ASKS["not_percent"].sub("", text)):
        return "%", ""
    for name, classes in (
        ("money", ("MONEY", "CURRENCY")),
        ("time", ("TIME",)),
        ("length", ("LENGTH",)),
        ("mass", ("MASS",)),
    ):
        if _ASKS[name].search(text):
            return only(units_of(doc, *classes)) or "", ""
    return "", ""
