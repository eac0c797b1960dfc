"""From what a person typed to a `Story`."""

from __future__ import annotations

from reader.language import detect_language
from reader.quantities import find_quantities
from reader.text import normalise
from solver.story import Story


def untagged_story(text: str) -> Story:
    """The text, its language and its quantities: all that bare sums and quick refusals need."""
    text = normalise(text)
    return Story(text, detect_language(text), find_quantities(text))


def read_story(text: str) -> Story:
    """The story with its tags and its question."""
    from reader.pipeline import tagged  # spaCy takes seconds to import

    return tagged(untagged_story(text))
