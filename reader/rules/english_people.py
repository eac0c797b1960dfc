"""Who an English name or pronoun stands for."""

from __future__ import annotations

from reader.rules.english_clauses import Clause
from reader.rules.english_phrases import content, phrase_end, skip_determiners
from reader.rules.english_words import LEXICON, NOUNS, WORDS, Word
from reader.rules.tags import NONE, Words

_PRONOUNS = ("he", "she", "they", "me", "you")
_GENDERS = dict.fromkeys(WORDS["male"], "he") | dict.fromkeys(WORDS["female"], "she")


def is_person(word: Word) -> bool:
    if word.pos == "PRON":
        return any(word.text in WORDS[name] for name in _PRONOUNS)
    is_named = word.pos == "PROPN" and word.lemma not in WORDS["time"]
    return is_named or word.lemma in _GENDERS or LEXICON.includes(LEXICON.person, word.lemma)


class People:
    """Who has been spoken of so far. A name is its words, with the owner's first: "tom sister"."""

    def __init__(self, clauses: list[Clause]) -> None:
        self.guesses = 0
        self._latest_last: list[str] = []
        self._pronouns: dict[str, str] = {}
        self._several: Words = NONE
        names = (
            word.lemma for clause in clauses for word in clause if word.pos == "PROPN" and is_person(word)
        )
        self._first_name = next(names, "")  # for Paige's birthday she

    def named(self, clause: Clause, start: int, *, besides: Words = NONE) -> tuple[Words, int]:
        """Those named at `start`, as in "Tom and his sister", and the index after them."""
        names, end = self._one(clause, start, besides)
        while names and clause.at(end).text in ("and", ","):
            more, after = self._one(clause, end + 1 + (clause.at(end + 1).text == "and"), besides)
            if not more or clause.at(after).quantity is not None:
                break
            names, end = names | more, after
        return names, end

    def spoke_of(self, subject: Words, *, plural: bool) -> None:
        if len(subject) > 1 or (plural and not self._several):
            self._several = subject
        elif not plural:
            self._latest_last = [name for name in self._latest_last if name not in subject] + list(subject)

    def _one(self, clause: Clause, start: int, besides: Words) -> tuple[Words, int]:
        first = clause.at(start)
        inner = skip_determiners(clause, start)
        end = phrase_end(clause, inner)
        pronoun = next((name for name in _PRONOUNS if first.text in WORDS[name]), "")
        if first.text == "it":
            return frozenset(self._latest_last[-1:]), start + 1
        if pronoun and (first.tag != "PRP$" or end == inner):
            return self._meant_by(pronoun, besides), start + 1
        head = clause.at(end - 1)
        if end == inner or head.pos not in NOUNS or head.lemma in WORDS["ignored"]:
            return NONE, start
        owner = self._meant_by(pronoun, NONE) if pronoun else content(clause[start:inner]) - WORDS["prefixes"]
        name = " ".join([*sorted(owner), *(word.lemma for word in clause[inner:end] if word.text != "-")])
        if gender := _GENDERS.get(head.lemma) or _GENDERS.get(clause[inner].text):
            self._pronouns[name] = gender
        elif not is_person(head):
            self._pronouns.setdefault(name, "it")
        if name not in self._latest_last and is_person(head) and head.tag != "NNS":
            self._latest_last.insert(0, name)
        return frozenset([name]), end

    def _meant_by(self, pronoun: str, besides: Words) -> Words:
        if pronoun in ("me", "you"):
            return frozenset([pronoun])
        if pronoun == "they":
            return self._several
        others = [name for name in self._latest_last if name not in besides and name not in ("me", "you")]
        fitting = [name for name in others if self._pronouns.get(name, pronoun) == pronoun]
        fitting = fitting or [name for name in others if self._pronouns[name] == "it"]
        if not fitting:
            return besides or frozenset([self._first_name or pronoun])
        # The story's own person keeps the pronoun when "her mother" has acted in between.
        known = [name for name in fitting if self._pronouns.get(name) == pronoun and " " not in name]
        name = (known or fitting)[-1]
        self.guesses += len(fitting) > 1 and (not known or name != fitting[-1])
        self._pronouns[name] = pronoun
        return frozenset([name])
