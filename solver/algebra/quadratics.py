"""The working for equations that are not linear: down to one unknown, then factors or the formula."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from solver.algebra.balancing import balance
from solver.algebra.board import Board, Line, Unverified
from solver.algebra.linear import Linear, linear_form
from solver.algebra.polynomial import degree, real_roots
from solver.algebra.problem import Equation
from solver.algebra.sums import Summand, added, summands, written
from solver.algebra.systems import isolated, substitute
from solver.operations import operand
from solver.steps import Step
from solver.terms import Call, Name, Number, Term


def solve_nonlinear(board: Board, lines: Sequence[Line]) -> tuple[Step, list[Line]]:
    """The step that lists one unknown's `roots`, and the lines that give the others in terms of it."""
    lines = [_clear_denominators(board, line, tagged=len(lines) > 1) for line in lines]
    definitions = []
    while not any(len(line.unknowns) == 1 and not _linear(line) for line in lines) and len(lines) > 1:
        offers = [line for line in lines if isolated(line) or _linear(line)]
        if not offers:
            raise Unverified("no equation gives one unknown in terms of the others")
        chosen = min(offers, key=lambda line: isolated(line) is None)
        source = chosen if isolated(chosen) else _isolate(board, chosen)
        isolation = isolated(source)
        assert isolation is not None
        others = [line for line in lines if line is not chosen]
        lines = [substitute(board, line, source, *isolation, tagged=len(others) > 1) for line in others]
        definitions.append(source)
    single = [line for line in lines if len(line.unknowns) == 1 and degree(_polynomial(board, line))]
    if not single:
        raise Unverified("no equation has one unknown")
    return _solve_one(board, single[0]), definitions + [line for line in lines if line is not single[0]]


def _linear(line: Line) -> bool:
    zero = linear_form(line.equation.difference)
    return zero is not None and bool(zero.coefficients)


def _isolate(board: Board, line: Line) -> Line:
    zero = Linear.of(line.equation.difference)
    unknown = min(sorted(zero.coefficients, reverse=True), key=lambda name: abs(zero[name]) != 1)
    value = Linear({unknown: Fraction(1)}) - zero * (1 / zero[unknown])
    equation = Equation(Name(unknown), written(value))
    return board.write("isolate", equation, line.step, tagged=True, unknown=unknown, source=line.tag)


def _clear_denominators(board: Board, line: Line, *, tagged: bool) -> Line:
    sides = (line.equation.left, line.equation.right)
    parts = [board.functions.of(added([part])) for side in sides for part in summands(side)]
    common = reduce(lambda a, b: a.lcm(b), (part.denom for part in parts)).monic().clear_denoms()[1]
    if common.is_ground:
        return line
    common *= math.lcm(*(int((part * common).denom.LC) for part in parts))
    left, right = (_term(board.functions.of(side) * common) for side in sides)
    by = _factored(common)
    return board.write(
        "clear_denominators", Equation(left, right), line.step, tagged=tagged, by=by, source=line.tag
    )


def _polynomial(board: Board, line: Line) -> Any:
    """The line's left side less its right, with whole coefficients and a positive leading one."""
    zero = board.functions.of(line.equation.difference).numer
    return -zero if zero.LC < 0 else zero


def _solve_one(board: Board, line: Line) -> Step:
    (unknown,) = line.unknowns
    zero = _polynomial(board, line)
    if _is_factored(line):
        return Step(
            "zero_product", None, inputs=(line.step,), details={"unknown": unknown, "roots": real_roots(zero)}
        )
    if step := _by_root_of_bracket(board, line, unknown, zero):
        return step
    if not _linear(line):
        line = _expand(board, line)
        if degree(zero) == 2 and not _coefficient(zero, 1):
            return _by_square_roots(board, line, unknown, zero)
        line = _rewrite(board, "gather", line, Equation(_sum_of(zero), Number(Fraction(0))))
    if degree(zero) == 1:
        return balance(board, line).step
    divisor, zero = zero.primitive()
    equation = Equation(_sum_of(zero), Number(Fraction(0)))
    line = _rewrite(board, "divide_both_sides", line, equation, by=Number(_fraction(divisor)))
    details = {"unknown": unknown, "roots": real_roots(zero)}
    factors = zero.factor_list()[1]
    if len(factors) > 1 or factors[0][1] > 1:
        line = _rewrite(board, "factor", line, Equation(_factored(zero), Number(Fraction(0))))
        return Step("zero_product", None, inputs=(line.step,), details=details)
    if degree(zero) > 2:
        raise Unverified("no formula for this degree")
    a, b, c = (_coefficient(zero, power) for power in (2, 1, 0))
    letters = {"a": a, "b": b, "c": c, "discriminant": b * b - 4 * a * c}
    expression = f"{operand(b)} ** 2 - 4 * {operand(a)} * {operand(c)}"
    discriminant = Step("discriminant", letters["discriminant"], expression, (line.step,), details=letters)
    return Step("quadratic_formula", None, inputs=(discriminant,), details=details | letters)


