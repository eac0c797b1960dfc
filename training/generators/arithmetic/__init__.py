"""English problems on the four operations. Each family builds a small world and asks about it."""

import itertools
import random
from collections.abc import Callable

from training.generators.arithmetic.changes import changes, repeated_changes
from training.generators.arithmetic.comparisons import amounts, comparisons, goal, missing_part
from training.generators.arithmetic.groups import equal_groups, remainders, two_levels
from training.generators.arithmetic.groups_and_changes import change_then_groups, groups_then_change, shopping
from training.generators.arithmetic.portions import fractions, price_changes
from training.generators.arithmetic.story import Draft, Story
from training.generators.arithmetic.unanswerable import remove_number, unrelated_question
from training.generators.problem import Problem, Retry

FAMILIES: list[Callable[[Story], Draft]] = [
    family
    for family, weight in (
        (amounts, 13),
        (comparisons, 15),
        (missing_part, 4),
        (goal, 3),
        (changes, 22),
        (repeated_changes, 3),
        (equal_groups, 14),
        (two_levels, 4),
        (remainders, 4),
        (change_then_groups, 4),
        (groups_then_change, 4),
        (shopping, 3),
        (fractions, 6),
        (price_changes, 1),
    )
    for _ in range(weight)
]


def problem(rng: random.Random) -> Problem:
    family, roll = rng.choice(FAMILIES), rng.random()
    for attempt in itertools.count(1):
        if attempt % 30 == 0:
            family = rng.choice(FAMILIES)
        try:
            s = Story(rng)
            draft = family(s)
            program = draft.answer.program
            if draft.answer.value > 20000:
                raise Retry
            if roll < 0.02:
                draft, program = draft._replace(question=unrelated_question(s, draft)), "unrelated"
            text = s.tell(draft)
            if roll > 0.97:
                text, program = remove_number(s, text, program)
        except Retry:
            continue
        return Problem("en", s.finish(text), program)
    raise AssertionError("unreachable")
