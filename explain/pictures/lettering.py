"""How much room text takes, judged without loading a font. Words may be cut short, but never a number."""

from __future__ import annotations

import re

SIZE, SMALL, SMALLEST = 16, 13, 11

# In ems: a little more than Noto Sans takes, since a page may show the SVG in another font.
_EMS = {
    **dict.fromkeys(" ,.:;'!|ijl", 0.32),
    **dict.fromkeys("()/-frt", 0.42),
    **dict.fromkeys("mwMW%@", 0.95),
}
_UNBROKEN = re.compile(r"[^\s\u2e80-\uffef]+|\s+|.[，。：；、）」”]?")
_CUT_NUMBER = re.compile(r"[\d.,/]+$")


class DoesNotFit(Exception):
    """A figure has no room for something that it must show whole."""


def width_of(text: str, size: float) -> float:
    return size * sum(map(_ems, text))


def _ems(character: str) -> float:
    if character.isascii() or character == "−":
        return _EMS.get(character, 0.72 if character.isupper() else 0.6)
    return 1.0


def size_to_fit(text: str, room: float, largest: float = SIZE) -> float | None:
    """None if it would be too small to read."""
    size = min(largest, int(room / (width_of(text, 1) or 1)))
    return size if size >= SMALLEST else None


def clipped(words: str, room: float, size: float) -> str:
    if width_of(words, size) <= room:
        return words
    kept = words[: int(room / (size * min(_EMS.values())))]
    while kept and width_of(kept + "…", size) > room:
        kept = kept[:-1]
    if words[len(kept) :][:1] in "0123456789.,/":
        kept = _CUT_NUMBER.sub("", kept)
    return kept.rstrip() + "…"


def wrapped(text: str, room: float, size: float, most_lines: int) -> list[str]:
    """Chinese breaks between any two characters, and other scripts at spaces."""
    lines = [""]
    for piece in _UNBROKEN.findall(text):
        if lines[-1] and len(lines) < most_lines and width_of(lines[-1] + piece.rstrip(), size) > room:
            lines.append("")
        lines[-1] = (lines[-1] + piece).lstrip()
    return [clipped(line.rstrip(), room, size) for line in lines if line]
