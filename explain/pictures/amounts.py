"""The numbers of a step as a picture shows them, and the way to word a panel."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from explain.pictures.canvas import Tag
from explain.pictures.figures.bars import Segment
from explain.pictures.shapes import Tone
from explain.voice import UNLABELLED, Label, Voice

_SPACE_IN_HAN = re.compile("(?<=[\u4e00-\u9fff]) (?=[\u4e00-\u9fff])")  # left by an amount's last word


@dataclass(frozen=True, slots=True)
class Shown:
    value: Fraction
    voice: Voice
    label: Label = UNLABELLED
    tone: Tone = Tone.GIVEN
    per: str = ""  # for a rate, what it is for each of
    bottom: int = 0  # its denominator, if it is written as a fraction; 2/8 keeps its 8

    def __str__(self) -> str:
        return str(self.tag)

    @property
    def tag(self) -> Tag:
        whole = self.voice.amount(self.value, self.label)
        number = self.voice.number(self.value, self.label.form)
        if whole != number and not whole.startswith(f"{number} "):  # $4.50, 5°C
            return Tag(whole, "", self.tone)
        words = whole.removeprefix(number).strip()
        if self.bottom > self.value.denominator:
            number = f"{self.value * self.bottom}/{self.bottom}"
        return Tag(number, words, self.tone)

    @property
    def segment(self) -> Segment:
        return Segment(self.value, self.tone, self.tag)

    def of(self, value: Fraction, tone: Tone = Tone.GIVEN) -> Shown:
        """Another amount of the same thing."""
        return replace(self, value=value, tone=tone, bottom=0)

    def toned(self, tone: Tone) -> Shown:
        """What was found keeps its own colour."""
        return self if self.tone is Tone.FOUND else replace(self, tone=tone)


def say(voice: Voice, macro: str, *arguments: object) -> str:
    return _SPACE_IN_HAN.sub("", voice.say("pictures", macro, *arguments))
