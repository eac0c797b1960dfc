"""The rule reader alone: how many problems it proves, how often its first proof is right, and how fast.

python -m benchmarks.rules FILE.jsonl ...      (rows with `text` and `answer`)
"""

from __future__ import annotations

import json
import statistics
import sys
import time
from fractions import Fraction
from pathlib import Path

from reader.proofs import Proof, prove
from reader.stories import read_story
from solver.solve import answer

_ROUNDING = Fraction(1, 150)  # corpora give some answers to two places


def _is_right(proof: Proof, expected: object) -> bool:
    try:
        return abs(Fraction(str(answer(proof.program))) - Fraction(str(expected))) < _ROUNDING
    except ValueError:  # a name, a list, or no answer at all
        return False


def measure(path: Path) -> str:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    verdicts, seconds = [], []
    for row in rows:
        start = time.process_time()
        proofs = prove(read_story(row["text"]))
        seconds.append(time.process_time() - start)
        verdicts += [_is_right(proof, row["answer"]) for proof in proofs[:1]]
    median = statistics.median(seconds) * 1000
    counts = f"{len(rows)} rows, {len(verdicts)} proved, {sum(verdicts)} right"
    return f"{path.name}: {counts}, median {median:.0f} ms"


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(measure(Path(name)))
