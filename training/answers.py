"""Whether a reading is right, by the labels of a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from reader.roles import mass_for_role, mass_for_type, roles_in
from solver.solve import solution_type
from solver.steps import Reason, Value
from solver.story import Reading, Story
from solver.syntax import parse
from solver.terms import Call, Number, Program, Statements, Term
from training.corpora import Row


class Judged(NamedTuple):
    mass: float
    right: bool


def is_right(meaning: Value | Reason, row: Row, story: Story) -> bool:
    """A refusal is right for a row that has no answer. Corpora write 25% as 0.25 or as 25."""
    if isinstance(meaning, Reason):
        return row.answer in (None, "unanswerable")
    in_percent = (
        story.asked.unit == "%" and isinstance(meaning, Fraction) and agrees(meaning * 100, row.answer)
    )
    return in_percent or agrees(meaning, row.answer)


def agrees(value: Value, label: str | tuple[str, ...] | None) -> bool:
    """Whether a corpus's answer, which may be rounded, is this value."""
    if isinstance(value, tuple) or isinstance(label, tuple):
        if not (isinstance(value, tuple) and isinstance(label, tuple)) or len(value) != len(label):
            return False
        return all(any(agrees(part, wanted) for part in value) for wanted in label)
    if label is None or isinstance(value, str):
        return str(value).casefold() == str(label).casefold()
    try:
        wanted = Fraction(label)
    except (ValueError, ZeroDivisionError):
        return False
    decimals = label.partition(".")[2]
    slack = min(Fraction(1, 10 ** len(decimals)), abs(wanted) / 20) if decimals else 0
    return abs(value - wanted) <= slack


def judge_roles_and_type(
    readings: Sequence[Reading], row: Row, story: Story
) -> tuple[list[Judged], list[Judged]]:
    """The best reading's roles and type against the row's own program, if it has one with reasons."""
    if not readings or row.is_equation or not row.label or row.answer in (None, "unanswerable"):
        return [], []
    best, labelled = readings[0], _with_quantities(parse(row.label), story)
    ours, theirs = roles_in(best.program), roles_in(labelled)
    values = [quantity.value for quantity in story.quantities]
    roles = [
        Judged(mass_for_role(readings, best, index), ours.get(index) == theirs.get(index))
        for index, value in enumerate(values)
        if values.count(value) == 1  # else the label does not say which place it means
    ]
    return roles, [
        Judged(mass_for_type(readings, best), solution_type(best.program) == solution_type(labelled))
    ]


def _with_quantities(program: Program, story: Story) -> Program:
    index = {quantity.value: n for n, quantity in enumerate(story.quantities)}

    def linked(term: Term) -> Term:
        if isinstance(term, Call):
            return Call(term.name, tuple(map(linked, term.args)))
        return (
            Number(term.value, index.get(term.value)) if isinstance(term, Number) and not term.known else term
        )

    if isinstance(program, Statements):
        return Statements(
            tuple(Call(line.name, tuple(map(linked, line.args))) for line in program.statements)
        )
    return linked(program)
