"""The words after an English number, or after "how many": its unit and its noun."""

from __future__ import annotations

import re
from typing import NamedTuple

from spacy.tokens import Doc

from reader.tagging import UNITS, tag, word, written
from reader.wordlists import load, phrases

_WORDS = load("en", "tags")
_ABBREVIATIONS = frozenset(phrases(_WORDS["abbreviations"]))
_KINDS = frozenset(phrases(_WORDS["kinds"]))
_NOT_MODIFIER = re.compile(_WORDS["not_modifier"])
_SINGULARS = load("en", "locale")["inflections"]["one"]
_DESCRIBING = ("COLOUR", "ADJECTIVE")
NOUNS = ("OPEN", "LABEL")
_MOST_MODIFIERS = 3


class Phrase(NamedTuple):
    unit: str
    noun: str
    end: int  # the index of the token after it


def counted(doc: Doc, start: int, *, one: bool) -> Phrase:
    """From "km", "red pens" or "bags of rice". Both tags are empty where the words do not fit."""
    while tag(doc, start) == "MORE":
        start += 1
    if tag(doc, start) == "SCALE":  # the number was left in millions
        end = max(counted(doc, start + 1, one=False).end, start + 1)
        return Phrase(written(doc[start:end]), "", end)
    end = _unit_end(doc, start, one)
    is_unit = end > start
    if not is_unit:
        end = _singular_end(doc, start) if one else _plural_end(doc, start)
    first = written(doc[start:end])
    has_stuff = tag(doc, end) == "OF" and word(doc, end + 1) not in _KINDS
    if first and has_stuff and tag(doc, start) not in ("TIME", "MONEY"):
        last = max(_plural_end(doc, end + 1), _singular_end(doc, end + 1))
        if last > end + 1:
            return Phrase(first, written(doc[end + 1 : last]), last)
    return Phrase(first, "", end) if is_unit else Phrase("", first, end)


def one_thing(doc: Doc, start: int) -> str:
    """What follows "each" or "per": "hour", "box", or "box" again for "of the 4 boxes"."""
    if tag(doc, start) in UNITS:
        return written(doc[start : start + 1])
    if tag(doc, start) in (*NOUNS, "POWER") and tag(doc, start + 1) in UNITS:  # school day, square metre
        return written(doc[start : start + 2])
    if tag(doc, start) != "OF":
        return written(doc[start : _singular_end(doc, start)])
    start += 1
    while tag(doc, start) in ("DETERMINER", "PRONOUN", "QUANTITY"):
        start += 1
    phrase = counted(doc, start, one=False)
    return singular(phrase.unit or phrase.noun)


def singular(words: str) -> str:
    modifiers, space, head = words.rpartition(" ")
    for pattern, replacement in _SINGULARS:
        inflected, matches = re.subn(pattern, replacement, head, flags=re.IGNORECASE)
        if matches:
            return modifiers + space + inflected
    return words


def _unit_end(doc: Doc, start: int, one: bool) -> int:
    head = start + (tag(doc, start) == "POWER")
    unit = word(doc, head)
    agrees = one or unit in _ABBREVIATIONS or singular(unit) != unit or unit.endswith("s")
    return head + 1 if tag(doc, head) in UNITS and agrees else start


def _plural_end(doc: Doc, start: int) -> int:
    for index in range(start, start + _MOST_MODIFIERS + 1):
        if tag(doc, index) == "PLURAL":
            is_name = index > start and written(doc[index : index + 1]).istitle()
            return start if is_name or word(doc, index + 1) == "'s" else index + 1
        if not _is_modifier(doc, index):
            break
    return start


def _singular_end(doc: Doc, start: int) -> int:
    """Without a plural to end it, a phrase is trusted only if it is short and a listed word follows."""
    head = start
    while tag(doc, head) in _DESCRIBING:
        head += 1
    end = head
    while tag(doc, end) in NOUNS and _is_modifier(doc, end) and written(doc[end : end + 1]).islower():
        end += 1
    if end == head + 2 and word(doc, end - 1).endswith("ing"):
        end -= 1
    return end if head < end <= head + 2 else start


def _is_modifier(doc: Doc, index: int) -> bool:
    if tag(doc, index) in NOUNS:
        return not _NOT_MODIFIER.fullmatch(word(doc, index))
    return tag(doc, index) in (*_DESCRIBING, "POWER")
