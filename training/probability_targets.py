"""The tokens of a probability program: its shortest form, in a fixed order, with its own names gone."""

from __future__ import annotations

import math
from string import ascii_lowercase

from reader.tokens import CHANCE, END, Given, Word
from solver.terms import Call, Name, Number, Statements, Term, Text, walk
from training.probability_forms import DRAWS, FACTS, shortest
from training.targets import Node, Speller, Wanted, call

_KEYWORDS = {
    *("number", "kind", "unknown", "sum", "product", "max", "min", "average"),
    *("is_even", "is_odd", "is_prime", "is_square", "=:=", "=\\=", "<", ">", "=<", ">="),
}
_BUILT_IN = {
    "coin": {"heads", "tails", "side"},
    "letters": {"vowel", "consonant", "letter", *ascii_lowercase},
    "deck": {
        *("heart", "diamond", "club", "spade", "ace", "jack", "queen", "king"),
        *("red", "black", "face", "suit", "rank"),
    },
}
_LATER = {"observe": 2, "probability": 3, "property": 4}
_SET_COMES_SECOND = ("exactly", "atleast", "atmost", "more_than", "less_than", "nth", "rel")
_SET_COMES_FIRST = (*FACTS, "all", "none", "some", "all_same", "all_diff", "aggcmp", "rest")
_ATTRIBUTE_SLOTS = {("property", 0), ("all_same", 1), ("all_diff", 1), ("aggcmp", 1)}


def probability_target(program: Statements, speller: Speller) -> list[Wanted]:
    lines = sorted(shortest(program, speller).statements, key=lambda line: _order(line, speller))
    lines = _with_draws_in_order(lines)
    namer = _Namer(lines, speller)
    return [Wanted(CHANCE), *(wanted for line in lines for wanted in namer.node(line).flat()), Wanted(END)]


def _order(line: Call, speller: Speller) -> tuple[float, float, float]:
    """Facts come first, as the text gives them: by their number, then by their value's word."""
    if line.name not in FACTS:
        return _LATER.get(line.name, 1), 0, 0
    terms = list(walk(line))
    numbers = [speller.first_place.get(Given(t.value), -1) for t in terms if isinstance(t, Number)]
    names = [speller.story.text.lower().find(t.text) for t in terms[2:] if isinstance(t, Name)]
    return 0, numbers[0] if numbers else -1, names[0] if names and names[0] >= 0 else math.inf


def _with_draws_in_order(lines: list[Call]) -> list[Call]:
    """Each draw or union follows the sets that it uses, the earliest set first."""
    ordered = [line for line in lines if line.name in FACTS]
    sets = list(dict.fromkeys(line.args[0] for line in ordered))
    waiting = [line for line in lines if line.name in (*DRAWS, "union")]

    def latest_source(line: Call) -> float:
        sources = [term for term in walk(line.args[line.name == "union"]) if isinstance(term, Name)]
        return max(sets.index(source) if source in sets else math.inf for source in sources)

    while waiting:
        ordered.append(line := min(waiting, key=latest_source))
        waiting.remove(line)
        sets.append(line.args[line.name != "union"])
    return ordered + [line for line in lines if line.name in _LATER]


class _Namer:
    """Sets become s0, s1..., attributes a0, a1..., and values a word of the text, or else v0, v1..."""

    def __init__(self, lines: list[Call], speller: Speller) -> None:
        self.speller = speller
        self.keywords = _KEYWORDS.union(*(_BUILT_IN.get(line.name, ()) for line in lines))
        self.generated: dict[str, dict[str, Node]] = {"s": {}, "a": {}, "v": {}}

    def node(self, term: Term, parent: str = "", slot: int = 0) -> Node:
        match term:
            case Number(value):
                return self.speller.number(value, term.known or ((parent, slot) == ("nth", 0) and value < 3))
            case Call(name, arguments):
                inside = "union" if parent == "union" else name
                return call(name, *(self.node(argument, inside, n) for n, argument in enumerate(arguments)))
        assert isinstance(term, Name | Text)
        name = term.text
        if name == "unknown":
            return Node(name)
        if parent in ("union", *DRAWS) or parent in (
            _SET_COMES_SECOND if slot == 1 else () if slot else _SET_COMES_FIRST
        ):
            return self._generated("s", name)
        if name in self.keywords and parent != "letters":
            return Node(name)
        if (parent, slot) in _ATTRIBUTE_SLOTS:
            return self._generated("a", name)
        word = None if "_other" in name or name in self.generated["v"] else self.speller.word(name)
        return word if word and isinstance(word.token, Word) else self._generated("v", name)

    def _generated(self, prefix: str, name: str) -> Node:
        names = self.generated[prefix]
        return names.setdefault(name, Node(f"{prefix}{len(names)}"))
