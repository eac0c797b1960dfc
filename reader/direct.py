"""Questions with a few words and no story: "is 91 prime?". The phrasings are in locales/*/direct.toml."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cache

from reader.bare_sums import sums_in
from reader.bare_tokens import BREAK, tokenise
from reader.expressions import Malformed
from reader.text import HAS_HAN, fold
from reader.wordlists import load
from solver.story import Story
from solver.syntax import parse
from solver.terms import Call, Name, Number, Term

_LISTS = {lang: load(lang, "direct") for lang in ("en", "zh-Hans")}
_NUMBERS = {word: Fraction(value) for words in _LISTS.values() for word, value in words["numbers"].items()}
_PART = re.compile(r"\{([a-z]+)\}")
_WHOLE_SLOTS = ("m", "n")
_NUMBER_SLOTS = ("p", "q", "numbers", *_WHOLE_SLOTS)
_LIST_SLOTS = ("all", "numbers")
_SLOTS = ("a", "b", "e", *_LIST_SLOTS, *_NUMBER_SLOTS)
_MOST_LETTERS = 100  # more make a story; a Chinese character counts as three
_LONGEST = 400  # characters; matching takes time that grows with the square of the length


def direct_program(story: Story) -> Term | None:
    """None unless one phrasing accounts for every word of the text."""
    text = fold(story.text)
    han = len(HAS_HAN.findall(text))
    if len(text) > _LONGEST or sum(map(str.isalpha, text)) + 2 * han > _MOST_LETTERS:
        return None
    for pattern, template in (_phrasings("zh-Hans") if han else []) + _phrasings("en"):
        if found := pattern.fullmatch(text):
            try:
                slots = {name: _terms(name, found, story) for name in found.groupdict()}
            except Malformed:
                continue
            return next(_filled(template, slots))
    return None


@cache
def _phrasings(lang: str) -> list[tuple[re.Pattern[str], Term]]:
    words = _LISTS[lang]
    return [
        (_compiled(phrasing, words["parts"]), template)
        for program, phrasings in words["questions"].items()
        if isinstance(template := parse(program), Call)
        for phrasing in phrasings
    ]


def _compiled(phrasing: str, parts: Mapping[str, str]) -> re.Pattern[str]:
    """Whatever stands before and after the phrasing must be filler, which a slot at either end takes in."""
    pattern = _PART.sub(
        lambda name: f"(?P<{name[1]}>.+?)" if name[1] in _SLOTS else f"(?:{parts[name[1]]})", phrasing
    )
    before = "" if pattern.startswith("(?P<") else "(?P<before>.*?)(?<![a-z])"
    after = "" if pattern.endswith(".+?)") else "(?P<after>.*)"
    return re.compile(before + pattern + after)


def _terms(slot: str, found: re.Match[str], story: Story) -> list[Term]:
    start, end = found.span(slot)
    if slot not in _SLOTS:
        if (tokens := tokenise(story, start, end)) is None or set(tokens) - {BREAK, "?", "!", "="}:
            raise Malformed
        return []
    if (value := _NUMBERS.get(found[slot].strip())) is not None:
        covering = (at for at, each in enumerate(story.quantities) if each.start < end and start < each.end)
        return [Number(value, next(covering, None))]
    terms = sums_in(story, start, end, letters=slot == "e", listed=slot in _LIST_SLOTS)
    if (len(terms) > 1) != (slot in _LIST_SLOTS) or not all(_suits(term, slot) for term in terms):
        raise Malformed
    return terms


def _suits(term: Term, slot: str) -> bool:
    if not isinstance(term, Number):
        return slot not in _NUMBER_SLOTS
    return slot not in _WHOLE_SLOTS or (term.value.denominator == 1 and term.value >= 0)


def _filled(template: Term, slots: Mapping[str, list[Term]]) -> Iterator[Term]:
    match template:
        case Name(slot):
            yield from slots[slot]
        case Call(name, arguments):
            yield Call(name, tuple(term for argument in arguments for term in _filled(argument, slots)))
        case _:
            yield template
