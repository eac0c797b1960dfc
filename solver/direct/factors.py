"""Primes, factors and multiples, by trial division as on paper."""

from __future__ import annotations

import math
from collections import Counter
from fractions import Fraction
from itertools import chain, islice
from typing import NamedTuple

from solver.direct.worked import Worked, verdict
from solver.fraction_mechanics import detail
from solver.limits import too_large
from solver.notation import Operand
from solver.steps import Reason, Step, Unsolvable

MAX_DIGITS_FACTORED = 12
MAX_DIGITS_LISTED = 6  # such a number has at most 240 factors
MAX_MULTIPLES = 100
_PRIMES_NAMED = 12


class Powers(NamedTuple):
    """A product of primes, each with its exponent."""

    exponents: dict[int, int]


def is_prime(given: Operand) -> Worked:
    number = _at_most(given, MAX_DIGITS_FACTORED)
    if number < 2:
        return Worked([verdict("too_small_for_prime", False, number=number)], False)
    limit, factor = math.isqrt(number), _least_factor(number)
    steps = []
    if limit > 1:
        steps.append(detail("trial_limit", limit, f"floor(sqrt({number}))", number=number))
    primes = (each for each in range(2, min(factor, limit + 1)) if _least_factor(each) == each)
    if tried := list(islice(primes, _PRIMES_NAMED + 1)):
        details = {"number": number, "tried": tried[:_PRIMES_NAMED], "more": len(tried) > _PRIMES_NAMED}
        steps.append(Step("no_factor_among", None, details=details))
    if factor < number:
        steps.append(_split(number, factor))
    prime = factor == number
    return Worked([*steps, verdict("prime_or_not", prime, number=number, factor=factor)], prime)


def prime_factorisation(given: Operand) -> Worked:
    number = left = _at_most(given, MAX_DIGITS_FACTORED)
    if number < 2:
        raise Unsolvable(Reason.NO_SOLUTION, no_primes_in=number)
    steps, primes = [], Counter[int]()
    while (factor := _least_factor(left)) < left:
        steps.append(_split(left, factor))
        primes[factor] += 1
        left //= factor
    primes[left] += 1
    product = " * ".join(f"{prime}**{times}".removesuffix("**1") for prime, times in primes.items())
    details = {"number": number, "primes": list(primes.elements()), "powers": Powers(primes)}
    return Worked([*steps, Step("collect_primes", product, details=details)], Powers(primes))


def factors(given: Operand) -> Worked:
    number = _at_most(given, MAX_DIGITS_LISTED)
    if not number:
        raise Unsolvable(Reason.UNDETERMINED, factors_of=number)
    pairs = [(each, number // each) for each in range(1, math.isqrt(number) + 1) if number % each == 0]
    found = tuple(map(Fraction, sorted(set(chain(*pairs)))))
    pairing = Step("factor_pairs", None, details={"number": number, "pairs": pairs})
    return Worked([pairing, Step("list_factors", found)], found)


def multiples(given: Operand, count: Operand) -> Worked:
    if not 0 < count.value <= MAX_MULTIPLES:
        raise too_large("terms", MAX_MULTIPLES) if count.value else Unsolvable(Reason.BAD_PROGRAM)
    found = tuple(given.value * times for times in range(1, int(count.value) + 1))
    return Worked([Step("list_multiples", found, details={"number": given})], found)


def _at_most(given: Operand, digits: int) -> int:
    if given.value >= 10**digits:
        raise too_large("digits", digits)
    return int(given.value)


def _least_factor(number: int) -> int:
    candidates = chain([2], range(3, math.isqrt(number) + 1, 2))
    return next((each for each in candidates if number % each == 0), number)


def _split(number: int, prime: int) -> Step:
    return detail("divide_by_prime", number // prime, f"{number} / {prime}", number=number, prime=prime)
