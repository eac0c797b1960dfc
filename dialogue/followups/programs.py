"""Changed copies of a program."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from solver.solve import answer
from solver.steps import Unsolvable, Value
from solver.terms import Call, Name, Program, Statements, Term, walk


def call(name: str, *args: Term) -> Call:
    return Call(name, args)


def calls_in(program: Program) -> Iterator[Call]:
    return (term for term in walk(program) if isinstance(term, Call))


def rewritten(program: Program, change: Callable[[Term], Term | None]) -> Program:
    """Each term for which `change` has a replacement is replaced, with all that is inside it."""

    def rewrite(term: Term) -> Term:
        if (new := change(term)) is not None:
            return new
        return replace(term, args=tuple(map(rewrite, term.args))) if isinstance(term, Call) else term

    if isinstance(program, Statements):
        return Statements(tuple(cast(Call, rewrite(statement)) for statement in program.statements))
    return rewrite(program)


def swapped(program: Program, old: Term, new: Term) -> Program:
    """That very term, and no equal one elsewhere, is replaced."""
    return rewritten(program, lambda term: new if term is old else None)


def renamed(program: Program, names: dict[str, str]) -> Program:
    def change(term: Term) -> Term | None:
        return Call(names[term.name], term.args) if isinstance(term, Call) and term.name in names else None

    return rewritten(program, change)


def with_draws_put_back(program: Program) -> Program:
    draws = {each.args[1]: each.args[0] for each in calls_in(program) if each.name in ("take", "take_wr")}

    def source(term: Term) -> Term | None:
        match term:
            case Call("rest", (Name() as draw,)) if draw in draws:
                return source(draws[draw]) or draws[draw]
        return None

    return renamed(rewritten(program, source), {"take": "take_wr"})


def with_draws_kept_out(program: Program) -> Program:
    """Dice and coins have nothing to keep out. A later draw from a group takes from what is left."""
    statements = cast(Statements, program).statements
    endless = {each.args[0] for each in statements if each.name in ("die", "coin")}
    left: dict[Term, Term] = {}
    changed = []
    for statement in statements:
        match statement:
            case Call("take" | "take_wr", (group, draw, count)) if group not in endless:
                changed.append(call("take", left.get(group, group), draw, count))
                left[group] = call("rest", draw)
            case _:
                changed.append(statement)
    return Statements(tuple(changed))


def value_of(program: Program, *, story: bool = True) -> Value | None:
    try:
        return answer(program, story=story)
    except Unsolvable:
        return None
