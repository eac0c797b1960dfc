"""Equal groups: multiplying, sharing, and dividing with a remainder."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import cast

from explain.pictures.amounts import Shown, say
from explain.pictures.canvas import Note, Panel, Tag
from explain.pictures.figures.division import LongDivision, Round
from explain.pictures.figures.grid import Grid
from explain.pictures.figures.groups import Groups, Heap
from explain.pictures.number_lines import in_step
from explain.pictures.shapes import Tone
from explain.voice import Voice
from solver.steps import Step

_LONGEST_SIDE = 12


def equal_groups(total: Shown, count: Shown, each: Shown, *, left_tone: Tone = Tone.EMPTY) -> Panel | None:
    """Whatever of `total` the groups do not hold is drawn as left over."""
    left = total.of(total.value - count.value * each.value, left_tone)
    if count.value.denominator > 1:  # 2.5 hours are no number of boxes to draw
        return in_step((count.of(Fraction(1)), each), (count, total))
    if count.value < 1 or each.value <= 0 or left.value < 0:
        return None
    voice, tone = total.voice, Tone.FOUND if Tone.FOUND in (count.tone, each.tone) else Tone.GIVEN
    notes = [Note(say(voice, "groups_of", count, bool(count.tag.words), each), tone)]
    if left.value:
        notes.append(Note(say(voice, "left_over", left), left_tone))
    remainder = Heap(left.value, left.tag.number, left_tone) if left.value else None
    figure = Groups(total.tag, int(count.value), Heap(each.value, each.tag.number, tone), remainder)
    return Panel(figure, say(voice, "equal_groups", total, [note.text for note in notes]), notes)


def groups_for_all(total: Shown, each: Shown, needed: Shown) -> Panel | None:
    """The remainder takes a group of its own."""
    full, left = divmod(total.value, each.value)
    if not left:
        return equal_groups(total, needed, each)
    panel = equal_groups(total, needed.of(Fraction(full)), each, left_tone=Tone.FOUND)
    if panel is None:
        return None
    notes = [panel.notes[0], Note(say(total.voice, "one_more", total.of(left), needed), Tone.FOUND)]
    return replace(
        panel, notes=notes, alt=say(total.voice, "equal_groups", total, [note.text for note in notes])
    )


def pairs(first: Shown, second: Shown, total: Shown) -> Panel | None:
    if any(each.value.denominator > 1 or not 0 < each.value <= _LONGEST_SIDE for each in (first, second)):
        return None
    rows, columns = ([str(k + 1) for k in range(int(each.value))] for each in (first, second))
    grid = Grid(rows, columns, [[Tag("", "", Tone.FOUND)] * len(columns)] * len(rows))
    text = say(total.voice, "pairs", first, second, total.tag.number)
    return Panel(grid, text, [Note(text)])


def long_division(steps: Sequence[Step], total: int, divisor: int, voice: Voice) -> Panel | None:
    rounds = [
        Round(
            cast(int, step.details["position"]),
            cast(int, step.details["part"]),
            int(cast(Fraction, step.value)),
        )
        for step in steps
        if step.method == "divide_digits"
    ]
    if len(rounds) < 2:
        return None
    result = say(voice, "quotient", total, divisor, *divmod(total, divisor))
    return Panel(LongDivision(total, divisor, rounds), say(voice, "long_division", result), [Note(result)])
