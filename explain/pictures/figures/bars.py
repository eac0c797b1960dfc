"""Bar models. Every bar of a figure is on one true scale; a label with no room inside goes underneath."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from explain.pictures.canvas import LEFT, ROOM, Canvas, Tag, on_one_line
from explain.pictures.lettering import SIZE, SMALL, DoesNotFit, size_to_fit, width_of
from explain.pictures.shapes import INK, Box, Line, Tone

_HEIGHT = 32
_NARROWEST_CELL = 4
_SLIVER = 2  # so that a tiny part is still seen


class Segment(NamedTuple):
    size: Fraction
    tone: Tone
    tag: Tag | None = None
    cells: int = 1  # equal parts
    each: str = ""  # written in every cell, where it fits
    caption: str = ""  # puts the tag underneath, with this below it


class Row(NamedTuple):
    segments: Sequence[Segment]
    title: str = ""
    whole: Tag | None = None  # over the full length


@dataclass(frozen=True, slots=True)
class Bars:
    rows: Sequence[Row]

    def draw(self, canvas: Canvas) -> None:
        longest = max(sum(segment.size for segment in row.segments) for row in self.rows)
        if not longest or any(segment.size < 0 for row in self.rows for segment in row.segments):
            raise DoesNotFit
        for at, row in enumerate(self.rows):
            canvas.y += 8 if at else 2
            canvas.paragraph(row.title, 14, INK, most_lines=2)
            _draw_row(canvas, row, [float(segment.size / longest * ROOM) for segment in row.segments])


def _draw_row(canvas: Canvas, row: Row, widths: Sequence[float]) -> None:
    if row.whole:
        canvas.tags([(LEFT + sum(widths) / 2, on_one_line(row.whole, ROOM))], pins_below=True)
        canvas.bracket(LEFT, LEFT + sum(widths), canvas.y, 1)
        canvas.y += 9
    top, below = canvas.y, []
    spans = [(LEFT + sum(widths[:at]), width) for at, width in enumerate(widths)]
    # Slivers are drawn last, over their neighbours.
    for segment, (left, width) in sorted(zip(row.segments, spans, strict=True), key=lambda pair: -pair[1][1]):
        if segment.size:
            _draw_cells(canvas, segment, left, max(width, _SLIVER))
        tag, is_plain = segment.tag, segment.cells == 1 and not (segment.each or segment.caption)
        if tag and is_plain and width_of(str(tag), SIZE - 1) + 8 <= width:
            canvas.number(left + width / 2, top + _HEIGHT / 2, str(tag), width - 8)
        elif tag:
            if segment.caption or width_of(str(tag), SIZE) <= width:
                tag = on_one_line(tag, max(width, ROOM / 2))._replace(words=segment.caption)
            below.append((left + width / 2, tag))
            if width > 12:
                canvas.bracket(left + 2, left + width - 2, top + _HEIGHT + 8, -1)
            else:
                canvas.put(Line([(left + width / 2, top + _HEIGHT + gap) for gap in (1, 8)], tag.tone.edge))
    canvas.y += _HEIGHT + 8 * bool(below)
    canvas.tags(below)


def _draw_cells(canvas: Canvas, segment: Segment, left: float, width: float) -> None:
    """Cells too narrow to count are not drawn one by one."""
    is_divided = segment.cells == 1 or segment.cells <= width / _NARROWEST_CELL
    cells = segment.cells if is_divided else 1
    size = size_to_fit(segment.each, width / cells - 3, SMALL + 2) if is_divided else None
    for cell in range(cells):
        x = left + width * cell / cells
        canvas.put(Box(x, canvas.y, width / cells, _HEIGHT, segment.tone.fill, segment.tone.edge))
        if size:
            canvas.text(x + width / cells / 2, canvas.y + _HEIGHT / 2, segment.each, size)
