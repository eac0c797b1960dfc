"""Checking an answer by putting it back into the story."""

from __future__ import annotations

from fractions import Fraction
from typing import cast

from dialogue.followups.lesson import ROUNDED_DIVISIONS, Lesson, indented, lines
from dialogue.followups.programs import call, rewritten, value_of
from explain.arithmetic import ArithmeticNarrator
from solver.terms import Call, Term

TOPIC = "followups"


def check(lesson: Lesson) -> str:
    if lesson.is_chance:
        return _by_the_opposite(lesson)
    if checks := [step for step in lesson.root.substeps if step.method == "check"]:
        return lines(lesson.say(TOPIC, "put_back"), *(indented(lesson.line(step)) for step in checks))
    return (lesson.is_arithmetic and (_by_dividing(lesson) or _backwards(lesson))) or _by_steps(lesson)


def _backwards(lesson: Lesson) -> str:
    if lesson.problem.bare:  # told by a narrator that has no checks
        return ArithmeticNarrator(lesson.solution, lesson.story, lesson.voice).check()
    return lesson.example.check()


def _by_dividing(lesson: Lesson) -> str:
    method, answer = lesson.root.method, lesson.answer
    values = cast(tuple[Fraction, ...], lesson.root.details.get("arguments"))
    if method in ROUNDED_DIVISIONS:
        text = lesson.say(TOPIC, "check_remainder", method, *values, values[0] // values[1])
    elif method in ("gcd", "lcm") and all(values):
        pairs = [(value, answer) if method == "gcd" else (answer, value) for value in values]
        text = lesson.say(TOPIC, "check_divides", pairs)
    else:
        return ""
    return lines(lesson.say(TOPIC, "put_back"), indented(text))


def _by_steps(lesson: Lesson) -> str:
    return lines(lesson.say(TOPIC, "check_by_steps"), *map(lesson.with_reason, lesson.steps))


def _by_the_opposite(lesson: Lesson) -> str:
    def negated(term: Term) -> Term | None:
        is_question = isinstance(term, Call) and term.name == "probability"
        return call("probability", call("not", *cast(Call, term).args)) if is_question else None

    opposite = value_of(rewritten(lesson.program, negated))
    chance = lesson.answer
    if not isinstance(opposite, Fraction) or not isinstance(chance, Fraction) or opposite + chance != 1:
        return _by_steps(lesson)
    again = ""
    if lesson.solution.other_ways:
        again = lines(lesson.say(TOPIC, "check_other_way"), lesson.example.numbered_steps(1))
    return lines(lesson.say(TOPIC, "check_opposite", chance, opposite), again)
