"""Whether a text would give the answer away."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from dialogue.coaching.answers import is_rounding_of
from dialogue.followups.lesson import Lesson
from reader.quantities import find_quantities
from solver.steps import Value

_NUMBERING = re.compile(r"^\d+\. ", re.MULTILINE)
_AFTER_EQUALS = re.compile(r"[=≈] ?\D?$")


def gives_away(lesson: Lesson, text: str) -> bool:
    """A number that the story itself gives is no secret, except as the result of a calculation."""
    text = _NUMBERING.sub("", text).replace("−", "-")
    secrets = list(_parts(lesson.answer))
    given = {quantity.value for quantity in lesson.story.quantities}
    for shown in find_quantities(text):
        if shown.value in given and not _AFTER_EQUALS.search(text[: shown.start]):
            continue
        for secret in secrets:
            if isinstance(secret, Fraction) and (
                abs(secret) in (abs(shown.value), shown.value * 100) or is_rounding_of(shown, secret)
            ):
                return True
    return any(
        isinstance(secret, str) and secret not in lesson.story.text and secret in text for secret in secrets
    )


def _parts(value: Value) -> Iterator[Fraction | str]:
    if isinstance(value, tuple):
        for each in value:
            yield from _parts(each)
    else:
        yield value
