"""The probability solver's coverage and speed, beside the solver of Dries et al. (IJCAI 2017).

    python benchmarks/probability.py CORPUS.jsonl [MORE.jsonl ...] [--compare 40] [--timeout 5]

A corpus has one JSON object a line, with `program` and `answer`. Times are CPU seconds, with imports
and the loading of libraries left out, so other work on the machine changes them little.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import random
import re
import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from solver.probability import solve
from solver.probability.syntax import parse
from solver.steps import Solution, Unsolvable, in_order

UNNAMED_METHODS = {"general", "rounded", "solve_facts"}
LABEL = re.compile(r"\d*\.?\d+(?:[eE]-?\d+)?|\d+/\d+")  # other labels are formulas, left unchecked
PAPERS_TIME_OUTS = {
    "seven digits, all different": "numbered(g, 0, 9). take_wr(g, d, 7). probability(all_diff(d, number))",
    "240 rolls, 75 to 83 twos or threes": "die(g, 6). take_wr(g, d, 240)."
    "probability(and(atleast(75, d, or(2, 3)), atmost(83, d, or(2, 3))))",
}
GROWTH: dict[str, Callable[[int, int], str]] = {
    "exactly 2 in 5 red, not put back": lambda members, draws: (
        f"{_bag(members)} take(g, d, {draws}). probability(exactly({2 * draws // 5}, d, red))"
    ),
    "at least 2 in 5 red, put back": lambda members, draws: (
        f"{_bag(members)} take_wr(g, d, {draws}). probability(atleast({2 * draws // 5}, d, red))"
    ),
    "every colour appears": lambda members, draws: (
        f"{_bag(members)} take(g, d, {draws}).probability(and(some(d, red), some(d, blue), some(d, green)))"
    ),
    "sum of dice": lambda members, draws: (
        f"die(g, {members // 10}). take_wr(g, d, {draws}).probability(aggcmp(d, number, sum, >, {3 * draws}))"
    ),
}
SCALES = ((60, 5), (600, 5), (60, 50), (600, 50))  # members and draws


@dataclass(frozen=True)
class Row:
    program: str
    answer: str | None


def _bag(members: int) -> str:
    return f"has(g, {members // 2}, red). has(g, {members // 3}, blue). has(g, {members // 6}, green)."


def _summary(times: list[float]) -> str:
    return f"median {1000 * median(times):.2f} ms, slowest {1000 * max(times):.0f} ms"


def read_rows(corpus: Path) -> Iterator[Row]:
    for line in corpus.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if not row.get("label_suspect") and "probability(" in row["program"]:
            yield Row(row["program"], row["answer"])


def ours(program: str) -> tuple[Solution | None, float]:
    """From the program's text to the answer with all its steps."""
    start = time.process_time()
    try:
        return solve(parse(program)), time.process_time() - start
    except Unsolvable:
        return None, time.process_time() - start


def agrees(value: Fraction, label: str) -> bool:
    """Within 0.01%; or, for a decimal label, within one unit of its last digit and 5%."""
    wanted = Fraction(label)
    gap, places = abs(value - wanted), re.fullmatch(r"\d*\.(\d+)", label)
    return gap <= wanted / 10**4 or bool(
        places and gap < Fraction(1, 10 ** len(places[1])) and gap <= wanted / 20
    )


def report_coverage(corpus: Path, rows: list[Row]) -> None:
    right = checked = named = answered = 0
    times = []
    for row in rows:
        solution, seconds = ours(row.program)
        times.append(seconds)
        if row.answer is None or LABEL.fullmatch(row.answer):
            checked += 1
            if solution is None or row.answer is None:
                right += solution is None and row.answer is None
            else:
                right += isinstance(solution.answer, Fraction) and agrees(solution.answer, row.answer)
        if solution is not None:
            steps = in_order(solution.root)
            methods = {each.method for step in steps for each in (step, *step.substeps)}
            answered += 1
            named += len(steps) <= 8 and methods.isdisjoint(UNNAMED_METHODS)
    print(f"{corpus.name}: {len(rows)} programs; {right} right of {checked} with a plain label")
    print(f"  named methods in at most 8 steps: {named} of {answered} answered ({named / answered:.1%})")
    print(f"  {_summary(times)}")


