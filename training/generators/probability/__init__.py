"""Probability problems in English and Simplified Chinese, built from interchangeable parts."""

import random
from collections.abc import Callable

from training.generators.probability.bayes import bayes
from training.generators.probability.cards import cards, letters, tickets
from training.generators.probability.containers import container, two_containers
from training.generators.probability.dice import coin_and_die, coins, dice, spinners
from training.generators.probability.surveys import overlap, two_way
from training.generators.probability.trials import binomial, independent
from training.generators.probability.writer import Writer
from training.generators.problem import Problem, Retry

FAMILIES: list[Callable[[Writer], Problem]] = [
    family
    for family, weight in (
        (container, 30),
        (two_containers, 5),
        (dice, 11),
        (coins, 5),
        (cards, 6),
        (tickets, 4),
        (spinners, 3),
        (letters, 2),
        (coin_and_die, 2),
        (binomial, 11),
        (independent, 6),
        (bayes, 7),
        (overlap, 5),
        (two_way, 3),
    )
    for _ in range(weight)
]


def problem(rng: random.Random) -> Problem:
    family, chinese = rng.choice(FAMILIES), rng.random() < 0.15
    while True:
        try:
            return family(Writer(rng, chinese))
        except Retry:
            continue
