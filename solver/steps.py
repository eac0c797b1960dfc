"""What a solver returns: a tree of steps with no words in it, or the reason why there is none."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from solver.terms import Term

# A string is a name, a clock time, a ratio, Yes or No, or an exact irrational such as sqrt(2).
Value = Fraction | str | tuple["Value", ...]


@dataclass(frozen=True, slots=True)
class Step:
    """One move of a solution.

    `inputs` are what it works on: numbers of the program, or the earlier steps that computed them.
    `substeps` are its finer working, shown on request.
    """

    method: str
    value: Value | None
    expression: str | None = None  # Python arithmetic on numbers, worth `value`
    inputs: tuple[Step | Term, ...] = ()
    substeps: tuple[Step, ...] = ()
    details: Mapping[str, object] = field(default_factory=dict)  # what else its template needs
    earlier: tuple[Step, ...] = ()  # steps to tell first, in this order, that need not be its inputs


@dataclass(frozen=True, slots=True)
class Solution:
    root: Step
    solution_type: str
    other_ways: tuple[Step, ...] = ()

    @property
    def answer(self) -> Value:
        assert self.root.value is not None
        return self.root.value


def in_order(root: Step) -> list[Step]:
    """The short solution: every step after the steps that it uses, each once, ending on `root`."""
    ordered: dict[int, Step] = {}

    def visit(step: Step) -> None:
        if id(step) not in ordered:
            for earlier in (*step.earlier, *step.inputs):
                if isinstance(earlier, Step):
                    visit(earlier)
            ordered[id(step)] = step

    visit(root)
    return list(ordered.values())


class Reason(StrEnum):
    """Why there is no answer. The values are public: they are the JSON `reason` codes."""

    BAD_PROGRAM = "bad_program"
    DIVISION_BY_ZERO = "division_by_zero"
    NEGATIVE_AMOUNT = "negative_amount"
    NOT_WHOLE = "not_whole"
    TOO_MANY_DRAWN = "too_many_drawn"
    CONTRADICTION = "contradiction"
    NO_SOLUTION = "no_solution"
    UNDETERMINED = "undetermined"
    MISSING_NUMBER = "missing_number"
    REPLACEMENT_UNSTATED = "replacement_unstated"
    UNRELATED = "unrelated"
    NO_QUESTION = "no_question"
    NOT_MATH = "not_math"
    OUT_OF_SCOPE = "out_of_scope"
    TOO_LARGE = "too_large"


# What the student can supply: the tutor asks for it, and does not guess.
GAPS = (Reason.MISSING_NUMBER, Reason.REPLACEMENT_UNSTATED)


class Unsolvable(Exception):
    """A program has no answer. `details` hold what the message needs, such as the missing fact."""

    def __init__(self, reason: Reason, **details: object) -> None:
        super().__init__(reason, details)
        self.reason = reason
        self.details = details
