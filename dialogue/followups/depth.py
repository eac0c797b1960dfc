""" "Why?", one level deeper each time: the reasons, the finer working, and the story's own words."""

from __future__ import annotations

from dialogue.followups.lesson import Lesson, indented, lines
from explain.passage import Passage
from solver.steps import Step
from solver.story import Quantity
from solver.terms import Number

TOPIC = "followups"


def depths(lesson: Lesson, number: int | None) -> list[str]:
    """What each "why?" adds, about one step or about all of them."""
    levels = lesson.example.depths(lesson.way, number)
    steps = lesson.steps if number is None else [lesson.steps[number - 1]]
    if not levels and number is not None:
        levels = [lesson.heading(steps[0])]
    if lesson.problem.bare or not lesson.used:
        return levels
    if number is None or lesson.is_chance:
        roots = _quoted(lesson, lesson.used)
    else:
        roots = _roots_of(lesson, steps[0])
    return [*levels, lines(lesson.say(TOPIC, "from_the_story"), roots)] if roots else levels


def _roots_of(lesson: Lesson, step: Step) -> str:
    earlier = [each for each in step.inputs if isinstance(each, Step) and lesson.number_of(each)]
    results = (
        lesson.say(
            TOPIC, "from_step", "" if each.value is None else lesson.amount(each), lesson.number_of(each)
        )
        for each in earlier
    )
    known = (
        lesson.say(TOPIC, "known_number", lesson.figure(each))
        for each in step.inputs
        if isinstance(each, Number) and each.known and each.value != 1
    )
    return lines(_quoted(lesson, lesson.quantities_in(step.inputs)), *map(indented, (*results, *known)))


def _quoted(lesson: Lesson, quantities: list[Quantity]) -> str:
    texts = []
    for passage in Passage(lesson.story).statements(quantities):
        start = lesson.story.text.find(passage)
        held = [lesson.given(each) for each in quantities if start <= each.start < start + len(passage)]
        texts.append(indented(lesson.say(TOPIC, "passage_gives", passage, held)) if held else "")
    return lines(*texts)
