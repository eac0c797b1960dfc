import re
from pathlib import Path

import pytest

from solver.direct.questions import QUESTIONS
from solver.operations import OPERATIONS
from solver.solve import answer, solve
from solver.steps import Reason, Unsolvable, in_order
from solver.syntax import parse
from solver.terms import Call, Number

# docs/language.md gives every call with an example, in rows that begin | `program` | `value` |
LANGUAGE = (Path(__file__).parents[2] / "docs" / "language.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `([^`]+)` \| `([^`]+)` \|", LANGUAGE, re.MULTILINE)


def written(value):
    return f"[{', '.join(map(written, value))}]" if isinstance(value, tuple) else str(value)


@pytest.mark.parametrize(("program", "outcome"), EXAMPLES)
def test_the_documented_examples(program, outcome):
    try:
        found = written(answer(parse(program)))
    except Unsolvable as refusal:
        found = refusal.reason.value
    assert found == outcome


def test_every_operation_has_an_example():
    outermost = {getattr(parse(program), "name", None) for program, _ in EXAMPLES}
    assert {*OPERATIONS, *QUESTIONS} <= outermost


@pytest.mark.parametrize(
    ("program", "value"),
    [
        ("3 - 10", "-7"),
        ("loss(-2, 3)", "-5"),
        ("64 ** (1/3)", "4"),
        ("(4/9) ** (-1/2)", "3/2"),
        ("sqrt(1/2)", "sqrt(2)/2"),
        ("sqrt(9/16) + 1", "7/4"),
        ("1 ** 10 ** 999", "1"),
        ("choose(10 ** 6, 10 ** 6 - 1)", "1000000"),
        ("next_term(1, 4, 9, 16)", "25"),
        ("next_term(3, 6, 12)", "24"),
        ('elapsed("11:30", "1:15")', "105"),
        ('elapsed("2:00", "4:00 pm")', "120"),
        ('elapsed("10 p.m.", "6:30 a.m.")', "510"),
        ('elapsed("22:40", "6:10")', "450"),
        ('clock_after("12:40", 30)', "1:10"),
        ('clock_after("23:40", 30)', "0:10"),
    ],
)
def test_edges(program, value):
    assert str(answer(parse(program))) == value


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        ("3/0", Reason.DIVISION_BY_ZERO),
        ("before_cut(5, 1)", Reason.DIVISION_BY_ZERO),
        ("gain(3 - 10, 2)", Reason.NEGATIVE_AMOUNT),
        ("total(1)", Reason.BAD_PROGRAM),
        ("total(1, enough(2, 1))", Reason.BAD_PROGRAM),
        ("convert(1, kg, hour)", Reason.BAD_PROGRAM),
        ('elapsed("9:75", "10:00")', Reason.BAD_PROGRAM),
        ("both(9, 4, 7)", Reason.CONTRADICTION),
        ("next_term(1, 5, 6)", Reason.UNDETERMINED),
        ("sqrt(-4)", Reason.NO_SOLUTION),
        ("factorial(10 ** 6)", Reason.TOO_LARGE),
        ("choose(10 ** 9, 10 ** 8)", Reason.TOO_LARGE),
        ("arrange(10 ** 400, 10 ** 399)", Reason.TOO_LARGE),
        ("10 ** 999 * 10", Reason.TOO_LARGE),
        ("(1/2) ** -(10 ** 400)", Reason.TOO_LARGE),
    ],
)
def test_refusals(program, reason):
    with pytest.raises(Unsolvable) as refusal:
        answer(parse(program))
    assert refusal.value.reason is reason


def test_a_missing_number_is_named_by_its_role():
    with pytest.raises(Unsolvable) as refusal:
        solve(parse("total(4, groups(6, unknown))"))
    assert (refusal.value.details["operation"], refusal.value.details["role"]) == ("groups", "each")


@pytest.mark.parametrize(
    ("program", "solution_type"),
    [
        ("7", "Utility"),
        ("1 + 2", "Addition"),
        ("6 / 2", "Common-Division"),
        ("total(1, 2 * 3)", "Sum"),
        ("solve(x, x == 1)", "Algebra"),
    ],
)
def test_the_outermost_call_gives_the_type(program, solution_type):
    assert solve(parse(program)).solution_type == solution_type


def test_a_repeated_calculation_is_one_step():
    steps = in_order(solve(parse("total(less_than(48, 13), times(less_than(48, 13), 2))")).root)
    assert [step.method for step in steps] == ["less_than", "times", "total"]


def test_equal_numbers_from_different_places_are_separate_steps():
    three, five = parse("3").value, parse("5").value
    pens, books = (Call("groups", (Number(three, at), Number(five, at + 1))) for at in (0, 2))
    assert len(in_order(solve(Call("total", (pens, books))).root)) == 3


@pytest.mark.parametrize(
    ("program", "substeps"),
    [
        (
            "1/6 + 1/2",
            [
                ("common_denominator", "6"),
                ("equal_fraction", "1/2"),
                ("add_numerators", "2/3"),
                ("lowest_terms", "2/3"),
            ],
        ),
        ("(2/3) / (4/5)", [("reciprocal", "5/4"), ("multiply_fractions", "5/6"), ("lowest_terms", "5/6")]),
        ("12.5 + 3.25", []),
        ("part_of(3/4, 20)", [("one_part", "5"), ("several_parts", "15")]),
        ("reduced(80, 1/4)", [("part_of", "20"), ("loss", "60")]),
        ("gcd(12, 18)", [("prime_factors", "12"), ("prime_factors", "18"), ("shared_primes", "6")]),
        ("left_over(23, 5)", [("whole_times", "20"), ("remainder", "3")]),
        ("choose(5, 3)", [("ordered_picks", "60"), ("orders_of_group", "6"), ("forget_order", "10")]),
        ("convert(90, minute, hour)", [("unit_factor", "60")]),
        ('elapsed("8:50", "11:05")', [("clock_hop", "10"), ("clock_hop", "120"), ("clock_hop", "5")]),
    ],
)
def test_mechanics(program, substeps):
    assert [(step.method, str(step.value)) for step in solve(parse(program)).root.substeps] == substeps
