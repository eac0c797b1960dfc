"""What the English and Chinese taggers share. A token's tag is its class in locales/<lang>/tags.toml."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import TypeVar

from spacy.tokens import Doc, Span

from reader.questions import QUESTION_WORD, has_question
from solver.story import Asked, Form, Quantity

UNITS = ("MONEY", "LENGTH", "MASS", "TIME", "MEASURE")
CLAUSE_MARKS = ("，", ",", "；", ";")
AMOUNTS = (Form.WHOLE, Form.DECIMAL, Form.FRACTION, Form.MIXED)

T = TypeVar("T")


def tag(doc: Doc, index: int) -> str:
    """Beyond the text there is only punctuation."""
    return doc[index].tag_ if 0 <= index < len(doc) else "PUNCTUATION"


def word(doc: Doc, index: int) -> str:
    return doc[index].text if 0 <= index < len(doc) else ""


def written(span: Span) -> str:
    """The story's own spelling: the document holds folded text."""
    text: str = span.doc._.story.text
    return text[span.start_char : span.end_char] if len(span) else ""


def placed_quantities(doc: Doc) -> list[tuple[int, Quantity]]:
    """Each quantity after the index of its token."""
    return list(zip((span.start for span in doc.spans["quantities"]), doc._.story.quantities, strict=True))


def only(choices: Iterable[T]) -> T | None:
    """The choice, if all are the same."""
    distinct = set(choices)
    return distinct.pop() if len(distinct) == 1 else None


def units_of(doc: Doc, *classes: str) -> list[str]:
    """The units of these classes in which the story gives its amounts."""
    return [
        quantity.unit
        for index, quantity in placed_quantities(doc)
        if quantity.unit
        and tag(doc, index - 1 if tag(doc, index - 1) == "CURRENCY" else index + 1) in classes
    ]


def with_question(doc: Doc, wanted: Callable[[Span], tuple[str, str]]) -> Doc:
    """Set the story's `asked`. Where several questions want different things, it names none."""
    questions = _questions(doc)
    if questions:
        unit, noun = only(map(wanted, questions)) or ("", "")
        text = written(doc[_question_start(questions[0]) : questions[-1].end]).rstrip("(（ ")
        doc._.story = replace(doc._.story, asked=Asked(text, unit, noun))
    return doc


def _question_start(sentence: Span) -> int:
    """Where facts and question share a sentence, as in chat, the question is its last part."""
    doc = sentence.doc
    asking = next((token.i for token in sentence if QUESTION_WORD.match(token.text)), sentence.start)
    if all(token.tag_ != "QUANTITY" for token in doc[sentence.start : asking]):
        return sentence.start
    breaks = [token.i + 1 for token in doc[sentence.start : asking] if token.text in CLAUSE_MARKS]
    return breaks[-1] if breaks else asking if doc.lang_ == "en" and sentence[-1].is_alpha else sentence.start


def _questions(doc: Doc) -> list[Span]:
    """The sentences with a question mark; else the last with a question word; else the last that may ask."""
    sentences = list(doc.sents)
    marked = [sentence for sentence in sentences if "?" in sentence.text or "？" in sentence.text]
    worded = [sentence for sentence in sentences if QUESTION_WORD.search(sentence.text)]
    return marked or worded[-1:] or (sentences[-1:] if has_question(doc._.story) else [])
