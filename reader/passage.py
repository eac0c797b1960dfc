"""A text as the network reads it: pieces, a few features of each, and the places it may point at."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tokenizers import Tokenizer

from reader.layout import FEATURE_KINDS, SYMBOLS
from reader.text import HAS_HAN, fold
from reader.tokens import Given, Pointer, Word
from solver.story import Form, Quantity

_SPACE = "▁"
_LATIN_WORD = re.compile("[A-Za-zÀ-ÖØ-öø-ž]+")
_ENDING = re.compile("(ies|es|(?<!s)s|ing|ed|e|y)$")
_CLAUSE_END = re.compile(r"(?<![A-Z][a-z])(?<!Mrs)[.?!] |[。？！，；]|(?<=[^ -~])[,?;]")
_FORMS = list(Form)
_SIZES = (0, 1, 2, 3, 11, 101, 1001)
# Where each kind of feature starts in the feature table. Row 0 means "does not apply".
_RANK, _FORM, _ORDER, _SIZE, _ECHO = 1, 16, 32, 48, 64


class Span(NamedTuple):
    start: int
    end: int
    piece: int
    word: Word


@dataclass(frozen=True, slots=True)
class Passage:
    pieces: list[int]
    features: list[list[int]]
    places: dict[Pointer, list[int]]  # the pieces at which each number and word starts
    quantity_at: dict[int, int]  # from such a piece to the index of its quantity
    words: list[Span]

    def choices(self, pointer: Pointer, length: int) -> list[int]:
        """The network's outputs that mean `pointer`, when the text is padded to `length`."""
        return [SYMBOLS + length * isinstance(pointer, Word) + piece for piece in self.places[pointer]]


def stem(word: str) -> str:
    """Crude, but it only has to give marble and marbles, or man and men, the same key."""
    word = re.sub("men$", "man", word.lower())
    return _ENDING.sub("", word) if len(word) > 3 else word


def given(quantity: Quantity) -> Given:
    return Given(quantity.value, quantity.form is Form.CLOCK)


def read_passage(text: str, quantities: Sequence[Quantity], tokenizer: Tokenizer) -> Passage:
    seen = fold(text) if HAS_HAN.search(text) else text
    encoding = tokenizer.encode(seen)
    # A bare space would follow every number in Chinese, and says nothing.
    kept = [n for n, piece in enumerate(encoding.tokens) if piece != _SPACE]
    ids, all_offsets = encoding.ids, encoding.offsets
    offsets = [all_offsets[n] for n in kept]
    ends = [end for _, end in offsets[:-1]]

    def piece_at(position: int) -> int:
        return min(bisect_right(ends, position), len(ends) - 1)

    words = [Span(*m.span(), piece_at(m.start()), Word(stem(m[0]))) for m in _LATIN_WORD.finditer(seen)]
    words += [
        Span(start, end, piece, Word(seen[start:end]))
        for piece, (start, end) in enumerate(offsets)
        if HAS_HAN.match(seen, start, end)
    ]
    words.sort(key=lambda span: span.start)

    features = [[0] * FEATURE_KINDS for _ in kept]
    places: dict[Pointer, list[int]] = {}
    quantity_at = {piece_at(quantity.start): n for n, quantity in enumerate(quantities)}
    by_size = sorted({quantity.value for quantity in quantities})
    for piece, n in quantity_at.items():
        quantity = quantities[n]
        places.setdefault(given(quantity), []).append(piece)
        features[piece][:4] = (
            _RANK + min(by_size.index(quantity.value), 12),
            _FORM + _FORMS.index(quantity.form),
            _ORDER + min(n, 15),
            _SIZE + bisect_right(_SIZES, quantity.value),
        )
    for span, echo in zip(words, _echoes(seen, words), strict=True):
        places.setdefault(span.word, []).append(span.piece)
        features[span.piece][4] = _ECHO + echo
    return Passage([ids[n] for n in kept], features, places, quantity_at, words)


def _echoes(text: str, words: list[Span]) -> list[int]:
    """For each word, two bits: it is in the last clause, and it stands both there and before it.

    The question's own words pick out the numbers that matter, and a small encoder is slow to match them.
    """
    question = max((m.end() for m in _CLAUSE_END.finditer(text, 0, len(text) - 3)), default=0)
    keys = [set(span.word.stem) if HAS_HAN.match(span.word.stem) else {span.word.stem} for span in words]
    sides: tuple[set[str], set[str]] = set(), set()
    for span, key in zip(words, keys, strict=True):
        sides[span.start >= question].update(key)
    both = sides[0] & sides[1]
    return [2 * (span.start >= question) + (key <= both) for span, key in zip(words, keys, strict=True)]
