"""How well problems are read: each reader alone and both together, and how honest the confidence is.

python -m benchmarks.reading CORPUS.jsonl... [--limit N] [--distract]
"""

from __future__ import annotations

import argparse
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from dialogue.settings import ANSWER_THRESHOLD
from reader.calibration import Calibration
from reader.candidates import Candidate, propose
from reader.layout import WEIGHTS
from reader.network import Network
from reader.reading import rank
from reader.stories import read_story
from solver.steps import Reason
from solver.story import Story
from training.answers import is_right
from training.corpora import Row, read_rows

BINS = 10
COVERAGES = (10, 20, 30, 40, 50, 60, 80, 100)
# None of these is in the training data, whose irrelevant sentences come from other problems.
_ASIDES = (
    "The school bus is number {}.",
    "A neighbour is {} years old.",
    "The town library has {} windows.",
    "It is {} steps to the post office.",
    "A poster on the wall shows {} whales.",
    "Last winter it snowed on {} days.",
)


class Result(NamedTuple):
    right: bool
    confidence: float  # 0 if a refusal came first


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, default=300, help="a fixed sample of each file (%(default)s)")
    parser.add_argument("--weights", type=Path, default=WEIGHTS)
    parser.add_argument("--distract", action="store_true", help="add an irrelevant English sentence to each")
    options = parser.parse_args()
    network, ranking = Network(options.weights), Calibration.load(options.weights).ranking
    together: list[Result] = []
    print("| Set | Rows | Model | Rules | Both | Answered | Precision |\n|---|" + "---:|" * 6)
    for path in options.files:
        rows, rng = list(read_rows(path)), random.Random(0)
        rows = rng.sample(rows, options.limit) if options.limit < len(rows) else rows
        model, rules, both = [], [], []
        for row in (_distracted(row, rng) for row in rows) if options.distract else rows:
            story = read_story(row.text)
            candidates = propose(network, story)
            model.append(_result([c for c in candidates if not c.proof], row, story, ranking).right)
            rules.append(any(is_right(c.meaning, row, story) for c in [c for c in candidates if c.proof][:1]))
            both.append(_result(candidates, row, story, ranking))
        shares = (mean(model), mean(rules), mean(result.right for result in both), *_when_answered(both))
        print(f"| {path.name.split('.')[0]} | {len(rows)} |", *(f"{100 * share:.1f} |" for share in shares))
        together += both
    _report_confidence(together)


def _distracted(row: Row, rng: random.Random) -> Row:
    sentences = row.text.split(". ")
    aside = rng.choice(_ASIDES).format(rng.randint(13, 89)).removesuffix(".")
    sentences.insert(rng.randrange(len(sentences)), aside)
    return replace(row, text=". ".join(sentences))


def _result(candidates: Sequence[Candidate], row: Row, story: Story, ranking: dict[str, float]) -> Result:
    meanings = {candidate.program: candidate.meaning for candidate in candidates}
    for place, reading in enumerate(rank(candidates, story, ranking)):
        if not isinstance(meaning := meanings[reading.program], Reason):
            return Result(is_right(meaning, row, story), 0 if place else reading.probability)
    return Result(False, 0)


def _when_answered(results: Sequence[Result]) -> tuple[float, float]:
    stated = [result.right for result in results if result.confidence >= ANSWER_THRESHOLD]
    return len(stated) / len(results), mean(stated or [0])


def calibration_error(results: Sequence[Result]) -> float:
    """The expected gap between confidence and accuracy, over bins of equal width."""
    bins = [[r for r in results if min(int(r.confidence * BINS), BINS - 1) == n] for n in range(BINS)]
    return sum(abs(sum(r.confidence - r.right for r in alike)) for alike in bins) / len(results)


def _report_confidence(results: list[Result]) -> None:
    answered, precision = _when_answered(results)
    error = calibration_error(results)
    print(f"\nAll: {answered:.1%} answered, {precision:.1%} of them right; calibration error {error:.3f}\n")
    surest = sorted(results, key=lambda result: -result.confidence)
    tops = [surest[: max(1, len(surest) * coverage // 100)] for coverage in COVERAGES]
    print("| Surest share |", *(f"{coverage}% |" for coverage in COVERAGES))
    print("|---|" + "---:|" * len(COVERAGES))
    print("| Precision |", *(f"{100 * mean(result.right for result in top):.1f} |" for top in tops))
    print("| Least confidence |", *(f"{top[-1].confidence:.2f} |" for top in tops))


if __name__ == "__main__":
    main()
