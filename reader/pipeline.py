"""The spaCy pipeline that tags a story for the explanation. It is blank, with word lists.

tokens (each quantity is one) -> word classes -> sentences -> quantity tags -> question
"""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import spacy
from spacy.language import Language
from spacy.matcher import PhraseMatcher
from spacy.tokens import Doc
from spacy.util import filter_spans

from reader.chinese_tags import ChineseTags, chinese_question
from reader.english_question import english_question
from reader.english_tags import EnglishTags
from reader.text import fold
from reader.wordlists import load, phrases
from solver.story import Story

_LOCK = threading.Lock()  # a memory zone belongs to the whole pipeline
_SENTENCE_ENDS = [".", "?", "!", "。", "？", "！"]
_CONTRACTION_OR_TITLE = re.compile(r".*\w'.*|[A-Z][a-z]+\.")
_HYPHENATED = re.compile(r"(?<![\w-])[a-z]+(?:-[a-z]+)+")


def tagged(story: Story) -> Story:
    """The story with the unit, noun and rate of each quantity, and with its question."""
    with _LOCK:
        nlp = _pipeline("en" if story.lang == "en" else "zh-Hans")
        with nlp.memory_zone():  # so that the vocabulary keeps none of the user's words
            result: Story = nlp(tokenised(nlp, story))._.story
    return result


def tokenised(nlp: Language, story: Story) -> Doc:
    """A document of the folded text, in which each quantity is exactly one token."""
    text = fold(story.text)
    cuts = {token.idx for token in nlp.make_doc(story.text) if not token.is_space}
    for word in _HYPHENATED.finditer(text):
        cuts.difference_update(range(word.start() + 1, word.end()))
    for quantity in story.quantities:
        cuts.difference_update(range(quantity.start, quantity.end))
        cuts |= {quantity.start, quantity.end + text.startswith(" ", quantity.end)}
    pieces = [text[start:end] for start, end in pairwise(sorted(cuts | {len(text)}))]
    doc = Doc(
        nlp.vocab, [piece.removesuffix(" ") for piece in pieces], [piece[-1] == " " for piece in pieces]
    )
    doc._.story = story
    return doc


class WordClasses:
    """Merges each listed phrase into one token, and tags every token with its class."""

    def __init__(self, nlp: Language, name: str, locale: str, more: Iterable[str] = ()) -> None:
        words = load(locale, "tags")
        self._plural = re.compile(words["plural"]) if "plural" in words else None
        self._classes = dict.fromkeys(more, "OPEN")
        for word_class, listed in reversed(words["classes"].items()):
            self._classes |= dict.fromkeys(phrases(listed), word_class)
        self._matcher = PhraseMatcher(nlp.vocab)
        self._matcher.add(name, [doc for doc in map(nlp.make_doc, self._classes) if len(doc) > 1])

    def __call__(self, doc: Doc) -> Doc:
        starts = {quantity.start for quantity in doc._.story.quantities}
        found = self._matcher(doc, as_spans=True)
        with doc.retokenize() as retokenizer:
            for phrase in filter_spans(span for span in found if starts.isdisjoint(t.idx for t in span)):
                retokenizer.merge(phrase)
        for token in doc:
            token.tag_ = "QUANTITY" if token.idx in starts else self._class_of(token.text)
        doc.spans["quantities"] = [doc[token.i : token.i + 1] for token in doc if token.idx in starts]
        return doc

    def _class_of(self, word: str) -> str:
        if word in self._classes:
            return self._classes[word]
        if self._plural and self._plural.fullmatch(word):
            return "PLURAL"
        return "OPEN" if word[0].isalpha() else "PUNCTUATION"


Doc.set_extension("story", default=None)
Language.factory("word_classes", func=WordClasses)
Language.factory("english_tags", func=EnglishTags)
Language.factory("chinese_tags", func=ChineseTags)
Language.component("english_question", func=english_question)
Language.component("chinese_question", func=chinese_question)


@cache
def _pipeline(locale: str) -> Language:
    english = locale == "en"
    nlp = spacy.blank("en" if english else "zh")
    if hasattr(nlp.tokenizer, "rules"):  # English: its other exceptions would keep the full stop of "5 m."
        rules = nlp.tokenizer.rules.items()
        nlp.tokenizer.rules = {word: parts for word, parts in rules if _CONTRACTION_OR_TITLE.fullmatch(word)}
    nlp.add_pipe("word_classes", config={"locale": locale})
    nlp.add_pipe("sentencizer", config={"punct_chars": _SENTENCE_ENDS})
    nlp.add_pipe("english_tags" if english else "chinese_tags")
    nlp.add_pipe("english_question" if english else "chinese_question")
    return nlp
