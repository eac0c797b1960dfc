"""A table with a cell for every pair, such as the 36 ways that two dice can fall."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from explain.pictures.canvas import LEFT, RIGHT, ROOM, Canvas, Tag
from explain.pictures.lettering import SMALL, width_of
from explain.pictures.shapes import FAINT, INK, Box, Dot, Tone

_LARGEST_CELL = 46


@dataclass(frozen=True, slots=True)
class Grid:
    """A cell that is found has a heavier edge, and a dot if it has no number."""

    rows: Sequence[str]
    columns: Sequence[str]
    cells: Sequence[Sequence[Tag]]

    def draw(self, canvas: Canvas) -> None:
        margin = min(max(width_of(name, SMALL + 1) for name in self.rows) + 10, ROOM / 3)
        width = min((ROOM - margin) / len(self.columns), _LARGEST_CELL)
        height = min(width, 34)
        left, top = (LEFT + margin + RIGHT - width * len(self.columns)) / 2, canvas.y + 22
        for column, name in enumerate(self.columns):
            canvas.number(left + (column + 0.5) * width, top - 11, name, width - 2, SMALL + 1)
        for row, name in enumerate(self.rows):
            canvas.number(left - 8, top + (row + 0.5) * height, name, margin - 8, SMALL + 1, anchor="end")
        placed = [
            (left + column * width, top + row * height, cell)
            for row, cells in enumerate(self.cells)
            for column, cell in enumerate(cells)
        ]
        for x, y, cell in sorted(placed, key=lambda place: place[2].tone is Tone.FOUND):
            is_found = cell.tone is Tone.FOUND
            canvas.put(Box(x, y, width, height, cell.tone.fill, cell.tone.edge if is_found else FAINT))
            if cell.number:
                colour = FAINT if cell.tone is Tone.RULED_OUT else INK
                canvas.number(x + width / 2, y + height / 2, cell.number, width - 3, 15, colour)
            elif is_found:
                canvas.put(Dot((x + width / 2, y + height / 2), 4, cell.tone.edge))
        canvas.y = top + height * len(self.rows) + 2
