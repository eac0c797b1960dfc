"""What a message means, by the lists in locales/*/phrases.toml."""

from __future__ import annotations

import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from enum import StrEnum
from functools import cache

from explain.locales import languages, load_locale

_SHORT_MESSAGE_WORDS = 8
_TYPO_SIMILARITY = 0.8
_SHORTEST_WITH_TYPO = 4


class Intent(StrEnum):
    WHY = "why"
    ANOTHER_WAY = "another_way"
    YES = "yes"
    OK = "ok"
    NO = "no"
    PUT_BACK = "put_back"
    KEPT_OUT = "kept_out"
    UNSURE = "unsure"
    HELP = "help"
    START_OVER = "start_over"
    GREETING = "greeting"
    THANKS = "thanks"
    GOODBYE = "goodbye"


@dataclass(frozen=True, slots=True)
class Meaning:
    intent: Intent
    lang: str
    step: int | None = None


@dataclass(frozen=True, slots=True)
class Phrases:
    """One phrases.toml; locales/en/phrases.toml describes each list."""

    examples: Sequence[str]
    fillers: Sequence[str]
    step: Sequence[str]
    step_numbers: Mapping[str, int]
    intents: Mapping[str, Mapping[str, Sequence[str]]]


@cache
def load_phrases(lang: str) -> Phrases:
    return Phrases(**tomllib.loads((load_locale(lang).folder / "phrases.toml").read_text(encoding="utf-8")))


def meaning_of(text: str, lang: str) -> Meaning | None:
    """None for what may be a problem. Where languages share a phrase, `lang` is preferred."""
    plain = " ".join(re.sub(r"[^\w#]", " ", re.sub("['’]", "", _folded(text))).split())
    found = [match for code in (lang, *languages()) for match in _matches(plain, code)]
    return max(found, key=lambda match: match[0])[1] if found else None


def _matches(plain: str, lang: str) -> Iterable[tuple[float, Meaning]]:
    """Each intent that fits, scored by the length of its phrase."""
    if _length_in_words(plain) > 2 * _SHORT_MESSAGE_WORDS:
        return
    phrases = load_phrases(lang)
    step, rest = _without_step(plain, phrases)
    filler = _any_of(phrases.fillers)
    core = re.sub(rf"^(?:{filler} ?)+|(?: ?{filler})+$", "", rest)
    has_numbers = re.search(r"\d", core) is not None
    short = not has_numbers and _length_in_words(core) <= _SHORT_MESSAGE_WORDS
    for name, lists in phrases.intents.items():
        intent = Intent(name)
        for place, listed in lists.items():
            for phrase in listed:
                similarity = 0 if has_numbers else _similarity(core, phrase)
                opens = (
                    place == "starts"
                    and (short or intent is Intent.WHY)
                    and re.match(_any_of([phrase]), core)
                )
                inside = place == "has" and short and re.search(_any_of([phrase]), core)
                if opens or inside or phrase == rest:
                    yield len(phrase), Meaning(intent, lang, step)
                elif similarity >= _TYPO_SIMILARITY:
                    yield similarity * min(len(phrase), len(core)), Meaning(intent, lang, step)
    if step is not None and not core:
        yield 1, Meaning(Intent.WHY, lang, step)


def _without_step(plain: str, phrases: Phrases) -> tuple[int | None, str]:
    number = rf" ?(?P<number>(?<!\d)\d{{1,3}}(?!\d)|{_any_of(phrases.step_numbers)}) ?"
    for pattern in phrases.step:
        if found := re.search(pattern.format(number=number), plain):
            step = phrases.step_numbers.get(found["number"]) or int(found["number"])
            return step, f"{plain[: found.start()]}{plain[found.end() :]}".strip()
    return None, plain


def _similarity(typed: str, phrase: str) -> float:
    """A change to a first letter, a short word or a Chinese phrase makes another word, not a typo."""
    if min(len(typed), len(phrase)) < _SHORTEST_WITH_TYPO or typed[0] != phrase[0] or not typed.isascii():
        return float(typed == phrase)
    swapped_letters = _TYPO_SIMILARITY if sorted(typed) == sorted(phrase) else 0.0
    return max(swapped_letters, SequenceMatcher(None, typed, phrase).ratio())


def _length_in_words(plain: str) -> float:
    """A Chinese word is about two characters."""
    wide = sum(unicodedata.east_asian_width(character) == "W" for character in plain)
    return len(plain.split()) + wide / 2


def _any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, but not inside a longer word in Latin letters."""
    return "(?:{})".format(
        "|".join(
            rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word[0].isascii() else re.escape(word)
            for word in words
        )
    )


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
