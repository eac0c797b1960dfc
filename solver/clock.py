"""Clock times as stories write them: 9:15, 9:15 am, 5 pm, 21:15."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction

from solver.steps import Reason, Unsolvable

HALF_DAY = 12 * 60
DAY = 24 * 60
_WRITTEN = re.compile(r"([0-9]{1,2})(?:[:.]([0-5][0-9]))?\s*(?:([ap])\.?\s?m\.?)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Clock:
    minutes: int  # after midnight, or after 12 o'clock where the text does not say which
    has_meridiem: bool = False
    on_24_hours: bool = False

    @classmethod
    def read(cls, text: str) -> Clock:
        match = _WRITTEN.fullmatch(text.strip())
        if not match or int(match[1]) > 24:
            raise Unsolvable(Reason.BAD_PROGRAM, clock=text)
        hour, minute = int(match[1]), int(match[2] or 0)
        if match[3] and hour <= 12:
            return cls((hour % 12 + (12 if match[3] in "pP" else 0)) * 60 + minute, has_meridiem=True)
        return cls(hour * 60 + minute, on_24_hours=hour > 12 or match[1].startswith("0"))

    @property
    def meridiem(self) -> str:
        return ("am", "pm")[self.minutes % DAY // HALF_DAY] if self.has_meridiem else ""

    def __str__(self) -> str:
        """On the story's own clock, without am or pm."""
        hour, minute = divmod(self.minutes % DAY, 60)
        return f"{hour if self.on_24_hours else hour % 12 or 12}:{minute:02}"

    def moved(self, minutes: Fraction | int) -> Clock:
        return Clock((self.minutes + int(minutes)) % DAY, self.has_meridiem, self.on_24_hours)

    def until(self, end: Clock) -> int:
        """Minutes to the next time that the clock shows `end`."""
        whole_day = self.on_24_hours or end.on_24_hours or (self.has_meridiem and end.has_meridiem)
        return (end.minutes - self.minutes) % (DAY if whole_day else HALF_DAY)
