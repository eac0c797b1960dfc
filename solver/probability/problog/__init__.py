"""A second opinion from ProbLog: a program is compiled to ProbLog's language and evaluated exactly there."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryDirectory

from solver.probability.answers import find_answer
from solver.probability.budget import FULL_WORK, Budget
from solver.probability.problog.compiling import compile_question
from solver.steps import Reason, Unsolvable
from solver.terms import Statements

SECONDS = 10.0
MAX_PICKS = 200  # more could never finish, so the refusal need not wait
_EVALUATOR = Path(__file__).with_name("evaluator.py")


def export(statements: Statements) -> str:
    """The program as ProbLog source, which the `problog` command runs as it is."""
    budget = Budget(FULL_WORK)
    return compile_question(find_answer(statements, budget).question, budget).source


def verify(statements: Statements, seconds: float = SECONDS) -> Fraction:
    """ProbLog's exact answer, or Unsolvable(TOO_LARGE) if it takes longer than `seconds`."""
    budget = Budget(FULL_WORK)
    compiled = compile_question(find_answer(statements, budget).question, budget)
    if compiled.picks > MAX_PICKS:
        raise Unsolvable(Reason.TOO_LARGE, what="draws", limit=MAX_PICKS)
    # Only a separate process can be stopped in the middle of compiling. It leads its own process group, so
    # that the knowledge compiler it starts is stopped with it, and its temporary files go in one folder.
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-P", _EVALUATOR],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "TMPDIR": folder},
            start_new_session=True,
        ) as process,
    ):
        try:
            output, _ = process.communicate(compiled.source.encode(), timeout=seconds)
        except subprocess.TimeoutExpired:
            raise Unsolvable(Reason.TOO_LARGE, what="seconds", limit=seconds) from None
        finally:
            _stop(process)
    if process.returncode:
        raise Unsolvable(Reason.TOO_LARGE)
    return Fraction(output.decode())


def _stop(process: subprocess.Popen[bytes]) -> None:
    if process.returncode is not None:
        return
    if sys.platform == "win32":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    else:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