def theirs(library: Any, program: str, timeout: int) -> tuple[float | None, float]:
    """One run of library(nlp4plp) in a forked process, which inherits the loaded library."""
    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(
        target=_run_theirs, args=(library, program, timeout, sender)
    )
    process.start()
    sender.close()
    try:
        result: tuple[float | None, float] = receiver.recv()
    except EOFError:  # its CPU time ran out
        result = None, timeout
    assert process.pid is not None
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.join()
    return result


def _run_theirs(library: Any, program: str, timeout: int, sender: Connection) -> None:
    import resource

    from problog import get_evaluatable
    from problog.program import PrologString

    os.setsid()
    resource.setrlimit(resource.RLIMIT_CPU, (timeout, timeout))
    start, answer = time.process_time(), None
    with suppress(Exception):  # it reports a program that it cannot solve in many ways
        database = library.extend()
        for statement in PrologString(program):
            database += statement
        (answer,) = get_evaluatable("ddnnf").create_from(database).evaluate().values()
    compiler = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = time.process_time() - start + compiler.ru_utime + compiler.ru_stime
    sender.send((answer, seconds) if seconds < timeout else (None, timeout))


def report_comparison(rows: list[Row], timeout: int) -> None:
    from problog.engine import DefaultEngine
    from problog.program import PrologString

    library = DefaultEngine().prepare(PrologString(":- use_module(library(nlp4plp))."))
    our_times, their_times = [], []
    same = time_outs = refused = 0
    # Ours go first: after a fork, each page of memory costs a fault when it is next written.
    for row, (solution, seconds) in zip(rows, [ours(row.program) for row in rows], strict=True):
        answer, their_seconds = theirs(library, row.program, timeout)
        our_times.append(seconds)
        their_times.append(their_seconds)
        refused += solution is None
        time_outs += their_seconds >= timeout
        if solution and answer is not None and isinstance(solution.answer, Fraction):
            same += abs(answer - solution.answer) <= solution.answer / 10**6
    print(f"{len(rows)} programs, side by side; the same answer on {same}")
    print(f"  whymath: {_summary(our_times)}, {refused} refused")
    print(f"  nlp4plp: median {1000 * median(their_times):.0f} ms, {time_outs} stopped at {timeout} s")
    print(f"  ratio of medians: {median(their_times) / median(our_times):.0f}")


def report_growth() -> None:
    def timed(program: str) -> str:
        solution, seconds = ours(program)
        return f"{1000 * seconds:.1f} ms{'' if solution else ' (refused)'}"

    for name, program in PAPERS_TIME_OUTS.items():
        print(f"{name}: {timed(program)}")
    print("members, draws:", " | ".join(f"{members}, {draws}" for members, draws in SCALES))
    for name, write in GROWTH.items():
        print(f"  {name}:", " | ".join(timed(write(*scale)) for scale in SCALES))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path, nargs="+", metavar="CORPUS")
    parser.add_argument(
        "--compare",
        type=int,
        default=0,
        metavar="N",
        help="run both solvers on N programs of the first corpus",
    )
    parser.add_argument(
        "--timeout", type=int, default=5, help="CPU seconds for each run of the paper's solver"
    )
    arguments = parser.parse_args()
    corpora = {corpus: list(read_rows(corpus)) for corpus in arguments.corpora}
    for corpus, rows in corpora.items():
        report_coverage(corpus, rows)
    report_growth()
    if arguments.compare:
        rows = corpora[arguments.corpora[0]]
        report_comparison(random.Random(0).sample(rows, min(arguments.compare, len(rows))), arguments.timeout)


if __name__ == "__main__":
    main()
