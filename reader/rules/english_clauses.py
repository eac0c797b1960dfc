"""An English story cut into clauses of one verb each."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from reader.rules.english_words import LEXICON, VERBS, WORDS, Word, sentences_of
from solver.story import Story

_LONGEST_SUBJECT = 4  # after "than"


class Clause(list[Word]):
    opens_sentence = False

    def at(self, index: int) -> Word:
        return self[index] if 0 <= index < len(self) else Word()


def clauses_of(story: Story) -> list[Clause]:
    sentences = sentences_of(story)
    known = {word.lemma for sentence in sentences for word in sentence if word.pos == "VERB"}
    found = []
    for sentence in sentences:
        hows = [index for index, word in enumerate(sentence) if word.text == "how"]
        if hows:
            question = _with_than_last(sentence[hows[-1] :])
            sentence[hows[-1] :] = _with_its_verb(question, known | set(LEXICON.actions))
        verbs = [index for index, word in enumerate(sentence) if word.is_main_verb]
        cuts = {0, *(_cut(sentence, first, second) for first, second in pairwise(verbs)), len(sentence)}
        cuts |= {how for how in hows if verbs and verbs[0] < how}
        for start, end in pairwise(sorted(cuts)):
            found.append(Clause(sentence[start:end]))
            found[-1].opens_sentence = start == 0
    return found


def _with_than_last(question: list[Word]) -> list[Word]:
    """Reads "how many more A than B did she eat" as "how many more A did she eat than B"."""
    than = next((index for index, word in enumerate(question) if word.text == "than"), 0)
    verbs = [i for i, w in enumerate(question) if w.pos in VERBS and w.dep not in ("amod", "compound")]
    helpers = [index for index in verbs if question[index].lemma in ("do", "be", "have", "will", "would")]
    verb = next(iter(helpers or verbs), 0)
    if not 0 < than < verb:
        return question
    return question[:than] + [word for word in question[verb:] if word.text != "?"] + question[than:verb]


def _with_its_verb(question: list[Word], verbs: set[str]) -> list[Word]:
    """The parser often takes the verb of "how many did Ned order" for a noun, and a noun for the verb."""
    helper = next((i for i, word in enumerate(question) if word.lemma == "do" or word.tag == "MD"), None)
    if helper is None or any(word.pos == "AUX" or word.text == "," for word in question[:helper]):
        return question
    end = next((i for i, word in enumerate(question) if word.text in ("than", "if", "when")), len(question))
    places = [i for i in range(helper + 2, end) if question[i - 1].tag not in ("DT", "PRP$", "POS", "TO")]
    tagged = [index for index in places if question[index].tag in ("VB", "VBP")]
    index = next(iter(tagged or [index for index in places if question[index].text in verbs]), None)
    if index is None:
        return question
    opening = [
        replace(w, is_main_verb=False, pos="NOUN" if w.pos == "VERB" else w.pos) for w in question[:index]
    ]
    opening[helper] = replace(opening[helper], pos="AUX")
    verb = replace(question[index], lemma=question[index].text, pos="VERB", tag="VB", is_main_verb=True)
    rest = [
        replace(word, is_main_verb=False) if word.text == "left" else word for word in question[index + 1 :]
    ]
    return [*opening, verb, *rest]


def _cut(sentence: list[Word], first: int, second: int) -> int:
    """Where the clause of the second verb starts; 0 if it has none of its own."""
    between = range(first + 1, second)
    if hows := [index for index in between if sentence[index].text == "how"]:
        return hows[-1]
    last_words = [sentence[index].text for index in between][-_LONGEST_SUBJECT:]
    if "than" in last_words and not WORDS["breaks"].intersection(last_words[last_words.index("than") :]):
        return 0  # more than he sold
    subject = max(second - sentence[second].subject_at, first + 1)
    numbers = [index for index in between if sentence[index].quantity is not None and index < subject]
    breaks = [
        i for i in between if sentence[i].text in WORDS["breaks"] and max(numbers, default=0) < i <= subject
    ]
    joining = [index for index in breaks if sentence[index].text != ","]
    return (joining or breaks or [subject])[-1]
