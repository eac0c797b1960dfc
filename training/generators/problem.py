"""What every generator returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    lang: str
    text: str
    program: str


class Retry(Exception):
    """The drawn numbers or words make no sensible problem: draw again."""
