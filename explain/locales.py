"""The reply languages: every folder of locales/ that has a locale.toml."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from babel.core import get_global, parse_locale

import locales

ROOT = Path(locales.__file__).parent


@dataclass(frozen=True, slots=True)
class Locale:
    """The settings of one locale.toml; locales/en/locale.toml describes each."""

    code: str
    name: str
    babel: str
    space: str
    digits: str
    mixed: str
    currency_signs: Sequence[str]
    currency_words: Sequence[str]
    inflections: Mapping[str, Sequence[Sequence[str]]]
    noun_head: str

    @property
    def folder(self) -> Path:
        return ROOT / self.code

    def inflect(self, phrase: str, category: str) -> str:
        """A noun phrase in a CLDR plural category: ("boxes of pens", "one") is "box of pens"."""
        head = re.search(self.noun_head, phrase)
        if head:
            for pattern, replacement in self.inflections.get(category, ()):
                inflected, matches = re.subn(pattern, replacement, head[0], flags=re.IGNORECASE)
                if matches:
                    return phrase[: head.start()] + inflected + phrase[head.end() :]
        return phrase


@cache
def languages() -> tuple[str, ...]:
    return tuple(sorted(path.parent.name for path in ROOT.glob("*/locale.toml")))


@cache
def load_locale(code: str) -> Locale:
    return Locale(code, **tomllib.loads((ROOT / code / "locale.toml").read_text(encoding="utf-8")))


def language_for(tag: str) -> str | None:
    """The reply language for a tag such as zh-hant, zh-TW or en_US."""
    wanted = _language_and_script(tag)
    matching = (
        code for code in languages() if wanted and _language_and_script(load_locale(code).babel) == wanted
    )
    return tag if tag in languages() else next(matching, None)


def _language_and_script(tag: str) -> tuple[str, str | None] | None:
    try:
        language, territory, script = parse_locale(tag.replace("-", "_"))[:3]
    except ValueError:
        return None
    likely = get_global("likely_subtags")
    full = likely.get(f"{language}_{territory}") or likely.get(language)
    return language, script or (parse_locale(full)[2] if full else None)
