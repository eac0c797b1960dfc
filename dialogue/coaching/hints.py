"""The hint ladder: the goal, the structure, the equation, then one worked step at a time."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from dialogue.coaching.secrecy import gives_away
from dialogue.followups.lesson import Lesson, indented, lines
from dialogue.followups.renumbering import with_small_numbers
from dialogue.followups.structure import equations, outline
from solver.steps import Step

TOPIC = "coaching"
_MOST_WORKED_STEPS = 6
_SETTING_UP = ("name_unknowns", "equation")


def ladder(lesson: Lesson) -> Iterator[str]:
    """Each rung is made only when it is reached."""
    yield _goal(lesson)
    if shape := outline(lesson):
        yield lines(lesson.say(TOPIC, "structure"), shape)
    if calculations := equations(lesson):
        yield lines(lesson.say(TOPIC, "equation"), calculations)
    steps = _steps_to_show(lesson)
    for at, step in enumerate(steps):
        reason = "" if gives_away(lesson, lesson.why(step)) else lesson.why(step)
        yield lines(
            lesson.say(TOPIC, "worked_step", at),
            lesson.line(step),
            indented(reason),
            lesson.say(TOPIC, "go_on"),
        )
    if not steps and (example := worked_twin(lesson)):
        yield example


def worked_twin(lesson: Lesson) -> str:
    """The same problem with small numbers, worked in full. Empty if none keeps the secret."""
    small = with_small_numbers(lesson)
    if small is None or isinstance(lesson.answer, str):
        return ""
    steps = Lesson(small, lesson.lang).example.numbered_steps()
    text = lines(
        lesson.say("followups", "small_numbers", small.story.text), steps, lesson.say(TOPIC, "now_yours")
    )
    return "" if gives_away(lesson, text) else text


def _goal(lesson: Lesson) -> str:
    if lesson.problem.bare:
        return lesson.say(TOPIC, "bare_goal", lesson.is_algebra)
    needed = [] if lesson.is_chance else [lesson.given(each) for each in lesson.used]
    return lesson.say(TOPIC, "goal", lesson.question, needed, len(lesson.unneeded), lesson.is_chance)


def _steps_to_show(lesson: Lesson) -> list[Step]:
    """Those before the last, up to the first that would show the answer."""
    steps = [
        step
        for step in lesson.steps[:-1]
        if step.method not in _SETTING_UP and not step.method.startswith("assume")
    ]
    if (
        "question" in lesson.root.details and not lesson.is_chance
    ):  # "is 91 prime?": a second step may settle it
        steps = steps[:1]
    return list(takewhile(lambda step: not gives_away(lesson, lesson.line(step)), steps))[:_MOST_WORKED_STEPS]
