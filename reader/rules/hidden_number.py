"""Riddles in which a number is put through steps: "multiply a number by 11, then divide by 4 to get 22"."""

from __future__ import annotations

import re
from functools import cache

from reader.text import fold
from reader.wordlists import any_of, load
from solver.inference.facts import Fact, fact
from solver.story import Story


def riddle_facts(story: Story) -> list[Fact]:
    """Empty unless every word of the story belongs to such a riddle."""
    patterns = _patterns("en" if story.lang == "en" else "zh-Hans")
    text, count = fold(story.text), len(story.quantities)
    if count < 2 or "#" in text or not patterns["number"].search(text):
        return []
    for quantity in reversed(story.quantities):
        text = f"{text[: quantity.start]}#{text[quantity.end :]}"
    steps = list(patterns["step"].finditer(text))
    others = patterns["filler"].sub("", patterns["step"].sub(" ", text))
    if len(steps) != count - 1 or "#" not in text[steps[-1].end() :] or any(map(str.isalpha, others)):
        return []
    facts = [fact("applied", n + 1, str(step.lastgroup), n) for n, step in enumerate(steps)]
    return [*facts, fact("result", count - 1, count - 1), fact("asks", "number")]


@cache
def _patterns(locale: str) -> dict[str, re.Pattern[str]]:
    data = load(locale, "meanings")
    words, edge = data["riddles"], r"\b" if data["spaced"] else ""
    steps = "|".join(f"(?P<{sign}>{pattern})" for sign, pattern in words["steps"].items())
    return {
        "number": re.compile(any_of(words["number"])),
        "step": re.compile(steps),
        "filler": re.compile(f"{edge}{any_of(words['number'] + ' ' + words['filler'])}{edge}"),
    }