def _is_factored(line: Line) -> bool:
    """Whether the line already reads (x − 2)(x + 3) = 0."""

    def is_product_of_linear(term: Term) -> bool:
        if isinstance(term, Call) and term.name == "*":
            return all(map(is_product_of_linear, term.args))
        return linear_form(term) is not None

    zero = line.equation.right == Number(Fraction(0))
    return zero and not _linear(line) and is_product_of_linear(line.equation.left)


def _expand(board: Board, line: Line) -> Line:
    sides = (line.equation.left, line.equation.right)
    left, right = (_term(board.functions.of(side)) for side in sides)
    return _rewrite(board, "multiply_out", line, Equation(left, right))


def _by_square_roots(board: Board, line: Line, unknown: str, zero: Any) -> Step:
    square = Number(-_coefficient(zero, 0) / _coefficient(zero, 2))
    equation = Equation(Call("**", (Name(unknown), Number(Fraction(2)))), square)
    line = _rewrite(board, "isolate_square", line, equation, unknown=unknown)
    details = {"unknown": unknown, "roots": real_roots(zero)}
    return Step("square_roots", None, inputs=(line.step,), details=details)


def _by_root_of_bracket(board: Board, line: Line, unknown: str, zero: Any) -> Step | None:
    """25(1 + x)² = 36 is not multiplied out, provided that its roots are rational."""
    match line.equation:
        case Equation(
            Call("*", (Number(factor), Call("**") as power) | (Call("**") as power, Number(factor))),
            Number(total),
        ) if factor:
            square = total / factor
        case _:
            return None
    base, exponent = power.args
    root = Fraction(math.isqrt(abs(square.numerator)), math.isqrt(square.denominator))
    is_bracket = isinstance(base, Call) and linear_form(base) is not None
    if not (is_bracket and isinstance(exponent, Number) and exponent.value == 2 and 0 < square == root**2):
        return None
    line = _rewrite(board, "divide_both_sides", line, Equation(power, Number(square)), by=Number(factor))
    details = {"unknown": unknown, "roots": real_roots(zero), "base": base, "root": root}
    return Step("root_of_bracket", None, inputs=(line.step,), details=details)


def _rewrite(board: Board, method: str, line: Line, equation: Equation, **details: Any) -> Line:
    return line if equation == line.equation else board.write(method, equation, line.step, **details)


def _fraction(coefficient: Any) -> Fraction:
    return Fraction(int(coefficient.numerator), int(coefficient.denominator))


def _coefficient(polynomial: Any, power: int) -> Fraction:
    return sum((_fraction(c) for monomial, c in polynomial.terms() if sum(monomial) == power), Fraction(0))


def _term(function: Any) -> Term:
    """A rational function whose denominator is a number."""
    if not function.denom.is_ground:
        raise Unverified("a denominator is left")
    return _sum_of(function.numer.quo_ground(function.denom.LC))


def _sum_of(polynomial: Any) -> Term:
    names = [Name(symbol.name) for symbol in polynomial.ring.symbols]
    terms = sorted(polynomial.terms(), key=lambda term: -sum(term[0]))
    return added(
        Summand(_fraction(c), _product(list(zip(names, powers, strict=True)))) for powers, c in terms
    )


def _factored(polynomial: Any) -> Term:
    constant, factors = polynomial.factor_list()
    ordered = sorted(factors, key=lambda factor: len(factor[0]))
    return added([Summand(_fraction(constant), _product([(_sum_of(f), times) for f, times in ordered]))])


def _product(powers: Sequence[tuple[Term, int]]) -> Term | None:
    factors = [base if n == 1 else Call("**", (base, Number(Fraction(n)))) for base, n in powers if n]
    return reduce(lambda left, right: Call("*", (left, right)), factors) if factors else None
