import subprocess
import sys
from fractions import Fraction

import pytest

from solver.algebra.board import Board, Unverified
from solver.algebra.problem import Equation, Problem
from solver.solve import answer, solve
from solver.steps import Reason, Unsolvable, in_order
from solver.syntax import parse


@pytest.mark.parametrize(
    ("equations", "in_a_story", "bare"),
    [
        ("x * (x + 3) == 40", 5, (-8, 5)),
        ("x ** 2 == 3 * x", 3, (0, 3)),
        ("x ** 2 == 2", "sqrt(2)", ("-sqrt(2)", "sqrt(2)")),
        ("x ** 2 + 5 * x + 6 == 0", (-3, -2), (-3, -2)),
        ("x + 5 == 2", -3, -3),
        ("x ** 3 == 27", 3, 3),
        ("x ** 2 / (x - 1) == 1 / (x - 1)", -1, -1),
        ("x - y == 2, x * y == 35", 7, (-5, 7)),
        ("x + y == 3, x - y == 1, 2 * x + y == 5", 2, 2),
        ("1 / x + 1 / y == 1/6, 1 / x - 1 / y == 1/12", 8, 8),
    ],
)
def test_roots(equations, in_a_story, bare):
    program = parse(f"solve(x, {equations})")
    assert (solve(program).answer, solve(program, story=False).answer) == (in_a_story, bare)


@pytest.mark.parametrize(
    ("equations", "reason"),
    [
        ("x ** 2 + 1 == 0", Reason.NO_SOLUTION),
        ("x / (x - 1) == 1 / (x - 1)", Reason.NO_SOLUTION),
        ("2 * (x + 1) == 2 * x + 2", Reason.UNDETERMINED),
        ("x * y == 3", Reason.UNDETERMINED),
        ("x / 0 == 1", Reason.DIVISION_BY_ZERO),
        ("x ** 3 == 2", Reason.OUT_OF_SCOPE),
        ("x ** 99999999 == 2", Reason.TOO_LARGE),
        ("a + b + c + d + e + f == x", Reason.TOO_LARGE),
        ("x + 1", Reason.BAD_PROGRAM),
    ],
)
def test_refusals(equations, reason):
    with pytest.raises(Unsolvable) as refusal:
        answer(parse(f"solve(x, {equations})"))
    assert refusal.value.reason is reason


@pytest.mark.parametrize(
    ("equations", "methods"),
    [
        (
            "(x + 1) / 2 + (x - 1) / 3 == 6",
            "multiply_both_sides expand collect subtract_from_both_sides divide_both_sides",
        ),
        ("38 - x == 5", "add_to_both_sides swap_sides subtract_from_both_sides"),
        ("y == 2 * x, x + y == 12", "substitute collect divide_both_sides"),
        ("x + y == 12, 3 * x + 2 * y == 29", "scale subtract_equations"),
        ("y + x + z == 9, y + z == 4", "combine"),
        ("x * (x + 3) == 40", "multiply_out gather factor zero_product"),
        ("x ** 2 - 2 * x - 1 == 0", "discriminant quadratic_formula"),
        (
            "x + y == 7, x * y == 12",
            "isolate substitute multiply_out gather factor zero_product find_the_others",
        ),
        ("x ** 2 + y ** 2 == 25, x * y == 12", "solutions conclude"),
    ],
)
def test_the_moves(equations, methods):
    steps = in_order(solve(parse(f"solve(x, {equations})"), story=False).root)
    assert [step.method for step in steps if step.method != "equation"] == methods.split()


def test_a_story_records_the_root_that_it_sets_aside():
    root = solve(parse("solve(x, x * (x + 3) == 40)")).root
    assert (root.method, root.details["dropped"]) == ("set_aside", [{"x": -8}])


def test_the_check_finds_the_unknown_that_was_not_asked_for():
    substeps = solve(parse("solve(x, x + y == 9, k(4) * x + k(2) * y == 26)")).root.substeps
    assert [step.value for step in substeps if step.value] == [5, 9, 26]
    assert substeps[-1].expression == "4 * 4 + 2 * 5"


def test_a_line_that_does_not_follow_is_never_written():
    board = Board(Problem.of(parse("solve(x, 2 * x + 3 == 11)")), fractions=False)
    assert board.write("move", Equation(parse("x"), parse("4"))).step.value == Fraction(4)
    with pytest.raises(Unverified):
        board.write("move", Equation(parse("2 * x"), parse("14")))


def test_ranking_linear_candidates_does_not_import_sympy():
    script = (
        "import sys; from solver.solve import answer; from solver.syntax import parse;"
        "print(answer(parse('solve(x, x + y == 5, x - y == 1)')), 'sympy' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["3", "False"]
