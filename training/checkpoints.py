"""The state of a run on disk."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from reader.tokens import Vocabulary
from training.model import Network


@dataclass
class Run:
    network: Network
    tokenizer: Tokenizer
    vocabulary: Vocabulary
    seen: int = 0  # examples trained on
    permissive: bool = False  # no restricted corpus has touched these weights
    optimiser: dict[str, Any] | None = None

    def save(self, path: Path) -> None:
        state = {
            "network": self.network.state_dict(),
            "tokenizer": self.tokenizer.to_str(),
            "vocabulary": asdict(self.vocabulary),
            "seen": self.seen,
            "permissive": self.permissive,
            "optimiser": self.optimiser,
        }
        partial = path.with_suffix(".partial")  # a run may be killed at any moment
        torch.save(state, partial)
        partial.replace(path)

    @classmethod
    def load(cls, path: Path) -> Run:
        state = torch.load(path, map_location="cpu")
        tokenizer = Tokenizer.from_str(state["tokenizer"])
        network = Network(tokenizer.get_vocab_size())
        network.load_state_dict(state["network"])
        vocabulary = Vocabulary(**state["vocabulary"])
        return cls(network, tokenizer, vocabulary, state["seen"], state["permissive"], state["optimiser"])
