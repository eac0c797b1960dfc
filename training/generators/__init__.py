"""Generators of labelled training problems. Each draws only from the `random.Random` it is given."""

import random
from collections.abc import Callable
from functools import partial

from training.generators import arithmetic, probability, scenes
from training.generators.problem import Problem

__all__ = ["GENERATORS", "Problem"]

GENERATORS: dict[str, Callable[[random.Random], Problem]] = {
    "arithmetic": lambda rng: Problem(**arithmetic.problem(rng)),
    "probability": lambda rng: Problem(**probability.problem(rng)),
    "chinese": partial(scenes.problem, "zh"),
    "topics": partial(scenes.problem, "en"),
}
