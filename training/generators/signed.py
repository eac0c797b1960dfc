"""Temperatures, heights and balances, which may go below zero. Scenes allow only positive steps."""

from __future__ import annotations

import random
import tomllib
from pathlib import Path

from training.generators.problem import Problem

_SCALES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))["scale"]
_DIRECTIONS = {"up": "+", "down": "-"}


def problem(rng: random.Random) -> Problem:
    scale = rng.choice(_SCALES)
    sizes = [size * scale["step"] for size in rng.sample(range(2, 46), 3)]
    start = sizes[0] * rng.choice((1, -1))
    clauses, program = [rng.choice(scale["start"]).format(start)], str(start)
    if rng.random() < 0.2:
        end = start + sizes[1]
        clauses += [rng.choice(scale["end"]).format(end), rng.choice(scale["ask_rise"])]
        return Problem(scale["lang"], scale["gap"].join(clauses), f"{end} - {start}")
    for size in sizes[1 : rng.choice((2, 2, 3))]:
        direction = rng.choice(("up", "down", "down"))
        clauses.append(rng.choice(scale[direction]).format(size))
        program += f" {_DIRECTIONS[direction]} {size}"
    return Problem(scale["lang"], scale["gap"].join([*clauses, rng.choice(scale["ask_end"])]), program)
