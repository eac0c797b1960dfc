"""What each kind of mathematics supplies to have its solutions told."""

from __future__ import annotations

from typing import Protocol

from explain.voice import Label
from solver.steps import Step


class Narrator(Protocol):
    """Words for the steps of one solution, substeps and other ways included.

    It is made as `Narrator(solution, story, voice)`; `story` is None for a program without a text.
    """

    def line(self, step: Step) -> str:
        """The step in one line, unnumbered: "The pens: 2 × $465 = $930"."""

    def why(self, step: Step) -> str:
        """Why the situation calls for this step; empty where there is nothing to add."""

    def answer_label(self) -> Label:
        """What the answer counts, and the form to write it in."""
