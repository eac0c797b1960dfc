"""What the algebra templates say: a step's details, typeset, and the story's sentence behind an equation."""

from __future__ import annotations

import re
from fractions import Fraction
from types import SimpleNamespace

from explain.equations import Typesetter
from explain.voice import Voice
from solver.algebra.problem import Equation
from solver.notation import quantity_of
from solver.steps import Step
from solver.story import Form, Story
from solver.terms import Call, Name, Number

_LONGEST_QUESTION = 70  # characters that can be quoted in a short line
_SENTENCE = re.compile(r".+?(?:[。！？；]|(?<!\bM[rs])(?<!\bMrs)[.!?;](?=\s)|$)", re.MULTILINE)


def algebra_facts(step: Step, root: Step, story: Story | None, voice: Voice) -> SimpleNamespace:
    typesetter = Typesetter(voice, fractions=root.details["form"] is Form.FRACTION)
    details = {"asked": root.details["asked"], "value": step.value, **step.details}
    facts = {name: _typeset(detail, typesetter) for name, detail in details.items()}
    question = story.asked.text if story and len(story.asked.text) <= _LONGEST_QUESTION else ""
    return SimpleNamespace(**facts, question=question, has_text=story is not None, quote=_quote(step, story))


def _typeset(detail: object, typesetter: Typesetter) -> object:
    """A mapping of unknowns to values becomes a list such as ["x = 3", "y = 4"]."""
    match detail:
        case Equation():
            return typesetter.equation(detail)
        case Number() | Name() | Call():
            return typesetter.term(detail)
        case Fraction() | str():
            return typesetter.value(detail)
        case dict():
            return [f"{name} = {_typeset(value, typesetter)}" for name, value in detail.items()]
        case list() | tuple():
            return [_typeset(each, typesetter) for each in detail]
    return detail


def _quote(step: Step, story: Story | None) -> str:
    """The one sentence that holds every number of an equation, if there is one."""
    if story is None:
        return ""
    numbers = [each for each in step.inputs if isinstance(each, Number)]
    starts = [quantity.start for each in numbers if (quantity := quantity_of(each, story.quantities))]
    for sentence in _SENTENCE.finditer(story.text):
        if starts and all(sentence.start() <= start < sentence.end() for start in starts):
            return "" if sentence[0] == story.text else sentence[0].strip()
    return ""
