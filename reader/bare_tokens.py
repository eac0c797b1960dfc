"""The text of a bare sum as tokens: numbers and unknowns are terms, and signs are strings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from reader.forms import DIGITS, NUMERAL, numeral
from reader.text import SUPERSCRIPTS, fold
from reader.wordlists import any_of, load, phrases
from solver.story import Form, Quantity, Story
from solver.terms import Call, Name, Number, Term

Token = Term | str
BREAK = ","  # punctuation and filler words
BLANK = "?"  # a box to fill, or a question mark

_LISTS = [load("en", "bare"), load("zh-Hans", "bare")]
_WORDS = {word: BREAK for words in _LISTS for word in phrases(words["fillers"])} | {
    word: sign for words in _LISTS for sign, listed in words["signs"].items() for word in phrases(listed)
}
_SIGNS = {
    **{sign: sign for sign in "+-*/^=√!():<>≤≥"},
    **{"<=": "≤", ">=": "≥", "≦": "≤", "≧": "≥"},
    **{"×": "*", "·": "*", "÷": "/", "**": "^", "==": "=", "—": "-"},
    **dict.fromkeys("[{（【", "("),
    **dict.fromkeys("]}）】", ")"),
    **dict.fromkeys(',;.，；。、：！"`', BREAK),
    **dict.fromkeys("?？□☐_", BLANK),
}
_TOKEN = re.compile(
    rf"(?P<word>(?<![a-z]){any_of(word for word in _WORDS if word.isascii())}(?![a-z])"
    rf"|{any_of(word for word in _WORDS if not word.isascii())})"
    rf"|(?P<blank>_+|[(（] ?[)）])|(?P<number>{NUMERAL}|\.{DIGITS})|(?P<raised>[{SUPERSCRIPTS}]{{1,9}})"
    rf"|(?P<sign>{any_of(_SIGNS)})|(?P<letters>[a-z]+)|(?P<space>[ \U0001f300-\U0001faff])"
)
_LABEL = re.compile(
    r"(?:q[0-9]{1,2}[.):]|\(?(?:[0-9]{1,2}|[a-h])\)|[0-9]{1,2}\.) (?=[\w√])|[0-9]{1,2}、(?!.*[、和与])"
)
_RATIO = re.compile(r"\S:\S")
_POWER = re.compile(rf" ?(?:[\^!{SUPERSCRIPTS}]|\*\*)")
_BETWEEN_EQUATIONS = re.compile(r"(=[^ =]*[0-9a-z)]) (?=[0-9a-z(][^ =]*=)")  # x+y=10 x-y=2
_SLASHED = re.compile(r"([0-9]+)/([0-9,]+)")
_USUAL_PRODUCTS = ("xy", "xz", "yz", "xyz", "ab", "ac", "bc", "abc")
_LOWERED = str.maketrans(SUPERSCRIPTS, "0123456789")


def tokenise(story: Story, start: int = 0, end: int | None = None) -> list[Token] | None:
    """None if the text, or that stretch of it, holds anything that a bare sum does not."""
    text = _BETWEEN_EQUATIONS.sub(r"\1;", fold(story.text))[:end]
    # A minus sign is left to the parser, so a quantity starts at its first digit or word.
    starts = {
        quantity.start + quantity.text.startswith("-"): index
        for index, quantity in enumerate(story.quantities)
        if quantity.end <= len(text)
    }
    tokens: list[Token] = []
    position = label.end() if not start and (label := _LABEL.match(story.text.lower())) else start
    while position < len(text):
        index = starts.get(position)
        if index is not None and (term := _quantity(story.quantities[index], index, text, tokens)):
            tokens.append(term)
            position = story.quantities[index].end
        elif (match := _TOKEN.match(text, position)) and (found := _plain(match)) is not None:
            tokens += found
            position = match.end()
        else:
            return None
    return tokens if _only_shares_of(tokens, story) else None


def triples(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token between its neighbours."""
    return zip([BREAK, *tokens], tokens, [*tokens[1:], BREAK], strict=False)


def _only_shares_of(tokens: list[Token], story: Story) -> bool:
    """15% of 80 is a product, but 3 of 4 is not."""
    shares = [
        after if token == "'s" else before
        for before, token, after in triples(tokens)
        if token in ("of", "'s")
    ]
    return not any(
        isinstance(share, Number)
        and share.quantity is not None
        and story.quantities[share.quantity].form is Form.WHOLE
        for share in shares
    )


def _quantity(quantity: Quantity, index: int, text: str, before: list[Token]) -> Term | None:
    """None where the quantity's parts must be read one by one: 2^3/4 holds no fraction."""
    written = quantity.text.removeprefix("-")
    if quantity.form in (Form.CLOCK, Form.DISCOUNT, Form.MULTIPLE):
        return None
    if quantity.form is Form.ORDINAL and before[-1:] != ["^"]:
        return None
    if quantity.form is Form.FRACTION and "/" in written:
        bound = before[-1:] in (["^"], ["√"]) or before[-2:] == ["^", "-"] or _POWER.match(text, quantity.end)
        parts = _SLASHED.fullmatch(written)
        if bound or " " in written:
            return None
        if parts and quantity.value.denominator == 1:  # 144/12 is a division to work out
            return Call("/", (Number(numeral(parts[1])), Number(numeral(parts[2]))))
    return Number(quantity.value if written == quantity.text else -quantity.value, index)


def _plain(match: re.Match[str]) -> list[Token] | None:
    written = match[0]
    match match.lastgroup:
        case "word":
            sign = _WORDS[written]
            return _raised(sign) if sign in SUPERSCRIPTS else [sign]
        case "blank":
            return [BLANK]
        case "number":
            return [Number(numeral(written))]
        case "raised":
            return _raised(written)
        case "sign":
            return [BREAK if written == ":" and not _is_proportion(match.string) else _SIGNS[written]]
        case "letters":  # a run is a product if it is a usual one, or its letters also stand alone
            alone = re.findall("(?<![a-z])[a-z](?![a-z])", match.string)
            is_product = written in _USUAL_PRODUCTS or set(written) <= set(alone)
            return [Name(letter) for letter in written] if is_product else None
    return []


def _is_proportion(text: str) -> bool:
    """A colon divides only in x:4=3:2. Elsewhere it is punctuation."""
    left, _, right = text.partition("=")
    return bool(_RATIO.search(left) and _RATIO.search(right))


def _raised(digits: str) -> list[Token]:
    return ["^", Number(Fraction(digits.translate(_LOWERED)))]
