"""Bare sums, equations and direct questions, read without the model. Nothing is computed here."""

from __future__ import annotations

import math

from reader.bare_sums import X, pieces, unknowns, with_times_signs
from reader.bare_tokens import BLANK, BREAK, Token, tokenise, triples
from reader.direct import direct_program
from reader.expressions import Malformed, parse_expression
from reader.scope import topic_beyond_scope
from solver.story import Form, Story
from solver.terms import Call, Name, Number, Program, Term

_OPERATORS = ("+", "-", "*", "/", "^", ":", "of")
_CLAIMS = {"=": "is_equal", ">": "is_greater", "<": "is_less", "≥": "is_at_least", "≤": "is_at_most"}


def bare_program(story: Story) -> Program | None:
    """The program for "3/4 + 1/6", "solve 2x+3=11" or "is 91 prime?"; None for any text that is more.

    A question that is plainly out of scope gets a refusal. It needs only the text and untagged quantities.
    """
    if program := direct_program(story) or _in_signs(story):
        return program
    topic = topic_beyond_scope(story)
    return _beyond_scope(topic) if topic else None


def _in_signs(story: Story) -> Term | None:
    tokens = tokenise(story)
    if not tokens:
        return None
    try:
        runs = pieces(_fill_blank(_times_for_x(tokens)))
        if not any(token in _CLAIMS for run in runs for token in run):
            return _expression(runs, story)
        if len(runs) == 1 and not unknowns(runs[0]):
            sign, left, right = _sides(runs[0])
            return Call(_CLAIMS[sign], (left, right))
        return _equations(runs)
    except Malformed:
        return None


def _beyond_scope(topic: str) -> Term:
    return Call("out_of_scope", (Name(topic),))


def _fill_blank(tokens: list[Token]) -> list[Token]:
    """In 3 + ? = 7 the blank is an unknown. Any other is a question mark."""
    holes = [
        token == BLANK and (before in _OPERATORS or after in _OPERATORS)
        for before, token, after in triples(tokens)
    ]
    if sum(holes) > 1 or (any(holes) and (unknowns(tokens) or "=" not in tokens)):
        raise Malformed
    return [
        X if hole else BREAK if token == BLANK else token for token, hole in zip(tokens, holes, strict=True)
    ]


def _expression(runs: list[list[Token]], story: Story) -> Term:
    if len(runs) != 1:
        raise Malformed
    tokens = with_times_signs(runs[0], story)
    term = parse_expression(tokens)
    if isinstance(term, Number):  # of lone numbers, only a fraction can be simplified
        if [quantity.form for quantity in story.quantities] != [Form.FRACTION] or "/" not in story.text:
            raise Malformed
        return Call("as_fraction", (term,))
    if not unknowns(tokens):
        return Call("simplify", (term,)) if _has_irrational_root(tokens) else term
    # "5 m" is no algebra, and nor is "a/b".
    if "+" not in tokens and {type(token) for token in tokens} != {str, Number, Name}:
        raise Malformed
    return Call("simplify", (term,))


def _has_irrational_root(tokens: list[Token]) -> bool:
    unwrapped = [token for token in tokens if token not in ("(", ")")]
    closed = {
        token for before, token, after in triples(tokens) if before == "√" or (before, after) == ("(", ")")
    }
    return any(
        before == "√" and isinstance(token, Number) and token in closed and not _is_square(token)
        for before, token, _ in triples(unwrapped)
    )


def _is_square(number: Number) -> bool:
    return all(math.isqrt(abs(part)) ** 2 == part for part in number.value.as_integer_ratio())


def _equations(runs: list[list[Token]]) -> Term:
    if any(token in _CLAIMS and token != "=" for run in runs for token in run):
        if not any(map(unknowns, runs)):
            raise Malformed
        return _beyond_scope("inequalities")
    equations = [run for run in runs if "=" in run]
    questions = [run for run in runs if "=" not in run]
    letters = unknowns([token for equation in equations for token in equation])
    if not letters or not all(map(unknowns, runs)):
        raise Malformed
    if any(name not in letters for question in questions for name in unknowns(question)):
        raise Malformed
    letters.sort(key=lambda name: name.text)
    asked = [parse_expression(question) for question in questions] or [*letters]
    wanted = asked[0] if len(asked) == 1 else Call("list", tuple(asked))
    return Call("solve", (wanted, *(Call("==", _sides(equation)[1:]) for equation in equations)))


def _sides(tokens: list[Token]) -> tuple[str, Term, Term]:
    at = next(at for at, token in enumerate(tokens) if token in _CLAIMS)
    return str(tokens[at]), parse_expression(tokens[:at]), parse_expression(tokens[at + 1 :])


def _times_for_x(tokens: list[Token]) -> list[Token]:
    """Where every x stands between two terms, as in 3 x n = 12, it is a times sign and no unknown."""
    between = all(
        (not isinstance(before, str) or before in (")", BLANK))
        and (not isinstance(after, str) or after == BLANK)
        and (isinstance(after, Number) or "=" in tokens)
        for before, token, after in triples(tokens)
        if token == X
    )
    return ["*" if token == X else token for token in tokens] if between else tokens
