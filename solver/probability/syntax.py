"""Probability programs as text: Prolog-like statements, each ending in a full stop."""

from __future__ import annotations

import re
from fractions import Fraction

from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Number, Statements, Term, Text

MAX_CHARACTERS = 200_000
MAX_DEPTH = 100
MAX_DIGITS = 100

_DECIMAL = r"-?\d*\.?\d+(?:[eE]-?\d{1,2})?"
_NUMBER = re.compile(rf"({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?", re.ASCII)
_WORD = r"""[^\s()\[\],.%"]+"""
_TOKEN = re.compile(rf"""%.*|"(?:[^"\\]|\\.)*"|{_NUMBER.pattern}(?!{_WORD})|{_WORD}|\S""")
_PUNCTUATION = set('()[],."')


def parse(text: str) -> Statements:
    """Read a program. A name that is not one plain word goes in double quotes.

    >>> show(parse("has(bag, 3, 紅). probability(all(bag, 紅))."))
    'has(bag, 3, 紅).\\nprobability(all(bag, 紅)).'
    """
    if len(text) > MAX_CHARACTERS:
        raise Unsolvable(Reason.TOO_LARGE, limit=MAX_CHARACTERS)
    tokens = [found[0] for found in _TOKEN.finditer(text) if not found[0].startswith("%")][::-1]
    statements = []
    while tokens:
        statement = _term(tokens, 0)
        if not isinstance(statement, Call):
            raise Unsolvable(Reason.BAD_PROGRAM, near=show_term(statement))
        statements.append(statement)
        if tokens and (stop := tokens.pop()) != ".":
            raise Unsolvable(Reason.BAD_PROGRAM, near=stop)
    return Statements(tuple(statements))


def show(program: Statements) -> str:
    """The text that `parse` reads back as `program`, one statement a line."""
    return "\n".join(f"{show_term(statement)}." for statement in program.statements)


def show_term(term: Term) -> str:
    match term:
        case Number(value):
            return str(value)
        case Name(text) | Text(text):
            if re.fullmatch(_WORD, text) and not _NUMBER.fullmatch(text):
                return text
            return '"' + re.sub(r'(["\\])', r"\\\1", text) + '"'
        case Call(name, args):
            inside = ", ".join(map(show_term, args))
            return f"[{inside}]" if name == "list" else f"{name}({inside})"


def _term(tokens: list[str], depth: int) -> Term:
    """Take one term off `tokens`, which are in reverse order."""
    if depth > MAX_DEPTH:
        raise Unsolvable(Reason.TOO_LARGE, limit=MAX_DEPTH)
    token = _next(tokens)
    if token == "[":
        return Call("list", _arguments(tokens, "]", depth))
    if token in _PUNCTUATION:
        raise Unsolvable(Reason.BAD_PROGRAM, near=token)
    if token.startswith('"'):
        return Name(re.sub(r"\\(.)", r"\1", token[1:-1]))
    if number := _NUMBER.fullmatch(token):
        return _number(number)
    if tokens[-1:] == ["("]:
        tokens.pop()
        return Call(token, _arguments(tokens, ")", depth))
    return Name(token)


def _number(written: re.Match[str]) -> Number:
    if len(written[0]) > MAX_DIGITS:
        raise Unsolvable(Reason.TOO_LARGE, limit=MAX_DIGITS)
    denominator = Fraction(written[2] or 1)
    if not denominator:
        raise Unsolvable(Reason.DIVISION_BY_ZERO)
    return Number(Fraction(written[1]) / denominator)


def _arguments(tokens: list[str], closer: str, depth: int) -> tuple[Term, ...]:
    arguments = [_term(tokens, depth + 1)]
    while (separator := _next(tokens)) == ",":
        arguments.append(_term(tokens, depth + 1))
    if separator != closer:
        raise Unsolvable(Reason.BAD_PROGRAM, near=separator)
    return tuple(arguments)


def _next(tokens: list[str]) -> str:
    if not tokens:
        raise Unsolvable(Reason.BAD_PROGRAM, near="")
    return tokens.pop()
