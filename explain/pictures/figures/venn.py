"""Two overlapping sets. The sizes of the regions mean nothing; the numbers in them do."""

from __future__ import annotations

import math
from dataclasses import dataclass

from explain.pictures.canvas import LEFT, RIGHT, ROOM, Canvas, Tag
from explain.pictures.lettering import wrapped
from explain.pictures.shapes import INK, WIDTH, Area, Box, Line, Point

_RADIUS, _OFFSET = 76, 42  # the centres lie that far to either side of the middle
_MIDDLE = WIDTH / 2


@dataclass(frozen=True, slots=True)
class Venn:
    names: tuple[str, str]
    only_first: Tag
    both: Tag
    only_second: Tag
    neither: Tag | None = None

    def draw(self, canvas: Canvas) -> None:
        names = [wrapped(name, ROOM / 2 - 16, 15, 2) for name in self.names]
        top = canvas.y + 2
        y = top + 12 + 19 * max(map(len, names)) + _RADIUS
        bottom = y + _RADIUS + (22 if self.neither else 2)
        if self.neither:
            canvas.put(Box(LEFT, top, ROOM, bottom - top, self.neither.tone.fill, self.neither.tone.edge, 6))
            canvas.number(RIGHT - 10, bottom - 16, self.neither.number, 100, anchor="end")
        first, second = (_arc(_MIDDLE + side * _OFFSET, y, 0, math.tau) for side in (-1, 1))
        half = math.acos(_OFFSET / _RADIUS)
        lens = _arc(_MIDDLE - _OFFSET, y, -half, half) + _arc(
            _MIDDLE + _OFFSET, y, math.pi - half, math.pi + half
        )
        canvas.put(Area(first, self.only_first.tone.fill), Area(second, self.only_second.tone.fill))
        canvas.put(Area(lens, self.both.tone.fill), Line(first, INK, 1.5), Line(second, INK, 1.5))
        canvas.number(_MIDDLE, y, self.both.number, 2 * (_RADIUS - _OFFSET) - 6, 18)
        for side, only, lines in zip((-1, 1), (self.only_first, self.only_second), names, strict=True):
            canvas.number(_MIDDLE + side * _RADIUS, y, only.number, 2 * _OFFSET - 8, 18)
            for row, line in enumerate(lines):
                canvas.text(_MIDDLE + side * ROOM / 4, top + 16 + 19 * row, line, 15)
        canvas.y = bottom


def _arc(x: float, y: float, start: float, end: float) -> list[Point]:
    count = round((end - start) * 12)
    angles = (start + (end - start) * k / count for k in range(count + 1))
    return [(x + _RADIUS * math.cos(angle), y + _RADIUS * math.sin(angle)) for angle in angles]
