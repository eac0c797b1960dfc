"""Where training problems come from, how often each source is drawn, and under what licence."""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

STORIES = Path(__file__).parent / "stories"

# Shares of the stream, in percent. Long problems cost more time, so they get less than their size suggests.
GENERATED = {"arithmetic": 9.0, "topics": 5.0, "chinese": 4.5, "probability": 5.0, "signed": 0.5}
OUR_STORIES = {"arithmetic": 15.0, "probability": 5.0}
PERMISSIVE = {"gsm8k": 4.5, "aggregate": 0.7}
RESTRICTED = {  # non-commercial, share-alike, or no licence stated
    "math23k": 24.0,
    "ape210k": 6.0,
    "nlp4plp": 5.5,
    "asdiv": 2.5,
    "mawps": 1.7,
    "paramawps": 2.0,
    "paramawps_raw": 1.3,
    "hmwp": 1.7,
    "cm17k": 1.3,
    "dolphin": 1.0,
    "draw": 0.6,
    "alg514": 0.3,
    "mathqa": 0.9,
    "umwp": 0.8,
}

_UNKNOWN = re.compile(r"\b[A-Za-z_]\w*\b(?!\()")
# Some corpora list every unknown even where one is asked for. Such a row would teach the wrong answer.
_ASKS_FOR_ONE = re.compile(r"\b(larger|smaller|greater|largest|smallest|older|younger)\b(?! and)[^.?]*[.?]?$")


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    label: str  # a program; empty if the source gives only the answer
    answer: str | tuple[str, ...] | None = None
    is_equation: bool = False  # in a public corpus's own notation: see training.equations
    is_set_aside: bool = False


def corpus_files(folder: Path | None, permissive: bool) -> dict[Path, float]:
    """Each file to train on, with its share. Public corpora that `folder` lacks are left out."""
    files = {STORIES / f"{name}.jsonl": share for name, share in OUR_STORIES.items()}
    if folder:
        public = PERMISSIVE if permissive else PERMISSIVE | RESTRICTED
        found = {
            path: share for name, share in public.items() if (path := folder / f"{name}.train.jsonl").exists()
        }
        if not found:
            raise FileNotFoundError(f"{folder} holds no corpus that may be used, such as gsm8k.train.jsonl")
        files |= found
    return files


def read_rows(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8-sig") as lines:
        for record in map(json.loads, filter(str.strip, lines)):
            if not record.get("label_suspect"):
                answer = record.get("answer")
                yield Row(
                    record["text"],
                    _label(record),
                    tuple(answer) if isinstance(answer, list) else answer,
                    is_equation="equation" in record,
                    is_set_aside=_is_set_aside(record),
                )


def _is_set_aside(record: dict[str, Any]) -> bool:
    """One story in twenty is never trained on, so that ranking can be fitted to honest mistakes."""
    return zlib.crc32(str(record.get("group") or record.get("story") or record["id"]).encode()) % 20 == 0


def _label(record: dict[str, Any]) -> str:
    if record.get("answer") == "unanswerable":
        return "unknown"
    label = record.get("program") or record.get("equation") or ""
    if isinstance(label, str):
        return label
    unknowns = list(dict.fromkeys(_UNKNOWN.findall(" ".join(label))))
    names = dict(zip(unknowns, "xyz", strict=False))
    asked = record.get("asked") or (unknowns if isinstance(record["answer"], list) else unknowns[:1])
    overstated = len(asked) > 1 and not record.get("asked") and _ASKS_FOR_ONE.search(record["text"])
    if len(unknowns) > len(names) or not asked or overstated:
        return ""
    wanted = asked[0] if len(asked) == 1 else f"[{', '.join(asked)}]"
    system = _UNKNOWN.sub(lambda m: names.get(m[0], m[0]), ", ".join([wanted, *label]))
    return f"solve({system.replace('=', '==')})"
