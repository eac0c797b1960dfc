"""The two sides of a comparison, by name, for "Who has more?"."""

from __future__ import annotations

import re

from dialogue.cues import cue, has_cue, patterns
from dialogue.quoting import facts_and_question
from explain.passage import Passage
from reader.text import fold
from solver.story import Story


def parties(story: Story, index: int) -> tuple[str, str] | None:
    """Who has the stated amount, and who has the one that is asked for. None unless both are plain."""
    facts, question = facts_and_question(story.text)
    clause = Passage(story).clause(story.quantities[index]).strip()
    owners = _names("owner", clause)
    if len(owners) != 1 or has_cue("comparing", clause) or has_cue("about_both", question):
        return None
    (owner,) = owners
    compared = _names("compared", facts)
    asked = [name for name in compared if name != owner and name in question]
    if len(asked) != 1 or owner in question or len(compared - {owner}) != 1:
        return None
    return owner, asked[0]


def _names(role: str, text: str) -> set[str]:
    """Chinese patterns are Simplified, and English ones need their capitals."""
    searched = re.sub(r"[^\x00-\x7f]+", lambda found: fold(found[0]), text)
    found = (
        text[slice(*match.span("name"))] for pattern in patterns(role) for match in pattern.finditer(searched)
    )
    return {name for name in found if not cue("not_names").fullmatch(fold(name))}
