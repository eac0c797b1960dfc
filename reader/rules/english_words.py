"""An English story as sentences of parsed words."""

from __future__ import annotations

import threading
from dataclasses import dataclass
from itertools import pairwise

from spacy.tokens import Token

from reader.english_phrases import singular
from reader.rules.english_model import parser
from reader.rules.lexicon import lexicon_for
from solver.story import Form, Story

LEXICON = lexicon_for("en")
WORDS = LEXICON.words
NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB", "AUX")
_LOCK = threading.Lock()  # a memory zone belongs to the whole pipeline
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_HELPING = ("aux", "auxpass")
_SUBJECTS = ("nsubj", "nsubjpass", "expl")
_HEADS_A_CLAUSE = (("VBG", "pcomp"), ("VB", "ccomp"), ("VB", "relcl"))


@dataclass(frozen=True, slots=True)
class Word:
    text: str = ""  # in lower case
    lemma: str = ""
    pos: str = "PUNCT"
    tag: str = ""
    dep: str = ""
    quantity: int | None = None
    is_main_verb: bool = False
    subject_at: int = 0  # for a verb, how many words before it its subject starts


def sentences_of(story: Story) -> list[list[Word]]:
    """Empty without the parser."""
    text, places = _tidied(story)
    with _LOCK:
        nlp = parser()
        if nlp is None:
            return []
        with nlp.memory_zone():  # so that the vocabulary keeps none of the user's words
            doc = nlp(text)
            names = {t.text for t in doc[1:] if t.is_title and t.nbor(-1).text not in ".?!" and t.text != "I"}
            words = [_word(token, places.get(token.idx), token.text in names) for token in doc]
    ends = [n + 1 for n, word in enumerate(words) if word.text in (".", "?", "!")]
    return [words[start:end] for start, end in pairwise(sorted({0, *ends, len(words)}))]


def _tidied(story: Story) -> tuple[str, dict[int, int]]:
    """The text with every number as one plain token, which the parser reads best, and where each starts."""
    text, done, places = "", 0, {}
    for index, quantity in enumerate(story.quantities):
        if quantity.form is Form.ORDINAL:
            continue
        text += story.text[done : quantity.start]
        text += " " * text[-1:].isalnum()
        places[len(text)] = index
        text += "twice" if quantity.form is Form.MULTIPLE else "1" if quantity.value == 1 else "12"
        done = quantity.end
        text += " " * story.text[done : done + 1].isalnum()
    return text + story.text[done:], places


def _word(token: Token, quantity: int | None, is_name: bool) -> Word:
    text, pos, tag, lemma = token.lower_, token.pos_, token.tag_, token.lemma_.lower()
    follows_number = token.i > 0 and token.nbor(-1).like_num
    if follows_number and singular(text) != text and tag in ("VBZ", "NNP") and lemma not in LEXICON.actions:
        pos, tag = "NOUN", "NNS"  # 5 swings
    elif pos == "NOUN" and _is_the_missing_verb(token):
        return Word(text, singular(text), "VERB", "VBZ", "ROOT", is_main_verb=True)
    elif _is_a_missed_name(token, is_name):
        pos, tag, lemma = "PROPN", "NNP", text
    elif text == "her" and token.i + 1 < len(token.doc) and token.nbor().pos_ == "NOUN":
        tag = "PRP$"
    if pos == "NOUN" or tag == "NNPS":
        lemma = singular(text)
    subjects = [child.left_edge.i for child in token.lefts if child.dep_ in _SUBJECTS]
    helpers = [child.i for child in token.lefts if child.dep_ in _HELPING]
    is_main = pos in VERBS and _is_main_verb(token)
    start = min(subjects or helpers or [token.i])
    return Word(text, LEXICON.usual(lemma), pos, tag, token.dep_, quantity, is_main, token.i - start)


def _is_a_missed_name(token: Token, is_name: bool) -> bool:
    if token.tag_ in ("NNS", "NNPS"):
        return token.is_title and singular(token.lower_) == token.lower_
    return is_name and (token.pos_ in ("ADJ", "ADV", "INTJ", "X") or token.tag_ in ("NN", "MD", "VB", "VBP"))


def _is_the_missing_verb(token: Token) -> bool:
    """The parser takes the verbs of "one stamp costs 34 cents" and "Carolyn starts with 9" for nouns."""
    if not 0 < token.i < len(token.doc) - 1 or singular(token.lower_) not in LEXICON.actions:
        return False
    has_verb = any(other.pos_ in VERBS for other in token.sent)
    return not has_verb and token.lower_.endswith("s") and token.nbor(-1).pos_ in NOUNS


def _is_main_verb(token: Token) -> bool:
    doc = token.doc
    if token.dep_ in (*_HELPING, "amod", "compound") or token.lower_ in LEXICON.marks["total"]:
        return False
    if any(child.lower_ == "to" for child in token.lefts):
        return False
    if token.lower_ in ("left", "remaining") and token.dep_ not in ("conj", "ROOT"):
        return not any(earlier.lemma_ in ("have", "be") for earlier in doc[token.sent.start : token.i])
    if token.lemma_ == "do" and any(t.lower_ in ("many", "much") for t in doc[max(token.i - 4, 0) : token.i]):
        return not any(later.tag_ == "VB" for later in doc[token.i + 1 : token.i + 6])
    is_helped = any(child.dep_ in _HELPING for child in token.lefts)
    heads_clause = token.dep_ in ("ROOT", "conj") or (token.tag_, token.dep_) in _HEADS_A_CLAUSE
    return token.tag_ in _FINITE or is_helped or heads_clause
