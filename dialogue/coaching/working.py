"""A student's working, checked line by line up to its first slip."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations, takewhile
from typing import cast

from dialogue.coaching.answers import is_rounding_of
from dialogue.coaching.attempts import Line
from dialogue.coaching.mistakes import irrelevant_number, wrong_operation
from dialogue.followups.lesson import ROUNDED_DIVISIONS, Lesson, signs_of
from dialogue.followups.programs import rewritten, value_of
from dialogue.followups.ways import ways
from solver.algebra.problem import Problem as Equations
from solver.algebra.roots import find_roots
from solver.steps import Step, Value
from solver.terms import Call, Name, Number, Term, walk

TOPIC = "coaching"
_MOST_LETTERS = 3


@dataclass(frozen=True, slots=True)
class Review:
    good: tuple[Line, ...]  # the lines before the first slip
    slip: Line | None = None
    advice: str = ""
    is_certain: bool = True  # else the line may belong to a way that the tutor does not know


def review(lesson: Lesson, lines: tuple[Line, ...]) -> Review:
    letters = _letters(lesson, lines)
    milestones = _milestones(lesson)
    doubtful: Review | None = None
    for at, line in enumerate(lines):
        if not _holds(line, letters):
            macro = (
                "miscalculated"
                if not line.letters
                else "unbalanced"
                if at or lesson.problem.bare
                else "other_equation"
            )
            return Review(
                lines[:at],
                line,
                lesson.say(TOPIC, macro, value_of(line.left) in milestones),
                macro != "other_equation",
            )
        if line.letters or isinstance(line.left, Number) or _value(line.left, {}) in milestones:
            continue
        if advice := _misuse(lesson, line):
            return doubtful or Review(lines[:at], line, advice)
        doubtful = doubtful or Review(lines[:at], line, lesson.say(TOPIC, "unplaced"), is_certain=False)
    return doubtful or Review(lines)


def all_true(lesson: Lesson, lines: tuple[Line, ...]) -> bool:
    letters = _letters(lesson, lines)
    return all(_holds(line, letters) for line in lines)


def _holds(line: Line, letters: Mapping[str, Fraction]) -> bool:
    if line.right is None:
        return True
    left, right = _value(line.left, letters), _value(line.right, letters)
    if not isinstance(left, Fraction) or not isinstance(right, Fraction):
        return False
    match line.left:
        case Call("/", (total, divisor)) if line.remainder is not None:
            whole, each = (cast(Fraction, _value(part, letters)) for part in (total, divisor))
            return whole // each == right and whole % each == line.remainder
        case Number() if line.remainder is not None:  # 123/6, read as one fraction
            return left // 1 == right
    return left == right or (line.result is not None and is_rounding_of(line.result, left))


def _value(term: Term, letters: Mapping[str, Fraction]) -> Value | None:
    def known(each: Term) -> Term | None:
        return Number(letters[each.text]) if isinstance(each, Name) and each.text in letters else None

    return value_of(rewritten(term, known), story=False)


def _letters(lesson: Lesson, lines: tuple[Line, ...]) -> dict[str, Fraction]:
    """The values of the student's letters, which in a story may be ours in another order."""
    theirs = sorted({letter for line in lines for letter in line.letters})
    if not lesson.is_algebra or not theirs:
        return {}
    options: list[dict[str, Fraction]] = []
    for root in find_roots(Equations.of(cast(Call, lesson.program))):
        ours = {
            name: value.exact for name, value in root.unknowns.items() if isinstance(value.exact, Fraction)
        }
        options.append(ours)
        if not lesson.problem.bare and len(theirs) <= _MOST_LETTERS:
            values = [
                *ours.values(),
                *(each.exact for each in root.asked if isinstance(each.exact, Fraction)),
            ]
            options += [dict(zip(theirs, each, strict=True)) for each in permutations(values, len(theirs))]
    return max(options, key=lambda option: len(list(takewhile(lambda line: _holds(line, option), lines))))


def _milestones(lesson: Lesson) -> set[Value | None]:
    """Every value on a known way to the answer."""
    lessons = [
        lesson,
        *(Lesson(lesson.problem, lesson.lang, reading, way) for _, reading, way in ways(lesson)),
    ]
    steps = [step for each in lessons for step in each.all_steps]
    quotients = (
        total / each
        for step in steps
        if step.method in ROUNDED_DIVISIONS
        for total, each in [cast(tuple[Fraction, Fraction], step.details["arguments"])]
    )
    return {*(step.value for step in steps if step.value is not None), *quotients}


def _misuse(lesson: Lesson, line: Line) -> str:
    """A true calculation that the story does not call for."""
    numbers = [each.value for each in walk(line.left) if isinstance(each, Number)]
    for quantity in lesson.unneeded:
        if quantity.value in numbers and quantity.value not in _milestones(lesson):
            return irrelevant_number(lesson, quantity)
    sign = line.left.name if isinstance(line.left, Call) else ""
    for step in lesson.steps:
        operands = [each.value for each in step.inputs if isinstance(each, Step | Number)]
        if (
            sign in ("+", "-", "*", "/")
            and len(numbers) > 1
            and set(numbers) <= set(operands)
            and len(operands) <= len(numbers) + lesson.is_chance
        ):
            if sign not in signs_of(step):
                return wrong_operation(lesson, step, sign)
            if sign in "-/":
                return lesson.say("mistakes", "wrong_order", sign)
    return ""
