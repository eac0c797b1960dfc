"""From a story to its readings: propose programs, weigh them, and pool those that agree."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

from reader import proofs
from reader.calibration import Calibration
from reader.candidates import Candidate, propose
from reader.evidence import weighed_options
from reader.layout import WEIGHTS
from reader.network import Network
from reader.search import USUAL, WIDE
from solver.steps import Reason, Value
from solver.story import Reading, Story
from solver.syntax import show

# Faults that a story can really have. Any other reason means only that the program is garbled.
_FAULTS = (
    Reason.NEGATIVE_AMOUNT,
    Reason.TOO_MANY_DRAWN,
    Reason.DIVISION_BY_ZERO,
    Reason.TOO_LARGE,
    Reason.CONTRADICTION,
)
_PLAINLY_READ = math.log(0.7)


class Reader:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._network = Network(folder)
        self._weights = Calibration.load(folder).ranking

    def read(self, story: Story, wide: bool = False) -> list[Reading]:
        """One reading for each answer, best first. The probabilities leave room for all being wrong."""
        return rank(propose(self._network, story, WIDE if wide else USUAL), story, self._weights)

    def trace(self, story: Story) -> list[str]:
        """Tags, facts, rules fired, candidates and scores, as lines for a developer to read."""
        candidates = propose(self._network, story)
        lines = proofs.trace(story)
        lines += ["rules " + " ".join(c.proof.rules) for c in candidates if c.proof]
        scored = [
            *_scored(candidates, story, self._weights),
            *((0.0, c) for c in candidates if not c.makes_sense),
        ]
        for score, candidate in scored:
            source = "proof" if candidate.proof else "model"
            program = " ".join(show(candidate.program).split())
            lines.append(
                f"{source} score {score:.3f} network {math.exp(candidate.log_probability):.3f} "
                f"{program} -> {candidate.outcome}"
            )
        return lines


@cache
def shipped_reader() -> Reader:
    return Reader()


def rank(candidates: Sequence[Candidate], story: Story, weights: Mapping[str, float]) -> list[Reading]:
    pools: dict[Value | Reason, Reading] = {}
    for chance, candidate in _scored(candidates, story, weights):
        pool = pools.get(candidate.meaning, Reading(candidate.program, 0.0))
        # A proof's reasons follow from the story's words, so it explains its answer best.
        program = candidate.program if candidate.proof else pool.program
        pools[candidate.meaning] = Reading(program, pool.probability + chance)
    readings = list(pools.values())
    if fault := _fault_of_the_story(candidates):
        doubt = 1 - math.exp(fault.log_probability)
        readings = [Reading(reading.program, reading.probability * doubt) for reading in readings]
        readings.append(Reading(fault.program, 1 - doubt))
    return sorted(readings, key=lambda reading: -reading.probability)


def _scored(
    candidates: Sequence[Candidate], story: Story, weights: Mapping[str, float]
) -> list[tuple[float, Candidate]]:
    """The chance that each sensible candidate is the right one, best first."""
    scores = [
        sum(weights.get(name, 0.0) * value for name, value in evidence.items())
        for evidence in weighed_options(candidates, story)
    ]
    raised = [math.exp(score - max(scores)) for score in scores]
    chances = [value / sum(raised) for value in raised[:-1]]
    sensible = [candidate for candidate in candidates if candidate.makes_sense]
    return sorted(zip(chances, sensible, strict=True), key=lambda pair: -pair[0])


def _fault_of_the_story(candidates: Sequence[Candidate]) -> Candidate | None:
    """A plain reading that cannot be, such as seven drawn from five. Say so rather than bend the story."""
    if not candidates or any(candidate.proof for candidate in candidates):
        return None
    first = candidates[0]
    return first if first.outcome in _FAULTS and first.log_probability > _PLAINLY_READ else None
