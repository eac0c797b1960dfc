"""The word lists of locales/*/conversation.toml. Every language's list is searched, in folded text."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise
from typing import Any

from reader.text import HAN, HAS_HAN, fold
from reader.wordlists import any_of, load, phrases

_FOLDED_LOCALES = ("en", "zh-Hans")  # folding makes Traditional text Simplified
_TOKEN = re.compile(rf"\d+(?:[.,/:]\d+)*|[{HAN}]|[^\W\d_{HAN}]+")


@cache
def listed(name: str) -> tuple[str, ...]:
    return tuple(entry for words in _files() for entry in phrases(words[name]))


@cache
def table(name: str) -> dict[str, tuple[str, ...]]:
    keys = dict.fromkeys(key for words in _files() for key in words[name])
    return {
        key: tuple(entry for words in _files() for entry in phrases(words[name].get(key, ""))) for key in keys
    }


@cache
def patterns(name: str) -> tuple[re.Pattern[str], ...]:
    return tuple(re.compile(pattern) for words in _files() for pattern in words[name])


@cache
def whole_words(entries: tuple[str, ...]) -> re.Pattern[str]:
    """Any of the entries, but not inside a longer word in Latin letters."""
    edge = "(?:(?<![a-z])|(?![a-z]))"
    return re.compile(edge + any_of(entries) + edge)


def cue(name: str) -> re.Pattern[str]:
    return whole_words(listed(name))


def has_cue(name: str, text: str) -> bool:
    return cue(name).search(plain(text)) is not None


def plain(text: str) -> str:
    return fold(text).replace("'", "")


def tokens(text: str) -> list[str]:
    """Numbers, words and single Chinese characters."""
    return _TOKEN.findall(plain(text))


def content_words(text: str) -> set[str]:
    """Words without their plural ending; in Chinese, pairs of characters and the one after a number."""
    found: set[str] = set()
    for run in map(tokens, cue("common_words").sub(" ", plain(text)).split()):
        found |= {word.removesuffix("s") for word in run if word.isascii() and word.isalpha()}
        pairs = ((first, second) for first, second in pairwise(run) if HAS_HAN.match(second))
        found |= {first + second if HAS_HAN.match(first) else second for first, second in pairs}
    return found - {""}


@cache
def _files() -> tuple[dict[str, Any], ...]:
    return tuple(load(lang, "conversation") for lang in _FOLDED_LOCALES)
