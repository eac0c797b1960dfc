"""A check of an answer: its steps undone, one by one, until a number of the story comes back."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explain.amounts import Amount
from explain.knowledge import is_constant
from explain.meanings import Meanings
from explain.numbers import ABOUT, MINUS
from solver.operations import OPERATIONS
from solver.steps import Step

_OPPOSITES = {"+": MINUS, "-": "+", "*": "÷", "/": "×"}
_MOST_LINKS = 4


@dataclass(frozen=True, slots=True)
class Link:
    calculation: str
    result: Amount


def undoing(root: Step, meanings: Meanings, amounts: Callable[[Step], tuple[Any, list[Any]]]) -> list[Link]:
    """Empty unless every step on the way back can be undone exactly. `amounts` gives result and inputs."""
    links: list[Link] = []
    step = root
    while len(links) < _MOST_LINKS:
        sign = OPERATIONS[step.method].sign if step.method in OPERATIONS else ""
        order = meanings.told_as(step)[1]
        if step.method == "gained":
            sign, order = "-", order[::-1]
        if not sign:
            return []
        if meanings.told_as(step)[0] in ("groups", "part_of"):  # back to the size of a group, or the whole
            order.reverse()
        if sign in "+*" and is_constant(step.inputs[order[0]]):
            order.reverse()
        result, inputs = amounts(step)
        back, *undone = (inputs[at] for at in order)
        numbers = [result, *undone]
        if not all(
            isinstance(each, Amount) and each.value and ABOUT not in each.bare for each in [back, *numbers]
        ):
            return []
        links.append(Link(f" {_OPPOSITES[sign]} ".join(each.bare for each in numbers), back))
        source = step.inputs[order[0]]
        if not isinstance(source, Step):
            return links if meanings.passage.quantity(source) else []
        step = source
    return []
