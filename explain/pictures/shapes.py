"""What a picture is made of. Lengths are CSS pixels on a phone, from the top left corner."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Literal, NamedTuple

WIDTH = 360
PAPER, INK, FAINT = "#ffffff", "#1f2933", "#8793a0"

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]


class Colours(NamedTuple):
    fill: str
    edge: str  # dark enough for text too


class Tone(Enum):
    """Blue and orange stay apart for colour-blind eyes."""

    GIVEN = Colours("#d3e6f8", "#1d5b94")
    OTHER = Colours("#e4ddf5", "#58449b")
    FOUND = Colours("#ffd49a", "#9a4600")
    EMPTY = Colours(PAPER, "#5d6975")
    RULED_OUT = Colours("#eceff2", FAINT)

    @property
    def fill(self) -> str:
        return self.value.fill

    @property
    def edge(self) -> str:
        return self.value.edge


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str
    edge: str
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Dot:
    centre: Point
    radius: float
    fill: str


@dataclass(frozen=True, slots=True)
class Line:
    points: Sequence[Point]
    colour: str
    thickness: float = 1


@dataclass(frozen=True, slots=True)
class Area:
    """A filled polygon with no edge."""

    points: Sequence[Point]
    fill: str


@dataclass(frozen=True, slots=True)
class Text:
    x: float
    baseline: float
    text: str
    size: float
    colour: str
    anchor: Anchor


Shape = Box | Dot | Line | Area | Text


@dataclass(frozen=True, slots=True)
class Drawing:
    height: int
    shapes: Sequence[Shape]
