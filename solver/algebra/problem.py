"""A `solve` call, checked and with its arithmetic done, so that only signs and unknowns remain."""

from __future__ import annotations

from dataclasses import dataclass

from solver.arithmetic import number
from solver.limits import too_large
from solver.operations import OPERATIONS, Kind
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Number, Term, walk

MAX_UNKNOWNS = 6
MAX_EQUATIONS = 8
SIGNS = frozenset({"+", "-", "*", "/", "**", "neg"})


@dataclass(frozen=True, slots=True)
class Equation:
    left: Term
    right: Term

    @property
    def difference(self) -> Term:
        return Call("-", (self.left, self.right))


@dataclass(frozen=True, slots=True)
class Problem:
    asked: tuple[Term, ...]
    equations: tuple[Equation, ...]
    unknowns: tuple[str, ...]
    asks_list: bool

    @classmethod
    def of(cls, call: Call) -> Problem:
        if len(call.args) < 2:
            raise Unsolvable(Reason.BAD_PROGRAM, operation="solve")
        wanted, *stated = call.args
        if len(stated) > MAX_EQUATIONS:
            raise too_large("equations", MAX_EQUATIONS)
        listed = wanted.args if isinstance(wanted, Call) and wanted.name == "list" else ()
        asked = tuple(map(_in_signs, listed or (wanted,)))
        equations = tuple(map(_equation, stated))
        unknowns = unknowns_of(*(equation.difference for equation in equations), *asked)
        if len(unknowns) > MAX_UNKNOWNS:
            raise too_large("unknowns", MAX_UNKNOWNS)
        if not all(map(unknowns_of, asked)):
            raise Unsolvable(Reason.BAD_PROGRAM, operation="solve")
        return cls(asked, equations, unknowns, len(listed) > 1)


def unknowns_of(*terms: Term) -> tuple[str, ...]:
    return tuple(sorted({part.text for term in terms for part in walk(term) if isinstance(part, Name)}))


def _equation(term: Term) -> Equation:
    match term:
        case Call("==", (left, right)):
            return Equation(_in_signs(left), _in_signs(right))
    raise Unsolvable(Reason.BAD_PROGRAM, operation="solve")


def _in_signs(term: Term) -> Term:
    match term:
        case Name():
            return term
        case Call(name, arguments) if name in SIGNS and OPERATIONS[name].accepts(len(arguments)):
            return Call(name, tuple(map(_in_signs, arguments)))
        case Call(name) if _holds_unknown(term):
            raise Unsolvable(Reason.OUT_OF_SCOPE, what="equation", operation=name)
    return Number(number(term))


def _holds_unknown(term: Term) -> bool:
    if isinstance(term, Call) and term.name in OPERATIONS and OPERATIONS[term.name].accepts(len(term.args)):
        kind = OPERATIONS[term.name].kind
        return any(_holds_unknown(part) for at, part in enumerate(term.args) if kind(at) is not Kind.UNIT)
    return isinstance(term, Name)
