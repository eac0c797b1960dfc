"""What the reader hands to the other rooms: a story, and readings of it."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from solver.terms import Program


class Form(StrEnum):
    """How the text writes a quantity."""

    WHOLE = "whole"  # 1,240; forty-five; 兩百
    DECIMAL = "decimal"  # 4.50
    FRACTION = "fraction"  # 3/4; three-fifths; half; 三分之二
    MIXED = "mixed"  # 2 1/2; two and a half
    PERCENT = "percent"  # 15%, worth 15/100; 百分之五; 三成
    DISCOUNT = "discount"  # 八折, worth 80/100: the share that is still paid
    MULTIPLE = "multiple"  # twice; triple
    ORDINAL = "ordinal"  # 3rd; third; 第三
    CLOCK = "clock"  # 9:15 am, worth its minutes after midnight


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number of the text. `text` is `Story.text[start:end]`, without a currency sign or unit."""

    start: int
    end: int
    text: str
    value: Fraction
    form: Form = Form.WHOLE
    unit: str = ""  # as written: "$", "km", "dollars"; in Chinese also the measure word: "元", "枝"
    noun: str = ""  # what is counted, as written: "red pens", "紅筆"
    per: str = ""  # for a rate, what it is for each of: "hour", "box", "盒"


@dataclass(frozen=True, slots=True)
class Asked:
    """The question, and the unit and noun that it asks for, as written. Empty where unsure."""

    text: str = ""
    unit: str = ""
    noun: str = ""


@dataclass(frozen=True, slots=True)
class Story:
    text: str
    lang: str  # en, zh-Hant or zh-Hans
    quantities: tuple[Quantity, ...] = ()
    asked: Asked = Asked()


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to understand a story, with the chance that its answer is right."""

    program: Program
    probability: float
