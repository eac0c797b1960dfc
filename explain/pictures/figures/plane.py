"""Rectangles and triangles with their measures."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from explain.pictures.canvas import LEFT, ROOM, Canvas, Tag, on_one_line
from explain.pictures.lettering import DoesNotFit
from explain.pictures.shapes import FAINT, Area, Line, Tone

_WIDEST, _TALLEST, _THINNEST = 220, 150, 14
_MOST_SQUARES = 15  # along a side


@dataclass(frozen=True, slots=True)
class Plane:
    """To scale, so one that would be too thin to see is not drawn. A triangle stands in its rectangle."""

    across: Fraction
    up: Fraction
    across_tag: Tag
    up_tag: Tag
    is_area: bool  # as opposed to a perimeter
    is_triangle: bool = False

    def draw(self, canvas: Canvas) -> None:
        if min(self.across, self.up) <= 0:
            raise DoesNotFit
        scale = min(_WIDEST / self.across, _TALLEST / self.up)
        width, height = float(self.across * scale), float(self.up * scale)
        if min(width, height) < _THINNEST:
            raise DoesNotFit
        left, top = LEFT + (_WIDEST - width) / 2, canvas.y + 4
        right, bottom = left + width, top + height
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        outline = [*corners[:2], (left + 0.35 * width, top)] if self.is_triangle else corners
        canvas.put(Area(outline, (Tone.GIVEN if self.is_area else Tone.EMPTY).fill))
        if self.is_triangle:
            canvas.put(Line([*corners, corners[0]], FAINT))
        elif self.is_area and all(
            side.denominator == 1 and side <= _MOST_SQUARES for side in (self.across, self.up)
        ):
            unit = float(scale)
            canvas.put(
                *(
                    Line([(left + k * unit, top), (left + k * unit, bottom)], FAINT)
                    for k in range(1, int(self.across))
                )
            )
            canvas.put(
                *(
                    Line([(left, top + k * unit), (right, top + k * unit)], FAINT)
                    for k in range(1, int(self.up))
                )
            )
        canvas.put(Line([*outline, *outline[:2]], Tone.GIVEN.edge, 1.5 if self.is_area else 3))
        beside = LEFT + ROOM - right - 8
        side = on_one_line(self.up_tag, beside)
        canvas.number(right + 8, top + height / 2, side.number, beside, colour=side.colour, anchor="start")
        canvas.y = bottom + 2
        canvas.tags([(left + width / 2, on_one_line(self.across_tag, ROOM))])
