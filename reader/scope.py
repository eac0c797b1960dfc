"""Mathematics that the tutor does not do, known by the signs in locales/*/scope.toml."""

from __future__ import annotations

import re
from functools import cache

from reader.text import HAS_HAN, fold
from reader.wordlists import load, phrases
from solver.story import Story

_FEWEST_WORDS_OF_A_STORY = 5
_CHARACTERS_A_WORD = 3


def topic_beyond_scope(story: Story) -> str | None:
    """A sign that a story could hold by chance, such as "tan 30", counts only where there is no story."""
    text = fold(story.text)
    words = [word for word in re.findall("[a-z]{3,}", text) if word not in _common_words()]
    is_short = len(words) + len(HAS_HAN.findall(text)) / _CHARACTERS_A_WORD < _FEWEST_WORDS_OF_A_STORY
    for section in ("anywhere", "in_short_text")[: 1 + is_short]:
        for topic, pattern in _signs(section):
            if pattern.search(text):
                return topic
    return None


@cache
def _common_words() -> frozenset[str]:
    return frozenset(" ".join(phrases(load("en", "bare")["fillers"])).split())


@cache
def _signs(section: str) -> list[tuple[str, re.Pattern[str]]]:
    return [
        (topic, re.compile("|".join(patterns)))
        for lang in ("en", "zh-Hans")
        for topic, patterns in load(lang, "scope")[section].items()
    ]
