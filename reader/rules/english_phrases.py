"""Noun phrases of a parsed English clause."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.english_clauses import Clause
from reader.rules.english_words import LEXICON, NOUNS, WORDS, Word
from reader.rules.tags import Thing, Words

_DETERMINERS = ("DT", "PRP$", "PDT")


def phrase_end(clause: Clause, start: int) -> int:
    """The end of the describing words and nouns at `start`."""
    end = start
    while True:
        word, before = clause.at(end), clause.at(end - 1)
        describes = word.pos == "ADJ" or (word.pos == "VERB" and word.dep in ("amod", "compound"))
        is_joined = "-" in (word.text, before.text) and end > start and word.text not in ("", ".")
        is_unit = end == start and word.text in LEXICON.units and word.pos != "ADP"
        if word.quantity is not None or not (word.pos in NOUNS or describes or is_joined or is_unit):
            return end
        if end > start and not is_joined and _ends_phrase(before, word):
            return end
        end += 1


def _ends_phrase(last: Word, following: Word) -> bool:
    is_plural = last.tag in ("NNS", "NNPS") and (last.dep != "compound" or last.lemma in LEXICON.units)
    is_head = last.pos == "NOUN" and last.dep != "compound"
    is_adverb = following.text in LEXICON.marks["total"] or following.text in ("more", "left")
    return (
        is_plural or is_adverb or (is_head and (following.lemma in WORDS["time"] or following.pos != "NOUN"))
    )


def thing_at(clause: Clause, start: int) -> tuple[Thing, int]:
    """Such as "red pens", "km" or "bags of rice"; and the index after it."""
    start = skip_determiners(clause, start)
    end = phrase_end(clause, start)
    thing = _thing(clause[start:end])
    if thing.counted and clause.at(end).text == "of" and clause.at(end + 1).quantity is None:
        inner = skip_determiners(clause, end + 1)
        last = phrase_end(clause, inner)
        stuff = _thing(clause[inner:last])
        if thing.classifier:
            return replace(stuff, classifier=thing.classifier), last
        if stuff.counted:
            return Thing(thing.counted, stuff.counted, thing.modifiers | stuff.modifiers), last
    return thing, end


def _thing(words: list[Word]) -> Thing:
    if not words:
        return Thing()
    *describing, head = words
    if describing and describing[-1].text == "-":  # push-ups
        return Thing(object="".join(word.lemma for word in words[-3:]), modifiers=content(words[:-3]))
    modifiers = content(describing)
    if unit := LEXICON.units.get(head.lemma) or LEXICON.units.get(head.text):
        return Thing(unit, modifiers=modifiers)
    if head.lemma in WORDS["classifiers"]:
        return Thing(modifiers=modifiers, classifier=head.lemma)
    if head.pos not in NOUNS or head.lemma in WORDS["placeholders"] or head.text in LEXICON.marks["total"]:
        return Thing(modifiers=content(words))
    return Thing(object=head.lemma, modifiers=modifiers)


def skip_determiners(clause: Clause, start: int) -> int:
    while clause.at(start).tag in _DETERMINERS or clause.at(start + 1).tag == "POS":
        start += 1 + (clause.at(start + 1).tag == "POS")
    return start


def content(words: list[Word]) -> Words:
    """The words that can tell one amount from another."""
    return frozenset(
        word.lemma
        for word in words
        if (word.pos in (*NOUNS, "ADJ", "VERB") or word.text in WORDS["prefixes"])
        and word.quantity is None
        and word.text[0].isalnum()
        and WORDS["ignored"].isdisjoint((word.lemma, word.text))
        and word.text not in LEXICON.marks["left"]
    )
