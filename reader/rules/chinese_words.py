"""A Chinese story as clauses of words. A blank spaCy pipeline cuts it by the lexicon."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from functools import cache

import spacy
from spacy.language import Language

from reader.pipeline import WordClasses, tokenised
from reader.rules.lexicon import lexicon_for
from solver.story import Story

LEXICON = lexicon_for("zh-Hans")
WORDS = LEXICON.words
_CLAUSE_ENDS = frozenset("，,。.；;？?！!：:")
_LOCK = threading.Lock()  # a memory zone belongs to the whole pipeline


@dataclass(frozen=True, slots=True)
class Word:
    text: str = ""
    tag: str = "PUNCTUATION"  # its class in tags.toml
    quantity: int | None = None


class Clause(list[Word]):
    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else Word()

    def text(self, start: int, end: int) -> str:
        return "".join(word.text for word in self[start:end])


def clauses_of(story: Story) -> list[Clause]:
    """In chat a space ends a clause, unless it only sets off a number."""
    places = {quantity.start: index for index, quantity in enumerate(story.quantities)}
    clauses = [Clause()]
    with _LOCK:
        nlp, classes = _pipeline()
        with nlp.memory_zone():  # so that the vocabulary keeps none of the user's words
            for token in classes(tokenised(nlp, story)):
                if token.text not in _CLAUSE_ENDS:
                    clauses[-1].append(Word(token.text, token.tag_, places.get(token.idx)))
                by_number = token.idx in places or token.idx + len(token.text_with_ws) in places
                if token.text in _CLAUSE_ENDS or (token.whitespace_ and not by_number):
                    clauses.append(Clause())
    return [clause for clause in clauses if clause]


@cache
def _pipeline() -> tuple[Language, WordClasses]:
    nlp = spacy.blank("zh")
    listed = [*WORDS.values(), *LEXICON.marks.values(), LEXICON.actions, LEXICON.units, LEXICON.kinds()]
    return nlp, WordClasses(nlp, "meanings", "zh-Hans", {word for words in listed for word in words})
