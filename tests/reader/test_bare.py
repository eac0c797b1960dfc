import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.bare import bare_program
from reader.stories import untagged_story
from solver.solve import answer
from solver.steps import Reason, Unsolvable
from solver.syntax import parse
from solver.terms import Call, Number


def bare(text):
    return bare_program(untagged_story(text))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3/4 + 1/6", "11/12"),
        ("what is 12 × (3+4)?", 84),
        ("2 1/2 ÷ 1/4 =", 10),
        ("2½ − ¾", "7/4"),
        ("15% of 80", 12),
        ("100% of 80", 80),
        ("80的15%是多少", 12),
        ("2^10", 1024),
        ("2^3^2", 512),
        ("2³·3²", 72),
        ("2^3/4", 2),
        ("2^-1", "1/2"),
        ("3/2^2", "3/4"),
        ("-5^2", -25),
        ("(-5)²", 25),
        ("5 - -3", 8),
        ("5 -3", 2),
        ("√16 + 9", 13),
        ("√9/4", "3/4"),
        ("5!", 120),
        ("3 x 4", 12),
        ("3 x -5", -15),
        ("3x(4+5)", 27),
        ("8÷2(2+2)", 16),
        ("12 / 3 / 4", 1),
        ("12 ÷ 3/4", 16),
        ("[1+2]*{3+4}", 21),
        ("1,200+3,400", 4600),
        (".5+.25", "3/4"),
        ("simplify 6/8", "3/4"),
        ("1. 3+4", 7),
        ("hey whats twelve times seven pls 🙏", 84),
        ("square root of 81", 9),
        ("计算 25×4＝？", 100),
        ("幫我算（８＋７）÷５", 3),
        ("三加五等於多少", 8),
    ],
)
def test_sums(text, value):
    assert answer(bare(text), story=False) == Fraction(value)


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("2x+3=11", "solve(x, 2*x + 3 == 11)"),
        ("解方程 2X+3=11", "solve(x, 2*x + 3 == 11)"),
        ("solve for n: 2n+3=11", "solve(n, 2*n + 3 == 11)"),
        ("2x+3=11, x=?", "solve(x, 2*x + 3 == 11)"),
        ("solve x²−5x+6=0", "solve(x, x**2 - 5*x + 6 == 0)"),
        ("3(x-2)=2x+5", "solve(x, 3*(x - 2) == 2*x + 5)"),
        ("2x(x+1)=0", "solve(x, 2*x*(x + 1) == 0)"),
        ("x+y=10, x-y=2", "solve([x, y], x + y == 10, x - y == 2)"),
        ("x+y=10 x-y=2", "solve([x, y], x + y == 10, x - y == 2)"),
        ("x + y = 10\nx - y = 2", "solve([x, y], x + y == 10, x - y == 2)"),
        ("ab=12 and a+b=7, find a", "solve(a, a*b == 12, a + b == 7)"),
        ("if x=3, what is 2x+1?", "solve(2*x + 1, x == 3)"),
        ("3 x n = 12", "solve(n, 3*n == 12)"),
        ("3 x ? = 12", "solve(x, 3*x == 12)"),
        ("（ ）+5=12", "solve(x, x + 5 == 12)"),
        ("x:4=6:y, y=8", "solve([x, y], x/4 == 6/y, y == 8)"),
    ],
)
def test_equations(text, program):
    assert bare(text) == parse(program)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "42",
        "hello",
        "Tom has 3 + 4 apples",
        "3 of 4",
        "3 and 4",
        "3 4",
        "3 +",
        "(3 + 4",
        "3 + 4)",
        "3:4",
        "10 % 3",
        "5!!",
        "x2 - 4 = 0",
        "5 m",
        "x = y = 2",
        "x + 1 = 3, find y",
        "? + ? = 4",
        "5 km + 3 km",
        "__import__('os')",
    ],
)
def test_anything_else_is_left_to_the_model(text):
    assert bare(text) is None


def test_a_written_fraction_is_one_number_that_knows_its_quantity():
    program = bare("3/4 + 1/6")
    assert [(number.value, number.quantity) for number in program.args] == [
        (Fraction(3, 4), 0),
        (Fraction(1, 6), 1),
    ]


def test_a_slash_that_divides_evenly_is_a_division():
    assert bare("144/12") == Call("/", (Number(Fraction(144)), Number(Fraction(12))))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("3/0", Reason.DIVISION_BY_ZERO),
        ("9^9^9^9", Reason.TOO_LARGE),
        ("9" * 1990 + "+1", Reason.TOO_LARGE),
        ("1" + "+1" * 990, Reason.TOO_LARGE),
        ("√" * 1990 + "4", Reason.TOO_LARGE),
    ],
    ids=lambda value: value[:12],
)
def test_the_solver_is_the_one_to_refuse(text, reason):
    program = bare(text)
    with pytest.raises(Unsolvable) as refusal:
        answer(program, story=False)
    assert refusal.value.reason is reason


def test_brackets_nest_to_any_depth():
    assert answer(bare("(" * 990 + "1+2" + ")" * 990)) == 3


SIGNS = {"+": operator.add, "−": operator.sub, "×": operator.mul, " x ": operator.mul, "*": operator.mul}
sums = st.recursive(
    st.fractions(0, 50, max_denominator=9).map(lambda value: (str(value), value)),
    lambda parts: st.builds(
        lambda left, sign, right: (f"({left[0]}{sign}{right[0]})", SIGNS[sign](left[1], right[1])),
        parts,
        st.sampled_from(sorted(SIGNS)),
        parts,
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(sums)
def test_a_written_sum_keeps_its_value(written):
    text, value = written
    assert answer(bare(f"{text} + 0"), story=False) == value
