"""A solved problem with all that is needed to talk about it."""

from __future__ import annotations

import re
from fractions import Fraction
from functools import cached_property

from dialogue.decision import solved
from dialogue.outcomes import Problem
from dialogue.quoting import clause_around, question_of
from dialogue.wording import worked_example
from explain.meanings import Meanings
from explain.passage import Passage
from explain.unneeded import unneeded_numbers
from explain.voice import Label, voice_for
from reader.text import HAN
from solver.operations import OPERATIONS
from solver.steps import Step
from solver.story import Quantity, Reading
from solver.terms import Call, Number, Statements, Term, Text, walk

Source = Step | Term

ROUNDED_DIVISIONS = ("groups_needed", "full_groups", "full_share", "left_over")

# Chinese templates pad every value with spaces, which belong only beside digits and Latin letters.
_SPARE_SPACE = re.compile(rf"(?<=[{HAN}]) +(?=[{HAN}“])|(?<=”) +(?=[{HAN}])| *([，。：；？！、（）「」]) *")
_SPACED_SIGN = re.compile(r"(?<= )[-+*/](?= )")


class Lesson:
    def __init__(self, problem: Problem, lang: str, reading: Reading | None = None, way: int = 0) -> None:
        """It is about the first reading, unless given another; `way` counts the solution's other ways."""
        self.problem = problem
        self.story = problem.story
        self.question = "" if problem.bare else question_of(self.story)
        self.lang = lang
        self.way = way
        self.voice = voice_for(lang, self.story.lang)
        candidate = solved(reading or problem.readings[0], problem)
        self.program, self.solution = candidate.reading.program, candidate.solution
        self.answer = self.solution.answer
        self.example = worked_example(candidate, problem, lang)
        self.steps = self.example.steps(way)
        self.root = self.steps[-1]
        self.is_chance = isinstance(self.program, Statements)
        self.is_algebra = isinstance(self.program, Call) and self.program.name == "solve"
        self.is_arithmetic = not (self.is_chance or self.is_algebra or "question" in self.root.details)

    def say(self, topic: str, macro: str, *args: object) -> str:
        return _SPARE_SPACE.sub(r"\1", self.voice.say(topic, macro, *args))

    def line(self, step: Step) -> str:
        return self.example.narrator.line(step)

    def why(self, step: Step) -> str:
        return self.example.narrator.why(step)

    def number_of(self, step: Step) -> int | None:
        return next((number for number, each in enumerate(self.steps, 1) if each is step), None)

    def heading(self, step: Step) -> str:
        number = self.number_of(step)
        return f"{number}. {self.line(step)}" if number else self.line(step)

    def with_reason(self, step: Step) -> str:
        return lines(self.heading(step), indented(self.why(step)))

    def told_as(self, step: Step) -> tuple[str, list[Step | Number]]:
        """The operation that explains a step, and the numbers that it works on, in that operation's order."""
        if not is_operation(step):
            return step.method, []
        name, order = self._meanings.told_as(step)
        return name, [each for at in order if isinstance(each := step.inputs[at], Step | Number)]

    def label(self, source: Source) -> Label:
        return self.example.narrator.answer_label() if self.is_chance else self._meanings.of(source).label

    def word(self, source: Source) -> str:
        """What a number counts, where the story says."""
        label = self.label(source)
        word = label.noun or label.unit
        return self.voice.plural(word) if label.singular and word.isalpha() else word

    def amount(self, source: Step | Number, value: Fraction | None = None) -> str:
        """With the story's words: "3 storybooks". Another `value` can be given the same words."""
        return self.voice.amount((source.value or 0) if value is None else value, self.label(source))

    def figure(self, source: Step | Number) -> str:
        """With no words, for a calculation."""
        text = self.voice.number(source.value or 0, self.label(source).form)
        return f"({text})" if text.startswith("−") else text

    def given(self, quantity: Quantity) -> str:
        """A number of the story, with its own words."""
        is_plain = quantity.text.replace(",", "").replace(".", "").isdigit()
        if not (is_plain and (quantity.unit or quantity.noun) and self._passage.is_written_beside(quantity)):
            return quantity.text
        return self.voice.amount(quantity.value, Label.of(quantity))

    def passage(self, quantity: Quantity) -> str:
        return clause_around(self.story.text, quantity.start, quantity.end)

    def quantities_in(self, sources: tuple[Source, ...]) -> list[Quantity]:
        places = {each.quantity for each in sources if isinstance(each, Number | Text)}
        return [quantity for at, quantity in enumerate(self.story.quantities) if at in places]

    @cached_property
    def used(self) -> list[Quantity]:
        return self.quantities_in(tuple(walk(self.program)))

    @cached_property
    def unneeded(self) -> list[Quantity]:
        return [] if self.problem.bare else unneeded_numbers(self.program, self.story)

    @cached_property
    def all_steps(self) -> list[Step]:
        """The steps, and then their finer working."""
        found = list(self.steps)
        for step in found:
            found.extend(step.substeps)
        return found

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self.story)

    @cached_property
    def _meanings(self) -> Meanings:
        return Meanings(self.root, self.story, self.voice)


def is_operation(step: Step) -> bool:
    return step.method in OPERATIONS and "arguments" in step.details


def signs_of(step: Step) -> list[str]:
    """Which of + - * / a step uses."""
    if is_operation(step) and OPERATIONS[step.method].sign:
        return [OPERATIONS[step.method].sign]
    named = {"add_": "+", "subtract_": "-", "multiply_": "*", "divide_": "/"}  # the moves of algebra
    signs = [sign for start, sign in named.items() if step.method.startswith(start)]
    return signs or _SPACED_SIGN.findall(step.expression or "") or ["/"] * ("/" in (step.expression or ""))


def lines(*texts: str) -> str:
    return "\n".join(filter(None, texts))


def indented(text: str) -> str:
    return "\n".join(f"   {line}" for line in text.splitlines())
