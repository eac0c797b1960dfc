"""A linear equation in one unknown, solved by one balanced move a line."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction

from solver.algebra.board import Board, Line
from solver.algebra.linear import Linear
from solver.algebra.problem import Equation
from solver.algebra.sums import Summand, added, expanded, summands, written
from solver.notation import is_short_decimal
from solver.operations import operand
from solver.terms import Call, Name, Number, Term, walk


def balance(board: Board, line: Line) -> Line:
    """Ends on `unknown = number`, whose step has that value."""
    line = _collect(board, _expand(board, _clear_fractions(board, line)))
    left, right = Linear.of(line.equation.left), Linear.of(line.equation.right)
    (unknown,) = (left - right).coefficients
    # Taking away the smaller multiple keeps the unknown's coefficient positive.
    smaller = min(left[unknown], right[unknown])
    holder = left if left[unknown] else right
    if smaller and (holder.constant or (left[unknown] and right[unknown])):
        line = _take_from_both(board, line, Linear({unknown: smaller}))
    if Linear.of(line.equation.right)[unknown]:
        line = board.write("swap_sides", Equation(line.equation.right, line.equation.left), line.step)
    left, right = Linear.of(line.equation.left), Linear.of(line.equation.right)
    if left.constant:
        expression = f"{operand(right.constant)} - {operand(left.constant)}" if left[unknown] == 1 else None
        line = _take_from_both(board, line, Linear({}, left.constant), expression)
    if left[unknown] == 1:
        return line
    total, by = right.constant - left.constant, left[unknown]
    solved = Equation(Name(unknown), Number(total / by))
    expression = f"{operand(total)} / {operand(by)}"
    return board.write("divide_both_sides", solved, line.step, expression=expression, by=Number(by))


def _rewritten(equation: Equation, change: Callable[[Term], Term]) -> Equation:
    return Equation(change(equation.left), change(equation.right))


def _parts(line: Line) -> list[Summand]:
    return [*summands(line.equation.left), *summands(line.equation.right)]


def _clear_fractions(board: Board, line: Line) -> Line:
    coefficients = [part.coefficient for part in _parts(line) if part.core is not None]
    divides = any(isinstance(part, Call) and part.name == "/" for part in walk(line.equation.difference))
    awkward = board.fractions or divides or not all(map(is_short_decimal, coefficients))
    factor = math.lcm(*(coefficient.denominator for coefficient in coefficients))
    if factor == 1 or not awkward:
        return line
    if board.fractions:
        factor = math.lcm(*(part.coefficient.denominator for part in _parts(line)))
    cleared = _rewritten(line.equation, lambda side: added(part.times(factor) for part in summands(side)))
    return board.write("multiply_both_sides", cleared, line.step, by=Number(Fraction(factor)))


def _expand(board: Board, line: Line) -> Line:
    if not any(isinstance(part.core, Call) and part.coefficient != 1 for part in _parts(line)):
        return line
    opened = _rewritten(line.equation, lambda side: added(expanded(summands(side))))
    return board.write("expand", opened, line.step)


def _collect(board: Board, line: Line) -> Line:
    def collected(side: Term) -> Term:
        tidy = written(Linear.of(side))
        return side if _size(side) <= _size(tidy) and len(summands(side)) == len(summands(tidy)) else tidy

    tidied = _rewritten(line.equation, collected)
    if tidied == line.equation:
        return line
    like_terms = any(
        sum(part.core is not None for part in expanded(summands(side))) > 1
        for side in (line.equation.left, line.equation.right)
    )
    return board.write("collect" if like_terms else "work_out_numbers", tidied, line.step)


def _size(term: Term) -> int:
    return sum(1 for _ in walk(term))


def _take_from_both(board: Board, line: Line, amount: Linear, expression: str | None = None) -> Line:
    moved = _rewritten(line.equation, lambda side: written(Linear.of(side) - amount))
    adds = amount.constant + sum(amount.coefficients.values()) < 0
    method = "add_to_both_sides" if adds else "subtract_from_both_sides"
    return board.write(
        method, moved, line.step, expression=expression, amount=written(amount * (-1 if adds else 1))
    )
