"""What the algebra templates say: a step's details, typeset, and what the story says of its letters."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from types import SimpleNamespace
from typing import cast

from explain.answers import supposing
from explain.equations import Typesetter
from explain.knowledge import is_constant
from explain.passage import Passage
from explain.voice import Label, Voice
from solver.algebra.problem import Equation
from solver.steps import Step, in_order
from solver.story import Form, Quantity
from solver.terms import Call, Name, Number, Term, walk

_LONGEST_QUESTION = 70  # characters that can be quoted in a short line
_LONGEST_QUOTES = 160
_MOST_QUOTES = 3


@dataclass(frozen=True, slots=True)
class Letter:
    """An unknown's meaning: a `side`'s amount, the number of a `kind`, a `count` at a price, a `price`."""

    kind: str
    words: str


@dataclass(frozen=True, slots=True)
class AlgebraFacts:
    root: Step
    passage: Passage
    voice: Voice
    answer_label: Label

    def of(self, step: Step) -> SimpleNamespace:
        """locales/en/algebra.j2 describes them."""
        typesetter = Typesetter(self.voice, fractions=self.root.details["form"] is Form.FRACTION)
        details = {"asked": self.root.details["asked"], "value": step.value, **step.details}
        facts = SimpleNamespace(**{name: _typeset(detail, typesetter) for name, detail in details.items()})
        story = self.passage.story
        facts.has_text = bool(story.text)
        if step.method == "equation":
            facts.quotes = self._quotes(step)
            constants = (each.value for each in step.inputs if isinstance(each, Number) and is_constant(each))
            facts.constants = [typesetter.value(value) for value in dict.fromkeys(constants) if value != 1]
        if step.method == "name_unknowns":
            borrows = story.lang == self.voice.locale.code
            facts.wanted = (
                facts.asked[0] if len(facts.asked) == 1 and facts.asked[0] in facts.unknowns else ""
            )
            facts.supposed = facts.wanted and supposing(story, self.voice, facts.wanted, self.answer_label)
            facts.question = self._question() if borrows else ""
            facts.letters = self._letters() if borrows else {}
        return facts

    def answers(self) -> list[SimpleNamespace]:
        """Each of several values with its letter's meaning; none unless every one has a meaning."""
        asked, values = cast(tuple[Term, ...], self.root.details["asked"]), self.root.value
        letters = self._letters() if self.voice.shares_language else {}
        found = [letters.get(term.text) for term in asked if isinstance(term, Name)]
        if not (isinstance(values, tuple) and len(values) == len(asked) == len(found) > 1 and all(found)):
            return []
        return [
            SimpleNamespace(
                letter=letter,
                number=self.voice.number(value),
                amount=self.voice.amount(value, self.answer_label, noun=False),
            )
            for letter, value in zip(found, values, strict=True)
            if isinstance(value, Fraction)
        ]

    def _question(self) -> str:
        text = self.passage.story.asked.text
        return text if len(text) <= _LONGEST_QUESTION and text.endswith(("?", "？")) else ""

    def _quantities(self, equation: Step) -> list[Quantity]:
        sources = (source for step in in_order(equation) for source in step.inputs)
        return [quantity for source in sources if (quantity := self.passage.quantity(source))]

    def _quotes(self, equation: Step) -> list[str]:
        """The stretches of the story that hold an equation's numbers."""
        quotes = self.passage.statements(self._quantities(equation))
        return quotes if len(quotes) <= _MOST_QUOTES and sum(map(len, quotes)) <= _LONGEST_QUOTES else []

    def _letters(self) -> dict[str, Letter]:
        """Only what every equation that speaks of a letter agrees on."""
        found: dict[str, set[Letter]] = {}
        for step in in_order(self.root):
            if step.method == "equation":
                difference = cast(Equation, step.details["equation"]).difference
                quantities = self._quantities(step)
                for name, letter in (
                    *self._sides(difference, quantities),
                    *self._priced(difference, quantities),
                    *self._by_limbs(difference),
                ):
                    found.setdefault(name, set()).add(letter)
        agreed = {name: letters.pop() for name, letters in found.items() if len(letters) == 1}
        return {**self._other_kind(), **(agreed if len(set(agreed.values())) == len(agreed) else {})}

    def _other_kind(self) -> dict[str, Letter]:
        """With "cars and bikes", x + y = 48 and a question about bikes, the other letter is the cars'."""
        asked, pair = cast(tuple[Term, ...], self.root.details["asked"]), self.passage.pair()
        unasked = [name for name in pair or () if name not in self.passage.story.asked.text]
        for step in in_order(self.root) if len(unasked) == len(asked) == 1 else ():
            match step.method, step.details.get("equation"):
                case "equation", Equation(Call("+", (Name() as a, Name() as b)), Number()) if asked[0] in (
                    a,
                    b,
                ):
                    kind = "kind" if self.passage.asks("count") else "side"
                    return {(b if asked[0] == a else a).text: Letter(kind, unasked[0])}
        return {}

    def _sides(self, difference: Term, quantities: list[Quantity]) -> Iterator[tuple[str, Letter]]:
        """In x = y + 5 for "Ann has 5 more than Bo", the larger letter is Ann's."""
        names = [term.text for term in walk(difference) if isinstance(term, Name)]
        values = self._values()
        if len(quantities) == 1 and len(names) == len(set(names) & values.keys()) == 2:
            comparison = self.passage.comparison(quantities[0])
            if comparison and comparison.first and comparison.second and min(values.values()) > 0:
                first, second = sorted(names, key=values.__getitem__, reverse=comparison.first_is_larger)
                yield from (
                    (first, Letter("side", comparison.first)),
                    (second, Letter("side", comparison.second)),
                )

    def _priced(self, difference: Term, quantities: list[Quantity]) -> Iterator[tuple[str, Letter]]:
        """In a sum of money, a price multiplies a count, and a count multiplies a price."""
        if not any(map(self._is_money, quantities)):
            return
        for term in walk(difference):
            match term:
                case Call("*", (Number(value), Name(name)) | (Name(name), Number(value))):
                    matching = {each for each in quantities if each.value == value}
                    if len(matching) == 1 and (letter := self._multiplied_by(matching.pop())):
                        yield name, letter

    def _by_limbs(self, difference: Term) -> Iterator[tuple[str, Letter]]:
        """In 2x + 4y for the legs of hens and pigs, x counts the hens."""
        for term in walk(difference):
            match term:
                case Call("*", (Number() as limbs, Name(name)) | (Name(name), Number() as limbs)):
                    if is_constant(limbs) and (kind := self.passage.with_limbs(limbs.value)):
                        yield name, Letter("kind", kind)

    def _multiplied_by(self, quantity: Quantity) -> Letter | None:
        if self._is_money(quantity) and (goods := self.passage.words(quantity, "priced")):
            return Letter("kind", goods[0].lower() + goods[1:])
        if self._is_money(quantity):
            return Letter("count", self.voice.amount(quantity.value, Label(quantity.unit)))
        if quantity.noun and not quantity.per and self.passage.is_written_beside(quantity):
            return Letter("price", self.voice.amount(1, Label.of(quantity)))
        return None

    def _is_money(self, quantity: Quantity) -> bool:
        is_sign = quantity.unit in self.voice.locale.currency_signs
        return is_sign or self.passage.unit_named(quantity.unit) in ("dollar", "cent", "yuan")

    def _values(self) -> dict[str, Fraction]:
        checks = (step for step in self.root.substeps if step.method == "check")
        put = (cast(dict[str, Number], check.details["put"]) for check in checks)
        return {name: number.value for values in put for name, number in values.items()}


def _typeset(detail: object, typesetter: Typesetter) -> object:
    """A mapping of unknowns to values becomes a list such as ["x = 3", "y = 4"]."""
    match detail:
        case Equation():
            return typesetter.equation(detail)
        case Number() | Name() | Call():
            return typesetter.term(detail)
        case Fraction() | str():
            return typesetter.value(detail)
        case dict():
            return [f"{name} = {_typeset(value, typesetter)}" for name, value in detail.items()]
        case list() | tuple():
            return [_typeset(each, typesetter) for each in detail]
    return detail
