"""Generators of labelled training problems. Each draws only from the `random.Random` it is given."""

import random
from collections.abc import Callable
from functools import partial

from training.generators import arithmetic, probability, scenes, signed
from training.generators.chinese import for_taiwan
from training.generators.problem import Problem

__all__ = ["GENERATORS", "Problem"]

SCENE_SHARE = 0.3  # of probability problems; the rest are built from parts


def _probability(rng: random.Random) -> Problem:
    if rng.random() < SCENE_SHARE:
        return scenes.problem(rng.choice(("en", "en", "en", "zh")), "probability", rng)
    problem = probability.problem(rng)
    return for_taiwan(problem) if problem.lang == "zh-Hans" and rng.random() < 0.5 else problem


GENERATORS: dict[str, Callable[[random.Random], Problem]] = {
    "arithmetic": arithmetic.problem,
    "probability": _probability,
    "chinese": partial(scenes.problem, "zh", "arithmetic"),
    "topics": partial(scenes.problem, "en", "arithmetic"),
    "signed": signed.problem,
}
