"""The training loop: a steady rate for as long as there is time, then a decay for the weights that ship."""

from __future__ import annotations

import copy
import logging
import signal
import time
from collections.abc import Mapping
from dataclasses import dataclass
from multiprocessing.managers import SyncManager
from multiprocessing.sharedctypes import Synchronized
from multiprocessing.synchronize import Event
from pathlib import Path

import torch
from torch import Tensor

from training import int8
from training.checkpoints import Run
from training.model import Batch, Network
from training.optimiser import Optimiser
from training.shared_vocabulary import SharedVocabulary
from training.stream import Stream, collate

WARM_UP_STEPS = 60
SAVE_SECONDS = 120
MOST_WORKERS = 4  # with more, each would work from weights that are too stale

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Machine:
    device: str
    precision: str  # float32, bfloat16 or int8
    workers: int
    threads: int  # of each worker

    @classmethod
    def fastest(cls, precision: str | None = None, workers: int | None = None) -> Machine:
        cores = torch.get_num_threads()
        if torch.cuda.is_available():
            return cls("cuda", precision or "bfloat16", 1, cores)
        # Emulated bfloat16 or int8 is several times slower than float32.
        abilities = torch.cpu.get_capabilities()
        native = (
            "bfloat16" if abilities.get("amx_bf16") else "int8" if abilities.get("avx512_vnni") else "float32"
        )
        workers = workers or min(cores, MOST_WORKERS)
        return cls("cpu", precision or native, workers, max(1, cores // workers))

    @property
    def batch_pieces(self) -> int:
        return 1800 if self.device == "cpu" else 6000

    @property
    def loaders(self) -> int:
        return 0 if self.device == "cpu" else max(1, self.threads - 2)


@dataclass(frozen=True)
class Phase:
    """Training until `until` examples are seen, at a rate that falls to nothing over the last `decay`."""

    files: Mapping[Path, float]
    checkpoint: Path
    until: int
    decay: int
    seed: int


@dataclass(frozen=True)
class _Shared:
    """What the workers have in common, beside the weights."""

    seen: Synchronized[int]
    stop: Event
    vocabulary: SharedVocabulary


def train(run: Run, phase: Phase, machine: Machine) -> bool:
    """Returns False if it was told to stop first. Either way the checkpoint holds all the work.

    On a CPU several processes update the same weights, and none waits for another (Hogwild). Threads
    that meet after every product lose three quarters of their speed as soon as anything else runs.
    """
    if run.seen >= phase.until:
        return True
    context = torch.multiprocessing.get_context("spawn")
    manager = SyncManager(ctx=context)
    manager.start(signal.signal, (signal.SIGTERM, signal.SIG_IGN))  # it must outlive the last checkpoint
    with manager:
        shared = _Shared(
            context.Value("q", run.seen), context.Event(), SharedVocabulary(run.vocabulary, manager)
        )
        run.network.share_memory()
        others = [
            context.Process(target=_work, args=(rank, run, phase, machine, shared), daemon=True)
            for rank in range(1, machine.workers)
        ]
        for other in others:
            other.start()
        try:
            _work(0, run, phase, machine, shared)
        finally:
            shared.stop.set()
            for other in others:
                other.join()
    return run.seen >= phase.until


def _work(rank: int, run: Run, phase: Phase, machine: Machine, shared: _Shared) -> None:
    """One worker, with its own examples and its own optimiser. The first also keeps the checkpoint."""
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: shared.stop.set())
    torch.set_num_threads(machine.threads)
    network = _prepared(run.network, machine)
    optimiser = Optimiser(network)
    if run.optimiser:
        optimiser.load_state_dict(copy.deepcopy(run.optimiser))
    stream = Stream(phase.files, run.tokenizer, machine.batch_pieces, f"{phase.seed}/{run.seen}/{rank}")
    saved_at, losses, count = time.monotonic(), torch.zeros((), device=machine.device), 0
    for rows in torch.utils.data.DataLoader(stream, None, num_workers=machine.loaders, collate_fn=list):
        batch = collate(rows, shared.vocabulary.admit(wanted for row in rows for wanted in row.target))
        losses += _backpropagate(network, Batch(*(tensor.to(machine.device) for tensor in batch)), machine)
        left = max(0, phase.until - shared.seen.value)
        optimiser.step(min(1, (optimiser.steps + 1) / WARM_UP_STEPS, left / max(1, phase.decay)))
        count += len(rows)
        with shared.seen.get_lock():
            seen = shared.seen.value = shared.seen.value + len(rows)
        is_over, seconds = seen >= phase.until or shared.stop.is_set(), time.monotonic() - saved_at
        if rank == 0 and (is_over or seconds > SAVE_SECONDS):
            log.info(
                "%d examples, loss %.3f, %.1f a second", seen, losses / count, (seen - run.seen) / seconds
            )
            run.seen, run.optimiser, run.vocabulary = seen, optimiser.state_dict(), shared.vocabulary.latest()
            run.save(phase.checkpoint)
            saved_at, losses, count = time.monotonic(), losses * 0, 0
        if is_over:
            return


def _prepared(network: Network, machine: Machine) -> Network:
    torch.set_flush_denormal(True)
    if machine.precision == "int8":  # rounding pays only when fused with its neighbours
        encoder = network.encoder
        for layer in (*encoder.layers, encoder.bridge, encoder.for_layers, *network.decoder.layers):
            layer.compile(
                dynamic=True, options={"pattern_matcher": False}
            )  # keep attention as plain products
    return network.to(machine.device)


def _backpropagate(network: Network, batch: Batch, machine: Machine) -> Tensor:
    if machine.precision == "int8":
        int8.round_weights(network)
    with torch.autocast(machine.device, torch.bfloat16, enabled=machine.precision == "bfloat16"):
        loss: Tensor = network(batch)
    torch.autograd.backward(loss / len(batch.pieces))
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    return loss.detach()
