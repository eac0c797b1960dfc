"""Answers whose exact fractions are too long to write down are rounded, and say so."""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal, localcontext
from fractions import Fraction

from solver.probability.budget import Budget
from solver.steps import Reason, Unsolvable

MAX_EXACT_BITS = 13_000  # about 3,900 digits: Python refuses to print more than 4,300
SIGNIFICANT_DIGITS = 15
SMALLEST_EXPONENT = -3_000
_WORKING = Context(prec=60, Emin=MIN_EMIN, Emax=MAX_EMAX)
_NEGLIGIBLE = Decimal("1e-40")


def is_too_long(value: Fraction) -> bool:
    return max(value.numerator, value.denominator).bit_length() > MAX_EXACT_BITS


def rounded(chance: Fraction) -> Fraction:
    """Round a chance, or its complement if that is smaller, so that "nearly certain" never becomes 1."""
    smaller = min(chance, 1 - chance)
    tail = _shortened(_WORKING.divide(smaller.numerator, smaller.denominator))
    return tail if smaller == chance else 1 - tail


def rounded_binomial(trials: int, chance: Fraction, low: int, high: int, budget: Budget) -> Fraction:
    """The chance of `low` to `high` successes, in 60-digit floating point, rounded as `rounded` does."""
    with localcontext(_WORKING):
        if low <= trials * chance <= high:
            outside = _tail(trials, chance, high + 1, trials, budget)
            outside += _tail(trials, 1 - chance, trials - low + 1, trials, budget)
            return 1 - _shortened(outside) if 2 * outside < 1 else _shortened(1 - outside)
        if low > trials * chance:
            inside = _tail(trials, chance, low, high, budget)
        else:
            inside = _tail(trials, 1 - chance, trials - high, trials - low, budget)
        return _shortened(inside) if 2 * inside <= 1 else 1 - _shortened(1 - inside)


def _tail(trials: int, chance: Fraction, first: int, last: int, budget: Budget) -> Decimal:
    """Add the terms from `first`, which is above the mean, until they no longer matter."""
    if first > last:
        return Decimal(0)
    hit = Decimal(chance.numerator) / chance.denominator
    miss = Decimal(chance.denominator - chance.numerator) / chance.denominator
    term = hit**first * miss ** (trials - first)
    budget.spend(min(first, trials - first) // 4)
    for k in range(min(first, trials - first)):
        term = term * (trials - k) / (k + 1)
    total = Decimal(0)
    for k in range(first, last + 1):
        budget.spend()
        total += term
        if term <= total * _NEGLIGIBLE:
            break
        term = term * hit * (trials - k) / (miss * (k + 1))
    return total


def _shortened(value: Decimal) -> Fraction:
    if not value or value.adjusted() < SMALLEST_EXPONENT:
        raise Unsolvable(Reason.TOO_LARGE, what="digits", limit=-SMALLEST_EXPONENT)
    return Fraction(Context(prec=SIGNIFICANT_DIGITS).plus(value))
