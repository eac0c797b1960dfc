"""Whether a message with no clear intent is an attempt at the problem in hand, or a problem of its own."""

from __future__ import annotations

from dialogue.coaching.answers import Match, compare
from dialogue.coaching.attempts import Attempt
from dialogue.coaching.working import all_true
from dialogue.followups.lesson import Lesson
from dialogue.followups.words import pattern, story_words
from reader.text import fold
from solver.algebra.problem import Equation
from solver.terms import Name, Number, walk

_LONGEST_SPOKEN_ANSWER = 40  # characters
_MOST_NEW_WORDS = 2


def is_about(lesson: Lesson, attempt: Attempt, *, withheld: bool) -> bool:
    if pattern("story_questions").search(fold(attempt.text)):
        return False
    if any(line.letters for line in attempt.lines):
        return _is_algebra_working(lesson, attempt, withheld)
    if attempt.lines:
        ours = {quantity.value for quantity in lesson.story.quantities} | {
            step.value for step in lesson.all_steps
        }
        theirs = [
            each.value for line in attempt.lines for each in walk(line.left) if isinstance(each, Number)
        ]
        if all(line.right is None for line in attempt.lines):
            return withheld and ours.issuperset(theirs)
        return withheld or not ours.isdisjoint(theirs)
    if len(attempt.text) > _LONGEST_SPOKEN_ANSWER or not withheld:
        return False
    if isinstance(lesson.answer, str):
        return compare(lesson, attempt.text, ()) is not Match.UNKNOWN and len(attempt.stated) <= 2
    # An answer sentence: "Dad pays $1,917".
    is_new = len(story_words(attempt.text) - story_words(lesson.story.text)) > _MOST_NEW_WORDS
    count = len(lesson.answer) if isinstance(lesson.answer, tuple) else 1
    return bool(attempt.stated) and (
        compare(lesson, attempt.text, attempt.stated) is Match.EXACT
        or (len(attempt.stated) <= count and not is_new)
    )


def _is_algebra_working(lesson: Lesson, attempt: Attempt, withheld: bool) -> bool:
    """One equation is more likely a new problem, unless it is true here or shares a side with our working."""
    last = attempt.lines[-1]
    if isinstance(last.left, Name) and last.result:
        return True
    if not withheld:
        return False
    equations = [step.details.get("equation") for step in lesson.steps]
    sides = [side for each in equations if isinstance(each, Equation) for side in (each.left, each.right)]
    return all_true(lesson, attempt.lines[:1]) or attempt.lines[0].left in sides or not lesson.problem.bare
