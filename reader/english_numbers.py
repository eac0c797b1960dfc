"""Numbers in English words."""

from __future__ import annotations

import re
from fractions import Fraction

from reader.forms import NUMERAL, Worth, always, numeral, plain_form, rule
from reader.wordlists import any_of, load, phrases
from solver.story import Form

_WORDS = load("en", "numbers")
_CARDINALS: dict[str, int] = _WORDS["cardinals"]
_SCALES: dict[str, int] = _WORDS["scales"]
_ORDINALS: dict[str, int] = _WORDS["ordinals"]
_DENOMINATORS: dict[str, int] = _WORDS["parts"] | {
    word + plural: value for word, value in _ORDINALS.items() if value > 2 for plural in ("", "s")
}


def _listed(name: str) -> str:
    return any_of(_WORDS[name]) + r"\b"


def _valued(words: dict[str, int], low: int, high: float = float("inf")) -> str:
    return any_of([word for word, value in words.items() if low <= value <= high]) + r"\b"


_A, _AND, _HALF = _listed("article"), _listed("and"), _listed("half")
_TENS, _SCALE = _valued(_CARDINALS, 20), _valued(_SCALES, 1000)
_HUNDRED, _PART = _valued(_SCALES, 100, 100), _valued(_DENOMINATORS, 2)
BELOW_100 = rf"(?:{_TENS}(?:(?:-| | - ){_valued(_CARDINALS, 1, 9)})?|{_valued(_CARDINALS, 0, 19)})"
_JOIN = rf"(?: {_AND} |[ -])"
_BELOW_1000 = rf"(?:(?:{BELOW_100}[ -]|{_A} )?{_HUNDRED}(?:{_JOIN}{BELOW_100}(?! {_HUNDRED}))?|{BELOW_100})"
CARDINAL = (
    rf"(?:(?:{_BELOW_1000}|{_A}(?= {_SCALE}))(?:[ -]{_SCALE}(?:,? {_BELOW_1000} {_SCALE}){{0,3}}"
    rf"(?:{_JOIN}{_BELOW_1000}(?! {_SCALE}))?)?)"
)
_COUNT = rf"(?:{BELOW_100}|(?<![0-9.,/])[0-9]{{1,9}})"
_AFTER_FRACTION = re.compile(rf" {_listed('after_fraction')}|[.,;?]|$")
_AFTER_COIN_FRACTION = re.compile(rf"[ -]{_listed('after_coin_fraction')}")
_COIN_CUES = re.compile(rf"\b{_listed('coin_cues')}")
_BEFORE_LIST = re.compile(rf"\b{_listed('before_list')} $")
_BEFORE_FRACTION = re.compile(rf"\b{_listed('before_coin_fraction')} $")
_LONGEST_WORD = 12
_SCALE_AS_UNIT = re.compile(rf"\b(?:{_listed('asks_scale')}) ({any_of(_SCALES)})")


def cardinal(words: str) -> Fraction:
    """The value of "two thousand and six", or of digits. A lone article is 1."""
    if not words[0].isalpha():
        return numeral(words)
    total = group = 0
    for word in re.findall("[a-z]+", words):
        if word in _CARDINALS:
            group += _CARDINALS[word]
        elif _SCALES.get(word) == 100:
            group = (group or 1) * 100
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
    return Fraction(1 if words in phrases(_WORDS["article"]) else total + group)


