"""A probability tree. A branch has its name above and its chance below; a path ends in its product."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explain.pictures.canvas import LEFT, RIGHT, ROOM, Canvas
from explain.pictures.lettering import SMALL, SMALLEST, DoesNotFit, clipped, size_to_fit, width_of
from explain.pictures.shapes import INK, Box, Dot, Line, Point, Tone

_ROW, _FORK = 46, 16


class Branch(NamedTuple):
    name: str
    chance: str
    tone: Tone
    branches: Sequence[Branch] = ()
    product: str = ""  # at the end of a path

    @property
    def ends(self) -> list[Branch]:
        return [end for branch in self.branches for end in branch.ends] or [self]

    @property
    def depth(self) -> int:
        return 1 + max((branch.depth for branch in self.branches), default=0)


@dataclass(frozen=True, slots=True)
class Tree:
    branches: Sequence[Branch]

    def draw(self, canvas: Canvas) -> None:
        ends = [end for branch in self.branches for end in branch.ends]
        products = min(max(width_of(end.product, 14) for end in ends) + 12, 100)
        stage = (ROOM - products - 4) / max(branch.depth for branch in self.branches)
        _fork(canvas, self.branches, LEFT, canvas.y, stage)
        for row, end in enumerate(ends):
            y = canvas.y + (row + 0.5) * _ROW
            canvas.put(Box(RIGHT - products, y - 12, products, 24, end.tone.fill, end.tone.edge, 6))
            canvas.number(RIGHT - products / 2, y, end.product, products - 6, 14)
        canvas.y += _ROW * len(ends)


def _fork(canvas: Canvas, branches: Sequence[Branch], x: float, top: float, stage: float) -> None:
    start: Point = (x, top + _ROW * sum(len(branch.ends) for branch in branches) / 2)
    room = stage - _FORK - 4
    size = size_to_fit(
        max((branch.name for branch in branches), key=lambda name: width_of(name, 1)), room, 14
    )
    names = [clipped(branch.name, room, size or SMALLEST) for branch in branches]
    if len(set(names)) < len(names):
        raise DoesNotFit
    for branch, name in zip(branches, names, strict=True):
        height = _ROW * len(branch.ends)
        y, middle, is_found = top + height / 2, x + (_FORK + stage) / 2, branch.tone is Tone.FOUND
        canvas.put(Line([start, (x + _FORK, y), (x + stage, y)], branch.tone.edge, 2.5 if is_found else 1))
        canvas.text(middle, y - 10, name, size or SMALLEST)
        canvas.number(middle, y + 10, branch.chance, room, SMALL, branch.tone.edge if is_found else INK)
        if branch.branches:
            _fork(canvas, branch.branches, x + stage, top, stage)
        top += height
    canvas.put(Dot(start, 3, INK))
