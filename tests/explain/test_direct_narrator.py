import re
from fractions import Fraction

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue.tutor import Tutor
from dialogue.wording import explanation
from explain.locales import languages, load_locale
from explain.voice import voice_for
from explain.worked import WorkedExample
from solver.direct.questions import QUESTIONS
from solver.solve import answer, solve
from solver.steps import Unsolvable
from solver.story import Form, Quantity
from solver.syntax import show
from solver.terms import Call, Name, Number


def reply(text, lang="en"):
    return explanation(Tutor().solve(text), lang).splitlines()


def test_the_order_of_operations_is_the_taught_one():
    assert reply("1 + 2 + 3 × (8 - 6)^2") == [
        "The answer is 15.",
        "1. Brackets first: 8 − 6 = 2. That leaves 1 + 2 + 3 × 2².",
        "2. Powers first: 2² = 4. That leaves 1 + 2 + 3 × 4.",
        "3. × and ÷ come before + and −: 3 × 4 = 12. That leaves 1 + 2 + 12.",
        "4. From left to right: 1 + 2 = 3. That leaves 3 + 12.",
        "5. 3 + 12 = 15",
    ]


def test_long_division_keeps_its_zeros():
    first, *steps = reply("long division 7825 by 26")
    assert first == "The answer is 300 remainder 25."
    assert [step[-2] for step in steps[:3]] == ["3", "0", "0"]


@pytest.mark.parametrize(
    ("text", "lang", "sentence"),
    [
        ("simplify 12/18", "en", "12/18 = 2/3"),
        ("2/4 or 1/2", "en", "They are equal."),
        ("round 2.497 to 2 dp", "en", "2.497 rounds to 2.50."),
        ("3.14159265 to 7 decimal places", "en", "3.14159265 rounds to 3.1415927."),
        ("0.009961 to 2 sig figs", "en", "0.009961 rounds to 0.010."),
        ("round -2.5", "en", "−2.5 rounds to −3."),
        ("1/7 as a decimal", "en", "1/7 = 0.142857142857…"),
        ("33 1/3% as a fraction", "en", "33 1/3% = 1/3"),
        ("is 1 prime", "en", "No, 1 is not a prime number."),
        ("is 91 prime?", "zh-Hant", "91 不是質數。"),
        ("17/5 as a mixed number", "zh-Hans", "17/5 = 3又2/5"),
        ("prime factors of 1", "en", "Only whole numbers from 2 up have prime factors, so 1 has none."),
    ],
)
def test_the_answer_is_in_the_form_that_was_asked_for(text, lang, sentence):
    assert reply(text, lang)[0] == sentence


def test_a_refusal_names_its_topic():
    assert reply("sin 30")[0].startswith("I cannot do trigonometry.")


def test_no_step_of_algebra_is_taken_for_a_direct_one():
    folder = load_locale("en").folder
    direct, *others = (
        set(re.findall(r"macro ([a-z]\w+)", (folder / f"{topic}.j2").read_text(encoding="utf-8")))
        for topic in ("direct", "algebra", "arithmetic", "mechanics")
    )
    assert direct.isdisjoint(set().union(*others))


def worth(source):
    """Only our own expressions come here."""
    return sympy.sympify(source, locals={"ceil": sympy.ceiling, "max": sympy.Max, "min": sympy.Min})


def assert_sound(program, quantities=()):
    try:
        solution = solve(program, story=False, quantities=quantities)
    except Unsolvable:
        return None
    assert solution.answer == answer(program)
    for lang in languages():
        example = WorkedExample(program, solution, None, voice_for(lang), bare=True)
        text = "\n".join([example.text(), example.answer_text(), *example.depths()])
        assert not re.search(r"[_*{\[]|None|Fraction\(|Operand|Digits|-\d", text), text
    for line in example.lines():
        if isinstance(line.step.value, Fraction):
            assert worth(line.step.expression) == sympy.Rational(*line.step.value.as_integer_ratio())
    return solution.answer


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


values = st.one_of(st.integers(0, 12), st.integers(-50, 5000), st.fractions(-2, 9, max_denominator=20)).map(
    Fraction
)
forms = st.sampled_from([Form.WHOLE, Form.DECIMAL, Form.FRACTION, Form.MIXED, Form.PERCENT])


@pytest.mark.parametrize("name", [name for name in QUESTIONS if name not in ("simplify", "factorise")])
@quick(12)
@given(written=st.lists(st.tuples(values, forms), min_size=3, max_size=3))
def test_each_question_is_sound(name, written):
    question = QUESTIONS[name]
    quantities = [Quantity(0, 0, "", value, form) for value, form in written]
    numbers = [Number(value, index) for index, (value, _) in enumerate(written)]
    assert_sound(Call(name, tuple(numbers[: len(question.roles) + question.variadic])), quantities)


def signs_on(inner):
    pairs = st.builds(lambda sign, *sides: Call(sign, sides), st.sampled_from("++--**/"), inner, inner)
    return pairs | inner.map(lambda base: Call("**", (base, Number(Fraction(2)))))


small = st.integers(1, 12).map(Fraction).map(Number)
atoms = small | st.sampled_from("xxy").map(Name) | small.map(lambda number: Call("sqrt", (number,)))


@pytest.mark.parametrize("name", ["simplify", "factorise"])
@quick(50)
@given(expression=st.recursive(atoms, signs_on, max_leaves=5))
def test_an_expression_keeps_its_value(name, expression):
    if (found := assert_sound(Call(name, (expression,)))) is not None:
        assert sympy.expand(worth(str(found)) - worth(show(expression))) == 0


@quick(40)
@given(st.recursive(small, signs_on, max_leaves=6))
def test_a_bare_sum_is_sound(term):
    assert_sound(term)
