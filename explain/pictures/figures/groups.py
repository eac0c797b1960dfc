"""Equal groups, and what is left over."""

from __future__ import annotations

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from explain.pictures.canvas import LEFT, ROOM, Canvas, Tag, on_one_line
from explain.pictures.lettering import SIZE, width_of
from explain.pictures.shapes import Box, Dot, Tone

_MOST_DRAWN = 12
_MOST_DOTS = 15
_GAP, _DOT_PITCH, _NARROWEST = 8, 11, 46


class Heap(NamedTuple):
    amount: Fraction
    text: str
    tone: Tone


@dataclass(frozen=True, slots=True)
class Groups:
    """Of very many groups, the first few and the last are drawn, with dots between."""

    total: Tag
    count: int
    each: Heap
    remainder: Heap | None = None

    def draw(self, canvas: Canvas) -> None:
        extra = [self.remainder] if self.remainder else []
        widest = max(_NARROWEST, *(width_of(heap.text, SIZE - 2) + 10 for heap in (self.each, *extra)))
        most_across = max(int((ROOM + _GAP) // (widest + _GAP)), 1)
        heaps: list[Heap | None]
        if self.count <= min(_MOST_DRAWN, 3 * most_across):
            heaps = [*[self.each] * self.count, *extra]
        else:
            heaps = [*[self.each] * max(most_across - 2 - len(extra), 1), None, self.each, *extra]
        across = math.ceil(len(heaps) / math.ceil(len(heaps) / most_across))
        width = min((ROOM + _GAP) / across - _GAP, max(widest, 76))
        has_dots = all(
            heap.amount.denominator == 1 and heap.amount <= _MOST_DOTS for heap in (self.each, *extra)
        )
        in_a_row = min(int((width - 6) // _DOT_PITCH), 5)
        dot_rows = math.ceil(max(heap.amount for heap in (self.each, *extra)) / in_a_row) if has_dots else 0
        height = 30 + _DOT_PITCH * dot_rows + 4
        span = across * (width + _GAP) - _GAP
        left = LEFT + (ROOM - span) / 2
        canvas.tags([(left + span / 2, on_one_line(self.total, ROOM))], pins_below=True)
        canvas.bracket(left, left + span, canvas.y, 1)
        for at, heap in enumerate(heaps):
            x, y = left + at % across * (width + _GAP), canvas.y + 10 + at // across * (height + _GAP)
            if heap is None:
                canvas.put(
                    *(Dot((x + width / 2 + 9 * k, y + height / 2), 2, Tone.EMPTY.edge) for k in (-1, 0, 1))
                )
                continue
            canvas.put(Box(x, y, width, height, heap.tone.fill, heap.tone.edge, 8))
            canvas.number(x + width / 2, y + height - 17, heap.text, width - 6)
            for dot in range(int(heap.amount) if has_dots else 0):
                column = dot % in_a_row - (min(in_a_row, int(heap.amount)) - 1) / 2
                centre = (x + width / 2 + column * _DOT_PITCH, y + 12 + dot // in_a_row * _DOT_PITCH)
                canvas.put(Dot(centre, 4, heap.tone.edge))
        canvas.y += 10 + math.ceil(len(heaps) / across) * (height + _GAP) - _GAP
