"""How much work a probability program may take. Work is counted, not timed, so a refusal is repeatable."""

from __future__ import annotations

from solver.steps import Reason, Unsolvable

# One unit is roughly one move of the general method: a few microseconds.
QUICK_WORK = 12_000
FULL_WORK = 400_000
WORKING_WORK = 40_000  # for the named methods, which only explain
MAX_OUTCOME_BITS = 200_000  # in the number of outcomes that the general method counts


class Budget:
    def __init__(self, units: int) -> None:
        self.limit = self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise Unsolvable(Reason.TOO_LARGE, limit=self.limit)

    def spend_on_number(self, bits: int) -> None:
        """Pay for building and reducing a fraction of that length, which takes quadratic time."""
        if bits > MAX_OUTCOME_BITS:
            raise Unsolvable(Reason.TOO_LARGE, limit=MAX_OUTCOME_BITS)
        self.spend((bits // 1000) ** 2)
