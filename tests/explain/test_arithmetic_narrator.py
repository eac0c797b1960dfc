import re
from dataclasses import replace
from pathlib import Path

import pytest

import solver
from explain.arithmetic import SIGN_MACROS, ArithmeticNarrator
from explain.locales import languages
from explain.voice import voice_for
from reader.stories import read_story
from solver.operations import OPERATIONS
from solver.solve import solve
from solver.steps import in_order
from solver.syntax import parse
from solver.terms import Call, Number
from solver.units import UNITS


def linked(term, story):
    """Point each number at the story's quantity of that value, as the reader would."""
    if isinstance(term, Call):
        return Call(term.name, tuple(linked(each, story) for each in term.args))
    values = [quantity.value for quantity in story.quantities]
    return (
        replace(term, quantity=values.index(term.value))
        if isinstance(term, Number) and term.value in values
        else term
    )


def told(text, program, lang=None, *, is_story=True):
    story = read_story(text)
    solution = solve(linked(parse(program), story), story=is_story, quantities=story.quantities)
    return ArithmeticNarrator(solution, story, voice_for(lang or story.lang, story.lang)), in_order(
        solution.root
    )


def lines(text, program, lang=None, **options):
    narrator, steps = told(text, program, lang, **options)
    return [narrator.line(step) for step in steps]


@pytest.mark.parametrize("lang", languages())
def test_every_operation_has_a_line_and_a_reason(lang):
    macros = [
        SIGN_MACROS.get(name, name) + ending for name in (*OPERATIONS, "look_up") for ending in ("", "_why")
    ]
    assert [macro for macro in macros if not voice_for(lang).has("arithmetic", macro)] == []


@pytest.mark.parametrize("lang", languages())
def test_every_substep_and_algebra_move_has_a_line(lang):
    folder = Path(solver.__file__).parent
    source = "".join(
        path.read_text(encoding="utf-8")
        for path in (*folder.glob("*mechanics.py"), *folder.glob("algebra/*.py"))
    )
    methods = set(
        re.findall(r'(?:detail|product|write|Step|Line\.of|_rewrite)\(\s*(?:board,\s*)?"(\w+)"', source)
    )
    assert len(methods) > 40
    voice = voice_for(lang)
    assert {
        name for name in methods if not (voice.has("mechanics", name) or voice.has("algebra", name))
    } == set()


@pytest.mark.parametrize("lang", languages())
def test_every_unit_has_a_name_of_its_own(lang):
    assert len({voice_for(lang).say("units", "name", unit, 2) for unit in UNITS}) == len(UNITS)


def test_lines_use_the_words_of_the_story():
    text = "Dad bought 3 storybooks at $329 each and 2 pens at $465 each. How much does he pay?"
    assert lines(text, "total(groups(3, 329), groups(2, 465))") == [
        "For 3 storybooks: 3 × $329 = $987",
        "For 2 pens: 2 × $465 = $930",
        "Altogether: $987 + $930 = $1,917",
    ]


def test_chinese_puts_the_size_of_a_group_first_and_the_unit_in_brackets():
    assert lines("每盒有8枝筆，7盒共有幾枝筆？", "groups(7, 8)") == ["7 盒共：8 × 7 = 56（枝）"]


@pytest.mark.parametrize("program", ["8 * 7", "7 * 8", "groups(8, 7)"])
def test_a_rate_shows_which_number_counts_the_groups(program):
    text = "Each box holds 8 pens. How many pens are in 7 boxes?"
    assert lines(text, program) == ["For 7 boxes: 7 × 8 = 56 pens"]


def test_a_count_that_is_itself_a_rate_stays_the_count():
    text = "Mo walks 6 miles, 5 days a week. How many miles is that each week?"
    assert lines(text, "groups(5, 6)") == ["For 5 days: 5 × 6 = 30 miles"]


def test_unlike_things_get_no_noun():
    text = "A shelter has 18 dogs and 27 cats. What fraction are cats?"
    assert lines(text, "fraction_of(27, total(18, 27))")[0] == "Altogether: 18 + 27 = 45"


def test_a_rounded_amount_is_carried_on_exactly():
    text = "3 pens cost $10. What do 6 pens cost?"
    first, second = lines(text, "groups(6, share(10, 3))")
    assert first.endswith("$10 ÷ 3 = 3 1/3 ≈ $3.33")
    assert second.endswith("6 × 3 1/3 = $20")


def test_fractions_stay_as_they_were_written():
    narrator, (step,) = told("2/8 + 3/8", "2/8 + 3/8")
    assert [narrator.line(each) for each in (step, *step.substeps)] == [
        "2/8 + 3/8 = 5/8",
        "Add the numerators: (2 + 3)/8 = 5/8",
    ]


def test_decimals_are_not_worked_as_fractions():
    narrator, (step,) = told("0.5 + 0.25", "0.5 + 0.25")
    assert (narrator.line(step), step.substeps) == ("0.5 + 0.25 = 0.75", ())


def test_a_share_is_a_percent_when_the_question_asks_for_one():
    assert lines("12 of the 48 pupils walk. What percent walk?", "12 / 48") == [
        "What percent walk: 12 ÷ 48 = 25%"
    ]


def test_the_reply_may_be_in_another_language():
    text = "Each box holds 8 pens. How many pens are in 7 boxes?"
    assert lines(text, "groups(7, 8)", "zh-Hans") == ["7 boxes 一共：8 × 7 = 56（pens）"]


def test_a_name_stays_data():
    (line,) = lines("Who has more, 3 or 5?", 'most("Al", 3, "{{ 7 * 7 }}", 5)')
    assert line.endswith("{{ 7 * 7 }}.")


def test_algebra_is_one_move_a_line():
    assert lines("3(x + 9) = 78", "solve(x, 3 * (x + 9) == 78)", is_story=False) == [
        "The equation: 3(x + 9) = 78",
        "Multiply out the brackets: 3x + 27 = 78",
        "Subtract 27 from both sides: 3x = 51",
        "Divide both sides by 3: x = 17",
    ]


def test_an_equation_quotes_its_sentence():
    text = (
        "Mr. Ito sold 40 tickets. Adults paid $7, children paid $3, and he took $200. How many adults came?"
    )
    narrator, steps = told(text, "solve(x, x + y == 40, 7 * x + 3 * y == 200)")
    assert [narrator.line(step) for step in steps[:3]] == [
        "Suppose x adults came. Let y be how many there are at $3 each.",
        "From “Mr. Ito sold 40 tickets”: x + y = 40 … (1)",
        "From “Adults paid $7, children paid $3, and he took $200”: 7x + 3y = 200 … (2)",
    ]
