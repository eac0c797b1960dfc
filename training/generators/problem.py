"""What every generator returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    lang: str
    text: str
    program: str
