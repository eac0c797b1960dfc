"""From a story to its readings: propose programs, weigh them, and pool those that agree."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from reader.candidates import Candidate, propose
from reader.evidence import Evidence, evidence_against_all, evidence_for
from reader.network import WEIGHTS, Network
from solver.steps import Reason, Value
from solver.story import Reading, Story

RANKING = "ranking.json"
# Faults that a story can really have. Any other reason means only that the program is garbled.
_FAULTS = (
    Reason.NEGATIVE_AMOUNT,
    Reason.TOO_MANY_DRAWN,
    Reason.DIVISION_BY_ZERO,
    Reason.TOO_LARGE,
    Reason.CONTRADICTION,
)
_PLAINLY_READ = math.log(0.8)


class Reader:
    def __init__(self, folder: Path = WEIGHTS) -> None:
        self._network = Network(folder)
        self._weights: dict[str, float] = json.loads((folder / RANKING).read_text(encoding="utf-8"))

    def read(self, story: Story) -> list[Reading]:
        """One reading for each answer, best first. The probabilities leave room for all being wrong."""
        return rank(propose(self._network, story), story, self._weights)


def rank(candidates: Sequence[Candidate], story: Story, weights: Mapping[str, float]) -> list[Reading]:
    if not candidates:
        return []
    sensible = [candidate for candidate in candidates if candidate.makes_sense]
    *chances, _ = _softmax([_score(found, weights) for found in weighed_options(candidates, story)])
    pools: dict[Value | Reason, Reading] = {}
    for chance, candidate in sorted(zip(chances, sensible, strict=True), key=lambda pair: -pair[0]):
        pool = pools.get(candidate.outcome, Reading(candidate.program, 0.0))
        pools[candidate.outcome] = Reading(pool.program, pool.probability + chance)
    readings = list(pools.values())
    first = candidates[0]
    if not first.makes_sense and first.outcome in _FAULTS and first.log_probability > _PLAINLY_READ:
        # The story itself is at fault, such as seven drawn from five: say so rather than bend it.
        doubt = 1 - math.exp(first.log_probability)
        readings = [Reading(reading.program, reading.probability * doubt) for reading in readings]
        readings.append(Reading(first.program, 1 - doubt))
    return sorted(readings, key=lambda reading: -reading.probability)


def weighed_options(candidates: Sequence[Candidate], story: Story) -> list[Evidence]:
    """The evidence for each candidate that makes sense, and last for none of them."""
    sensible = [evidence_for(candidate, story) for candidate in candidates if candidate.makes_sense]
    return [*sensible, evidence_against_all(candidates, story)]


def _score(evidence: Evidence, weights: Mapping[str, float]) -> float:
    return sum(weights.get(name, 0.0) * value for name, value in evidence.items())


def _softmax(scores: list[float]) -> list[float]:
    raised = [math.exp(score - max(scores)) for score in scores]
    return [value / sum(raised) for value in raised]
