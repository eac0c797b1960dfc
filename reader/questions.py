"""Whether a text asks anything. Quick, and free of spaCy."""

from __future__ import annotations

import re

from reader.text import fold
from reader.wordlists import any_of, load
from solver.story import Story

_ENGLISH = {name: any_of(words) for name, words in load("en", "questions").items()}
_CHINESE = {name: any_of(words) for name, words in load("zh-Hans", "questions").items()}
# Searched in folded text. A question word says where a question starts; a hint, only that there is one.
QUESTION_WORD = re.compile(
    rf"\b{_ENGLISH['question_words']}\b|(?!{_CHINESE['not_questions']}){_CHINESE['question_words']}"
)
_HINT = re.compile(
    r"[?？=+×÷*^√□_]|[0-9] ?[-/x] ?[0-9]|[(（] ?[)）]|\bp\("
    rf"|\b{_ENGLISH['hints']}\b|{_CHINESE['hints']}"
    rf"|\b{_ENGLISH['open_endings']}[ .:]*$|{_CHINESE['open_endings']}[ 。.：]*$"
)


def has_question(story: Story) -> bool:
    """False only for finished sentences that ask nothing. Chat asks in too many ways: the model decides."""
    text = fold(story.text)
    return not text.endswith((".", "。")) or bool(QUESTION_WORD.search(text) or _HINT.search(text))
