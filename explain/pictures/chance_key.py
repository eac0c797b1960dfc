"""What the probability figures share: the colour of an outcome, its key, and the check of the answer."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property

from explain.pictures.amounts import say
from explain.pictures.canvas import Figure, Note, Panel
from explain.pictures.shapes import Tone
from explain.probability_words import EventWords
from explain.voice import Voice
from solver.probability.events import Constraint, Question, draws_of
from solver.probability.logic import ALWAYS, all_of, evaluate
from solver.probability.sets import drawing_order
from solver.probability.traits import Exact
from solver.steps import Value
from solver.story import Form, Story

_LONGEST_NUMBER = 10**12


class Key:
    def __init__(self, question: Question, answer: Value, story: Story | None, voice: Voice) -> None:
        self.question, self.voice = question, voice
        self.constraints = question.constraints
        self.draws = sorted(draws_of(all_of(self.constraints)), key=drawing_order)
        self._answer, self._story = answer, story
        forms = {quantity.form for quantity in story.quantities} if story else set()
        self._in_decimals = bool(forms & {Form.DECIMAL, Form.PERCENT}) and all(
            group.size is None for group in question.groups
        )

    @cached_property
    def words(self) -> EventWords:
        return EventWords(self.voice, self.question, self._story.text if self._story else "")

    def tone(self, is_met: Callable[[Constraint], bool]) -> Tone:
        if not evaluate(self.question.evidence, is_met):
            return Tone.RULED_OUT
        return Tone.FOUND if evaluate(self.question.event, is_met) else Tone.GIVEN

    def number(self, value: Exact) -> str:
        return self.voice.number(Fraction(value), Form.DECIMAL if self._in_decimals else Form.FRACTION)

    def panel(
        self, figure: Figure, alt: str, weights: Iterable[tuple[Tone, Exact]], heading: str = ""
    ) -> Panel | None:
        """None unless the found outcomes, out of all that are possible, come to the answer."""
        totals: dict[Tone, Exact] = dict.fromkeys(Tone, 0)
        for tone, weight in weights:
            totals[tone] += weight
        found, possible = totals[Tone.FOUND], totals[Tone.FOUND] + totals[Tone.GIVEN]
        if not possible or Fraction(found) / possible != self._answer:
            return None
        notes = [Note(say(self.voice, "asked_for", self.words.clause(self.question.event)), Tone.FOUND)]
        if self.question.evidence != ALWAYS and totals[Tone.RULED_OUT]:
            known = self.words.clause(self.question.evidence)
            notes.append(Note(say(self.voice, "ruled_out", known), Tone.RULED_OUT))
        notes.append(Note(say(self.voice, "chance", self._quotient(found, possible))))
        return Panel(figure, say(self.voice, "with_key", alt, [note.text for note in notes]), notes, heading)

    def _quotient(self, found: Exact, possible: Exact) -> list[str]:
        """Equal ways to write the answer: 6/36, then 1/6."""
        answer = self.number(Fraction(found) / possible)
        if possible == 1 or possible > _LONGEST_NUMBER:
            return [answer]
        if found.denominator == possible.denominator == 1:
            return list(dict.fromkeys([f"{found}/{possible}", answer]))
        return [f"{self.number(found)} ÷ {self.number(possible)}", answer]
