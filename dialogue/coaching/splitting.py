"""A problem that arrives together with the student's attempt at it."""

from __future__ import annotations

import re

from dialogue.followups.words import pattern
from dialogue.quoting import sentences
from reader.bare import bare_program
from reader.quantities import find_quantities
from reader.questions import QUESTION_WORD
from reader.stories import untagged_story
from reader.text import fold, normalise

_SUM = r"[\d$(][\d.,$%() ]*[-+*/x×÷][-+*/x×÷\d.,$%() ]*[\d%)] ?"
_WORKING = re.compile(rf"(?<=[?？])\s*(?={_SUM}=)")  # it follows the question with no word between
_CLAIM = re.compile(
    rf"(?P<sum>(?!.*x ?[-+=]){_SUM})= ?(?P<result>-?\d+(?:[./]\d+)?)(?![^,，?？ \w])(?! ?[-+*/×÷\d])"
)


def split_attempt(text: str) -> tuple[str, str]:
    """A problem, and the attempt that follows its question: "... How many? I got 20, is that right?"."""
    folded = fold(text)
    openings = (*pattern("attempt_openings").finditer(folded), *_WORKING.finditer(folded))
    for start in sorted(opening.start() for opening in openings):
        problem, attempt = text[:start].rstrip(), text[start:]
        if _is_set_apart(text[:start], attempt) and _is_whole_problem(problem):
            return problem.rstrip(",，;；"), attempt
    if (claim := _CLAIM.match(folded)) and pattern("asking_verdict").search(folded, claim.end()):
        return text[: claim.end("sum")].strip(), text[claim.start("result") : claim.end()]
    return text, ""


def _is_set_apart(before: str, attempt: str) -> bool:
    """ "How likely is it that 2 are red?" and "the chance I get 3" hold no attempt."""
    if not find_quantities(normalise(attempt)) or pattern("story_questions").search(fold(attempt)):
        return False
    has_break = before.rstrip(" ").endswith(tuple("?？.。!！,，;；\n"))
    return has_break or not pattern("chance_words").search(fold(before))


def _is_whole_problem(text: str) -> bool:
    """It ends on its question, and is more than the opening of a story that is told question first."""
    story = untagged_story(text.rstrip(",，;；.。"))
    last = fold("".join(sentences(story.text)[-1:]))
    asks = last.endswith(("?", "？")) or QUESTION_WORD.search(last)
    is_told = story.quantities or pattern("chance_words").search(last)
    return bool(asks and is_told) or bare_program(story) is not None
