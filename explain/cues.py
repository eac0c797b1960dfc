"""The patterns of locales/<language>/cues.toml, by which an explanation listens to the story's wording."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from explain.locales import ROOT


class Cues:
    """One language's tables. In a pattern, {name} stands for an entry of [lists] or [parts]."""

    def __init__(self, tables: dict[str, Any], fold: Callable[[str], str] = str) -> None:
        self.tables = tables
        self.fold = fold  # to the script of the patterns, character for character
        self._compiled: dict[str, re.Pattern[str]] = {}

    def pattern(self, source: str) -> re.Pattern[str]:
        if source not in self._compiled:
            self._compiled[source] = re.compile(self._expanded(source), re.IGNORECASE)
        return self._compiled[source]

    def search(self, table: str, name: str, text: str) -> re.Match[str] | None:
        return self.pattern(self.tables[table][name]).search(self.fold(text))

    def _expanded(self, source: str) -> str:
        return re.sub(r"\{([a-z_]+)\}", lambda name: f"(?:{self._entry(name[1])})", source)

    def _entry(self, name: str) -> str:
        if name in self.tables["parts"]:
            return self._expanded(self.tables["parts"][name])
        words = sorted(self.tables["lists"][name].split(), key=len, reverse=True)
        return "|".join(word.replace("_", " ") for word in words)


def groups_of(match: re.Match[str], text: str) -> dict[str, str]:
    """The named groups as `text` spells them, since the match was made on its folded form."""
    return {name: text[slice(*match.span(name))] for name in match.re.groupindex}


@cache
def cues_for(lang: str) -> Cues:
    tables = tomllib.loads((ROOT / lang / "cues.toml").read_text(encoding="utf-8"))
    if "same_as" not in tables:
        return Cues(tables)
    from opencc import OpenCC

    convert = lru_cache(maxsize=20_000)(OpenCC(tables["opencc"]).convert)
    return Cues(cues_for(tables["same_as"]).tables, lambda text: "".join(convert(each)[0] for each in text))
