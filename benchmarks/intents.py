"""The share of follow-up messages that get the right intent: python -m benchmarks.intents"""

from __future__ import annotations

import tomllib
from pathlib import Path

from dialogue.intents import meaning_of
from reader.language import detect_language


def main() -> None:
    labelled = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    messages = [(text, wanted) for wanted, texts in labelled.items() for text in texts]
    misses = 0
    for text, wanted in messages:
        meaning = meaning_of(text, detect_language(text))
        if (found := meaning.intent if meaning else "problem") != wanted:
            misses += 1
            print(f"{text!r}: {found}, not {wanted}")
    print(f"{len(messages) - misses} of {len(messages)} right ({1 - misses / len(messages):.1%})")


if __name__ == "__main__":
    main()
