from fractions import Fraction

import pytest

from solver.steps import Reason, Unsolvable
from solver.syntax import parse, show
from solver.terms import Call, Name, Number, Statements, Text


@pytest.mark.parametrize(
    ("text", "value"),
    [("15/100", "3/20"), ("2.50", "5/2"), ("3.5/100", "7/200"), ("-3/4", "-3/4"), ("0.1", "1/10")],
)
def test_a_literal_is_one_exact_number(text, value):
    assert parse(text) == Number(Fraction(value))


def test_spaces_make_a_division():
    assert parse("84 / 4") == Call("/", (Number(Fraction(84)), Number(Fraction(4))))


def test_general_knowledge_is_marked():
    assert [number.known for number in parse("groups(3, k(7))").args] == [False, True]


def test_words_after_chinese_text_keep_their_places():
    assert parse('most("小明", 1.5, "小華", 2/3)').args == (
        Text("小明"),
        Number(Fraction(3, 2)),
        Text("小華"),
        Number(Fraction(2, 3)),
    )


def test_a_list_of_unknowns():
    assert parse("solve([a, b], a == 1, b == a)").args[0] == Call("list", (Name("a"), Name("b")))


def test_full_stops_mark_a_probability_program():
    assert isinstance(parse("coin(c).\ntake(c, t, 1).\nprobability(all(t, heads))."), Statements)


@pytest.mark.parametrize(
    "text", ["(1 + 2) * 3", "1 - (2 - 3)", "(-2) ** 2", "-2 ** 2", "2 * (3/4)", 'elapsed("9:15", "5 pm")']
)
def test_show_keeps_only_the_brackets_that_matter(text):
    assert show(parse(text)) == text


@pytest.mark.parametrize(
    "text", ["", "total(1,", "1e9", "0x10", "True", "k(x)", "f(a=1)", "a.b", "1 < 2", "\0", "lambda: 1"]
)
def test_anything_else_is_a_bad_program(text):
    with pytest.raises(Unsolvable) as refusal:
        parse(text)
    assert refusal.value.reason is Reason.BAD_PROGRAM


@pytest.mark.parametrize(
    ("text", "what"),
    [
        ("(" * 300 + "1" + ")" * 300, "depth"),
        ("-" * 3000 + "1", "depth"),
        ("9" * 1001, "digits"),
        ("total(" + "1," * 500 + "1)", "terms"),
        ("1 + " * 2000 + "1", "characters"),
    ],
    ids=lambda value: value[:10],
)
def test_limits(text, what):
    with pytest.raises(Unsolvable) as refusal:
        parse(text)
    assert (refusal.value.reason, refusal.value.details["what"]) == (Reason.TOO_LARGE, what)
