"""Pictures of a solution. Each is laid out once, then rendered as PNG or as SVG."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from explain.pictures.algebra import algebra_panels
from explain.pictures.arithmetic import arithmetic_panels
from explain.pictures.canvas import Canvas, Panel
from explain.pictures.direct import direct_panels
from explain.pictures.lettering import DoesNotFit
from explain.pictures.probability import probability_panels
from explain.pictures.shapes import Drawing
from explain.pictures.svg import as_svg
from explain.voice import Voice
from solver.probability import SOLUTION_TYPE as PROBABILITY
from solver.steps import Solution
from solver.story import Story

MAX_PANELS = 3


@dataclass(frozen=True, slots=True)
class Picture:
    drawing: Drawing
    alt: str
    lang: str

    def png(self) -> bytes:
        from explain.pictures.raster import as_png  # loads Pillow

        return as_png(self.drawing, self.lang)

    def svg(self) -> str:
        return as_svg(self.drawing, self.alt, self.lang)


def picture_of(solution: Solution, story: Story | None, voice: Voice) -> Picture | None:
    """None where nothing true and legible can be drawn. Nothing is rendered yet, so it is cheap to ask."""
    if solution.solution_type == PROBABILITY:
        # These are alternatives, best first.
        panels = _that_fit(probability_panels(solution, story, voice), 1)
    elif "shown" in solution.root.details:
        panels = _that_fit(direct_panels(solution.root, voice), 1)
    elif solution.solution_type == "Algebra":
        panels = _that_fit(algebra_panels(solution.root, voice), MAX_PANELS)
    else:
        panels = _that_fit(arithmetic_panels(solution.root, story, voice), MAX_PANELS)[::-1]
    if not panels:
        return None
    canvas = Canvas()
    for panel in panels:
        canvas.add(panel)
    return Picture(
        canvas.drawing(), voice.locale.space.join(panel.alt for panel in panels), voice.locale.code
    )


def _that_fit(panels: Iterable[Panel], most: int) -> list[Panel]:
    kept = []
    for panel in panels:
        try:
            Canvas().add(panel)
        except DoesNotFit:
            continue
        kept.append(panel)
        if len(kept) == most:
            break
    return kept
