"""The word lists of vocabulary.toml, which describes their columns."""

import tomllib
from pathlib import Path
from typing import NamedTuple


class Goods(NamedTuple):
    category: str
    kinds: list[str]
    adjectives: list[str]
    gains: list[str]
    losses: list[str]
    containers: list[str]


_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
WOMEN: list[str] = _LISTS["women"]
MEN: list[str] = _LISTS["men"]
GOODS = [Goods(*row) for row in _LISTS["goods"]]
ACTIVITIES: list[tuple[str, str, list[str]]] = _LISTS["activities"]
TIMES: list[list[str]] = _LISTS["times"]
SPOTS: list[str] = _LISTS["spots"]
HOLDERS: list[list[str]] = _LISTS["holders"]
SCENES: list[tuple[str, list[str], list[str], list[str], list[str]]] = _LISTS["scenes"]
PEOPLE: list[str] = _LISTS["people"]
WARES: list[str] = _LISTS["wares"]
PRODUCTS: list[tuple[str, list[str]]] = _LISTS["products"]
TRANSFERS: list[tuple[str, str]] = _LISTS["transfers"]
