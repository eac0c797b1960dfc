"""Whether a text asks anything. Quick, and free of spaCy."""

from __future__ import annotations

import re

from reader.text import fold
from reader.wordlists import any_of, load
from solver.story import Story

_ENGLISH, _CHINESE = load("en", "questions"), load("zh-Hans", "questions")
# Searched in folded text. A question word says where a question starts; a hint, only that there is one.
QUESTION_WORD = re.compile(
    rf"\b{any_of(_ENGLISH['question_words'])}\b"
    rf"|(?!{any_of(_CHINESE['not_questions'])}){any_of(_CHINESE['question_words'])}"
)
_HINT = re.compile(
    rf"[?？=+×÷*^√□_]|[0-9] ?[-/x] ?[0-9]|[(（] ?[)）]|\bp\(|\b{any_of(_ENGLISH['hints'])}\b|{any_of(_CHINESE['hints'])}"
    rf"|\b{any_of(_ENGLISH['open_endings'])}[ .:]*$|{any_of(_CHINESE['open_endings'])}[ 。.：]*$"
)


def has_question(story: Story) -> bool:
    """False only for finished sentences that ask nothing. Chat asks in too many ways: the model decides."""
    text = fold(story.text)
    return not text.endswith((".", "。")) or bool(QUESTION_WORD.search(text) or _HINT.search(text))
