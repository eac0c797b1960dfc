"""Noun phrases of a parsed English clause: things that are counted, and people."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from reader.rules.english_clauses import LEXICON, NOUNS, WORDS, Clause, Word
from reader.rules.tags import NONE, Thing, Words

_DETERMINERS = ("DT", "PRP$", "PDT")
_PRONOUNS = ("he", "she", "they", "me", "you")


def phrase_end(clause: Clause, start: int) -> int:
    """The end of the describing words and nouns at `start`. A plural ends them."""
    end = start
    while True:
        word, before = clause.at(end), clause.at(end - 1)
        describes = word.pos == "ADJ" or (word.pos == "VERB" and word.dep in ("amod", "compound"))
        joined = "-" in (word.text, before.text) and end > start and word.text != "."
        is_unit = end == start and word.text in LEXICON.units and word.pos != "ADP"
        if word.quantity is not None or not (word.pos in NOUNS or describes or joined or is_unit):
            return end
        if end > start and not joined:
            if (
                before.pos == "NOUN"
                and (word.lemma in WORDS["time"] or word.pos != "NOUN")
                and before.dep != "compound"
            ):
                return end
            is_plural = before.tag in ("NNS", "NNPS") and before.dep != "compound"
            if is_plural or word.text in LEXICON.marks["total"] or word.text in ("more", "left"):
                return end
        end += 1


def thing_at(clause: Clause, start: int) -> tuple[Thing, int]:
    """ "Red pens", "km", "bags of rice"; and the index after it."""
    start = skip_determiners(clause, start)
    end = phrase_end(clause, start)
    thing = _thing(clause[start:end])
    if thing.counted and clause.at(end).text == "of":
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
        if word.pos in (*NOUNS, "ADJ", "VERB")
        and word.quantity is None
        and word.text[0].isalnum()
        and (word.lemma not in WORDS["ignored"] or word.text in WORDS["prefixes"])
        and word.text not in WORDS["ignored"] - WORDS["prefixes"]
        and word.text not in LEXICON.marks["left"]
    )


@dataclass(slots=True)
class People:
    """Who has been spoken of, the latest last, and the pronoun that each is known to take."""

    subjects: list[str] = field(default_factory=list)
    pronouns: dict[str, str] = field(default_factory=dict)
    several: Words = NONE
    guesses: int = 0

    def named(self, clause: Clause, start: int, *, besides: Words = NONE) -> tuple[Words, int]:
        """Those named at `start`, as in "Tom and his sister", and the index after them."""
        names, end = self._one(clause, start, besides)
        while names and clause.at(end).text in ("and", ","):
            more, after = self._one(clause, end + 1 + (clause.at(end + 1).text == "and"), besides)
            if not more or clause.at(after).quantity is not None:
                break
            names, end = names | more, after
        return names, end

    def spoke_of(self, names: Words, *, plural: bool) -> None:
        if plural or len(names) > 1:
            self.several = names
        if not plural:
            self.subjects = [name for name in self.subjects if name not in names] + sorted(names)

    def _one(self, clause: Clause, start: int, besides: Words) -> tuple[Words, int]:
        first = clause.at(start)
        inner = skip_determiners(clause, start)
        end = phrase_end(clause, inner)
        pronoun = next((name for name in _PRONOUNS if first.text in WORDS[name]), "")
        if first.text == "it":
            return frozenset(self.subjects[-1:]), start + 1
        if pronoun and (first.tag != "PRP$" or end == inner):
            return self._meant_by(pronoun, besides), start + 1
        if end == inner or clause.at(end - 1).pos not in NOUNS:
            return NONE, start
        owner = self._meant_by(pronoun, NONE) if pronoun else content(clause[start:inner])
        words = [*sorted(owner), *(word.lemma for word in clause[inner:end] if word.text != "-")]
        name = " ".join(words)
        for word in (clause[inner], clause[end - 1]):
            if gender := (
                "he" if word.lemma in WORDS["male"] else "she" if word.lemma in WORDS["female"] else ""
            ):
                self.pronouns[name] = gender
        if name not in self.subjects and (owner or clause[end - 1].pos == "PROPN" or name in self.pronouns):
            self.subjects.insert(0, name)
        if clause[end - 1].pos == "NOUN" and not is_person(clause[end - 1]):
            self.pronouns.setdefault(name, "it")
        return frozenset([name]), end

    def _meant_by(self, pronoun: str, besides: Words) -> Words:
        if pronoun in ("me", "you"):
            return frozenset([pronoun])
        if pronoun == "they":
            return self.several
        others = [name for name in self.subjects if name not in besides and name not in ("me", "you")]
        fitting = [name for name in others if self.pronouns.get(name, pronoun) == pronoun]
        fitting = fitting or [name for name in others if self.pronouns[name] == "it"]
        if not fitting:
            return frozenset([pronoun])
        known = [name for name in fitting if self.pronouns.get(name) == pronoun and " " not in name]
        name = (known or fitting)[-1]
        self.guesses += len(fitting) > 1 and name != fitting[-1] or (not known and len(fitting) > 1)
        self.pronouns[name] = pronoun
        return frozenset([name])


def is_person(word: Word) -> bool:
    if word.pos == "PRON":
        return any(word.text in WORDS[name] for name in _PRONOUNS)
    kin = word.lemma in WORDS["male"] | WORDS["female"]
    return word.lemma not in WORDS["time"] and (
        word.pos == "PROPN" or kin or LEXICON.includes(LEXICON.person, word.lemma)
    )
