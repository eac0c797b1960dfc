"""Bare sums and equations, read without the model. Nothing is computed here."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from reader.bare_tokens import BLANK, BREAK, Token, tokenise
from reader.expressions import Malformed, parse_expression
from solver.story import Form, Story
from solver.terms import Call, Name, Number, Program, Term

_X = Name("x")
_OPERATORS = ("+", "-", "*", "/", "^", ":", "of")


def bare_program(story: Story) -> Program | None:
    """The program for "3/4 + 1/6" or "solve 2x+3=11"; None for any text that is more than that.

    It needs only the story's text and untagged quantities.
    """
    tokens = tokenise(story)
    if not tokens or not _only_shares_of(tokens, story):
        return None
    try:
        pieces = _pieces(_fill_blank(_times_for_x(tokens)))
        program = _equations(pieces) if any("=" in piece for piece in pieces) else _sum(pieces)
    except Malformed:
        return None
    if isinstance(program, Number):  # of lone numbers, only a fraction can be simplified
        forms = [quantity.form for quantity in story.quantities]
        return program if forms == [Form.FRACTION] and "/" in story.text else None
    return program


def _only_shares_of(tokens: list[Token], story: Story) -> bool:
    """15% of 80 is a product, but 3 of 4 is not."""
    shares = [
        after if token == "'s" else before
        for before, token, after in _triples(tokens)
        if token in ("of", "'s")
    ]
    return not any(
        isinstance(share, Number)
        and share.quantity is not None
        and story.quantities[share.quantity].form is Form.WHOLE
        for share in shares
    )


def _fill_blank(tokens: list[Token]) -> list[Token]:
    """In 3 + ? = 7 the blank is an unknown. Any other is a question mark."""
    holes = [
        token == BLANK and (before in _OPERATORS or after in _OPERATORS)
        for before, token, after in _triples(tokens)
    ]
    if sum(holes) > 1 or (any(holes) and _unknowns(tokens)):
        raise Malformed
    return [
        _X if hole else BREAK if token == BLANK else token for token, hole in zip(tokens, holes, strict=True)
    ]


def _pieces(tokens: list[Token]) -> list[list[Token]]:
    """The runs between breaks, less the "=" that only asks for an answer."""
    pieces = [list(run) for is_break, run in groupby(tokens, lambda token: token == BREAK) if not is_break]
    trimmed = (piece[:-1] if piece[-1] == "=" else piece for piece in pieces)
    return [piece for piece in trimmed if piece and piece != ["!"]]


def _sum(pieces: list[list[Token]]) -> Term:
    if len(pieces) != 1:
        raise Malformed
    tokens = [token if token != _X else "*" for token in pieces[0]]
    if _unknowns(tokens):
        raise Malformed
    return parse_expression(tokens)


def _equations(pieces: list[list[Token]]) -> Term:
    equations = [piece for piece in pieces if "=" in piece]
    questions = [piece for piece in pieces if "=" not in piece]
    unknowns = _unknowns([token for equation in equations for token in equation])
    if not unknowns or not all(map(_unknowns, pieces)):
        raise Malformed
    if any(name not in unknowns for question in questions for name in _unknowns(question)):
        raise Malformed
    unknowns.sort(key=lambda name: name.text)
    asked = [parse_expression(question) for question in questions] or [*unknowns]
    wanted = asked[0] if len(asked) == 1 else Call("list", tuple(asked))
    return Call("solve", (wanted, *map(_equation, equations)))


def _equation(tokens: list[Token]) -> Term:
    equals = tokens.index("=")
    return Call("==", (parse_expression(tokens[:equals]), parse_expression(tokens[equals + 1 :])))


def _times_for_x(tokens: list[Token]) -> list[Token]:
    """Where every x stands between two terms, as in 3 x n = 12, it is a times sign and no unknown."""
    between = all(
        (not isinstance(before, str) or before in (")", BLANK))
        and (not isinstance(after, str) or after == BLANK)
        for before, token, after in _triples(tokens)
        if token == _X
    )
    return ["*" if token == _X else token for token in tokens] if between else tokens


def _triples(tokens: list[Token]) -> Iterator[tuple[Token, Token, Token]]:
    """Each token between its neighbours."""
    return zip([BREAK, *tokens], tokens, [*tokens[1:], BREAK], strict=False)


def _unknowns(tokens: list[Token]) -> list[Name]:
    return list(dict.fromkeys(token for token in tokens if isinstance(token, Name)))
