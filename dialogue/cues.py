"""The word lists of locales/*/conversation.toml. Every language's list is searched, in folded text."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from reader.text import HAN, fold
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


@cache
def _files() -> tuple[dict[str, Any], ...]:
    return tuple(load(lang, "conversation") for lang in _FOLDED_LOCALES)
