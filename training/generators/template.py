"""Templates in which `{a|b}` is a random choice and `<name>` is a slot."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache


@dataclass(frozen=True, slots=True)
class Slot:
    name: str


@dataclass(frozen=True, slots=True)
class Choice:
    options: list[list["Piece"]]


Piece = str | Slot | Choice


@cache
def _parse(template: str) -> list[Piece]:
    stack = [Choice([[]])]
    for token in filter(None, re.split(r"([{|}]|<[#$]?\w+\+?>)", template)):
        if token == "{":
            stack.append(Choice([[]]))
        elif token == "|":
            stack[-1].options.append([])
        elif token == "}":
            closed = stack.pop()
            stack[-1].options[-1].append(closed)
        else:
            stack[-1].options[-1].append(Slot(token[1:-1]) if token[0] == "<" else token)
    if len(stack) != 1:
        raise ValueError(f"a choice is left open in: {template}")
    return [stack[0]]


def expand(template: str, fill: Callable[[str], str], rng: random.Random) -> str:
    """Make every choice, and ask `fill` for the words of each slot that is reached."""

    def words(piece: Piece) -> str:
        if isinstance(piece, str):
            return piece
        if isinstance(piece, Slot):
            return fill(piece.name)
        return "".join(map(words, piece.options[int(rng.random() * len(piece.options))]))

    return "".join(map(words, _parse(template)))
