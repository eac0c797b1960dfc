import re
from pathlib import Path

import pytest

from reader.bare import bare_program
from reader.stories import untagged_story
from reader.text import normalise
from solver.solve import solve
from solver.syntax import parse

INPUT = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
TABLE = INPUT.partition("## Direct questions")[2].partition("A sum with")[0]


def bare(text):
    return bare_program(untagged_story(text))


@pytest.mark.parametrize("text", re.findall("`([^`]+)`", TABLE))
def test_every_documented_question_is_answered(text):
    assert solve(bare(text), story=False).answer


@pytest.mark.parametrize(
    ("text", "program"),
    [
        ("3/4 or 2/3?", "larger_of(3/4, 2/3)"),
        ("Which is smaller: 1/3, 0.3 or 35%?", "smaller_of(1/3, 0.3, 0.35)"),
        ("what percent of 80 is 12", "percent_of(12, 80)"),
        ("12 is what % of 80?", "percent_of(12, 80)"),
        ("hey can u write 0.5 + 0.25 as a fraction pls", "as_fraction(0.5 + 0.25)"),
        ("round 3,476 to the nearest hundred", "round_to(3476, 100)"),
        ("Round 3.456 to the nearest hundredth.", "round_to(3.456, 1/100)"),
        ("round 2/3 to two decimal places", "round_places(2/3, 2)"),
        ("3.14159保留一位小数", "round_places(3.14159, 1)"),
        ("用四捨五入法將3476取概數到百位", "round_to(3476, 100)"),
        ("lcm 100,120", "lcm(100, 120)"),
        ("gcd 12 18", "gcd(12, 18)"),
        ("12、18和30的最大公因数", "gcd(12, 18, 30)"),
        ("is 7 a factor of 91", "is_divisible(91, 7)"),
        ("17/5 with a remainder", "long_division(17, 5)"),
        ("long division 7.5 ÷ 2", "7.5 / 2"),
        ("subtract 3 from 10", "10 - 3"),
        ("3 x 4 = 12?", "is_equal(3 * 4, 12)"),
        ("2x-3", "simplify(2*x - 3)"),
        ("2xy+3xy", "simplify(2*x*y + 3*x*y)"),
        ("sqrt(9+16)", "sqrt(9 + 16)"),
        ("sqrt(2)+1", "simplify(sqrt(2) + 1)"),
        (r"solve $\frac{x+1}{2}=5$", "solve(x, (x + 1)/2 == 5)"),
        (r"2\frac{1}{2} \div \frac14", "(5/2) / (1/4)"),
        (r"\frac{1}{2}^{2}", "(1/2) ** 2"),
        (r"\sqrt[3]{27}", "27 ** (1/3)"),
    ],
)
def test_phrasings(text, program):
    assert bare(text) == parse(program)


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("what is the derivative of x^2", "calculus"),
        (r"\int_0^1 x dx", "calculus"),
        ("lim x->0 sin(x)/x", "calculus"),
        ("求x^2的導數", "calculus"),
        ("Prove that the sum of two odd numbers is always an even number.", "proofs"),
        ("证明根号2是无理数", "proofs"),
        ("graph y = 2x+1", "graphs"),
        ("sin 30", "trigonometry"),
        ("log 100", "logarithms"),
        ("solve 2x+3>7", "inequalities"),
    ],
)
def test_what_is_out_of_scope_is_named(text, topic):
    assert bare(text) == parse(f"out_of_scope({topic})")


@pytest.mark.parametrize(
    "text",
    [
        "The speed limit is 60 km/h. How far in 2 hours?",
        "graph paper costs $2 and a pen $3. How much?",
        "Mr Tan 30 apples, he eats 5. how many are left",
        "A log 12 m long is cut in 3. How long is each?",
        "Tom has 91 prime steaks. Is that enough for 90 people?",
        "if x is 12 percent greater than 80, then x =",
        "the sum of 3 and 4 divided by 2",
        "20加上12和18的最大公因数",
        "Ann ran 3/4 or 2/3 of a mile",
        "胜一场积分3分，胜5场的积分是多少？",
        "办一张证明要5元，办3张要多少元？",
    ],
)
def test_a_story_with_such_a_word_is_left_to_the_model(text):
    assert bare(text) is None


@pytest.mark.parametrize(
    "text", ["$3 + $4", "pens cost $5,$6 or $7", "it was 5$ and is now 6$", "$2 each, so 3 cost how many $?"]
)
def test_prices_are_not_latex(text):
    assert normalise(text) == text
