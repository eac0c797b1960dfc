"""Long division as it is set out on paper."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explain.pictures.canvas import LEFT, ROOM, Canvas
from explain.pictures.lettering import DoesNotFit
from explain.pictures.shapes import INK, Line, Tone

_PITCH, _ROW, _SIZE = 20, 25, 19
_MOST_ROUNDS = 8


class Round(NamedTuple):
    """`part` ends under the digit at `position`, and holds the divisor so many `times`."""

    position: int
    part: int
    times: int


@dataclass(frozen=True, slots=True)
class LongDivision:
    total: int
    divisor: int
    rounds: Sequence[Round]

    def draw(self, canvas: Canvas) -> None:
        before, length = len(str(self.divisor)) + 1, len(str(self.total))
        if (before + length) * _PITCH > ROOM or len(self.rounds) > _MOST_ROUNDS:
            raise DoesNotFit
        left = LEFT + (ROOM + (before - length) * _PITCH) / 2

        def write(number: int, last: int, colour: str = INK) -> None:
            for back, digit in enumerate(reversed(str(number))):
                canvas.text(left + (last - back + 0.5) * _PITCH, canvas.y + _ROW / 2, digit, _SIZE, colour)

        for position, _, times in self.rounds:
            write(times, position, Tone.FOUND.edge)
        canvas.y += _ROW
        top = canvas.y
        canvas.put(
            Line(
                [
                    (left - 9, top + _ROW),
                    (left - 4, top + _ROW / 2),
                    (left - 6, top),
                    (left + length * _PITCH, top),
                ],
                INK,
                1.5,
            )
        )
        write(self.divisor, -2)
        write(self.total, length - 1)
        worked = [each for each in self.rounds if each.times]
        for position, part, times in worked:
            if position != worked[0].position:
                write(part, position)
            canvas.y += _ROW
            write(times * self.divisor, position, Tone.GIVEN.edge)
            canvas.y += _ROW
            start = left + (position + 1 - len(str(part))) * _PITCH
            canvas.put(Line([(start, canvas.y), (left + length * _PITCH, canvas.y)], INK))
        if worked:
            write(self.total % self.divisor, length - 1, Tone.FOUND.edge)
        canvas.y += _ROW
