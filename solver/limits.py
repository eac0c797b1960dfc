"""How large a program and its numbers may be. Every check runs before the work that it guards."""

from __future__ import annotations

from fractions import Fraction

from solver.steps import Reason, Unsolvable
from solver.terms import Call, Number, Term

MAX_CHARACTERS = 5_000
MAX_TERMS = 400
MAX_DEPTH = 100
MAX_DIGITS = 1_000
_TOO_MANY_DIGITS: int = 10**MAX_DIGITS


def too_large(what: str, limit: int) -> Unsolvable:
    return Unsolvable(Reason.TOO_LARGE, what=what, limit=limit)


def bounded(value: Fraction) -> Fraction:
    if max(abs(value.numerator), value.denominator) >= _TOO_MANY_DIGITS:
        raise too_large("digits", MAX_DIGITS)
    return value


def check_size(program: Term) -> None:
    """Iterative, so that the recursive code which runs after it is safe."""
    waiting, seen = [(program, 1)], 0
    while waiting:
        term, depth = waiting.pop()
        seen += 1
        if seen > MAX_TERMS:
            raise too_large("terms", MAX_TERMS)
        if depth > MAX_DEPTH:
            raise too_large("depth", MAX_DEPTH)
        if isinstance(term, Call):
            waiting += [(argument, depth + 1) for argument in term.args]
        elif isinstance(term, Number):
            bounded(term.value)
