from dataclasses import replace

import pytest

from dialogue.tutor import Tutor
from solver.story import Reading
from solver.syntax import parse
from solver.terms import Call, Number, Statements


class ScriptedReader:
    """Reads each story as its script says: {text: {program: probability}}. Any other, not at all."""

    def __init__(self, script):
        self.script = script

    def read(self, story):
        readings = self.script.get(story.text, {})
        return [Reading(pointing(parse(source), story), chance) for source, chance in readings.items()]


def pointing(term, story):
    """The program with each number pointing at its place in the story, as the reader's do."""
    values = [quantity.value for quantity in story.quantities]
    match term:
        case Statements(statements):
            return Statements(tuple(pointing(statement, story) for statement in statements))
        case Call(name, args):
            return Call(name, tuple(pointing(argument, story) for argument in args))
        case Number(value, known=False) if value in values:
            return replace(term, quantity=values.index(value))
    return term


@pytest.fixture
def scripted():
    return lambda script: Tutor(ScriptedReader(script))
