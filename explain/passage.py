"""What a story's own words say about each number, and about what is asked."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from explain.cues import cues_for, groups_of
from explain.locales import load_locale
from solver.notation import quantity_of
from solver.steps import Step
from solver.story import Form, Quantity, Story
from solver.terms import Number, Term

_MARK = "◇"  # stands for the number in a pattern of [near]


@dataclass(frozen=True, slots=True)
class Comparison:
    """ "Ann has 5 more than Bo" compares Ann with Bo. A side with no plain name is empty."""

    first: str
    second: str
    first_is_larger: bool


class Passage:
    def __init__(self, story: Story) -> None:
        self.story = story
        self._cues = cues_for(story.lang if story.text else "en")  # a reply-only language has none

    @property
    def is_told(self) -> bool:
        """Whether it is told in words, as opposed to written as mathematics."""
        return any(map(str.isalpha, self.story.asked.text))

    def quantity(self, source: Step | Term) -> Quantity | None:
        return quantity_of(source, self.story.quantities) if isinstance(source, Number) else None

    def asks(self, cue: str) -> bool:
        return bool(self._cues.search("question", cue, self.story.asked.text))

    def asks_for_each(self, word: str) -> bool:
        """Whether the question is about one of these: "per hour", 每小时."""
        question = self._cues.fold(self.story.asked.text)
        markers = self._cues.pattern(self._cues.tables["question"]["for_each"]).finditer(question)
        return bool(word) and any(question.startswith(self._cues.fold(word), each.end()) for each in markers)

    def mentions(self, cue: str) -> bool:
        return bool(self._cues.search("anywhere", cue, self.story.text))

    def says(self, quantity: Quantity | None, cue: str) -> bool:
        """Whether the clause of a number describes it in this way."""
        return bool(quantity and self._cues.search("near", cue, self._marked(quantity)))

    def clause(self, quantity: Quantity) -> str:
        return self.story.text[slice(*self._span(quantity, "clause"))]

    def claim(self, quantity: Quantity) -> str:
        """Its clause together with those that depend on it, such as "when needed"."""
        return self.story.text[slice(*self._span(quantity, "claim"))]

    def neighbours(self, quantity: Quantity) -> set[Quantity]:
        """The amounts of its clause, itself included."""
        start, end = self._span(quantity, "clause")
        amounts = (each for each in self.story.quantities if each.form is not Form.ORDINAL)
        return {quantity, *(each for each in amounts if start <= each.start < end)}

    def in_one_sentence(self, first: Quantity, second: Quantity) -> bool:
        return self._span(first, "sentence") == self._span(second, "sentence")

    def is_alone(self, quantity: Quantity) -> bool:
        return len(self.neighbours(quantity)) == 1

    def is_taken_up(self, quantity: Quantity) -> bool:
        """Whether the story goes on to speak of what it counts, with no other number of them."""
        word = quantity.unit or quantity.noun
        others = (each for each in self.story.quantities if each is not quantity and each.value > 1)
        if not word or any(word == (each.unit or each.noun) for each in others):
            return False
        return (
            load_locale(self.story.lang).inflect(word, "one")
            in self.story.text[self._span(quantity, "clause")[1] :]
        )

    def words(self, quantity: Quantity | None, cue: str) -> str:
        """What a cue picks out of a number's clause, such as the whole that a fraction is taken of."""
        match = quantity and self._cues.search("near", cue, self._marked(quantity))
        return groups_of(match, self.clause(quantity))["words"] if quantity and match else ""

    def is_in_question(self, quantity: Quantity) -> bool:
        return bool(self._cues.search("anywhere", "asking", self.clause(quantity)))

    def quote(self, quantity: Quantity) -> str:
        """A number's clause, if it is short and says something by itself."""
        clause = self.clause(quantity)
        quotable = self._cues.search("anywhere", "quotable", clause) and not self.is_in_question(quantity)
        return clause if quotable else ""

    def statements(self, quantities: Sequence[Quantity]) -> list[str]:
        """The stretches of text that hold these numbers: one for each sentence."""
        by_sentence: dict[tuple[int, int], list[Quantity]] = {}
        for quantity in sorted(quantities, key=lambda each: each.start):
            by_sentence.setdefault(self._span(quantity, "sentence"), []).append(quantity)
        return [self._stretch(held[0], held[-1]) for held in by_sentence.values()]

    def pair(self) -> tuple[str, str] | None:
        """The "cars and bikes" of a story about two kinds of thing."""
        match = self._cues.search("anywhere", "pair", self.story.text)
        names = groups_of(match, self.story.text) if match else {}
        return (names["first"], names["second"]) if names else None

    def comparison(self, quantity: Quantity) -> Comparison | None:
        marked, clause = self._cues.fold(self._marked(quantity)), self.clause(quantity)
        for source in self._cues.tables["comparisons"]:
            if match := self._cues.pattern(source).search(marked):
                sides = groups_of(match, clause)
                is_gap = self.says(quantity, "gap")
                larger = not self.says(quantity, "smaller") if is_gap else quantity.value > 1
                return Comparison(sides["first"], sides["second"], larger)
        return None

    def is_written_beside(self, quantity: Quantity) -> bool:
        """Whether its words are in its own clause, and not a guess at what the story left out."""
        word = (quantity.unit or quantity.noun).rpartition(" ")[2]
        return word in self.clause(quantity) or self.says(quantity, "abbreviated")

    def unit_named(self, word: str) -> str:
        """The solver's name for a unit as the story writes it, or else nothing."""
        return self._unit_names.get(self._cues.fold(word).lower(), "")

    @cached_property
    def units(self) -> set[str]:
        """The units that the story speaks of, with or without a number."""
        names = "|".join(map(re.escape, sorted(self._unit_names, key=len, reverse=True)))
        found = re.findall(rf"(?<![a-z'’])(?:{names})(?![a-z])", self._cues.fold(self.story.text).lower())
        return {self._unit_names[word] for word in found}

    def fact_for(self, value: Fraction) -> str:
        """The name of the everyday fact that would supply this number here."""
        text = self._cues.fold(self.story.text)
        names = [
            name
            for name, (worth, source) in self._cues.tables["facts"].items()
            if Fraction(worth) == value and self._cues.pattern(source).search(text)
        ]
        return names[0] if len(names) == 1 else ""

    def with_limbs(self, count: Fraction) -> str:
        """The one kind of thing in the story that has this many legs or wheels."""
        source, text = self._cues.tables["limbs"].get(str(count)), self.story.text
        if not (source and self.mentions("limbs")):
            return ""
        kinds = {
            text[slice(*each.span())] for each in self._cues.pattern(source).finditer(self._cues.fold(text))
        }
        return kinds.pop() if len(kinds) == 1 else ""

    def places(self) -> int | None:
        """The decimal places that the answer is to be rounded to; −1 for tens."""
        wanted = [
            int(places)
            for places in self._cues.tables["rounding"]
            if self._cues.search("rounding", places, self.story.text)
        ]
        return wanted[0] if len(wanted) == 1 else None

    @cached_property
    def _unit_names(self) -> dict[str, str]:
        return {word: name for name, words in self._cues.tables["units"].items() for word in words.split()}

    def _stretch(self, first: Quantity, last: Quantity) -> str:
        """Whole statements, less the clauses of other numbers at either end."""
        start, end = self._span(first, "statement")[0], self._span(last, "statement")[1]
        inner_start, inner_end = self._span(first, "clause")[0], self._span(last, "clause")[1]
        others = [each for each in self.story.quantities if any(map(str.isdigit, each.text))]
        if before := [each for each in others if start <= each.start < inner_start]:
            cut = self._span(before[-1], "clause")[1]
            start = min(after for at, after in self._breaks["clause"] if at >= cut)
        if any(inner_end <= each.start < end for each in others):
            end = inner_end
        return self.story.text[start:end]

    def _marked(self, quantity: Quantity) -> str:
        start, end = self._span(quantity, "clause")
        text = self.story.text
        return text[start : quantity.start] + _MARK * len(quantity.text) + text[quantity.end : end]

    def _span(self, quantity: Quantity, size: str) -> tuple[int, int]:
        breaks = self._breaks[size]
        start = max((end for _, end in breaks if end <= quantity.start), default=0)
        return start, min((at for at, _ in breaks if at >= quantity.end), default=len(self.story.text))

    @cached_property
    def _breaks(self) -> dict[str, list[tuple[int, int]]]:
        text = self._cues.fold(self.story.text)
        return {
            size: [match.span() for match in self._cues.pattern(source).finditer(text)]
            for size, source in self._cues.tables["breaks"].items()
        }
