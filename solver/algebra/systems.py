"""Linear systems, by substitution where an equation offers it and by elimination otherwise."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from solver.algebra.balancing import balance
from solver.algebra.board import Board, Line
from solver.algebra.linear import Linear, eliminate
from solver.algebra.problem import Equation, unknowns_of
from solver.algebra.sums import substituted, written
from solver.terms import Name, Number, Term

_MARK = "\U0010ffff"  # sorts after every unknown


def solve_system(board: Board, lines: Sequence[Line]) -> dict[str, Line]:
    """For each unknown, the line `unknown = number`. The equations must fix them all."""
    lines = [line for line in lines if _zero(line).coefficients]
    if not lines:
        return {}
    source = min(lines, key=lambda line: (len(line.unknowns) > 1, isolated(line) is None))
    others = [line for line in lines if line is not source]
    tagged = len(unknowns_of(*(line.equation.difference for line in lines))) > 2
    if len(source.unknowns) == 1:
        found = {source.unknowns[0]: balance(board, source)}
        return found | solve_system(board, [_put_in(board, line, found, tagged=tagged) for line in others])
    if isolation := isolated(source):
        others = [substitute(board, line, source, *isolation, tagged=tagged) for line in others]
    else:
        lines = [_standard(board, line) for line in lines]
        if any(len(line.unknowns) == 1 for line in lines):
            return solve_system(board, lines)
        source, unknown = _easiest(lines, board.wanted)
        others = [_eliminate(board, line, source, unknown, tagged) for line in lines if line is not source]
    found = solve_system(board, others)
    last = _put_in(board, source, found, tagged=False)
    return found | solve_system(board, [last])


def isolated(line: Line) -> tuple[str, Term] | None:
    """(x, what x is), if the line reads x = ... or ... = x."""
    left, right = line.equation.left, line.equation.right
    for side, other in ((left, right), (right, left)):
        if isinstance(side, Name) and side.text not in unknowns_of(other):
            return side.text, other
    return None


def substitute(board: Board, line: Line, source: Line, unknown: str, value: Term, *, tagged: bool) -> Line:
    if unknown not in line.unknowns:
        return line
    values = {unknown: value}
    equation = _with(line.equation, values)
    return board.write(
        "substitute", equation, line.step, source.step, tagged=tagged, put=values, into=line.tag
    )


def combine(board: Board, lines: Sequence[Line], asked: Term) -> Line:
    """`asked = number` as a sum of multiples of the equations, where they fix it but not its unknowns."""
    marks = {f"{_MARK}{at}": line for at, line in enumerate(lines)}
    pivots = eliminate(_zero(line) + Linear({mark: Fraction(1)}) for mark, line in marks.items())
    rest = Linear.of(asked).reduced({name: row for name, row in pivots.items() if name not in marks})
    used = [(-rest[mark], line) for mark, line in marks.items() if rest[mark]]
    multiples = [(factor, line.tag) for factor, line in used]
    equation = Equation(asked, Number(rest.constant))
    inputs = (line.step for line in lines)
    return board.write("combine", equation, *inputs, expression=str(rest.constant), multiples=multiples)


def _zero(line: Line) -> Linear:
    return Linear.of(line.equation.difference)


def _with(equation: Equation, values: Mapping[str, Term]) -> Equation:
    return Equation(substituted(equation.left, values), substituted(equation.right, values))


def _put_in(board: Board, line: Line, found: Mapping[str, Line], *, tagged: bool) -> Line:
    known = {name: found[name] for name in line.unknowns if name in found}
    if not known:
        return line
    values = {name: solved.equation.right for name, solved in known.items()}
    inputs = (line.step, *(solved.step for solved in known.values()))
    tagged = tagged and len(line.unknowns) - len(known) > 1
    return board.write(
        "substitute", _with(line.equation, values), *inputs, tagged=tagged, put=values, into=line.tag
    )


def _equation(zero: Linear) -> Equation:
    """ax + by = c."""
    return Equation(written(Linear(zero.coefficients)), Number(-zero.constant))


def _standard(board: Board, line: Line) -> Line:
    equation = _equation(_zero(line))
    if equation == line.equation:
        return line
    return board.write("line_up", equation, line.step, tagged=True, source=line.tag)


def _easiest(lines: Sequence[Line], wanted: Sequence[str]) -> tuple[Line, str]:
    """The equation and the unknown that take least multiplying to eliminate, best one not asked for."""

    def effort(choice: tuple[Line, str]) -> tuple[int, bool, int, Fraction]:
        source, unknown = choice
        ratios = [ratio for line in lines if (ratio := _zero(line)[unknown] / _zero(source)[unknown])]
        factors = [abs(part) for ratio in ratios for part in ratio.as_integer_ratio()]
        return (
            sum(factor != 1 for factor in factors),
            unknown in wanted,
            sum(factors),
            abs(_zero(source)[unknown]),
        )

    return min(((line, unknown) for line in lines for unknown in line.unknowns), key=effort)


def _eliminate(board: Board, line: Line, source: Line, unknown: str, tagged: bool) -> Line:
    ratio = _zero(line)[unknown] / _zero(source)[unknown]
    if not ratio:
        return line
    second = _scaled(board, source, abs(ratio.numerator))
    first = _scaled(board, line, ratio.denominator)
    sign = -1 if ratio > 0 else 1
    zero = _zero(first) + _zero(second) * sign
    inputs = (second.step, first.step)
    # Subtract the way round that leaves positive numbers.
    leading = sum(zero.coefficients.values()) if len(zero.coefficients) == 1 else -zero.constant
    if sign < 0 and leading < 0:
        first, second, zero = second, first, zero * -1
    method = "subtract_equations" if sign < 0 else "add_equations"
    return board.write(
        method, _equation(zero), *inputs, tagged=tagged, unknown=unknown, first=first.tag, second=second.tag
    )


def _scaled(board: Board, line: Line, factor: int) -> Line:
    if factor == 1:
        return line
    equation = _equation(_zero(line) * factor)
    return board.write(
        "scale", equation, line.step, tagged=True, by=Number(Fraction(factor)), source=line.tag
    )