def _follows(word: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(word.search(match.string, max(match.start() - _LONGEST_WORD, 0), match.start()))


def _whole(match: re.Match[str]) -> Worth:
    places = "".join(str(_CARDINALS[word]) for word in (match["places"] or "").split())
    value = cardinal(match["whole"]) + Fraction(f"0.{places}0")
    return value, plain_form(value)


def _scaled(match: re.Match[str]) -> Worth | None:
    """1.5 million. Where the question asks "how many million", million is the unit instead."""
    if match["scale"] in _SCALE_AS_UNIT.findall(match.string):
        return None
    count = Fraction(1, 2) if match["half"] else numeral(match["count"])
    value = count * _SCALES[match["scale"]]
    return value, plain_form(value)


def _fraction(match: re.Match[str]) -> Worth | None:
    top, part, text = cardinal(match["top"]), match["part"], match.string
    hyphened, followed = "-" in match["gap"], _AFTER_FRACTION.match(text, match.end())
    if part in phrases(_WORDS["coin"]):
        coins = top > 1 or _COIN_CUES.search(text)
        placed = _AFTER_COIN_FRACTION.match(text, match.end()) or _follows(_BEFORE_FRACTION, match)
        is_fraction = hyphened or bool(placed) or not coins
    elif part in _ORDINALS:  # "one third", but not "a third number" or "twenty-fifth"
        is_one = match["top"] in _CARDINALS and top == 1
        is_fraction = is_one or (top < 20 and (hyphened or bool(followed)))
    else:
        is_fraction = top == 1 or hyphened or _DENOMINATORS[part] > 2
    return (top / _DENOMINATORS[part], Form.FRACTION) if is_fraction else None


def _mixed(match: re.Match[str]) -> Worth | None:
    if match["part"]:
        fraction = _fraction(match)
        part = fraction[0] if fraction else Fraction(0)
    else:
        part = Fraction(int(match["above"]), int(match["below"]))
    listed = _follows(_BEFORE_LIST, match)
    if not 0 < part < 1 or (listed and match["top"] not in phrases(_WORDS["article"])):
        return None
    return cardinal(match["whole"]) + part, Form.MIXED


def _hyphened(match: re.Match[str]) -> Worth:
    """2-1/2 cups. Without a unit it is a subtraction."""
    return int(match[1]) + Fraction(int(match[2]), int(match[3])), Form.MIXED


def _ordinal(match: re.Match[str]) -> Worth:
    return Fraction(_CARDINALS.get(match["tens"], 0) + _ORDINALS[match["last"]]), Form.ORDINAL


_FRACTION = rf"(?P<top>{_COUNT}|{_A})(?P<gap>-| | - )(?P<part>{_PART})(?![ -]{_listed('after_ordinal')})"
_SECOND = _valued(_ORDINALS, 2, 2)

RULES = (
    rule(rf"\b{_listed('not_numbers')}(?![ -]{_PART}|[ -]{_HUNDRED}|[ -]{_SCALE})"),
    rule(rf"(?:(?<=[0-9][ -])|(?<={_valued(_CARDINALS, 1, 1)} )){_SECOND}"),  # the unit of time
    rule(
        rf"\b(?P<whole>{CARDINAL})(?: {_listed('point')}(?P<places>(?: {_valued(_CARDINALS, 0, 9)})+))?",
        _whole,
    ),
    rule(rf"(?:(?P<count>{NUMERAL})|\b(?P<half>{_HALF} {_A})) ?(?P<scale>{_SCALE}|{_HUNDRED})", _scaled),
    rule(rf"\b{_FRACTION}", _fraction),
    rule(
        rf"\b(?P<whole>{_COUNT})[ -]{_AND}[ -]"
        rf"(?:{_FRACTION}|(?P<above>[0-9]{{1,2}})/(?P<below>[1-9][0-9]?)(?= [a-z]))",
        _mixed,
    ),
    rule(rf"\b([0-9]{{1,9}})-([1-9])/([1-9][0-9]?)(?=[ -]{any_of(_WORDS['half_units'])})", _hyphened),
    rule(rf"\b{_A} {_listed('half_units')} {_AND} {_A} {_HALF}", always(Fraction(3, 2), Form.MIXED)),
    rule(rf"\b(?:{_A} )?{_HALF}[ -](?:{_A}[ -])?{_listed('dozen')}", always(6, Form.WHOLE)),
    rule(rf"\b(?:{_A} )?{_listed('dozen')}", always(12, Form.WHOLE)),
    rule(rf"\b{_HALF}", always(Fraction(1, 2), Form.FRACTION)),
    rule(rf"\b{_listed('pair')}(?! \w+ (?:\w+ )?{_listed('single_things')})", always(2, Form.WHOLE)),
    rule(
        rf"\b{any_of(_WORDS['multiples'])}\b", lambda m: (Fraction(_WORDS["multiples"][m[0]]), Form.MULTIPLE)
    ),
    rule(rf"\b(?:(?P<tens>{_TENS})[ -])?(?P<last>{_valued(_ORDINALS, 1)})", _ordinal),
)
