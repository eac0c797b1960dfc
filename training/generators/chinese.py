"""Chinese numerals, and the passage between Taiwanese and mainland text."""

import tomllib
from functools import cache
from pathlib import Path

import opencc

from training.generators.problem import Problem

HAN = "零一二三四五六七八九十"
_TERMS: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)


def in_han(n: int) -> str:
    """A whole number from 1 to 9999."""
    words = ""
    for digit, place in zip(f"{n:04}", ("千", "百", "十", ""), strict=True):
        if digit != "0":
            words += HAN[int(digit)] + place
        elif not words.endswith("零"):
            words += "零"
    words = words.strip("零")
    return words[1:] if 10 <= n < 20 else words


@cache
def _converter(direction: str) -> opencc.OpenCC:
    return opencc.OpenCC(direction)


def _convert(text: str, region: str, direction: str) -> str:
    for term, local in _TERMS[region].items():
        text = text.replace(term, local)
    return str(_converter(direction).convert(text))


def for_mainland(problem: Problem) -> Problem:
    return Problem(
        "zh-Hans", *(_convert(part, "mainland", "t2s") for part in (problem.text, problem.program))
    )


def for_taiwan(problem: Problem) -> Problem:
    return Problem("zh-Hant", *(_convert(part, "taiwan", "s2tw") for part in (problem.text, problem.program)))
