"""Tokens to a term, by Dijkstra's shunting yard. It never recurses, so no nesting can overflow it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from reader.bare_tokens import Token
from solver.terms import Call, Name, Number, Term

_COEFFICIENT = "coefficient"  # 2x holds together more tightly than 2 × x
_PRECEDENCE = {
    ":": 1,
    "+": 2,
    "-": 2,
    "*": 3,
    "/": 3,
    "of": 4,
    "'s": 4,
    _COEFFICIENT: 5,
    "neg": 6,
    "^": 7,
    "√": 8,
}
_CALLS = {":": "/", _COEFFICIENT: "*", "^": "**", "√": "sqrt"}
_PREFIXES = {"-": "neg", "√": "√", "(": "("}


class Malformed(Exception):
    """The tokens are not one expression."""


def parse_expression(tokens: Sequence[Token]) -> Term:
    terms: list[Term] = []
    waiting: list[str] = []
    wants_term = True
    for token in _with_products(tokens):
        if not isinstance(token, str):
            terms.append(token)
            wants_term = False
        elif wants_term:
            if token not in _PREFIXES:
                raise Malformed
            waiting.append(_PREFIXES[token])
        elif token == "!":
            terms.append(Call("factorial", (terms.pop(),)))
        elif token == ")":
            _apply(waiting, terms, 0)
            if not waiting:
                raise Malformed
            waiting.pop()
        elif token in _PRECEDENCE:
            _apply(waiting, terms, _PRECEDENCE[token] + (token == "^"))  # 2^3^2 groups to the right
            waiting.append(token)
            wants_term = True
        else:
            raise Malformed
    if wants_term or "(" in waiting:
        raise Malformed
    _apply(waiting, terms, 0)
    return terms[0]


def _with_products(tokens: Sequence[Token]) -> Iterator[Token]:
    """The tokens, with the multiplications that 2x and 3(x + 1) leave unwritten."""
    previous: Token = "("
    for token in tokens:
        if previous == token == "!":  # a double factorial, or excitement
            raise Malformed
        if not isinstance(previous, str) or previous in (")", "!"):
            if isinstance(token, Name):
                yield "*" if previous == ")" else _COEFFICIENT
            elif token in ("(", "√") or (previous == ")" and not isinstance(token, str)):
                yield "*"
            elif not isinstance(token, str):  # 3 4, or x2 for x²
                raise Malformed
        yield token
        previous = token


def _apply(waiting: list[str], terms: list[Term], weakest: int) -> None:
    while waiting and waiting[-1] != "(" and _PRECEDENCE[waiting[-1]] >= weakest:
        sign, right = waiting.pop(), terms.pop()
        if sign == "neg" and isinstance(right, Number):
            terms.append(Number(-right.value, right.quantity))
        elif sign in ("neg", "√"):
            terms.append(Call(_CALLS.get(sign, sign), (right,)))
        elif sign == "of":
            terms.append(Call("part_of", (terms.pop(), right)))
        elif sign == "'s":
            terms.append(Call("part_of", (right, terms.pop())))
        else:
            terms.append(Call(_CALLS.get(sign, sign), (terms.pop(), right)))
