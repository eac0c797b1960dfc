"""Fit the weights of `reader.evidence` from answers alone, on rows that the network never trained on."""

from __future__ import annotations

import json
import logging
import random
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import torch

from reader.candidates import Candidate, propose
from reader.evidence import Evidence
from reader.network import Network
from reader.reading import RANKING, weighed_options
from reader.stories import read_story
from solver.steps import Reason
from training.corpora import Row, read_rows
from training.examples import agrees

ROWS_A_SHARE = 40  # rows of a corpus for each percent that it has of the stream
SHRINKAGE = 1.0  # a Gaussian prior that holds each weight near its default
_DEFAULTS = {"log_probability": 1.0}
_SEEN_IN_OTHER_WORDS = ("paramawps",)  # their set-aside rows paraphrase rows that were trained on

log = logging.getLogger(__name__)


class Case(NamedTuple):
    options: list[Evidence]
    right: list[bool]


def fit_ranking(files: dict[Path, float], folder: Path, seed: int) -> None:
    network = Network(folder)
    cases = [case for row in set_aside_rows(files, seed) if (case := _case(row, network))]
    log.info("fitting the ranking to %d set-aside problems", len(cases))
    (folder / RANKING).write_text(json.dumps(fit(cases), indent=1) + "\n", encoding="utf-8")


def set_aside_rows(files: dict[Path, float], seed: int) -> Iterable[Row]:
    rng = random.Random(seed)
    for path, share in files.items():
        if not path.name.startswith(_SEEN_IN_OTHER_WORDS):
            rows = [row for row in read_rows(path) if row.is_set_aside]
            yield from rng.sample(rows, min(len(rows), round(share * ROWS_A_SHARE)))


def fit(cases: Sequence[Case]) -> dict[str, float]:
    """Make the right options, together, as likely as can be."""
    names = sorted({name for case in cases for option in case.options for name in option})
    widest = max(len(case.options) for case in cases)
    values = torch.zeros(len(cases), widest, len(names))
    absent, wrong = (torch.ones(len(cases), widest, dtype=torch.bool) for _ in range(2))
    for n, (options, right) in enumerate(cases):
        values[n, : len(options)] = torch.tensor([[float(o.get(name, 0)) for name in names] for o in options])
        absent[n, : len(options)], wrong[n, : len(options)] = False, ~torch.tensor(right)
    defaults = torch.tensor([_DEFAULTS.get(name, 0.0) for name in names])
    weights = defaults.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=300, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        logs = (values @ weights).masked_fill(absent, -1e4).log_softmax(-1)
        total = (
            SHRINKAGE * (weights - defaults).square().sum()
            - logs.masked_fill(wrong, -1e4).logsumexp(-1).sum()
        )
        torch.autograd.backward(total)
        return total

    optimiser.step(loss)  # type: ignore[no-untyped-call]
    return {name: round(weight, 3) for name, weight in zip(names, weights.tolist(), strict=True)}


def _case(row: Row, network: Network) -> Case | None:
    story = read_story(row.text)
    if not (candidates := propose(network, story)):
        return None
    right = [is_right(candidate, row) for candidate in candidates if candidate.makes_sense]
    return Case(weighed_options(candidates, story), [*right, not any(right)])


def is_right(candidate: Candidate, row: Row) -> bool:
    if isinstance(candidate.outcome, Reason):
        return row.answer in (None, "unanswerable")
    return row.answer is not None and agrees(candidate.outcome, row.answer)
