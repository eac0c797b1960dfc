"""A solution as a worked example: the answer first, numbered steps, and the numbers left aside."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from explain.arithmetic import ArithmeticNarrator
from explain.equations import with_root_signs
from explain.narrator import Narrator
from explain.probability import ProbabilityNarrator
from explain.voice import Voice
from solver.steps import Solution, Step, Value, in_order
from solver.story import Form, Quantity, Story
from solver.terms import Call, Name, Number, Program, Statements, Term, Text, walk

_ALREADY_PERCENT = ("percent_of", "as_percent")


@dataclass(frozen=True, slots=True)
class Line:
    """A step in words. Depth 0 is the short solution, 1 its substeps, and so on."""

    depth: int
    step: Step
    text: str


class WorkedExample:
    def __init__(
        self, program: Program, solution: Solution, story: Story | None, voice: Voice, *, bare: bool
    ) -> None:
        """`bare` is for a problem that was written as mathematics."""
        self._bare = bare
        self._program = program
        self._solution = solution
        self._story = story
        self._voice = voice
        self._is_chance = isinstance(program, Statements)
        narrator = ProbabilityNarrator if self._is_chance else ArithmeticNarrator
        self._narrator: Narrator = narrator(solution, story, voice)

    def answer_text(self) -> str:
        value, root = self._solution.answer, self._solution.root
        if root.method == "enough":
            return self._voice.say("worked", "enough", value == "Yes")
        if meridiem := root.details.get("meridiem"):
            return self._voice.say("worked", "clock", value, meridiem)
        if isinstance(value, Fraction) and root.method in _ALREADY_PERCENT:
            return self._voice.number(value / 100, Form.PERCENT)
        if self._story and self._story.asked.unit == "%" and not self._is_chance:
            return self._voice.number(value, Form.PERCENT)
        if asked := cast(tuple[Term, ...], root.details.get("asked")):
            return self._roots(value, asked)
        return self._amount(value)

    def answer_sentence(self) -> str:
        value = self._solution.answer
        if self._is_chance and isinstance(value, Fraction):
            return self._voice.say("worked", "chance", value)
        return self._voice.say("worked", "answer", self.answer_text())

    def text(self, way: int = 0) -> str:
        parts = [self.answer_sentence(), self.numbered_steps(way)]
        if unneeded := unneeded_numbers(self._program, self._story):
            parts.append(
                self._voice.say("worked", "not_needed", [self._as_written(each) for each in unneeded])
            )
        return "\n".join(parts)

    def steps(self, way: int = 0) -> list[Step]:
        return in_order((self._solution.root, *self._solution.other_ways)[way])

    def numbered_steps(self, way: int = 0) -> str:
        return "\n".join(self._heading(number, step) for number, step in enumerate(self.steps(way), 1))

    def lines(self) -> list[Line]:
        """The whole reasoning chain, flat."""
        return [line for step in self.steps() for line in self._lines(step, 0)]

    def depths(self, way: int = 0, only: int | None = None) -> list[str]:
        """What each "why?" adds, for every step or `only` one: reasons, substeps, the substeps' reasons."""
        layers: tuple[list[str], ...] = ([], [], [])
        for number, step in enumerate(self.steps(way), 1):
            if only not in (None, number):
                continue
            finer = list(self._lines(step, 0))[1:]
            below = (
                [_indented(1, self._narrator.why(step))],
                [_indented(line.depth, line.text) for line in finer],
                self._with_reasons(finer),
            )
            for layer, texts in zip(layers, below, strict=True):
                if any(texts):
                    layer += [self._heading(number, step), *texts]
        return ["\n".join(layer) for layer in layers if layer]

    def reading_in_words(self) -> str:
        """Each step with its reason: what a student needs to tell whether the story was understood."""
        texts = (
            (self._heading(number, step), _indented(1, self._narrator.why(step)))
            for number, step in enumerate(self.steps(), 1)
        )
        return "\n".join(text for pair in texts for text in pair if text)

    def _roots(self, value: Value, asked: tuple[Term, ...]) -> str:
        """Alternatives are joined by "or". Letters are named where the student chose them."""
        values = value if isinstance(value, tuple) else (value,)
        solutions: list[tuple[Value, ...]]
        if len(asked) == 1:
            solutions = [(each,) for each in values]
        else:
            solutions = [each for each in values if isinstance(each, tuple)] or [values]
        letters = [f"{term.text} = " if self._bare and isinstance(term, Name) else "" for term in asked]
        texts = [
            [letter + self._amount(each) for letter, each in zip(letters, solution, strict=True)]
            for solution in solutions
        ]
        return self._voice.say("worked", "roots", texts)

    def _amount(self, value: Value) -> str:
        if isinstance(value, str) and "sqrt(" in value:
            return with_root_signs(value)
        return self._voice.amount(value, self._narrator.answer_label())

    def _with_reasons(self, lines: list[Line]) -> list[str]:
        return [
            text
            for line in lines
            if (reason := self._narrator.why(line.step))
            for text in (_indented(line.depth, line.text), _indented(line.depth + 1, reason))
        ]

    def _heading(self, number: int, step: Step) -> str:
        return f"{number}. {self._narrator.line(step)}"

    def _lines(self, step: Step, depth: int) -> Iterator[Line]:
        yield Line(depth, step, self._narrator.line(step))
        for substep in step.substeps:
            yield from self._lines(substep, depth + 1)

    def _as_written(self, quantity: Quantity) -> str:
        if _in_words(quantity):
            return self._voice.say("worked", "quoted", quantity.text)
        return (
            quantity.unit + quantity.text
            if quantity.unit in self._voice.locale.currency_signs
            else quantity.text
        )


def unneeded_numbers(program: Program, story: Story | None) -> list[Quantity]:
    """The numbers that a student could be told to ignore, each value once.

    A number may matter with no place in the program: "two numbers" says how many unknowns there are.
    In probability most do, as a die's faces and a bag's size do, so none is listed there.
    """
    if story is None or isinstance(program, Statements):
        return []
    terms = list(walk(program))
    used = {term.quantity for term in terms if isinstance(term, Number | Text)}
    calls = [term for term in terms if isinstance(term, Call)]
    accounted = {1, *(term.value for term in terms if isinstance(term, Number))}
    accounted |= {len(call.args) for call in calls if call.name in ("mean", "median")}
    if Name("dozen") in terms:  # converted as a unit
        accounted.add(12)
    counts_of_terms = {2, *(len(call.args) for call in calls)}
    is_algebra = any(call.name == "solve" for call in calls)
    unneeded = []
    for index, quantity in enumerate(story.quantities):
        describes = _in_words(quantity) and (is_algebra or quantity.value in counts_of_terms)
        if not (index in used or quantity.value in accounted or quantity.form is Form.ORDINAL or describes):
            unneeded.append(quantity)
            accounted.add(quantity.value)
    return unneeded


def _in_words(quantity: Quantity) -> bool:
    return not any(map(str.isdigit, quantity.text))


def _indented(depth: int, text: str) -> str:
    return "\n".join("   " * depth + line for line in text.splitlines())
