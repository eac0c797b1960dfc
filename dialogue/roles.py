"""What each number of a story does, and how sure the readings are of it."""

from __future__ import annotations

from dataclasses import dataclass

from dialogue.outcomes import Problem
from solver.operations import OPERATIONS
from solver.probability import roles as probability_roles
from solver.story import Quantity, Reading
from solver.terms import Call, Number, Program, Statements, Text, walk

IRRELEVANT = "irrelevant"


@dataclass(frozen=True, slots=True)
class NumberRole:
    quantity: Quantity
    role: str
    confidence: float


def number_roles(problem: Problem, chosen: Reading | None) -> list[NumberRole]:
    """The roles in the chosen reading. A role's confidence is the mass of the readings that agree."""
    ours = roles_in(chosen.program) if chosen else {}
    theirs = [(roles_in(reading.program), reading.probability) for reading in problem.readings]
    return [
        NumberRole(
            quantity,
            ours.get(index, IRRELEVANT),
            min(1.0, sum(mass for roles, mass in theirs if roles.get(index) == ours.get(index))),
        )
        for index, quantity in enumerate(problem.story.quantities)
    ]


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


def _role(call: Call, position: int) -> str:
    operation = OPERATIONS.get(call.name)
    return operation.role(position) if operation and operation.accepts(len(call.args)) else "value"
