"""Which figure shows a probability question.

Each figure works its own chances out from the question, and is offered only if they give the solver's answer.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from explain.pictures.canvas import Panel
from explain.pictures.chance_key import Key
from explain.pictures.counts import count_columns
from explain.pictures.one_pick import share_bar, venn_diagram
from explain.pictures.outcome_grid import outcome_grid
from explain.pictures.trees import stage_tree, two_trait_tree
from explain.voice import Voice
from solver.probability.events import Question
from solver.steps import Solution
from solver.story import Story

_FIGURES = (outcome_grid, two_trait_tree, venn_diagram, share_bar, stage_tree, count_columns)


def probability_panels(solution: Solution, story: Story | None, voice: Voice) -> Iterator[Panel]:
    """Alternatives, best first."""
    key = Key(cast(Question, solution.root.details["question"]), solution.answer, story, voice)
    return filter(None, (figure(key) for figure in _FIGURES))
