"""The chance of each number of successes in one draw: binomial, or hypergeometric without replacement."""

from __future__ import annotations

from fractions import Fraction
from math import comb

from explain.pictures.amounts import say
from explain.pictures.canvas import Panel
from explain.pictures.chance_key import Key
from explain.pictures.figures.columns import Column, Columns
from explain.pictures.shapes import Tone
from solver.probability.events import Constraint, Count
from solver.probability.logic import negation
from solver.probability.sets import Draw, Group
from solver.probability.traits import Trait

MAX_TRIALS = 300
MAX_COLUMNS = 60
_ALWAYS_SHOWN = 21
_MAX_BITS = 4_000  # in the number of outcomes
_TOO_SHORT = 1_000  # times shorter than the tallest column


def count_columns(key: Key) -> Panel | None:
    match key.constraints[:1]:
        case [Count(Draw(source=Group() as group) as draw, trait)] if 1 < draw.size <= MAX_TRIALS:
            traits = (trait, negation(trait))
            if all(
                isinstance(each, Count) and each.of is draw and each.trait in traits
                for each in key.constraints
            ):
                weights = _weights(draw, group, trait)
                return _panel(key, trait, weights) if any(weights) else None
    return None


def _weights(draw: Draw, group: Group, trait: Trait) -> list[int]:
    """For each count from 0 up, its number of equally likely outcomes."""
    share, n = group.share(trait), draw.size
    if share is None or n * max(share.denominator, int(group.total)).bit_length() > _MAX_BITS:
        return []
    if draw.replaced or group.size is None:
        hit, miss = share.numerator, share.denominator - share.numerator
        return [comb(n, k) * hit**k * miss ** (n - k) for k in range(n + 1)]
    hits, misses = int(share * group.size), int((1 - share) * group.size)
    return [comb(hits, k) * comb(misses, n - k) for k in range(n + 1)]


def _panel(key: Key, trait: Trait, weights: list[int]) -> Panel | None:
    n, total, tallest = len(weights) - 1, sum(weights), max(weights)

    def tone(count: int) -> Tone:
        def holds(constraint: Constraint) -> bool:
            assert isinstance(constraint, Count)
            return constraint.low <= (count if constraint.trait == trait else n - count) <= constraint.high

        return key.tone(holds)

    tones = list(map(tone, range(n + 1)))
    seen = [k for k, weight in enumerate(weights) if n < _ALWAYS_SHOWN or weight * _TOO_SHORT > tallest]
    if len(seen) > MAX_COLUMNS or not any(tones[k] is Tone.FOUND for k in seen):
        return None
    columns = [
        Column(k, weights[k] / total, _percent(key, Fraction(weights[k], total)), tones[k]) for k in seen
    ]
    name = key.words.phrase(trait).name
    axis = say(key.voice, "count_axis", name, n, len(seen) <= n)
    likeliest = max(columns, key=lambda column: column.chance)
    alt = say(key.voice, "columns", name, seen[0], seen[-1], likeliest.successes, likeliest.text)
    chances = {
        each: Fraction(sum(w for w, own in zip(weights, tones, strict=True) if own is each), total)
        for each in set(tones)
    }
    return key.panel(Columns(columns, axis), alt, chances.items(), say(key.voice, "columns_heading"))


def _percent(key: Key, chance: Fraction) -> str:
    """To the nearest whole percent, as the heading says."""
    percent = int(chance * 100 + Fraction(1, 2))
    if percent in (0, 100) and chance * 100 != percent:
        return "<1%" if percent == 0 else ">99%"
    return key.voice.number(Fraction(percent, 100), "percent")
