"""The training loop: a steady rate for as long as there is time, then a decay for the weights that ship."""

from __future__ import annotations

import logging
import signal
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from training import int8
from training.checkpoints import Run
from training.model import Batch, Network
from training.stream import Stream, collate

ENCODER_RATE, DECODER_RATE, TABLE_RATE = 1.4e-4, 6e-4, 4e-3
WARM_UP_STEPS = 150
SAVE_SECONDS = 120
_PRETRAINED = ("encoder.layers.", "encoder.positions.", "encoder.norm.")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Machine:
    device: str
    precision: str  # float32, bfloat16 or int8

    @classmethod
    def fastest(cls, precision: str | None = None) -> Machine:
        if torch.cuda.is_available():
            return cls("cuda", precision or "bfloat16")
        # Emulated bfloat16 or int8 is several times slower than float32.
        abilities = torch.cpu.get_capabilities()
        native = (
            "bfloat16" if abilities.get("amx_bf16") else "int8" if abilities.get("avx512_vnni") else "float32"
        )
        return cls("cpu", precision or native)

    @property
    def batch_pieces(self) -> int:
        return 1400 if self.device == "cpu" else 6000

    @property
    def loaders(self) -> int:
        return 0 if self.device == "cpu" else max(1, torch.get_num_threads() - 2)


def train(
    run: Run,
    files: Mapping[Path, float],
    checkpoint: Path,
    *,
    until: int,
    decay: int,
    seed: int,
    machine: Machine,
) -> bool:
    """Train until `until` examples are seen, at a rate that falls to nothing over the last `decay`.

    Returns False if it was told to stop first. Either way the checkpoint holds all the work.
    """
    if run.seen >= until:
        return True
    network = _prepared(run.network, machine)
    optimiser = _optimiser(network)
    if run.optimiser:
        optimiser.load_state_dict({**optimiser.state_dict(), "state": run.optimiser["state"]})
    steps_done = WARM_UP_STEPS if run.optimiser else 0
    stream = Stream(files, run.tokenizer, machine.batch_pieces, f"{seed}/{run.seen}")
    loader = torch.utils.data.DataLoader(stream, None, num_workers=machine.loaders, collate_fn=list)
    stops: list[int] = []
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda number, _: stops.append(number))

    saved_at, saved_seen, loss_sum = time.monotonic(), run.seen, torch.zeros((), device=machine.device)
    for step, rows in enumerate(loader, steps_done + 1):
        share = min(1, step / WARM_UP_STEPS, (until - run.seen) / max(1, decay))
        for group in optimiser.param_groups:
            group["lr"] = group["peak"] * share
        batch = Batch(*(tensor.to(machine.device) for tensor in collate(rows, run.vocabulary)))
        loss_sum += _step(network, optimiser, batch, machine)
        run.seen += len(rows)
        is_over, seconds = run.seen >= until or stops, time.monotonic() - saved_at
        if is_over or seconds > SAVE_SECONDS:
            count = run.seen - saved_seen
            log.info(
                "%d examples, loss %.3f, %.1f a second", run.seen, loss_sum.item() / count, count / seconds
            )
            run.optimiser = optimiser.state_dict()
            run.save(checkpoint)
            saved_at, saved_seen, loss_sum = time.monotonic(), run.seen, loss_sum * 0
        if is_over:
            break
    return run.seen >= until


def _prepared(network: Network, machine: Machine) -> Network:
    torch.set_flush_denormal(True)
    if machine.precision == "int8":  # rounding pays only when fused with its neighbours
        for layer in (*network.encoder.layers, *network.decoder.layers):
            layer.compile(
                dynamic=True, options={"pattern_matcher": False}
            )  # keep attention as plain products
    return network.to(machine.device)


def _optimiser(network: Network) -> torch.optim.Optimizer:
    groups: dict[float, list[Tensor]] = {ENCODER_RATE: [], DECODER_RATE: [], TABLE_RATE: []}
    for name, weight in network.named_parameters():
        if weight.requires_grad:
            peak = (
                ENCODER_RATE
                if name.startswith(_PRETRAINED)
                else TABLE_RATE
                if "_table" in name
                else DECODER_RATE
            )
            groups[peak].append(weight)
    by_rate = [{"params": weights, "peak": peak} for peak, weights in groups.items()]
    return torch.optim.AdamW(by_rate, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def _step(network: Network, optimiser: torch.optim.Optimizer, batch: Batch, machine: Machine) -> Tensor:
    if machine.precision == "int8":
        int8.round_weights(network)
    with torch.autocast(machine.device, torch.bfloat16, enabled=machine.precision == "bfloat16"):
        loss: Tensor = network(batch)
    torch.autograd.backward(loss / len(batch.pieces))
    torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
    optimiser.step()
    optimiser.zero_grad()
    return loss.detach()
