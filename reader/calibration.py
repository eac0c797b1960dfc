"""What is fitted beside the network: the ranker's weights, and curves that make confidences honest."""

from __future__ import annotations

import json
import math
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from reader.layout import WEIGHTS

_FILE = "calibration.json"
_EDGE = 1e-3


class Curve(NamedTuple):
    """Platt scaling: from the mass of the readings that agree on something to the chance that it is so."""

    slope: float = 1.0
    shift: float = 0.0

    def __call__(self, mass: float) -> float:
        return 1 / (1 + math.exp(-self.slope * log_odds(mass) - self.shift))


def log_odds(mass: float) -> float:
    mass = min(max(mass, _EDGE), 1 - _EDGE)
    return math.log(mass / (1 - mass))


@dataclass(frozen=True)
class Calibration:
    ranking: dict[str, float]  # a weight for each kind of `reader.evidence`
    role: Curve
    solution_type: Curve

    @staticmethod
    @cache
    def load(folder: Path = WEIGHTS) -> Calibration:
        stored = json.loads((folder / _FILE).read_text(encoding="utf-8"))
        return Calibration(stored["ranking"], Curve(*stored["role"]), Curve(*stored["solution_type"]))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(asdict(self), indent=1) + "\n", encoding="utf-8")
