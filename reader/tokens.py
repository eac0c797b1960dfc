"""Programs as the network writes them: prefix sequences of symbols and of pointers into the text.

A symbol is a call with its number of arguments (`+#2`), a constant (`k:60`) or a name (`hour`). A
probability program is `chance`, its statements, then `end`.
"""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from pathlib import Path

from reader.layout import SYMBOLS

CHANCE, END, CONSTANT = "chance", "end", "k:"

# Most corpora give only the sign. So the network writes the sign, and notes the reason beside it.
REASONS = {
    "+#2": ("gain", "before_loss", "total", "more_than"),
    "-#2": ("loss", "before_gain", "rest", "lost", "gained", "difference", "less_than"),
    "*#2": ("times", "groups", "part_of", "area", "pairings"),
    "/#2": ("times_fewer", "how_many_times", "share", "fit", "whole_from", "fraction_of", "side_from_area"),
    "full_groups#2": ("full_groups", "full_share"),
}
SWAPPED = "~"  # after a reason: the call takes the two operands in the other order
EXTENT = "±"  # the note on a word, such as 1±2: the name takes in one word before it and two after


@dataclass(frozen=True, slots=True)
class Given:
    """A number of the text. Where a value stands twice, both places mean the same token."""

    value: Fraction
    is_clock: bool = False


@dataclass(frozen=True, slots=True)
class Word:
    stem: str


Pointer = Given | Word
Token = str | Pointer


def arity(token: Token) -> int:
    return int(token.rpartition("#")[2]) if isinstance(token, str) and "#" in token else 0


@dataclass
class Vocabulary:
    """What the rows of the symbol and note tables mean. Training only ever appends to it."""

    symbols: list[str] = field(default_factory=lambda: [CHANCE, END])
    notes: list[str] = field(default_factory=list)

    @classmethod
    def load(cls, path: Path) -> Vocabulary:
        return cls(**json.loads(path.read_text(encoding="utf-8")))

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False) + "\n", encoding="utf-8")


@dataclass(frozen=True, slots=True)
class Cursor:
    """Where a partly written program stands: what the decoder would be slow to work out for itself."""

    unused: tuple[Given, ...]
    open_calls: tuple[tuple[str, int], ...] = ()  # each with the number of its arguments begun
    in_statements: bool = False
    finished: bool = False

    @classmethod
    def start(cls, places: Mapping[Pointer, Iterable[int]]) -> Cursor:
        counts = Counter(
            token for token, pieces in places.items() if isinstance(token, Given) for _ in pieces
        )
        return cls(tuple(counts.elements()))

    def after(self, token: Token) -> Cursor:
        unused, calls = self.unused, self.open_calls
        if isinstance(token, Given) and token in unused:
            at = unused.index(token)
            unused = unused[:at] + unused[at + 1 :]
        if calls:
            parent, begun = calls[-1]
            calls = calls[:-1] + (((parent, begun + 1),) if begun + 1 < arity(parent) else ())
        if isinstance(token, str) and arity(token):
            calls += ((token, 0),)
        in_statements = (self.in_statements or token == CHANCE) and token != END
        return Cursor(unused, calls, in_statements, finished=not calls and not in_statements)

    def context(self, index: Mapping[str, int]) -> tuple[int, int, int, int]:
        """Rows of the context table: the parent, the slot in it, open slots, and numbers still unused."""
        parent, slot = self.open_calls[-1] if self.open_calls else (CHANCE if self.in_statements else END, 0)
        waiting = sum(arity(call) - begun for call, begun in self.open_calls)
        return (
            index[parent],
            SYMBOLS + min(slot, 9),
            SYMBOLS + 10 + min(waiting, 9),
            SYMBOLS + 20 + min(len(self.unused), 9),
        )
