"""The unit, noun and rate of each quantity of an English story. A doubtful tag is left empty."""

from __future__ import annotations

from dataclasses import replace

from spacy.language import Language
from spacy.matcher import Matcher
from spacy.tokens import Doc

from reader.english_phrases import counted, one_thing, singular
from reader.tagging import AMOUNTS, UNITS, only, placed_quantities, tag, word, written
from reader.wordlists import load, phrases
from solver.story import Form, Quantity

_WORDS = load("en", "tags")
_SPEEDS: dict[str, list[str]] = _WORDS["speeds"]
_BEFORE_EACH = phrases(_WORDS["before_each"])
_RATE_ENDS = ("PUNCTUATION", "AND", "PREPOSITION", "QUANTITY")


class EnglishTags:
    def __init__(self, nlp: Language, name: str) -> None:
        number = {"TAG": "QUANTITY"}
        nothing_counted = {"TAG": {"IN": ["PREPOSITION", "PUNCTUATION", "AND", "MORE"]}}
        receiver = {"TAG": {"IN": ["PRONOUN", "OPEN"]}, "OP": "?"}
        self._inches = Matcher(nlp.vocab)
        self._inches.add(
            name, [[number, {"ORTH": _WORDS["inch"]}, {"ORTH": {"IN": phrases(_WORDS["after_inch"])}}]]
        )
        self._omissions = Matcher(nlp.vocab)
        self._omissions.add("continued", [[{"TAG": "AND"}, number, nothing_counted]])  # and 234 in June
        self._omissions.add(
            "referred",
            [
                [number, {"TAG": "MORE"}],
                [number, {"TAG": "OF"}, {"TAG": "THEM"}],
                [{"TAG": "HOLDS"}, receiver, number, nothing_counted],  # gave Sam 3.
            ],
        )

    def __call__(self, doc: Doc) -> Doc:
        for span in self._inches(doc, as_spans=True):
            span[1].tag_ = "LENGTH"
        omissions = {
            token.i: span.label_
            for span in sorted(self._omissions(doc, as_spans=True), key=lambda span: span.label_)
            for token in span
            if token.tag_ == "QUANTITY"
        }
        done: list[Quantity] = []
        for index, quantity in placed_quantities(doc):
            if quantity.form in AMOUNTS and tag(doc, index - 1) != "LABEL":
                quantity, end = _labelled(doc, index, quantity)
                if quantity.form is Form.WHOLE and done and not (quantity.unit or quantity.noun):
                    quantity = _resolved(doc, end, quantity, done, omissions.get(index))
                if (quantity.unit or quantity.noun) and not quantity.per:
                    per = _rate_after(doc, index, end, done) or _rate_before(doc, index)
                    quantity = replace(quantity, per=per)
            done.append(quantity)
        doc._.story = replace(doc._.story, quantities=tuple(done))
        return doc


def _labelled(doc: Doc, index: int, quantity: Quantity) -> tuple[Quantity, int]:
    """The quantity with the words written beside it, and the index of the token after them."""
    after = index + 1
    if tag(doc, index - 1) == "CURRENCY" and tag(doc, after) != "SCALE":
        return replace(quantity, unit=written(doc[index - 1 : index])), after
    if tag(doc, after) == "CURRENCY" and not doc[index].whitespace_:  # 800$
        return replace(quantity, unit=written(doc[after : after + 1])), after + 1
    if tag(doc, after) == "SPEED":
        unit, per = _SPEEDS[word(doc, after)]
        return replace(quantity, unit=unit, per=per), after + 1
    if quantity.form is Form.FRACTION:  # "3/4 of a cup" has a unit, "3/4 of the pupils" none
        after += tag(doc, after) == "OF" and tag(doc, after + 1) == "ARTICLE"
        after += tag(doc, after) == "ARTICLE"
        if tag(doc, after) not in UNITS:
            return quantity, index + 1
    phrase = counted(doc, after, one=0 < quantity.value <= 1)
    return replace(quantity, unit=phrase.unit, noun=phrase.noun or _shared_noun(doc, after)), phrase.end


def _shared_noun(doc: Doc, colour: int) -> str:
    """In "4 red and 6 blue marbles", the first are red marbles."""
    index = colour
    while tag(doc, index) == "COLOUR" and tag(doc, index + 1) == "AND":
        index += 2 + (tag(doc, index + 2) == "AND")
        if tag(doc, index) != "QUANTITY":
            return ""
        index += 1
    if index == colour or tag(doc, index) != "COLOUR" or tag(doc, index + 1) != "PLURAL":
        return ""
    noun = f"{written(doc[colour : colour + 1])} {written(doc[index + 1 : index + 2])}"
    one = any(place == colour - 1 and quantity.value == 1 for place, quantity in placed_quantities(doc))
    return singular(noun) if one else noun


def _resolved(doc: Doc, end: int, quantity: Quantity, done: list[Quantity], omission: str | None) -> Quantity:
    """A number whose noun is left out takes the last one, or the only one that the story has had."""
    if tag(doc, end) in ("OPEN", "COLOUR", "ADJECTIVE", "QUANTITY") or word(doc, end) == "-":
        return quantity
    source: Quantity | None = None
    if omission == "continued" and "." not in doc._.story.text[done[-1].end : quantity.start]:
        source = done[-1]
    elif omission == "referred":
        named = [earlier for earlier in done if earlier.unit or earlier.noun]
        source = named[-1] if only((earlier.unit, earlier.noun) for earlier in named) else None
    if source is None or source.value <= 1 or (source.unit and not source.unit[0].isalpha()):
        return quantity
    unit, noun = source.unit, source.noun.rpartition(" ")[2]  # its colour or size may differ
    if quantity.value == 1:
        unit, noun = (singular(unit), noun) if unit else ("", singular(noun))
    return replace(quantity, unit=unit, noun=noun)


def _rate_after(doc: Doc, index: int, end: int, done: list[Quantity]) -> str:
    """From "per hour", "a day", "in each box", "$5 a tub", or "3 pens at $2 each"."""
    is_money = tag(doc, index - 1) == "CURRENCY" or tag(doc, index + 1) == "MONEY"
    if tag(doc, end) == "PER":
        return one_thing(doc, end + 1)
    if tag(doc, end) == "ARTICLE" and (is_money or tag(doc, end + 1) == "TIME"):
        return one_thing(doc, end + 1)
    each = end + (word(doc, end) in _BEFORE_EACH)
    if tag(doc, each) != "EACH":
        return ""
    if each > end or tag(doc, each + 1) == "TIME":
        return one_thing(doc, each + 1)
    between = doc._.story.text[done[-1].end : doc[index].idx] if done else ""
    if done and done[-1].noun and done[-1].value > 1 and not {".", ","}.intersection(between):
        return singular(done[-1].unit or done[-1].noun)
    return ""


def _rate_before(doc: Doc, index: int) -> str:
    """From "each box holds 12", where no other amount comes between."""
    if _is_each_of(doc, index):
        return ""
    for before in range(index - 1, -1, -1):
        if tag(doc, before) == "EACH":
            return one_thing(doc, before + 1)
        if tag(doc, before) in _RATE_ENDS and not _is_each_of(doc, before):
            break
    return ""


def _is_each_of(doc: Doc, index: int) -> bool:
    """Whether this is the 4 of "each of the 4 boxes"."""
    of = index - 1 - (tag(doc, index - 1) == "DETERMINER")
    return (tag(doc, of - 1), tag(doc, of)) == ("EACH", "OF")
