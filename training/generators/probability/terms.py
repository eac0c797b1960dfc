"""The parts of a problem, each in words and in the program language."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from training.generators.english import plural
from training.generators.problem import Retry

Fact = tuple[str, str]  # its words and its statement


class Kind(NamedTuple):
    value: str
    one: str  # red marble
    many: str  # red marbles
    after_is: str  # red; a boy
    after_are: str  # red; boys
    size: int = 0


class Event(NamedTuple):
    logic: str
    clause: str
    outcome: str = ""  # the same as an object of "getting"
    known_logic: str = ""
    known: str = ""


class Pool(NamedTuple):
    kinds: Sequence[Kind]  # mutually exclusive
    total: int
    thing: str
    measure: str = ""  # the Chinese measure word
    attribute: str = ""  # set only if the kinds cover the pool
    attribute_word: str = ""


def noun_kind(value: str, one: str, count: int, many: str = "") -> Kind:
    return Kind(value, one, many or plural(one), an(one), many or plural(one), count)


def adjective_kind(word: str, thing: str, count: int, value: str = "") -> Kind:
    return Kind(value or word.lower(), f"{word} {thing}", f"{word} {plural(thing)}", word, word, count)


def zh_kind(value: str, words: str, count: int) -> Kind:
    return Kind(value, words, words, words, words, count)


def counted(kind: Kind) -> Kind:
    return kind._replace(size=kind.size.bit_count())


def an(words: str) -> str:
    vowel = words[0].lower() in "aeio8" or words.startswith(("un", "ur", "11", "18"))
    return ("an " if vowel else "a ") + words


def nest(connective: str, terms: Sequence[str]) -> str:
    return terms[0] if len(terms) == 1 else f"{connective}({terms[0]}, {nest(connective, terms[1:])})"


def value_of(phrase: str) -> str:
    return phrase.split("*")[1].lower()


def signed(phrase: str, true: bool) -> str:
    return value_of(phrase) if true else f"not({value_of(phrase)})"


def attribute(name: str, values: Iterable[str]) -> str:
    return f"property({name}, [{', '.join(dict.fromkeys(values))}])"


def take(n: int, replaced: bool) -> str:
    return f"take{'_wr' if replaced and n > 1 else ''}(g, d, {n})"


def union_for(logic: str, members: str) -> str:
    return f"union(u, [{members}])" if re.search(r"\bu,", logic) else ""


def require(condition: object) -> None:
    if not condition:
        raise Retry
