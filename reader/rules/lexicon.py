"""Verb classes, units and kinds of things, from locales/<lang>/meanings.toml."""

from __future__ import annotations

from functools import cache
from itertools import product, starmap

from reader.wordlists import load, phrases
from solver.units import FAMILIES

MONEY = "?money"


class Lexicon:
    def __init__(self, locale: str) -> None:
        data = load(locale, "meanings")
        self.spaced: bool = data["spaced"]
        self.parsed: bool = data["parsed"]
        self.person: str = data["person"]
        self.actions = _inverted(data["actions"])
        self.synonyms = {word: line for line in data["synonyms"] for word in phrases(line)}
        self.units = _inverted(data["units"])
        self.dimensions = {unit: f"?{name}" for unit, name in _inverted(data["dimensions"]).items()}
        self.marks = {name: frozenset(phrases(listed)) for name, listed in data["marks"].items()}
        self.words = {name: frozenset(phrases(listed)) for name, listed in data["words"].items()}
        self._kinds = {kind: frozenset(phrases(listed)) for kind, listed in data["kinds"].items()}
        self._things = frozenset(self._kinds).union(*self._kinds.values())
        self._aliases = _inverted(data["aliases"])

    def kinds(self) -> frozenset[str]:
        """Every thing that is listed as a kind, or as one of a kind."""
        return self._things

    def units_of(self, dimension: str) -> set[str]:
        return {unit for unit, its in self.dimensions.items() if its == dimension}

    def usual(self, word: str) -> str:
        return self._aliases.get(word, word)

    def includes(self, general: str, specific: str) -> bool:
        """Flowers include roses, and a compound is a kind of its last part: storybook, 铅笔."""
        if not general or not specific:
            return False
        if "|" in general + specific:  # cats and dogs
            return any(starmap(self.includes, product(general.split("|"), specific.split("|"))))
        compound = specific.endswith(general) and specific not in self.words["not_compounds"]
        if general == specific or (compound and len(specific) - len(general) >= 1 + 2 * self.spaced):
            return True
        return any(self.includes(kind, specific) for kind in self._kinds.get(general, ()))

    def mentions(self, word: str, other: str) -> bool:
        """Whether two tags name the same thing, one perhaps more fully: "brother" and "tom brother"."""
        if not self.spaced:
            return word in other or other in word
        mine, theirs = word.split(), other.split()
        return mine[-1] == theirs[-1] and (set(mine) <= set(theirs) or set(theirs) <= set(mine))

    def same_verb(self, verb: str, other: str) -> bool:
        return bool(verb) and self.synonyms.get(verb, verb) == self.synonyms.get(other, other)

    def is_money(self, unit: str) -> bool:
        return MONEY in (unit, self.dimensions.get(unit))


def convertible(source: str, target: str) -> bool:
    return any(source in family and target in family for family in FAMILIES)


def _inverted(lists: dict[str, str]) -> dict[str, str]:
    return {word: name for name, listed in reversed(lists.items()) for word in phrases(listed)}


@cache
def lexicon_for(lang: str) -> Lexicon:
    return Lexicon("en" if lang == "en" else "zh-Hans")
