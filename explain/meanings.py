"""What each number of an arithmetic solution counts, in the story's own words.

Words are carried through an operation only where that is certain: a bare number beats a wrong unit.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from explain.voice import UNLABELLED, Label, Voice, voice_for
from solver.notation import FRACTIONS, PERCENTS, form_of, quantity_of
from solver.steps import Step
from solver.story import Form, Story
from solver.terms import Name, Number, Term

# The result is of the same kind as every argument.
_ALIKE = frozenset(
    {"+", "-", "total", "difference", "more_than", "less_than", "largest", "smallest", "mean", "median"}
    | {"either", "both", "lcm", "next_term", "perimeter", "side_from_perimeter", "together"}
)
# One amount changes, so the story need not name it again: "has 8 apples and eats 3".
_CHANGES = frozenset({"gain", "loss", "before_gain", "before_loss", "gained", "lost", "rest"})
# The result is of the same kind as the argument at this position.
_LIKE_ONE = {
    **dict.fromkeys(("look_up", "raised", "reduced", "before_raise", "before_cut", "left_over"), 0),
    **dict.fromkeys(("floor", "ceil"), 0),
    **dict.fromkeys(("proportion", "nth_term"), 1),
}
# The result has the unit of this argument, but may be about something else: "twice as many cats as dogs".
_MEASURED_LIKE_ONE = {
    "times": 0,
    "times_fewer": 0,
    "whole_from": 0,
    "ratio_share": 0,
    "part_of": 1,
    "side_from_area": 1,
}
_SHAPES = {"area": "square", "triangle_area": "square", "volume": "cubic"}
_PURE_NUMBERS = frozenset({"percent_of", "as_percent", "how_many_times"})


@dataclass(frozen=True, slots=True)
class Meaning:
    label: Label = UNLABELLED
    per: str = ""  # for a rate, what it is for each of

    @property
    def word(self) -> str:
        return self.label.unit or self.label.noun


class Meanings:
    def __init__(self, root: Step, story: Story | None, voice: Voice) -> None:
        self._root = root
        self._story = story
        self._words = voice_for(story.lang) if story else voice
        self._inferred: dict[int, Meaning] = {}

    def of(self, source: Step | Term) -> Meaning:
        match source:
            case Step():
                if id(source) not in self._inferred:
                    meaning = (
                        self._as_asked(self._infer(source)) if source is self._root else self._infer(source)
                    )
                    form = (
                        Form.PERCENT if meaning.label.unit == "%" else source.details.get("form", Form.WHOLE)
                    )
                    self._inferred[id(source)] = replace(
                        meaning, label=replace(meaning.label, form=cast(Form, form))
                    )
                return self._inferred[id(source)]
            case Number():
                quantities = self._story.quantities if self._story else ()
                form, quantity = form_of(source, quantities), quantity_of(source, quantities)
                if quantity is None or form in PERCENTS or quantity.form in (Form.MULTIPLE, Form.ORDINAL):
                    return Meaning(Label(form=form))
                if form is Form.FRACTION and not quantity.unit:  # 3/4 of the cake is no number of cakes
                    return Meaning(Label(form=form))
                return Meaning(replace(Label.of(quantity), form=form), quantity.per)
        return Meaning()

    def told_as(self, step: Step) -> tuple[str, list[int]]:
        """The operation to explain a step as, and the order of its inputs.

        A plain sign gives no reason, but "7 boxes" times "8 in each box" can only be equal groups.
        """
        order = list(range(len(step.inputs)))
        if step.method in ("*", "groups"):
            first, second = map(self.of, step.inputs)
            if self._is_rate_for(second, first) or self._is_rate_for(first, second):
                return "groups", order if self._is_rate_for(second, first) else order[::-1]
            if (
                step.method == "groups"
                and self._is_money(first)
                and not (second.per or self._is_money(second))
            ):
                return "groups", order[::-1]
            if step.method == "*" and (first.label.form in PERCENTS) != (second.label.form in PERCENTS):
                return "part_of", order if first.label.form in PERCENTS else order[::-1]
        if step.method in ("/", "share"):
            total, divisor = map(self.of, step.inputs)
            if divisor.per and self._same(total.word, divisor.word):
                return "fit", order
        return step.method, order

    def _infer(self, step: Step) -> Meaning:
        if "arguments" not in step.details:
            return Meaning()
        name, order = self.told_as(step)
        given = [self.of(step.inputs[position]) for position in order]
        match name, given:
            case _ if name in _ALIKE or name in _CHANGES:
                return self._shared(given, may_omit=name in _CHANGES)
            case _ if name in _LIKE_ONE:
                return given[_LIKE_ONE[name]]
            case _ if name in _MEASURED_LIKE_ONE:
                like = given[_MEASURED_LIKE_ONE[name]]
                return Meaning(replace(like.label, noun=""), like.per)
            case _ if name in _SHAPES:
                unit = given[0].label.unit
                if all(self._same(unit, side.label.unit) for side in given):
                    return Meaning(Label(self._words.say("units", _SHAPES[name], unit)))
            case "groups", [count, each]:
                return Meaning(each.label, count.per)
            case "share" | "full_share", [total, count] if not count.per and not self._alike(total, count):
                return Meaning(total.label, self._words.singular(count.word))
            case "fit" | "full_groups" | "groups_needed", [_, each] if each.per:
                return Meaning(Label(each.per, singular=True))
            case "*", [first, second] if not (first.per or second.per):
                swapped = self._is_money(second) or not first.word
                return self._scaled(second, first) if swapped else self._scaled(first, second)
            case "/", [total, count] if self._is_money(total) and count.word and not self._is_money(count):
                return Meaning(total.label)
            case "convert", [amount, _, _]:
                target = cast(Name, step.inputs[2]).text
                return Meaning(self.unit(target), amount.per)
            case "elapsed", _:
                return Meaning(self.unit("minute"))
        return Meaning()

    def unit(self, name: str) -> Label:
        return Label(self._words.say("units", "label", name), singular=True)

    def _as_asked(self, inferred: Meaning) -> Meaning:
        """The question knows best what the answer counts."""
        operation = self._root.method
        if self._story is None or not isinstance(self._root.value, Fraction) or operation in _PURE_NUMBERS:
            return inferred
        asked = self._story.asked
        if asked.unit:
            named = Meaning(Label(asked.unit, asked.noun))
            return inferred if self._is_money(named) and self._is_money(inferred) else named
        # "How much rice?" leaves the unit to the story; "how many bags?" does not.
        measures_it = inferred.label.unit and self._same(inferred.label.noun, asked.noun)
        if not asked.noun or measures_it or self._same(asked.noun, inferred.per) or self._is_money(inferred):
            return inferred
        return Meaning(Label(noun=asked.noun))

    def _shared(self, given: Sequence[Meaning], *, may_omit: bool) -> Meaning:
        label = next((each.label for each in given if each.label.unit), None) or next(
            (each.label for each in given if each.word), UNLABELLED
        )
        # Amounts that are added have one unit, so a number with no words at all has it too.
        same_unit = all(self._same(each.word, label.unit) or not each.word for each in given)
        nouns = [each.label.noun for each in given if each.label.noun or not may_omit]
        same_noun = all(self._same(noun, label.noun) for noun in nouns) and bool(given[0].label.noun)
        unit = label.unit if same_unit else ""
        noun = label.noun if same_noun and (same_unit or not label.unit) else ""
        per = given[0].per if all(self._same(each.per, given[0].per) for each in given) else ""
        return Meaning(replace(label, unit=unit, noun=noun), per)

    def _scaled(self, amount: Meaning, factor: Meaning) -> Meaning:
        is_price = self._is_money(amount) and not self._is_money(factor)
        is_part = factor.label.form in FRACTIONS and not factor.word
        return Meaning(replace(amount.label, noun="")) if is_price or is_part else Meaning()

    def _is_rate_for(self, rate: Meaning, count: Meaning) -> bool:
        return self._same(rate.per, count.label.unit) or self._same(rate.per, count.label.noun)

    def _alike(self, first: Meaning, second: Meaning) -> bool:
        return self._same(first.label.noun or first.word, second.label.noun or second.word)

    def _is_money(self, meaning: Meaning) -> bool:
        locale = self._words.locale
        names = (*locale.currency_signs, *locale.currency_words, self.unit("yuan").unit)
        return meaning.label.unit.lower() in map(str.lower, names)

    def _same(self, first: str, second: str) -> bool:
        return bool(first) and self._words.singular(first).lower() == self._words.singular(second).lower()
