"""How sure the tutor is of each number's role and of the solution type. A reading holds the answer's."""

from __future__ import annotations

from dataclasses import dataclass

from dialogue.outcomes import Problem
from reader.calibration import Calibration
from reader.roles import IRRELEVANT, mass_for_role, mass_for_type, roles_in
from solver.story import Quantity, Reading


@dataclass(frozen=True, slots=True)
class NumberRole:
    quantity: Quantity
    role: str
    confidence: float


def number_roles(problem: Problem, chosen: Reading | None) -> list[NumberRole]:
    roles = roles_in(chosen.program) if chosen else {}
    return [
        NumberRole(quantity, roles.get(index, IRRELEVANT), _role_confidence(problem, chosen, index))
        for index, quantity in enumerate(problem.story.quantities)
    ]


def type_confidence(problem: Problem, chosen: Reading) -> float:
    return 1.0 if problem.bare else Calibration.load().solution_type(mass_for_type(problem.readings, chosen))


def _role_confidence(problem: Problem, chosen: Reading | None, index: int) -> float:
    if chosen is None:
        return 0.0
    return 1.0 if problem.bare else Calibration.load().role(mass_for_role(problem.readings, chosen, index))
