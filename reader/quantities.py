"""Every quantity of a text, with its span and exact value. Fast, and free of spaCy."""

from __future__ import annotations

import re
from collections.abc import Iterator

from reader import chinese_numbers, clock_times, digit_numbers, english_numbers
from reader.forms import Rule, Worth
from reader.text import HAS_HAN, fold
from reader.wordlists import any_of, load
from solver.story import Form, Quantity

_ENGLISH, _CHINESE = load("en", "numbers"), load("zh-Hans", "numbers")
_DIGIT_RULES = clock_times.DIGIT_RULES + digit_numbers.RULES
_ENGLISH_RULES = clock_times.ENGLISH_RULES + english_numbers.RULES
_CHINESE_RULES = clock_times.CHINESE_RULES + chinese_numbers.RULES

_ENGLISH_WORD = re.compile("[a-z]{3}")
_AMOUNTS = {Form.WHOLE, Form.DECIMAL, Form.FRACTION, Form.MIXED}
_PERCENT = re.compile(rf" ?(?:%|{any_of(_ENGLISH['percent'])}\b)")
# A dash is a sign only where it cannot be a subtraction or a range: not after a number or an unknown.
_SIGN = re.compile(
    rf"(?:(?:^|(?<=[(\[=,:;+*/×÷^<>$，：；（、。])|(?<=[a-z]{{2}} )|(?<=[=,:;+*/×÷.?<>] )|(?<=[^ -~] )"
    rf"|(?<={any_of(_CHINESE['before_sign'])}))-\$?|\b{any_of(_ENGLISH['negative'])} "
    rf"|{any_of(_CHINESE['negative'])} ?)$"
)
_MINUS = re.compile(rf"\b{any_of(_ENGLISH['minus'])} $")
_DEGREES = re.compile(rf" ?{any_of(_ENGLISH['degrees'])}")
_NOT_A_SIGN = re.compile(rf"{any_of(_CHINESE['match_cues'])}|\b{any_of(_ENGLISH['test_results'])}\b")
_LONGEST_SIGN = 10


def find_quantities(text: str) -> tuple[Quantity, ...]:
    """The quantities of normalised text, in order and without overlap. They carry no tags yet."""
    folded = fold(text)
    found: list[Quantity] = []
    for start, end, (value, form) in _matches(folded):
        if form in _AMOUNTS and (percent := _PERCENT.match(folded, end)):
            end, value, form = percent.end(), value / 100, Form.PERCENT
        if form in _AMOUNTS or form is Form.PERCENT:
            sign = _sign_start(folded, found[-1].end if found else 0, start, end)
            if sign is not None:
                start, value = sign, -value
        found.append(Quantity(start, end, text[start:end], value, form))
    return tuple(found)


def _matches(folded: str) -> Iterator[tuple[int, int, Worth]]:
    rules: tuple[Rule, ...] = _DIGIT_RULES
    if _ENGLISH_WORD.search(folded):
        rules += _ENGLISH_RULES
    if HAS_HAN.search(folded):
        rules += _CHINESE_RULES
    candidates = [(match, worth) for pattern, worth in rules for match in pattern.finditer(folded)]
    candidates.sort(key=lambda candidate: (candidate[0].start(), -candidate[0].end()))
    taken = 0
    for match, worth in candidates:
        if match.start() < taken:
            continue
        if worth is None:
            taken = match.end()
        elif found := worth(match):
            taken = match.end()
            yield match.start(), taken, found


def _sign_start(folded: str, floor: int, start: int, end: int) -> int | None:
    """Where the minus sign of the number at `start` begins, if it has one."""
    floor = max(floor, start - _LONGEST_SIGN)
    sign = _SIGN.search(folded, floor, start)
    if sign and ("-" in sign[0] or not _NOT_A_SIGN.search(folded)):
        return sign.start()
    minus = _MINUS.search(folded, floor, start)
    return minus.start() if minus and _DEGREES.match(folded, end) else None
