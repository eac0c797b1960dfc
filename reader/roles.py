"""What each number of a story does in a reading, and how far the readings agree."""

from __future__ import annotations

from collections.abc import Sequence

from solver.operations import OPERATIONS
from solver.probability import roles as probability_roles
from solver.solve import solution_type
from solver.story import Reading
from solver.terms import Call, Number, Program, Statements, Text, walk

IRRELEVANT = "irrelevant"
_UNDER_A_PLAIN_SIGN = {
    "+": ("addend", "addend"),
    "-": ("minuend", "subtrahend"),
    "*": ("factor", "factor"),
    "/": ("dividend", "divisor"),
}


def roles_in(program: Program) -> dict[int, str]:
    """The role of each quantity that a program uses, by its index. Its outermost use counts."""
    if isinstance(program, Statements):
        return probability_roles.number_roles(program)
    if isinstance(program, Number):
        return {} if program.quantity is None else {program.quantity: "answer"}
    roles: dict[int, str] = {}
    for call in walk(program):
        if isinstance(call, Call):
            for position, argument in enumerate(call.args):
                if isinstance(argument, Number | Text) and argument.quantity is not None:
                    roles.setdefault(argument.quantity, _role(call, position))
    return roles


def mass_for_role(readings: Sequence[Reading], chosen: Reading | None, quantity: int) -> float:
    """Of the readings that give a quantity the role that it has in the chosen one."""
    role = roles_in(chosen.program).get(quantity) if chosen else None
    return sum(r.probability for r in readings if roles_in(r.program).get(quantity) == role)


def mass_for_type(readings: Sequence[Reading], chosen: Reading) -> float:
    return sum(r.probability for r in readings if solution_type(r.program) == solution_type(chosen.program))


def _role(call: Call, position: int) -> str:
    operation = OPERATIONS.get(call.name)
    if operation is None or not operation.accepts(len(call.args)):
        return "value"
    return (
        _UNDER_A_PLAIN_SIGN[call.name][position]
        if call.name in _UNDER_A_PLAIN_SIGN
        else operation.role(position)
    )
