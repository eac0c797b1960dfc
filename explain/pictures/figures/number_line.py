"""Number lines, to scale, with hops along them or with a second set of numbers above."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from explain.pictures.canvas import LEFT, RIGHT, Canvas, Tag
from explain.pictures.lettering import DoesNotFit
from explain.pictures.shapes import INK, Area, Dot, Line, Point

_INSET = 26
_RISE = 26  # of a hop
_CURVE_POINTS = 24


class Mark(NamedTuple):
    at: Fraction
    tag: Tag
    above: Tag | None = None


class Hop(NamedTuple):
    start: Fraction
    end: Fraction
    tag: Tag


@dataclass(frozen=True, slots=True)
class NumberLine:
    marks: Sequence[Mark]
    hops: Sequence[Hop] = ()

    def draw(self, canvas: Canvas) -> None:
        low, high = min(mark.at for mark in self.marks), max(mark.at for mark in self.marks)
        if low == high:
            raise DoesNotFit

        def x(value: Fraction) -> float:
            return LEFT + _INSET + float((value - low) / (high - low)) * (RIGHT - LEFT - 2 * _INSET)

        above = [(x(mark.at), mark.above) for mark in self.marks if mark.above]
        canvas.tags(above + [(x((hop.start + hop.end) / 2), hop.tag) for hop in self.hops], pins_below=True)
        y = canvas.y + (_RISE + 5 if self.hops else 6)
        canvas.put(Line([(LEFT, y), (RIGHT, y)], INK, 1.5))
        for hop in self.hops:
            curve = _arch(x(hop.start), x(hop.end), y - 5)
            canvas.put(Line(curve, hop.tag.tone.edge, 2), Area(_arrowhead(curve), hop.tag.tone.edge))
        canvas.put(*(Dot((x(mark.at), y), 4.5, mark.tag.tone.edge) for mark in self.marks))
        canvas.y = y + 6
        canvas.tags([(x(mark.at), mark.tag) for mark in self.marks])


def _arch(start: float, end: float, y: float) -> list[Point]:
    shares = [point / _CURVE_POINTS for point in range(_CURVE_POINTS + 1)]
    return [(start + (end - start) * share, y - _RISE * 4 * share * (1 - share)) for share in shares]


def _arrowhead(curve: Sequence[Point]) -> list[Point]:
    (from_x, from_y), (x, y) = curve[-2:]
    back = math.atan2(from_y - y, from_x - x)
    return [
        (x, y),
        *((x + 11 * math.cos(back + turn), y + 11 * math.sin(back + turn)) for turn in (-0.42, 0.42)),
    ]
