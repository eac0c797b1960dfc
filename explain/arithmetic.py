"""Tells the steps of an arithmetic or algebra solution, through the templates of each locale."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from types import SimpleNamespace
from typing import Any, cast

from explain.algebra import algebra_facts
from explain.equations import with_root_signs
from explain.meanings import Meaning, Meanings
from explain.numbers import ABOUT, MINUS
from explain.voice import Label, Voice
from solver.notation import PERCENTS, Operand
from solver.operations import OPERATIONS, fill
from solver.steps import Solution, Step
from solver.story import Form, Story
from solver.terms import Number, Term

# A macro's name must be a word.
SIGN_MACROS = {"+": "plus", "-": "minus", "*": "multiply", "/": "divide", "**": "power", "neg": "opposite"}
_SIGNS = str.maketrans({"*": "×", "/": "÷", "-": MINUS})
_LONGEST_DENOMINATOR = 10_000


@dataclass(frozen=True, slots=True)
class Amount:
    """A number for a template. On its own it prints with the story's words: "3 kg of rice"."""

    value: Fraction
    meaning: Meaning
    voice: Voice
    written: str = ""  # as the story has it, where that is not in lowest terms

    def __str__(self) -> str:
        if self.written and not self.meaning.word:
            return self.written
        return self.voice.amount(self.value, self.meaning.label)

    @property
    def padded(self) -> str:
        """For a script without spaces: with one after it, unless it ends in a word of that script."""
        text = str(self)
        return f"{text} " if text[-1].isascii() else text

    @property
    def word(self) -> str:
        """Its unit or noun, unless that is a sign which `bare` shows."""
        label = self.meaning.label
        if self._bare_label.unit or label.form in PERCENTS:
            return ""
        return self.voice.plural(self.meaning.word) if label.singular else self.meaning.word

    @property
    def one(self) -> str:
        """What one of it is called: "box"."""
        return "" if self._bare_label.unit else self.voice.singular(self.meaning.word)

    @property
    def bare(self) -> str:
        """For a calculation: exact, and with no words."""
        text = self.written or self._exact or self.voice.amount(self.value, self._bare_label)
        return f"({text})" if self.value < 0 else text

    def equals(self, words: bool = True) -> str:
        """ "= 5 kg", or "= 3 1/3 ≈ $3.33" where it has to be rounded."""
        ending = self.voice.equals(self.value, self.meaning.label if words else self._bare_label)
        return f"= {self._exact} {ending}" if self._exact else ending

    @property
    def _bare_label(self) -> Label:
        label = replace(self.meaning.label, noun="")
        is_sign = self.voice.amount(1, Label(label.unit)).startswith(label.unit)
        return label if is_sign else replace(label, unit="")

    @property
    def _exact(self) -> str:
        """The value as a fraction, if its usual form is rounded."""
        rounded = self.voice.equals(self.value, self.meaning.label).startswith(ABOUT)
        short = 1 < self.value.denominator <= _LONGEST_DENOMINATOR
        return self.voice.number(self.value, Form.MIXED) if rounded and short else ""


class ArithmeticNarrator:
    def __init__(self, solution: Solution, story: Story | None, voice: Voice) -> None:
        self._root = solution.root
        self._story = story
        self._voice = voice
        self._meanings = Meanings(solution.root, story, voice)

    def line(self, step: Step) -> str:
        topic, macro, facts = self._telling(step)
        return self._voice.say(topic, macro, facts)

    def why(self, step: Step) -> str:
        topic, macro, facts = self._telling(step)
        return self._voice.say(topic, f"{macro}_why", facts) if self._voice.has(topic, f"{macro}_why") else ""

    def answer_label(self) -> Label:
        return self._meanings.of(self._root).label

    def _telling(self, step: Step) -> tuple[str, str, SimpleNamespace]:
        if "arguments" in step.details:
            name, order = self._meanings.told_as(step)
            return "arithmetic", SIGN_MACROS.get(name, name), self._facts(step, name, order)
        if self._voice.has("mechanics", step.method):
            return "mechanics", step.method, SimpleNamespace(value=step.value, **step.details)
        return "algebra", step.method, algebra_facts(step, self._root, self._story, self._voice)

    def _facts(self, step: Step, name: str, order: list[int]) -> SimpleNamespace:
        """Each argument under its role's name, and `all`, `others`, `result` and the `calculation`."""
        arguments = cast(tuple[Any, ...], step.details["arguments"])
        given = [self._shown(arguments[at], step.inputs[at]) for at in order]
        if step.details["form"] is Form.PERCENT:  # 100% − 15%, not 1 − 15%
            given = [replace(amount, meaning=Meaning(Label(form=Form.PERCENT))) for amount in given]
        facts = SimpleNamespace(
            all=given, others=given[1:], result=self._shown(step.value, step), **step.details
        )
        if operation := OPERATIONS.get(name):
            for position in reversed(range(len(given))):
                setattr(facts, operation.role(position), given[position])
            if isinstance(operation.formula, str):
                # The signs are changed first, since the operands hold / and − of their own.
                formula = re.sub(
                    r"(?<= )[*/-](?= )", lambda sign: sign[0].translate(_SIGNS), operation.formula
                )
                facts.calculation = fill(formula, [amount.bare for amount in given])
        return facts

    def _shown(self, value: Any, source: Step | Term) -> Any:
        if isinstance(value, str) and isinstance(source, Step) and source.method in ("sqrt", "**"):
            return with_root_signs(value)
        if not isinstance(value, Fraction):
            return value
        written = ""
        if isinstance(source, Number) and self._story:
            operand = Operand.of(source, self._story.quantities)
            written = f"{operand.top}/{operand.bottom}" if operand.unreduced_by > 1 else ""
        return Amount(value, self._meanings.of(source), self._voice, written)
