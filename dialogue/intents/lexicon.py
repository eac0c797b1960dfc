"""The lists of locales/*/intents.toml, and a message cut into the tokens that they are compared by."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import combinations, groupby, pairwise

from rapidfuzz.distance import OSA
from rapidfuzz.process import extract

from reader.text import HAN, fold
from reader.wordlists import any_of, load, phrases

NUMBER, OTHER, STEP, TERM, OPERATION = "7", "_", "STEP", "TERM", "OPERATION"

_TOKEN = re.compile(rf"[A-Z]+|\d+(?:[.,/]\d+)*|[a-z]+|[{HAN}_=]|[+×÷]|[-*/](?= ?[\d($])")
_SIGN = re.compile(r"[-+*/×÷]")
_TIMES = re.compile(r"(?<=\d) ?x ?(?=\$?\d)")
_VOWEL = re.compile("[aeiou]")
_STRETCHED = re.compile(r"([a-z])\1{2,}")
_NEIGHBOURS, _NEAR, _STEM, _WORD, _TWO_IDEAS, _IDEA = 0.7, 0.35, 0.6, 0.9, 1.0, 1.5  # weights of features
_SHORTEST_WITH_TYPO, _SHORTEST_WITH_TWO_TYPOS = 3, 7


class Lexicon:
    """One language's lists. Chinese has one, in Simplified, which Traditional text is folded to."""

    def __init__(self, lang: str) -> None:
        lists = load(lang, "intents")
        self.spaced = lang == "en"
        self.commands: dict[str, str] = lists["commands"]
        self.step_numbers: dict[str, int] = lists["step_numbers"]
        number = rf"(?P<number>(?<![\d.])\d{{1,3}}(?![\d/])|{self._words(' '.join(self.step_numbers))})"
        self.steps = [re.compile(pattern.format(number=number)) for pattern in lists["step"]]
        self.before_old = re.compile(rf"{self._words(lists['before_old'])}\D{{0,6}}$")
        self.after_old = re.compile(rf"^\D{{0,8}}?{self._words(lists['after_old'])}")
        self.asking_why = re.compile(self._words(lists["asking_why"]))
        self.proposing = re.compile(self._words(lists["proposing"]))
        self.anchors = {label: re.compile(self._words(words)) for label, words in lists["anchors"].items()}
        self.languages = {code: re.compile(self._words(names)) for code, names in lists["languages"].items()}
        self.operations = _by_name(lists["operations"])
        self.terms = _by_name(load(lang, "glossary")["names"])
        # Terms come first: "最小公倍数" and "被除数" hold the names of operations.
        self.names = re.compile(self._words(" ".join([*_joined(self.terms), *_joined(self.operations)])))
        self._ideas = {idea: re.compile(self._words(words)) for idea, words in lists["ideas"].items()}
        self._spellings: dict[str, str] = lists["spellings"]
        self._misspelt = re.compile(self._words(" ".join(self._spellings)))
        self._fillers = re.compile(self._words(lists["fillers"]))
        self._number_words = re.compile(self._words(lists["number_words"]))
        self.examples = [
            (example.strip(), label)
            for label, listed in lists["examples"].items()
            for example in re.split(r"[|\n]", listed)
            if example.strip()
        ]
        known = [*(text for text, _ in self.examples), *self.terms, *self.operations, *self._spellings]
        known += [lists["fillers"], lists["number_words"], *self.step_numbers, *lists["languages"].values()]
        known += [words.replace("_", " ") for words in lists["ideas"].values()]
        self._known = Counter(_TOKEN.findall(" ".join(known)))
        self._spelt = [word for word in self._known if word.isascii() and word.isalpha()]

    def plain(self, text: str) -> str:
        """Folded, with chat spellings written out and typos mended."""
        text = _TIMES.sub(" × ", fold(text).replace("'", ""))
        if self.spaced:
            text = re.sub("[a-z]+", lambda word: self._mended(word[0]), text)
        for _ in range(2):  # "wats" is "whats", which is "what is"
            text = self._misspelt.sub(lambda word: self._spellings[word[0]], text)
        return text

    def tokens(self, plain: str) -> list[str]:
        """Numbers, steps, terms, operations and unknown words each become one placeholder."""
        for pattern in self.steps:
            plain = pattern.sub(f" {STEP} ", plain)
        plain = self.names.sub(lambda name: f" {OPERATION if name[0] in self.operations else TERM} ", plain)
        plain = self._number_words.sub(f" {NUMBER} ", plain)
        found = _TOKEN.findall(self._fillers.sub(" ", plain)) or _TOKEN.findall(plain)
        return [token for token, _ in groupby(map(self._placeholder, found))]

    def features(self, plain: str, tokens: list[str]) -> dict[str, float]:
        """Words, their neighbours, and the ideas that they express, alone and in pairs."""
        ideas = [f"({idea})" for idea, words in self._ideas.items() if words.search(plain)]
        ideas += [token for token in (NUMBER, OPERATION, STEP, TERM) if token in tokens]
        features = dict.fromkeys((f"{a} {b}" for a, b in pairwise(["<", *tokens, ">"])), _NEIGHBOURS)
        features |= dict.fromkeys(_near_pairs(tokens), _NEAR)
        features |= dict.fromkeys((f"{token[:4]}-" for token in tokens if token.islower()), _STEM)
        features |= dict.fromkeys(tokens, _WORD)
        features |= dict.fromkeys((f"{a}&{b}" for a, b in combinations(ideas, 2)), _TWO_IDEAS)
        return features | dict.fromkeys(ideas, _IDEA)

    def _placeholder(self, token: str) -> str:
        if token[0].isdigit():
            return NUMBER
        if _SIGN.match(token):
            return OPERATION
        return token if token.isupper() or token in self._known else OTHER

    def _mended(self, word: str) -> str:
        if word in self._known:
            return word
        for squeezed in (_STRETCHED.sub(r"\1", word), _STRETCHED.sub(r"\1\1", word)):
            if squeezed in self._known:
                return squeezed
        if len(word) < _SHORTEST_WITH_TYPO:
            return word
        edits = 1 if len(word) < _SHORTEST_WITH_TWO_TYPOS else 2
        near = extract(word, self._spelt, scorer=OSA.distance, score_cutoff=edits, limit=None)
        likely = [(distance, -self._known[each], each) for each, distance, _ in near if _slip(word, each)]
        return min(likely)[2] if likely else word

    def _words(self, listed: str) -> str:
        return rf"(?<![a-z]){any_of(listed)}(?![a-z])" if self.spaced else any_of(listed)


@cache
def lexicon_for(lang: str) -> Lexicon:
    return Lexicon(lang)


def _slip(typed: str, word: str) -> bool:
    """In a short word a changed letter makes another word ("pens", "pets"); a swap does not."""
    if sorted(typed) == sorted(word):
        return True
    if len(typed) == _SHORTEST_WITH_TYPO and _VOWEL.search(typed):
        return False
    return typed[0] == word[0] and (len(typed) > 4 or len(typed) != len(word)) and len(word) > 2


def _near_pairs(tokens: list[str]) -> Iterator[str]:
    for at, first in enumerate(tokens):
        for second in tokens[at + 1 : at + 5]:
            yield f"{first}..{second}"


def _by_name(lists: dict[str, str]) -> dict[str, str]:
    return {name: key for key, names in lists.items() for name in phrases(names)}


def _joined(names: dict[str, str]) -> list[str]:
    return [name.replace(" ", "_") for name in names]
