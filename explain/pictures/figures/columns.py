"""A column for each possible count, as tall as its chance."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explain.pictures.canvas import LEFT, RIGHT, ROOM, Canvas
from explain.pictures.lettering import SMALL, size_to_fit, width_of
from explain.pictures.shapes import INK, Box, Line, Tone

_TALLEST = 130


class Column(NamedTuple):
    successes: int
    chance: float
    text: str
    tone: Tone


@dataclass(frozen=True, slots=True)
class Columns:
    """Each column has its chance over it where all of those fit; otherwise only the tallest has."""

    columns: Sequence[Column]
    axis: str

    def draw(self, canvas: Canvas) -> None:
        pitch = ROOM / len(self.columns)
        tallest = max(self.columns, key=lambda column: column.chance)
        sizes = [size_to_fit(column.text, pitch - 2, SMALL) or 0 for column in self.columns]
        widest = width_of(str(self.columns[-1].successes), SMALL) + 6
        every = next(k for k in (1, 2, 5, 10, math.inf) if k * pitch >= widest)
        floor = canvas.y + 20 + _TALLEST
        for at, column in enumerate(self.columns):
            x, height = LEFT + (at + 0.5) * pitch, _TALLEST * column.chance / tallest.chance
            width = min(0.8 * pitch, 56)
            canvas.put(Box(x - width / 2, floor - height, width, height, column.tone.fill, column.tone.edge))
            if min(sizes):
                canvas.text(x, floor - height - 10, column.text, min(sizes))
            elif column is tallest:
                half = width_of(column.text, SMALL) / 2
                canvas.text(min(max(x, LEFT + half), RIGHT - half), floor - height - 10, column.text, SMALL)
            if column.successes % every == 0:
                canvas.text(x, floor + 12, str(column.successes), SMALL)
            if column.tone is Tone.FOUND:  # also marks a column too short to see
                canvas.put(
                    Line([(x - width / 2, floor + 2.5), (x + width / 2, floor + 2.5)], column.tone.edge, 3)
                )
        canvas.put(Line([(LEFT, floor), (RIGHT, floor)], INK))
        canvas.y = floor + 24
        canvas.paragraph(self.axis, SMALL, Tone.EMPTY.edge, most_lines=2)
