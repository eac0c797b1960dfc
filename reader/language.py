"""Which language a text is in. Quick, and free of spaCy."""

from __future__ import annotations

import re

from reader.text import HAS_HAN, converter, fold
from reader.wordlists import load, phrases

_WORDS = load("en", "language")
_ENGLISH, _FOREIGN = frozenset(phrases(_WORDS["english"])), frozenset(phrases(_WORDS["foreign"]))
_LATIN = "a-zß-öø-ɏ\u1e00-\u1eff"
_LATIN_WORD = re.compile(rf"[{_LATIN}]+(?:['-][{_LATIN}]+)*")
_KANA_OR_HANGUL = re.compile("[\u3041-\u30fa\uac00-\ud7af]")
_MATHS_LETTERS = "παβθλμσδ"
_WORDS_THAT_NEED_AN_ENGLISH_ONE = 8


def detect_language(text: str) -> str:
    """en, zh-Hant or zh-Hans. Characters that both scripts share count as Traditional."""
    if len(HAS_HAN.findall(text)) <= sum(word in _ENGLISH for word in _words(text)):
        return "en"
    simplified, traditional = _changed_by("s2tw", text), _changed_by("t2s", text)
    return "zh-Hans" if simplified > traditional else "zh-Hant"


def unsupported_language(text: str) -> bool:
    """Whether normalised text is plainly in a third language. Foreign names do not make it so."""
    words = _words(text)
    han, english = len(HAS_HAN.findall(text)), sum(word in _ENGLISH for word in words)
    if len(_KANA_OR_HANGUL.findall(text)) > max(han / 4, english * 3, 1):
        return True
    unread = HAS_HAN.sub("", _LATIN_WORD.sub("", text.lower()))
    if sum(c.isalpha() and c not in _MATHS_LETTERS for c in unread) > han + sum(map(len, words)) + 1:
        return True
    accented = sum(not word.isascii() for word in words)
    if not han and len(set(words)) >= _WORDS_THAT_NEED_AN_ENGLISH_ONE and english <= accented // 3:
        return True  # a language that the lists do not know
    foreign = len(_FOREIGN.intersection(words))
    if english or han:
        return foreign > max(english + han, 1)
    return foreign >= min(2, max(len(words) - 1, 1))


def _words(text: str) -> list[str]:
    """Single letters are unknowns as often as words."""
    return [word for word in _LATIN_WORD.findall(fold(text)) if len(word) > 1 or not word.isascii()]


def _changed_by(direction: str, text: str) -> int:
    han = "".join(HAS_HAN.findall(text))
    return sum(before != after for before, after in zip(han, converter(direction).convert(han), strict=False))
