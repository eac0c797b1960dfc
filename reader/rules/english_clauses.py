"""An English story as parsed words, cut into clauses of one verb each."""

from __future__ import annotations

import threading
from dataclasses import dataclass, replace
from itertools import pairwise

from spacy.tokens import Token

from reader.english_phrases import singular
from reader.rules.english_model import parser
from reader.rules.lexicon import lexicon_for
from solver.story import Form, Story

LEXICON = lexicon_for("en")
WORDS = LEXICON.words
NOUNS = ("NOUN", "PROPN")
_LOCK = threading.Lock()  # a memory zone belongs to the whole pipeline
_FINITE = ("VBD", "VBZ", "VBP", "MD")
_HELPING = ("aux", "auxpass")
_DESCRIBING = ("amod", "compound")
_SUBJECTS = ("nsubj", "nsubjpass", "expl")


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


class Clause(list[Word]):
    opens_sentence = False

    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else Word()


def clauses_of(story: Story) -> list[Clause]:
    """Empty without the parser."""
    found = []
    sentences = _sentences(story)
    known = {word.lemma for sentence in sentences for word in sentence if word.pos == "VERB"}
    for sentence in sentences:
        _mend_question(sentence, known | set(LEXICON.actions))
        verbs = [index for index, word in enumerate(sentence) if word.is_main_verb]
        cuts = {0, *(_cut(sentence, first, second) for first, second in pairwise(verbs)), len(sentence)}
        cuts |= {i for i, word in enumerate(sentence) if word.text == "how" and verbs and verbs[0] < i}
        for start, end in pairwise(sorted(cuts)):
            found.append(Clause(sentence[start:end]))
            found[-1].opens_sentence = start == 0
    return found


def _mend_question(sentence: list[Word], verbs: set[str]) -> None:
    """The parser often takes the verb of "how many did Ned order" for a noun."""
    hows = [index for index, word in enumerate(sentence) if word.text == "how"]
    helpers = (
        [i for i in range(hows[-1], len(sentence)) if sentence[i].lemma == "do" or sentence[i].tag == "MD"]
        if hows
        else []
    )
    if not helpers:
        return
    for index in range(helpers[0] + 2, len(sentence)):
        word = sentence[index]
        if word.text == "than":
            return
        if word.tag == "VB" or (word.text in verbs and sentence[index - 1].tag not in ("DT", "PRP$", "POS")):
            for earlier in range(hows[-1], index):
                pos = (
                    "NOUN"
                    if sentence[earlier].pos == "VERB" and earlier != helpers[0]
                    else sentence[earlier].pos
                )
                sentence[earlier] = replace(sentence[earlier], is_main_verb=False, pos=pos)
            sentence[helpers[0]] = replace(sentence[helpers[0]], pos="AUX")
            sentence[index] = replace(
                word, lemma=word.text, pos="VERB", tag="VB", dep="ROOT", is_main_verb=True
            )
            return


def _cut(sentence: list[Word], first: int, second: int) -> int:
    """Where the clause of the second verb starts."""
    between = range(first + 1, second)
    if hows := [index for index in between if sentence[index].text == "how"]:
        return hows[-1]
    if any(sentence[index].text == "than" for index in between if index > second - 5):
        return 0  # more than he sold
    subject = max(second - sentence[second].subject_at, first + 1)
    breaks = [i for i in between if sentence[i].text in WORDS["breaks"] and i <= subject]
    numbers = [i for i in between if sentence[i].quantity is not None and i < subject]
    breaks = [index for index in breaks if index > max(numbers, default=0)]
    joining = [index for index in breaks if sentence[index].text != ","]
    return (joining or breaks or [subject])[-1]


def _sentences(story: Story) -> list[list[Word]]:
    text, places = _tidied(story)
    with _LOCK:
        nlp = parser()
        if nlp is None:
            return []
        with nlp.memory_zone():  # so that the vocabulary keeps none of the user's words
            words = [_word(token, places.get(token.idx)) for token in nlp(text)]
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


def _word(token: Token, quantity: int | None) -> Word:
    text, pos, lemma = token.lower_, token.pos_, token.lemma_.lower()
    follows_number = token.i > 0 and token.nbor(-1).like_num
    if (
        follows_number
        and singular(text) != text
        and token.tag_ in ("VBZ", "NNP")
        and lemma not in LEXICON.actions
    ):
        pos = "NOUN"  # 5 swings
    if pos == "NOUN" or token.tag_ == "NNPS":
        lemma = LEXICON.usual(singular(text) if token.tag_ != "NN" or follows_number else text)
    subjects = [child.left_edge.i for child in token.lefts if child.dep_ in _SUBJECTS]
    helpers = [child.i for child in token.lefts if child.dep_ in _HELPING]
    is_main = pos in ("VERB", "AUX") and _is_main_verb(token)
    start = min(subjects or helpers or [token.i])
    return Word(text, lemma, pos, token.tag_, token.dep_, quantity, is_main, token.i - start)


def _is_main_verb(token: Token) -> bool:
    if token.dep_ in (*_HELPING, *_DESCRIBING) or token.lower_ in LEXICON.marks["total"]:
        return False
    if any(child.lower_ == "to" for child in token.lefts):
        return False
    before = token.doc[max(token.i - 4, 0) : token.i]
    if token.lower_ in ("left", "remaining") and token.dep_ != "conj":
        return token.dep_ == "ROOT" or not any(
            t.lemma_ in ("have", "be") for t in token.sent[: token.i - token.sent.start]
        )
    if token.lemma_ == "do" and any(t.lower_ in ("many", "much") for t in before):
        return not any(t.tag_ == "VB" for t in token.doc[token.i + 1 : token.i + 6])
    helped = any(child.dep_ in _HELPING for child in token.lefts)
    return (
        token.tag_ in _FINITE
        or helped
        or token.dep_ in ("ROOT", "conj")
        or (token.tag_, token.dep_) in (("VBG", "pcomp"), ("VB", "ccomp"), ("VB", "relcl"))
    )
