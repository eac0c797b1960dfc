"""The example problems of locales/*/phrases.toml."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from reader.wordlists import load


@dataclass(frozen=True, slots=True)
class Phrases:
    examples: Sequence[str]


@cache
def load_phrases(lang: str) -> Phrases:
    return Phrases(**load(lang, "phrases"))
