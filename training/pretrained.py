"""The pretrained encoder that a run starts from, with its vocabulary cut to what is needed."""

from __future__ import annotations

import json
from collections.abc import Iterable

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from tokenizers import Regex, Tokenizer, pre_tokenizers

from reader.text import fold
from training.model import ENCODER_LAYERS, Network

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
COMMON_ENGLISH_PIECES = 14_000
SPECIAL_PIECES = 4
_THEIR_NAMES = {
    "mix": "attention.output.dense",
    "mixed_norm": "attention.output.LayerNorm",
    "up": "intermediate.dense",
    "down": "output.dense",
    "out_norm": "output.LayerNorm",
}


def pretrained(texts: Iterable[str]) -> tuple[Network, Tokenizer]:
    tokenizer, kept = _cut_tokenizer(texts)
    theirs = load_file(hf_hub_download(ENCODER, "model.safetensors"))
    ours = {
        "pieces.weight": theirs["embeddings.word_embeddings.weight"][kept],
        "positions.weight": theirs["embeddings.position_embeddings.weight"]
        + theirs["embeddings.token_type_embeddings.weight"][0],
    }
    for part in ("weight", "bias"):
        ours[f"norm.{part}"] = theirs[f"embeddings.LayerNorm.{part}"]
        for n in range(ENCODER_LAYERS):
            projections = [
                theirs[f"encoder.layer.{n}.attention.self.{p}.{part}"] for p in ("query", "key", "value")
            ]
            ours[f"layers.{n}.project.{part}"] = torch.cat(projections)
            for name, their_name in _THEIR_NAMES.items():
                ours[f"layers.{n}.{name}.{part}"] = theirs[f"encoder.layer.{n}.{their_name}.{part}"]
    network = Network(len(kept))
    network.encoder.load_state_dict(network.encoder.state_dict() | ours)
    return network, tokenizer


def _cut_tokenizer(texts: Iterable[str]) -> tuple[Tokenizer, list[int]]:
    """Keep the pieces of these texts, the commonest English ones, and every everyday Chinese character."""
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
    tokenizer.no_truncation()
    tokenizer.no_padding()
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.WhitespaceSplit(),
            pre_tokenizers.Split(Regex(r"\d(?:[\d,./:]*\d)?"), "isolated"),  # a number shares no piece
            pre_tokenizers.Metaspace(),
        ]
    )
    spec = json.loads(tokenizer.to_str())
    pieces: list[tuple[str, float]] = spec["model"]["vocab"][:-1]  # the last is the mask
    forms = {form for text in texts for form in ((text, text.lower()) if text.isascii() else (fold(text),))}
    used = {piece for encoding in tokenizer.encode_batch_fast(list(forms)) for piece in encoding.ids}
    english = sorted(
        (n for n, (piece, _) in enumerate(pieces) if piece.lstrip("▁").isascii()), key=lambda n: -pieces[n][1]
    )
    characters = {
        n for n, (piece, _) in enumerate(pieces) if len(piece) == 1 and piece.encode("gb2312", "ignore")
    }
    kept = sorted(
        {*range(SPECIAL_PIECES), *used, *english[:COMMON_ENGLISH_PIECES], *characters} - {len(pieces)}
    )
    spec["model"]["vocab"] = [pieces[n] for n in kept]
    spec["added_tokens"] = []  # else a student who types <s> would be writing control pieces
    return Tokenizer.from_str(json.dumps(spec)), kept
