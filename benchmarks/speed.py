"""Start-up, time a problem and memory of the installed `whymath`, seen from outside. Run on an idle machine.

python -m benchmarks.speed CORPUS.jsonl... [--limit N]
"""

from __future__ import annotations

import argparse
import json
import random
import resource
import statistics
import subprocess
import time
from pathlib import Path

from training.corpora import read_rows

FIRST_PROBLEMS = {
    "English": "Mia has 14 shells and finds 9 more. How many shells does she have now?",
    "Chinese": "小美有14顆彈珠，又買了9顆，小美現在有幾顆彈珠？",
    "algebra": "The sum of two numbers is 30 and their difference is 4. What is the larger number?",
}
REFUSED = {
    "empty": "",
    "too long": "12 apples. " * 200,
    "too large": "9^9^9",
    "Spanish": "¿Cuántas manzanas tiene Ana?",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--limit", type=int, default=60, help="problems of each file (%(default)s)")
    parser.add_argument("--program", default="whymath")
    options = parser.parse_args()
    for name, text in (FIRST_PROBLEMS | REFUSED).items():
        start = time.perf_counter()
        subprocess.run([options.program, "solve", "--", text], capture_output=True, input=b"", check=False)
        print(f"start to reply, {name}: {time.perf_counter() - start:.2f} s")

    rng, texts = random.Random(0), []
    for path in options.files:
        rows = list(read_rows(path))
        texts += [row.text for row in rng.sample(rows, min(options.limit, len(rows)))]
    times = _milliseconds(options.program, [*FIRST_PROBLEMS.values(), *texts])[len(FIRST_PROBLEMS) :]
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{len(times)} problems: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms")
    print(f"peak resident memory: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")


def _milliseconds(program: str, texts: list[str]) -> list[float]:
    times = []
    command = [program, "solve", "--jsonl"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        assert process.stdin
        assert process.stdout
        for number, text in enumerate(texts):
            start = time.perf_counter()
            print(json.dumps({"id": number, "text": text}), file=process.stdin, flush=True)
            json.loads(process.stdout.readline())
            times.append(1000 * (time.perf_counter() - start))
    return times


if __name__ == "__main__":
    main()
