"""Pictures for direct questions: fraction strips, the number line of a rounding, long division."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from explain.direct import written
from explain.pictures.amounts import Shown, say
from explain.pictures.bar_models import MAX_BARS, strips
from explain.pictures.canvas import Panel, Tag
from explain.pictures.equal_groups import equal_groups, long_division
from explain.pictures.figures.number_line import Hop, Mark, NumberLine
from explain.pictures.shapes import Tone
from explain.voice import Voice
from solver.direct.worked import Digits
from solver.notation import Operand
from solver.steps import Step


def direct_panels(root: Step, voice: Voice) -> Iterator[Panel]:
    """Alternatives, best first."""
    return filter(None, _candidates(root, dict(root.details), voice))


def _candidates(root: Step, details: dict[str, Any], voice: Voice) -> Iterator[Panel | None]:
    given, shown = details["given"], details["shown"]
    if root.method == "compare":
        given = details["ordered"]
        tones = [Tone.FOUND if each.value == root.value else Tone.GIVEN for each in given]
        if details["in_fractions"]:
            yield _strips(given, tones, voice)
        yield _on_a_line(given, tones, voice)
    elif root.method == "round_off":
        yield _rounding(given[0], details, voice)
    elif root.method == "cancel":
        yield _strips([details["before"], shown], [Tone.GIVEN, Tone.FOUND], voice)
    elif details["question"] in ("long_division", "is_divisible"):
        total, divisor = (each.value for each in given)
        yield long_division(root.earlier, int(total), int(divisor), voice)
        count = Shown(Fraction(total // divisor), voice, tone=Tone.FOUND)
        yield equal_groups(Shown(total, voice), count, Shown(divisor, voice))


def _strips(fractions: Sequence[Operand], tones: Sequence[Tone], voice: Voice) -> Panel | None:
    rows = [
        (str(written(each, voice)), each.bottom, [(each.value, tone)])
        for each, tone in zip(fractions, tones, strict=True)
    ]
    return strips(voice, rows)


def _on_a_line(numbers: Sequence[Operand], tones: Sequence[Tone], voice: Voice) -> Panel | None:
    marks = sorted(
        (
            Mark(each.value, Tag(str(written(each, voice)), "", tone))
            for each, tone in zip(numbers, tones, strict=True)
        ),
        key=lambda mark: mark.at,
    )
    alt = say(voice, "on_a_line", [mark.tag.number for mark in marks])
    return Panel(NumberLine(marks), alt) if len(marks) <= MAX_BARS else None


def _rounding(given: Operand, details: dict[str, Digits], voice: Voice) -> Panel:
    low, halfway, high, after = (details[key] for key in ("low", "halfway", "high", "after"))
    number, *texts = (str(written(each, voice)) for each in (details["before"], low, halfway, high, after))
    marks = [
        Mark(low.value, Tag(texts[0], "", Tone.FOUND if low == after else Tone.EMPTY)),
        Mark(halfway.value, Tag(texts[1], say(voice, "halfway"), Tone.EMPTY)),
        Mark(high.value, Tag(texts[2], "", Tone.FOUND if high == after else Tone.EMPTY)),
    ]
    if given.value != halfway.value:
        marks.append(Mark(given.value, Tag(number)))
    hop = Hop(given.value, after.value, Tag(say(voice, "rounds_to"), "", Tone.FOUND))
    return Panel(NumberLine(marks, [hop]), say(voice, "rounding", number, *texts))
