"""From the proof term that the rules build to a program.

    n(I)  quantity I      k(V)  a known number      by(Rule, Proof)      as(From, To, Proof)
    some  an amount that the story never gives: such a proof is void
Any other term is a call of the program language, and a list in it is spread into its arguments.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from solver.operations import OPERATIONS
from solver.terms import Call, Name, Number, Term

_SIGNS = {"plus": "+", "minus": "-", "multiplied": "*", "divided": "/", "equal": "=="}
_ADDITIVE = ("total", "gain", "loss", "before_gain", "before_loss", "rest")


@dataclass(frozen=True, slots=True)
class Derivation:
    proof: Any  # ProbLog's term
    rules: tuple[str, ...]  # the outermost first

    def program(self, values: Sequence[Fraction]) -> Term:
        """The program, given the value of each quantity of the story."""
        return _program(self.proof, values)


def derivation(proof: Any) -> Derivation | None:
    terms = list(_subterms(proof))
    if any(term.functor == "some" for term in terms):
        return None
    rules = [str(term.args[0]) for term in terms if term.functor == "by"]
    rules += ["unit_change" for term in terms if term.functor == "as" and term.args[0] != term.args[1]]
    return Derivation(proof, tuple(dict.fromkeys(rules)))


def _subterms(term: Any) -> Iterator[Any]:
    yield term
    for argument in term.args:
        yield from _subterms(argument)


def _program(proof: Any, values: Sequence[Fraction]) -> Term:
    match proof.functor, proof.args:
        case "n", (index,):
            return Number(values[int(index)], int(index))
        case "k", (value,):
            return Number(Fraction(int(value)), known=True)
        case "by", (_, inner):
            return _program(inner, values)
        case "as", (source, target, inner) if source == target:
            return _program(inner, values)
        case "as", (source, target, inner):
            return Call("convert", (_program(inner, values), Name(str(source)), Name(str(target))))
        case name, ():
            return Name(name)
    arguments = [_program(item, values) for argument in proof.args for item in _spread(argument)]
    return _tidy(_SIGNS.get(proof.functor, proof.functor), arguments)


def _spread(term: Any) -> list[Any]:
    if term.functor == ".":
        return [term.args[0], *_spread(term.args[1])]
    return [] if term.functor == "[]" else [term]


def _tidy(name: str, arguments: list[Term]) -> Term:
    """The call as a teacher would write it: no sum of one part, no "times 1", one step for like changes."""
    first, *others = arguments
    if not others:
        return first
    if name == "groups" and isinstance(first, Number) and first.value == 1:
        return others[0]
    if name in _ADDITIVE and (factored := _factored(name, arguments)):
        return factored
    if isinstance(first, Call) and first.name == name and name in _ADDITIVE and OPERATIONS[name].variadic:
        return Call(name, (*first.args, *others))
    return Call(name, tuple(arguments))


def _factored(name: str, arguments: list[Term]) -> Term | None:
    """5 bags of 4 and 3 bags of the same 4 are 8 bags of 4."""
    products = [term.args for term in arguments if isinstance(term, Call) and term.name == "groups"]
    sizes = {each.quantity if isinstance(each, Number) else None for _, each in products}
    if len(products) < len(arguments) or len(sizes) > 1 or None in sizes:
        return None
    return Call("groups", (_tidy(name, [count for count, _ in products]), products[0][1]))
