"""What the coach remembers about the solved problem."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Progress:
    way: int = 0  # 0 is the solution; the rest are its other ways
    step: int | None = None  # what the last "why?" was about; None for every step
    depth: int = 0  # how many times that has been asked
