"""Text as typed or pasted, brought to one spelling."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache

from opencc import OpenCC

from reader.latex import without_latex

HAN = "\u3400-\u9fff"
HAS_HAN = re.compile(f"[{HAN}]")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–−﹣", "-"),
        **dict.fromkeys("‘’ʼ´", "'"),
        **dict.fromkeys("“”", '"'),
        **dict.fromkeys("⁄∕", "/"),
        **dict.fromkeys("✕✖⨯╳", "×"),
        **dict.fromkeys("⋅∙", "·"),
        **{"∶": ":", "∗": "*", "➕": "+", "➖": "-", "➗": "÷", "º": "°", "˚": "°"},
        **{"㎡": "m²", "㎠": "cm²", "㎟": "mm²", "㎢": "km²", "㎥": "m³", "㎤": "cm³"},
        **{chr(ord("①") + n): f"({n + 1})" for n in range(20)},  # else ①3 would become 13
    }
)
# Controls, zero-width and direction marks, variation selectors and lone surrogates.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069"
    "\ud800-\udfff\ufe00-\ufe0f\ufeff]"
)
_WIDE_SEPARATOR = re.compile("(?<=[０-９])，(?=[０-９]{3}(?![０-９]))")
_THIN_SEPARATOR = re.compile("(?<=[0-9])[\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_GLUED_FRACTION = re.compile(r"(?<=\d)(?=[¼-¾⅐-⅞])|(?<=[¼-¾⅐-⅞])(?=\d)")
_RAISED_FRACTION = re.compile(f"([{SUPERSCRIPTS}]+)/([₀-₉]+)")
_EXPONENT = re.compile(rf"(?<=[\d)])⁻?[{SUPERSCRIPTS}]+")
_COMPATIBLE = re.compile(f"[^{SUPERSCRIPTS}⁻₀-₉，；：？！（）]+")
_NARROW = str.maketrans("，；：？！（）", ",;:?!()")
_BETWEEN_EQUATIONS = re.compile(r"(=[^\n=]*[\w)]) *\n\s*(?=[^\n=]*=)")
_WRAPPED_HAN = re.compile(rf"(?<=[{HAN}，。])\n(?=[{HAN}])")


def normalise(text: str) -> str:
    """NFKC on one line, except where that would change a number: 2½ is 2 1/2, 2³ is 2^3, m² stays.

    Chinese keeps its own punctuation, so that 120，240 is still two numbers.
    """
    text = without_latex(_INVISIBLE.sub("", text))
    if not text.isascii():
        text = _plain_characters(text)
    text = _BETWEEN_EQUATIONS.sub(r"\1; ", "\n".join(line.strip() for line in text.splitlines()))
    return " ".join(_WRAPPED_HAN.sub("", text).split())


def _plain_characters(text: str) -> str:
    text = _WIDE_SEPARATOR.sub(",", _THIN_SEPARATOR.sub(",", text.translate(_LOOKALIKES)))
    text = _RAISED_FRACTION.sub(lambda m: " " + _nfkc(m), _GLUED_FRACTION.sub(" ", text))
    text = _COMPATIBLE.sub(_nfkc, text)
    text = re.sub(r"(?<=\d)：(?=\d)", ":", text)
    if not HAS_HAN.search(text):
        text = re.sub(r"，(?=\w)", ", ", text).translate(_NARROW)
    return _EXPONENT.sub(lambda m: "^" + _nfkc(m), text).translate(_LOOKALIKES)


def _nfkc(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0])


def fold(text: str) -> str:
    """Lower case and Simplified, character for character, so that spans carry over."""
    return text.lower() if text.isascii() else "".join(map(_fold_character, text))


@lru_cache(maxsize=20_000)
def _fold_character(character: str) -> str:
    folded: str = converter("t2s").convert(character) if HAS_HAN.match(character) else character.lower()
    return folded[0]


@cache
def converter(direction: str) -> OpenCC:
    return OpenCC(direction)
