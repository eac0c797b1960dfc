"""The reader's word lists, kept in locales/<lang>/<name>.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from importlib.resources import files
from typing import Any


def load(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((files("locales") / lang / f"{name}.toml").read_text(encoding="utf-8"))


def phrases(listed: str) -> list[str]:
    """A list is one string of entries between spaces; `_` is a space inside an entry."""
    return [entry.replace("_", " ") for entry in listed.split()]


def any_of(entries: str | Iterable[str]) -> str:
    """A regular expression for the longest entry that fits."""
    listed = phrases(entries) if isinstance(entries, str) else entries
    return "(?:" + "|".join(map(re.escape, sorted(listed, key=len, reverse=True))) + ")"
