"""The groups that everyone knows: coins, dice, numbered tickets, decks of cards and the letters of a word."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from string import ascii_lowercase

from solver.probability.sets import Group
from solver.probability.traits import Attribute, Exact, Label, Member

SIDE = Attribute("side", ("heads", "tails"))
SUIT = Attribute("suit", ("heart", "diamond", "club", "spade"))
RANK = Attribute("rank", ("ace", *range(2, 11), "jack", "queen", "king"))
COLOUR = Attribute("colour", ("red", "black"))
FACE = Attribute("face", ("face",))
SOUND = Attribute("sound", ("vowel", "consonant"))
VOWELS = "aeiou"


def coin(name: str) -> Group:
    return _group(name, "coin", {frozenset([side]): 1 for side in SIDE.labels}, SIDE)


def numbered(name: str, low: int, high: int, built_in: str) -> Group:
    numbers = tuple(range(low, high + 1))
    return _group(
        name, built_in, {frozenset([number]): 1 for number in numbers}, Attribute("number", numbers)
    )


def deck(name: str) -> Group:
    def card(suit: Label, rank: Label) -> Member:
        colour = "red" if suit in ("heart", "diamond") else "black"
        return frozenset([suit, rank, colour, *(FACE.labels if rank in ("jack", "queen", "king") else ())])

    cards = {card(suit, rank): 1 for suit in SUIT.labels for rank in RANK.labels}
    return _group(name, "deck", cards, SUIT, RANK, COLOUR, FACE)


def letters(name: str, word: str) -> Group:
    def tile(letter: str) -> Member:
        if letter not in ascii_lowercase:
            return frozenset([int(letter) if letter.isdecimal() else letter])
        return frozenset([letter, "vowel" if letter in VOWELS else "consonant"])

    tiles = Counter(tile(letter) for letter in word.lower() if letter.isalnum())
    written = [label for member in tiles for label in member if label not in SOUND.labels]
    alphabet = Attribute("letter", tuple(dict.fromkeys([*written, *ascii_lowercase])))
    return _group(name, "letters", tiles, alphabet, SOUND)


def _group(name: str, built_in: str, counts: Mapping[Member, int], *attributes: Attribute) -> Group:
    amounts: list[Exact] = list(counts.values())
    return Group(name, sum(amounts), list(counts), amounts, amounts, attributes, built_in=built_in)
