"""The little English grammar that generated stories need."""

import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_FORMS = tomllib.loads(Path(__file__).with_name("english.toml").read_text(encoding="utf-8"))
SMALL_NUMBERS: list[str] = _FORMS["small_numbers"].split()
TENS: list[str] = _FORMS["tens"].split()
ORDINALS: list[str] = _FORMS["ordinals"].split()
DENOMINATORS: dict[int, str] = {int(n): word for n, word in _FORMS["denominators"].items()}
_PLURALS: dict[str, str] = _FORMS["plurals"]
_PASTS: dict[str, list[str]] = {verb: forms.split() for verb, forms in _FORMS["pasts"].items()}


def plural(noun: str) -> str:
    if noun in _PLURALS:
        return _PLURALS[noun]
    if re.search("[^aeiou]y$", noun):
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def listed(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else ", ".join(parts[:-1]) + " and " + parts[-1]


def in_words(n: int) -> str:
    """A whole number below 100."""
    if n < 20:
        return SMALL_NUMBERS[n]
    return TENS[n // 10 - 2] + (f"-{SMALL_NUMBERS[n % 10]}" if n % 10 else "")


@cache
def conjugate(marked: str, past: bool) -> str:
    """A verb phrase in the story's tense; `.P` marks a plural subject, `.p` the past, `.n` the participle."""
    phrase, _, form = marked.partition(".")
    verb, space, tail = phrase.partition(" ")
    if verb == "be":
        return ("are", "were")[past] if form == "P" else ("is", "was")[past]
    stem = verb[:-1] + "i" if re.search("[^aeiou]y$", verb) else verb
    if past or form in ("p", "n"):
        word = _PASTS.get(verb, [stem.removesuffix("e") + "ed"])[-1 if form == "n" else 0]
    elif form == "P":
        word = verb
    elif verb == "have":
        word = "has"
    else:
        word = stem + ("es" if stem.endswith(("i", "o", "s", "x", "ch", "sh")) else "s")
    return word + space + tail


def in_tense(text: str, past: bool) -> str:
    """Conjugate every `[verb]` of a text."""
    return re.sub(r"\[([^]]+)\]", lambda verb: conjugate(verb[1], past), text)
