"""The solution again, for a student who did not follow it."""

from __future__ import annotations

from dialogue.followups.lesson import Lesson, indented, lines
from dialogue.followups.renumbering import with_small_numbers
from dialogue.followups.structure import outline, shape

TOPIC = "followups"


def simpler_tellings(lesson: Lesson) -> list[str]:
    """In everyday words; then the same story with small numbers."""
    tellings = [_in_plain_words(lesson)]
    if small := with_small_numbers(lesson):
        easy = Lesson(small, lesson.lang)
        opening = lesson.say(TOPIC, "small_numbers", small.story.text)
        tellings.append(lines(opening, easy.example.numbered_steps(), lesson.say(TOPIC, "same_steps")))
    return tellings


def _in_plain_words(lesson: Lesson) -> str:
    if lesson.is_arithmetic and not lesson.problem.bare:
        pieces = (
            lines(shape(lesson, step, with_results=True), indented(lesson.line(step)))
            for step in lesson.steps
        )
        return lines(lesson.say(TOPIC, "piece_by_piece"), *pieces, lesson.example.answer_sentence())
    working = [lesson.line(step) for step in lesson.steps if not step.method.startswith("assume")]
    idea = outline(lesson) or lesson.say(TOPIC, "piece_by_piece")
    return lines(idea, *map(indented, working), lesson.example.answer_sentence())
