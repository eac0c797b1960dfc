"""Times of day, worth their minutes after midnight, and how they differ from ratios."""

from __future__ import annotations

import re
from fractions import Fraction

from reader import chinese_numbers, english_numbers
from reader.forms import Worth, always, rule
from reader.wordlists import any_of, load
from solver.story import Form

_ENGLISH = {name: any_of(words) for name, words in load("en", "numbers")["clock"].items()}
_CHINESE = {name: any_of(words) for name, words in load("zh-Hans", "numbers")["clock"].items()}


def _cue(name: str) -> str:
    return rf"(?:\b{_ENGLISH[name]}\b|{_CHINESE[name]})"


_TIME_CUE, _RATIO_CUE = re.compile(_cue("time_cues")), re.compile(_cue("ratio_cues"))
_NIGHT = re.compile(_cue("night"))
_DICE_CUE, _AFTER_DURATION = re.compile(_CHINESE["dice_cues"]), re.compile(_CHINESE["after_duration"])
_JUST_BEFORE = re.compile(_cue("just_before") + " ?$")
_SAYS_MINUTES = re.compile(
    rf"{_CHINESE['asks_time']}|[0-9]:[0-5][0-9]|(?:{_CHINESE['oclock']}|{_CHINESE['hour']}) ?"
    rf"(?:{_CHINESE['half']}|(?:[0-9]{{1,2}}|{chinese_numbers.CARDINAL}) ?{_CHINESE['minute']})"
)


def _time(match: re.Match[str], hour: int, minute: int) -> Worth | None:
    if hour > 24 or minute > 59:
        return None
    said = match.groupdict()
    if hour <= 12 and (said.get("morning") or (hour == 12 and _NIGHT.search(match[0]))):
        hour %= 12
    elif hour < 12 and (said.get("later") or (said.get("midday") and hour < 4)):
        hour += 12
    return Fraction(hour * 60 + minute), Form.CLOCK


def _with_colon(match: re.Match[str]) -> Worth | None:
    text, start = match.string, match.start()
    sure = match["minute"].startswith("0") or _JUST_BEFORE.search(text, max(start - 8, 0), start)
    if sure or (_TIME_CUE.search(text) and not _RATIO_CUE.search(text)):
        return _time(match, int(match["hour"]), int(match["minute"]))
    return None


def _english(match: re.Match[str]) -> Worth | None:
    said = match.groupdict()
    hour = int(english_numbers.cardinal(match["hour"]))
    if said.get("to"):
        return _time(match, hour - 1 or 12, 45)
    return _time(
        match, hour, 30 if said.get("half") else 15 if said.get("past") else int(said["minute"] or 0)
    )


def _chinese(match: re.Match[str]) -> Worth | None:
    if match["half"]:
        minute = 30
    elif match["quarters"]:
        minute = 15 * int(chinese_numbers.number(match["quarters"]))
    else:
        minute = int(chinese_numbers.number(match["minute"] or match["digits"] or match["bare"] or "0"))
    period = match["morning"] or match["midday"] or match["later"]
    has_minutes = match["half"] or match["quarters"] or match["minute"]
    # 3点 may be the face of a die and 3时 three hours; 8时到11时 is worked in whole hours.
    sure = has_minutes or match["sharp"] or (period and not match["hours"])
    other = _DICE_CUE.search(match.string) or (
        match["hours"] and _AFTER_DURATION.match(match.string, match.end())
    )
    if sure or (not match["digits"] and not other and _SAYS_MINUTES.search(match.string)):
        return _time(match, int(chinese_numbers.number(match["hour"])), minute)
    return None


_START = r"(?<![0-9.:/$])"
_HOUR = rf"(?P<hour>{_START}[0-9]{{1,2}}|\b{english_numbers.BELOW_100})"
_HALF_DAY = (
    rf"(?: ?(?:(?P<morning>a\.m\b\.?|am\b|{_ENGLISH['morning']})|"
    rf"(?P<later>p\.m\b\.?|pm\b|{_ENGLISH['later']})))"
)
_PERIOD = (
    rf"(?:(?:(?P<morning>{_CHINESE['morning']})|(?P<midday>{_CHINESE['midday']})"
    rf"|(?P<later>{_CHINESE['later']})) ?)"
)
_SIXTY = rf"(?:[0-9]{{1,2}}|{_CHINESE['zero']}?{chinese_numbers.CARDINAL})"

DIGIT_RULES = (
    rule(rf"{_START}(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-9]{{2}})(?![0-9]|[:.][0-9])", _with_colon),
    rule(
        rf"{_START}(?P<hour>[0-9]{{1,2}})(?:[:.](?P<minute>[0-9]{{2}})|(?= ?[ap]\.?m\b)){_HALF_DAY}", _english
    ),
)
ENGLISH_RULES = (
    rule(rf"\b{_HOUR}(?::(?P<minute>00))?(?: ?{_ENGLISH['oclock']}|(?= [ap]\.?m\b)){_HALF_DAY}?", _english),
    rule(
        rf"\b(?:(?P<half>{_ENGLISH['half_past']})|(?P<past>{_ENGLISH['quarter_past']})"
        rf"|(?P<to>{_ENGLISH['quarter_to']})) {_HOUR}{_HALF_DAY}?",
        _english,
    ),
    rule(rf"\b(?:12(?::00)? )?{_ENGLISH['noon']}\b", always(12 * 60, Form.CLOCK)),
    rule(rf"\b(?:12(?::00)? )?{_ENGLISH['midnight']}\b", always(0, Form.CLOCK)),
)
CHINESE_RULES = (
    rule(
        rf"{_PERIOD}(?P<hour>[0-9]{{1,2}}):(?P<minute>[0-9]{{2}})(?![0-9])",
        lambda m: _time(m, int(m["hour"]), int(m["minute"])),
    ),
    rule(
        rf"{_PERIOD}?{_START}(?P<hour>{_SIXTY}) ?(?:{_CHINESE['oclock']}|(?P<hours>{_CHINESE['hour']}))"
        rf"(?: ?(?:(?P<half>{_CHINESE['half']})|(?P<sharp>{_CHINESE['sharp']})"
        rf"|(?P<quarters>{_SIXTY}){_CHINESE['quarter']}|(?P<minute>{_SIXTY}) ?{_CHINESE['minute']}"
        rf"|(?P<bare>[0-5][0-9](?![0-9]))|(?P<digits>{chinese_numbers.CARDINAL})))?",
        _chinese,
    ),
)
