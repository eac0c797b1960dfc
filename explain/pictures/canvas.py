"""A sheet that figures are laid out on, from the top down."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from explain.pictures.lettering import (
    SIZE,
    SMALL,
    SMALLEST,
    DoesNotFit,
    clipped,
    size_to_fit,
    width_of,
    wrapped,
)
from explain.pictures.shapes import FAINT, INK, WIDTH, Anchor, Box, Drawing, Line, Shape, Text, Tone

LEFT, RIGHT = 14, WIDTH - 14
ROOM = RIGHT - LEFT
_GAP = 8  # between neighbouring tags


class Tag(NamedTuple):
    """A number to show, and what it counts."""

    number: str
    words: str = ""
    tone: Tone = Tone.GIVEN

    def __str__(self) -> str:
        return f"{self.number} {self.words}".strip()

    @property
    def colour(self) -> str:
        return self.tone.edge if self.tone is Tone.FOUND else INK


class Note(NamedTuple):
    """A line under a figure. With a tone it is a key to that colour."""

    text: str
    tone: Tone | None = None


class Figure(Protocol):
    def draw(self, canvas: Canvas) -> None:
        """Draw from `canvas.y` down, and leave it below what was drawn."""


@dataclass(frozen=True, slots=True)
class Panel:
    figure: Figure
    alt: str
    notes: Sequence[Note] = ()
    heading: str = ""


class Canvas:
    def __init__(self) -> None:
        self.y = 12.0
        self._shapes: list[Shape] = []

    def drawing(self) -> Drawing:
        return Drawing(math.ceil(self.y + 12), tuple(self._shapes))

    def add(self, panel: Panel) -> None:
        if self._shapes:
            self.put(Line([(LEFT, self.y + 10), (RIGHT, self.y + 10)], Tone.RULED_OUT.fill, 2))
            self.y += 18
        self.paragraph(panel.heading, SMALL, Tone.EMPTY.edge)
        panel.figure.draw(self)
        self.y += 6 * bool(panel.notes)
        for text, tone in panel.notes:
            if tone:
                self.put(Box(LEFT, self.y + 3, 13, 13, tone.fill, tone.edge, 2))
            self.paragraph(text, 14, INK, indent=20 if tone else 0)

    def put(self, *shapes: Shape) -> None:
        self._shapes += shapes

    def text(
        self, x: float, y: float, text: str, size: float, colour: str = INK, anchor: Anchor = "middle"
    ) -> None:
        """`y` is the middle of the line."""
        if text:
            self.put(Text(x, y + 0.37 * size, text, size, colour, anchor))

    def number(
        self,
        x: float,
        y: float,
        text: str,
        room: float,
        size: float = SIZE,
        colour: str = INK,
        anchor: Anchor = "middle",
    ) -> None:
        """As large as there is room for, and whole."""
        fitting = size_to_fit(text, room, size)
        if fitting is None:
            raise DoesNotFit
        self.text(x, y, text, fitting, colour, anchor)

    def paragraph(self, text: str, size: float, colour: str, indent: float = 0, most_lines: int = 4) -> None:
        for line in wrapped(text, ROOM - indent, size, most_lines):
            self.text(LEFT + indent, self.y + 0.68 * size, line, size, colour, "start")
            self.y += 1.45 * size

    def bracket(self, left: float, right: float, y: float, towards: int, colour: str = FAINT) -> None:
        """A square bracket along `y`, with its ends turned down (1) or up (-1)."""
        end = y + 5 * towards
        self.put(Line([(left, end), (left, y), (right, y), (right, end)], colour, 1.5))

    def tags(self, pinned: Sequence[tuple[float, Tag]], *, pins_below: bool = False) -> None:
        """A row of tags, each as near to its own x as the others allow, with a line to that place."""
        if not pinned:
            return
        pinned = sorted(pinned, key=lambda pin: pin[0])
        room = ROOM - _GAP * (len(pinned) - 1)
        size = size_to_fit("".join(tag.number for _, tag in pinned), room)
        if size is None:
            raise DoesNotFit
        spare = (room - sum(width_of(tag.number, size) for _, tag in pinned)) / len(pinned)
        small = max(size - 3, SMALLEST)
        words = [wrapped(tag.words, width_of(tag.number, size) + spare, small, 2) for _, tag in pinned]
        widths = [
            max([width_of(tag.number, size), *(width_of(line, small) for line in lines)])
            for (_, tag), lines in zip(pinned, words, strict=True)
        ]
        places = _spread([x for x, _ in pinned], widths)
        is_moved = any(
            abs(place - x) > width / 2 + 1
            for place, (x, _), width in zip(places, pinned, widths, strict=True)
        )
        reach, height = 12 if is_moved else 4, 1.25 * size + 1.25 * small * max(map(len, words))
        top = self.y + (0 if pins_below else reach)
        for place, (x, tag), lines, width in zip(places, pinned, words, widths, strict=True):
            near = min(max(x, place - width / 4), place + width / 4) if is_moved else x
            ends = (top + height + reach, top + height) if pins_below else (self.y, top)
            self.put(Line([(x, ends[0]), (near, ends[1])], FAINT))
            self.text(place, top + 0.65 * size, tag.number, size, tag.colour)
            for row, line in enumerate(lines):
                self.text(place, top + 1.25 * size + (1.25 * row + 0.6) * small, line, small, tag.colour)
        self.y += reach + height


def on_one_line(tag: Tag, room: float) -> Tag:
    """The tag with its words after its number, as many of them as fit."""
    spare = room - width_of(f"{tag.number} ", SIZE)
    words = clipped(tag.words, spare, SIZE) if spare > 3 * SIZE else ""
    return Tag(f"{tag.number} {words}".strip(), "", tag.tone)


def _spread(wanted: Sequence[float], widths: Sequence[float]) -> list[float]:
    """Centres in the same order that do not overlap: pushed to the right, then back from the margin."""
    places: list[float] = []
    edge: float = LEFT
    for x, width in zip(wanted, widths, strict=True):
        places.append(max(x, edge + width / 2))
        edge = places[-1] + width / 2 + _GAP
    edge = RIGHT
    for at in reversed(range(len(places))):
        places[at] = min(places[at], edge - widths[at] / 2)
        edge = places[at] - widths[at] / 2 - _GAP
    return places
