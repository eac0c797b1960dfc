"""Which figure shows which arithmetic step."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

from explain.meanings import Meanings
from explain.pictures import bar_models as bars
from explain.pictures.amounts import Shown, say
from explain.pictures.canvas import Note, Panel
from explain.pictures.equal_groups import equal_groups, groups_for_all, long_division, pairs
from explain.pictures.figures.plane import Plane
from explain.pictures.figures.venn import Venn
from explain.pictures.number_lines import change, in_step, pattern, timeline
from explain.pictures.shapes import Tone
from explain.voice import Label, Voice
from solver.mechanics import CLOCK_DIRECTIONS
from solver.notation import Operand
from solver.steps import Step, in_order
from solver.story import Form, Story
from solver.terms import Number

_MOST_STEPS_TRIED = 6
_ONE = Fraction(1)


def arithmetic_panels(root: Step, story: Story | None, voice: Voice) -> Iterator[Panel]:
    """From the last step backwards, each under the number that the worked example gives it."""
    steps, meanings = in_order(root), Meanings(root, story, voice)
    operations = [(number, step) for number, step in enumerate(steps, 1) if "arguments" in step.details]
    for number, step in operations[::-1][:_MOST_STEPS_TRIED]:
        if panel := _StepFigure(step, meanings, story, voice).panel():
            heading = say(voice, "step", number) if len(operations) > 1 else ""
            yield replace(panel, heading=heading, alt=say(voice, "in_step_number", heading, panel.alt))


class _StepFigure:
    def __init__(self, step: Step, meanings: Meanings, story: Story | None, voice: Voice) -> None:
        self._step, self._meanings, self._story, self._voice = step, meanings, story, voice
        self._name, order = meanings.told_as(step)
        self._arguments = cast(tuple[Any, ...], step.details["arguments"])
        self._given = [
            self._shown(self._arguments[at], step.inputs[at])
            for at in order
            if isinstance(self._arguments[at], Fraction)
        ]

    def panel(self) -> Panel | None:
        if self._name == "elapsed" or self._name in CLOCK_DIRECTIONS:
            return timeline(self._step, self._voice)
        if not isinstance(self._step.value, Fraction):
            return self._verdict()
        found = replace(self._shown(self._step.value, self._step), tone=Tone.FOUND)
        if panel := self._along_a_line(found):
            return panel
        if min(each.value for each in (found, *self._given)) < 0:
            return None
        return (
            self._additive(found) or self._multiplicative(found) or self._shares(found) or self._others(found)
        )

    def _shown(self, value: Fraction, source: Any) -> Shown:
        meaning = self._meanings.of(source)
        label, bottom = meaning.label, value.denominator
        if self._step.details["form"] is Form.PERCENT:  # 100% − 15%, not 1 − 15%
            label = Label(form=Form.PERCENT)
        if isinstance(source, Number) and self._story:
            bottom = Operand.of(source, self._story.quantities).bottom
        is_fraction = label.form is Form.FRACTION and bottom > 1 and value > 0
        return Shown(value, self._voice, label, per=meaning.per, bottom=bottom if is_fraction else 0)

    def _along_a_line(self, found: Shown) -> Panel | None:
        is_signed = min(each.value for each in (found, *self._given)) < 0
        match self._name, self._given:
            case name, [start, *moves] if name == "gain" or (name == "+" and is_signed):
                return change(start, moves, 1, found)
            case name, [start, *moves] if name == "loss" or (name == "-" and is_signed):
                return change(start, moves, -1, found)
            case "before_gain" | "before_loss" as name, [end, *moves]:
                return change(found, moves, 1 if name == "before_gain" else -1, end)
            case "gained" | "lost" as name, [start, end]:
                return change(start, [found], 1 if name == "gained" else -1, end)
            case "next_term", terms:
                return pattern([*terms, found], cast(Fraction | None, self._step.details["ratio"]))
        return None

    def _additive(self, found: Shown) -> Panel | None:
        match self._name, self._given:
            case "total" | "+", pieces:
                return _parts(found, pieces)
            case "rest" | "-", [whole, *pieces]:
                return _parts(whole, [*pieces, found])
            case "difference", [larger, smaller]:
                return bars.comparison(larger, smaller, found)
            case "more_than", [base, gap]:
                return bars.comparison(found, base, gap)
            case "less_than", [base, gap]:
                return bars.comparison(base, found, gap)
            case "largest" | "smallest" | "median", values:
                ordered = sorted(values, key=lambda each: each.value) if self._name == "median" else values
                return bars.side_by_side(
                    [
                        replace(each, tone=Tone.FOUND) if each.value == found.value else each
                        for each in ordered
                    ]
                )
            case "mean", values:
                return bars.side_by_side([*values, found], [""] * len(values) + [say(self._voice, "mean")])
            case "either", [first, second, both]:
                return _overlap(first, second, both, found)
            case "both", [first, second, either]:
                return _overlap(first, second, found, either)
        return None

    def _multiplicative(self, found: Shown) -> Panel | None:
        match self._name, self._given:
            case "groups", [count, each]:
                return equal_groups(found, count, each)
            case "*", [first, second] if 0 < first.value < 1 or 0 < second.value < 1:
                fraction, whole = (first, second) if first.value < 1 else (second, first)
                return bars.share(_plain(fraction), _plain(whole), _plain(found))
            case "*", [first, second]:  # no reason is known, so no words are used
                count, each = sorted((first, second), key=lambda each: each.value.denominator > 1)
                return equal_groups(_plain(found), _plain(count), _plain(each))
            case "share" | "full_share", [total, count]:
                return equal_groups(total, count, found)
            case "fit" | "full_groups", [total, each]:
                return equal_groups(total, found, each)
            case "/", [total, divisor]:
                written = long_division(self._step.earlier, int(total.value), int(divisor.value), self._voice)
                count, each = (divisor, found) if divisor.value.denominator == 1 else (found, divisor)
                return written or equal_groups(_plain(total), _plain(count), _plain(each))
            case "groups_needed", [total, each]:
                return groups_for_all(total, each, found)
            case "left_over", [total, divisor]:
                times = Fraction(total.value // divisor.value)
                if not _counts_takers(divisor, total):
                    return equal_groups(total, Shown(times, self._voice), divisor, left_tone=Tone.FOUND)
                return equal_groups(total, divisor, total.of(times), left_tone=Tone.FOUND)
            case "times", [base, factor]:
                return bars.multiple(base, factor, found)
            case "times_fewer", [larger, factor]:
                return bars.multiple(found, factor, larger)
            case "how_many_times", [larger, smaller]:
                return bars.multiple(smaller, found, larger)
            case "pairings", [first, second]:
                return pairs(first, second, found)
        return None

    def _shares(self, found: Shown) -> Panel | None:
        percent = Shown(found.value / 100, self._voice, Label(form=Form.PERCENT))
        match self._name, self._given:
            case "part_of", [fraction, whole]:
                return bars.share(fraction, whole, found)
            case "whole_from", [part, fraction]:
                return bars.share(fraction, found, part)
            case "fraction_of" | "percent_of" as name, [part, whole]:
                return bars.share(found if name == "fraction_of" else percent, whole, part)
            case "as_percent", [fraction]:
                return bars.share(fraction, percent.of(_ONE), percent)
            case "raised" | "reduced", [before, fraction]:
                return _moved_by_a_share(before, fraction, found)
            case "before_raise" | "before_cut", [after, fraction]:
                return _moved_by_a_share(found, fraction, after)
            case "proportion", [first, second, new]:
                return in_step((first, second), (new, found))
            case "ratio_share", [total, *counts] if counts[0].value:
                like = replace(total, label=replace(total.label, noun=""))
                others = [like.of(found.value / counts[0].value * each.value) for each in counts[1:]]
                return bars.ratio([found, *others], [each.value for each in counts], total)
        return None

    def _others(self, found: Shown) -> Panel | None:
        match self._name, self._given:
            case "gcd", values if found.value:
                return bars.ratio(values, [each.value / found.value for each in values])
            case "lcm", values:
                return bars.common_multiple(values, found)
            case "convert", [amount]:
                source, target = (self._meanings.unit(name) for name in self._arguments[1:])
                factor = cast(Fraction, self._step.details["factor"])
                known = (
                    Shown(max(_ONE, 1 / factor), self._voice, source),
                    Shown(max(factor, _ONE), self._voice, target),
                )
                return in_step(known, (replace(amount, label=replace(source, form=amount.label.form)), found))
            case "area" | "perimeter" | "triangle_area" as name, [across, up]:
                return _plane(name, across, up, found)
            case "side_from_area" | "side_from_perimeter" as name, [measure, side]:
                return _plane(name.removeprefix("side_from_"), side, found, measure)
        return None

    def _verdict(self) -> Panel | None:
        match self._name, self._given:
            case "most" | "least", amounts:
                names = self._arguments[::2]
                marked = [
                    replace(amount, tone=Tone.FOUND) if name == self._step.value else amount
                    for name, amount in zip(names, amounts, strict=True)
                ]
                return bars.side_by_side(marked, names)
            case "enough", amounts:
                return bars.side_by_side(amounts, [say(self._voice, "have"), say(self._voice, "need")])
            case "ratio", [first, second] if first.value > 0 and second.value > 0:
                return bars.ratio(
                    [first, second], list(map(Fraction, (first.value / second.value).as_integer_ratio()))
                )
        return None


def _plain(amount: Shown) -> Shown:
    return replace(amount, label=Label(form=amount.label.form))


def _counts_takers(divisor: Shown, total: Shown) -> bool:
    """Whether it is "among 6 children", as opposed to "6 at a time"."""
    ours, theirs = (each.voice.singular(each.label.noun).lower() for each in (divisor, total))
    return bool(ours and theirs and not divisor.per) and ours not in theirs and theirs not in ours


def _parts(whole: Shown, pieces: Sequence[Shown]) -> Panel | None:
    are_fractions = all(each.bottom or each.value == 1 for each in (whole, *pieces))
    if are_fractions and math.lcm(*(each.bottom or 1 for each in pieces)) <= bars.MAX_CELLS:
        return bars.fraction_parts(whole, pieces) or bars.parts(whole, pieces)
    return bars.parts(whole, pieces)


def _moved_by_a_share(before: Shown, fraction: Shown, after: Shown) -> Panel:
    smaller, larger = sorted((before, after), key=lambda each: each.value)
    name = say(before.voice, "share_of", fraction.tag.number, before.tag.number)
    return bars.comparison(larger, smaller, before.of(larger.value - smaller.value), name)


def _overlap(first: Shown, second: Shown, both: Shown, either: Shown) -> Panel | None:
    if both.value > min(first.value, second.value):
        return None
    voice, is_union = both.voice, either.tone is Tone.FOUND
    only = [each.of(each.value - both.value, either.tone) for each in (first, second)]
    middle = both.toned(Tone.FOUND if is_union else Tone.GIVEN)
    figure = Venn((str(first), str(second)), only[0].tag, middle.tag, only[1].tag)
    numbers = [each.tag.number for each in (only[0], both, only[1], either)]
    note = Note(f"{' + '.join(numbers[:3])} = {numbers[3]}")
    return Panel(figure, say(voice, "overlap", *numbers), [note])


def _plane(name: str, across: Shown, up: Shown, measure: Shown) -> Panel:
    figure = Plane(across.value, up.value, across.tag, up.tag, name != "perimeter", name == "triangle_area")
    note = say(measure.voice, "measure", name, measure)
    return Panel(figure, say(measure.voice, "plane", name, across, up, note), [Note(note)])
