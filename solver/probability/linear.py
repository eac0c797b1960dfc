"""Linear equations over unknowns that cannot be negative, solved exactly.

SymPy can do this too, but takes longer to import than a hundred programs take to solve.
"""

from __future__ import annotations

import random
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeAlias

from solver.probability.budget import Budget
from solver.probability.traits import Exact, exact

Row: TypeAlias = dict[int, Exact]  # unknown -> coefficient, with the right-hand side under TOTAL
TOTAL = -1
ROUNDING = Fraction(1, 10**10)  # a share written as 1e-12 means zero


class System:
    """A sparse simplex tableau: each basic unknown has a row, and occurs in no other."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._rows: dict[int, Row] = {}

    def require(self, equations: Iterable[Mapping[int, Exact]]) -> bool:
        """Add the equations if they leave a solution; otherwise change nothing and return False."""
        before = self._rows
        self._rows = {basic: dict(row) for basic, row in before.items()}
        if all(map(self._add, equations)) and self._make_feasible():
            return True
        self._rows = before
        return False

    def sum_of(self, unknowns: Iterable[int]) -> Exact | None:
        """The sum of these unknowns, if the equations fix it."""
        row = self._reduced(dict.fromkeys(unknowns, 1))
        total = -row.pop(TOTAL, 0)
        return None if row else exact(total)

    def two_solutions(self, count: int) -> tuple[list[Exact], list[Exact]]:
        """Two solutions, with no needless zeros, that differ in everything that the equations leave open."""
        vertex = [
            self._rows[unknown].get(TOTAL, 0) if unknown in self._rows else 0 for unknown in range(count)
        ]
        if len(self._rows) == count:
            return vertex, vertex
        inward = self._inward_direction()
        free = [unknown for unknown in range(count) if unknown not in self._rows]
        inside = self._moved(vertex, {unknown: inward.get(unknown, 1) for unknown in free})
        self.require({unknown: 1} for unknown in range(count) if not inside[unknown])
        seeded = random.Random(0)
        anywhere = {u: seeded.randrange(1, 10**9) for u in range(count) if u not in self._rows}
        return inside, self._moved(inside, anywhere)

    def _inward_direction(self) -> Row:
        """A direction in which every unknown that is zero at this vertex grows, unless it never can."""
        cone = System(self._budget)
        cone._rows = {basic: row for basic, row in self._rows.items() if TOTAL not in row and len(row) > 1}
        direction: Row = {unknown: 0 for row in cone._rows.values() for unknown in row}
        tight = cone._rows
        while (stuck := [u for u in direction if not direction[u]]) and cone.require(
            [dict.fromkeys([*stuck, TOTAL], 1)]
        ):
            for basic, row in cone._rows.items():
                direction[basic] += row.get(TOTAL, 0)
            cone._rows = tight
        return direction

    def _moved(self, start: list[Exact], free_change: Mapping[int, Exact]) -> list[Exact]:
        """Go from `start` halfway to the nearest boundary, with the basic unknowns following."""
        change = dict(free_change)
        for basic, row in self._rows.items():
            self._budget.spend(len(row))
            change[basic] = -sum(factor * free_change.get(unknown, 0) for unknown, factor in row.items())
        limits = [Fraction(start[unknown], -slope) for unknown, slope in change.items() if slope < 0]
        room = min(limits) if limits else Fraction(2)
        return [exact(value + room / 2 * change[unknown]) for unknown, value in enumerate(start)]

    def _add(self, equation: Mapping[int, Exact]) -> bool:
        row = self._reduced(equation)
        unknowns = row.keys() - {TOTAL}
        if not unknowns:
            return -ROUNDING < row.get(TOTAL, 0) < ROUNDING
        self._pivot(row, min(unknowns))
        return True

    def _make_feasible(self) -> bool:
        """The dual simplex method with Bland's rule, which cannot cycle."""
        while negative := [basic for basic, row in self._rows.items() if row.get(TOTAL, 0) < 0]:
            leaving = min(negative)
            row = self._rows.pop(leaving)
            entering = [unknown for unknown, factor in row.items() if factor < 0 and unknown != TOTAL]
            if not entering:
                if row.pop(TOTAL) < -ROUNDING:
                    return False
                entering = [leaving]
            self._pivot(row, min(entering))
        return True

    def _reduced(self, equation: Mapping[int, Exact]) -> Row:
        row = {unknown: factor for unknown, factor in equation.items() if factor}
        for basic in [unknown for unknown in row if unknown in self._rows]:
            self._subtract(row, row[basic], self._rows[basic])
        return row

    def _pivot(self, row: Row, basic: int) -> None:
        if (scale := row[basic]) != 1:
            row = {unknown: exact(Fraction(factor, scale)) for unknown, factor in row.items()}
        self._budget.spend(len(row) + len(self._rows) // 50)
        for other in self._rows.values():
            if basic in other:
                self._subtract(other, other[basic], row)
        self._rows[basic] = row

    def _subtract(self, row: Row, times: Exact, other: Row) -> None:
        self._budget.spend(len(other))
        for unknown, factor in other.items():
            if left := row.get(unknown, 0) - times * factor:
                row[unknown] = left
            else:
                row.pop(unknown, None)
