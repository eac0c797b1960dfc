"""A small text classifier: kernel ridge regression on TF-IDF features, fitted when it is first needed."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

Features = Mapping[str, float]

_RIDGE = 0.3


class Classifier:
    def __init__(self, examples: Sequence[tuple[Features, str]]) -> None:
        self._labels = sorted({label for _, label in examples})
        self._size = len(examples)
        rows: dict[str, list[int]] = defaultdict(list)
        for row, (features, _) in enumerate(examples):
            for name in features:
                rows[name].append(row)
        self._rarity = {name: math.log(1 + self._size / len(having)) for name, having in rows.items()}
        vectors = [self._unit(features) for features, _ in examples]
        self._columns = {
            name: (np.array(having), np.array([vectors[row][name] for row in having]))
            for name, having in rows.items()
        }
        kernel = np.array([self._similarities(vector) for vector in vectors])
        targets = np.array([[label == each for each in self._labels] for _, label in examples], dtype=float)
        self._weights = np.linalg.solve(_sharpened(kernel) + _RIDGE * np.eye(self._size), targets)

    def scores(self, features: Features) -> dict[str, float]:
        """Near 1 for the label of a text that is like its examples, and near 0 for every other."""
        scores = _sharpened(self._similarities(self._unit(features))) @ self._weights
        return dict(zip(self._labels, scores.tolist(), strict=True))

    def _unit(self, features: Features) -> dict[str, float]:
        weighted = {name: weight * self._rarity.get(name, 1.0) for name, weight in features.items()}
        length = math.hypot(*weighted.values()) or 1.0
        return {name: weight / length for name, weight in weighted.items()}

    def _similarities(self, vector: Features) -> np.ndarray:
        similarities = np.zeros(self._size)
        for name, weight in vector.items():
            if column := self._columns.get(name):
                similarities[column[0]] += weight * column[1]
        return similarities


def _sharpened(similarities: np.ndarray) -> np.ndarray:
    """The square lets features count in pairs: "why" with a number is not "why" plus a number."""
    return np.asarray((similarities + similarities**2) / 2)
