"""The expressions in a stretch of bare text, where nothing is said to equal anything."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from reader.bare_tokens import BLANK, BREAK, Token, tokenise, triples
from reader.expressions import Malformed, parse_expression
from reader.forms import numeral
from solver.story import Story
from solver.terms import Name, Number, Term

X = Name("x")
_TIMES_A_NEGATIVE = re.compile(r"\S [xX] -\S")


def sums_in(story: Story, start: int, end: int, *, letters: bool, listed: bool) -> list[Term]:
    """One or more. Without `letters` they hold only numbers. In a list, 12 18 and 100,120 are two each."""
    tokens = tokenise(story, start, end)
    if tokens is None:
        raise Malformed
    runs = pieces([BREAK if token == BLANK else token for token in tokens])
    if listed and len(runs) == 1:
        runs = _listed(runs[0], story)
    if not letters:
        runs = [with_times_signs(run, story) for run in runs]
    if not runs or any(bool(unknowns(run)) != letters for run in runs):
        raise Malformed
    return [parse_expression(run) for run in runs]


def pieces(tokens: list[Token]) -> list[list[Token]]:
    """The runs between breaks, less the "=" that only asks for an answer."""
    runs = [list(run) for is_break, run in groupby(tokens, lambda token: token == BREAK) if not is_break]
    trimmed = (run[:-1] if run[-1] == "=" else run for run in runs)
    return [run for run in trimmed if run and run != ["!"]]


def with_times_signs(tokens: list[Token], story: Story) -> list[Token]:
    """Where x can only be a times sign, as in 3x(4+5) and 3 x -5 but not in 3x - 5."""
    followers = ("(", "√", "-") if _TIMES_A_NEGATIVE.search(story.text) else ("(", "√")
    between = all(
        (isinstance(before, Number) or before in (")", "!"))
        and (not isinstance(after, str | Name) or after in followers)
        for before, token, after in triples(tokens)
        if token == X
    )
    return (
        ["*" if token == X else token for token in tokens] if between and unknowns(tokens) == [X] else tokens
    )


def unknowns(tokens: list[Token]) -> list[Name]:
    return list(dict.fromkeys(token for token in tokens if isinstance(token, Name)))


def _listed(run: list[Token], story: Story) -> list[list[Token]]:
    return list(_numbers_apart(run, story)) if all(isinstance(each, Number) for each in run) else [run]


def _numbers_apart(run: list[Token], story: Story) -> Iterator[list[Token]]:
    match run:
        case [Number(quantity=int(index))] if re.fullmatch(
            "[0-9,]+", written := story.quantities[index].text
        ):
            for group in written.split(","):
                yield [Number(numeral(group))]
        case _:
            yield from ([number] for number in run)
