"""The word lists of locales/*/coaching.toml, for both languages at once."""

from __future__ import annotations

import re
from functools import cache
from typing import Any

from reader.text import HAN, fold
from reader.wordlists import any_of, load, phrases

_WORD = re.compile(f"[a-z]{{2,}}|[{HAN}]")
_STEM = 4  # letters: enough for "buys" not to be "bus", and for "boxes" to be "boxed"


@cache
def pattern(name: str) -> re.Pattern[str]:
    """Any entry of a list, in folded text, but not inside a longer English word."""
    return _any(_entries(name))


@cache
def table(name: str) -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for every entry of a table of lists, and the key that each is listed under."""
    keys = {entry: key for lists in _both(name) for key, listed in lists.items() for entry in phrases(listed)}
    return _any(list(keys)), keys


def story_words(text: str) -> set[str]:
    """The words that tie a message to one part of a story."""
    words = _WORD.findall(pattern("plain_words").sub(" ", fold(text)))
    return {word.removesuffix("s").removesuffix("e")[:_STEM] for word in words}


def _entries(name: str) -> list[str]:
    return [entry for listed in _both(name) for entry in phrases(listed)]


def _any(entries: list[str]) -> re.Pattern[str]:
    return re.compile(rf"(?:(?<![a-z])|(?![a-z])){any_of(entries)}(?:(?![a-z])|(?<![a-z]))")


def _both(name: str) -> list[Any]:
    return [lists[name] for lists in _lists()]


@cache
def _lists() -> list[dict[str, Any]]:
    return [load(lang, "coaching") for lang in ("en", "zh-Hans")]
