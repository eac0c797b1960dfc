"""Easy problems from end to end, through the shipped weights."""

import pytest

from bot.records import solve_record
from dialogue.phrases import load_phrases
from dialogue.tutor import Tutor
from explain.locales import languages


@pytest.fixture(scope="module")
def tutor():
    return Tutor()


@pytest.mark.parametrize("lang", languages())
def test_the_examples_that_help_offers_are_solved(tutor, lang):
    records = [solve_record(tutor.solve(text), lang) for text in load_phrases(lang).examples]
    assert [record["answer"] for record in records] == ["73", "3/8", "4"]


def test_an_answer_has_its_unit_and_its_numbers_have_roles(tutor):
    record = solve_record(tutor.solve("A pen costs $1.50. How much do 3 pens cost?"), "en")
    assert record["answer_text"] == "$4.50"
    assert [number["text"] for number in record["numbers"] if number["role"] != "irrelevant"] == ["1.50", "3"]
