"""Number lines for change, time, patterns and rates."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import cast

from explain.numbers import MINUS
from explain.pictures.amounts import Shown, say
from explain.pictures.canvas import Note, Panel, Tag
from explain.pictures.figures.number_line import Hop, Mark, NumberLine
from explain.pictures.shapes import Tone
from explain.voice import Voice
from solver.steps import Step

MAX_HOPS = 6


def change(start: Shown, moves: Sequence[Shown], direction: int, end: Shown) -> Panel | None:
    """From `start` by each move in turn: up the line, or down it if `direction` is -1."""
    moves = [move for move in moves if move.value]
    stops = list(accumulate((direction * move.value for move in moves), initial=start.value))
    # Hops that turn back would cross one another.
    if not 0 < len(moves) <= MAX_HOPS or len({move.value > 0 for move in moves}) > 1:
        return None
    tags = [start.tag, *(Tag(end.of(stop).tag.number) for stop in stops[1:-1]), end.tag]
    hops = [
        Hop(before, after, Tag(_signed(move, after - before), "", move.tone))
        for move, (before, after) in zip(moves, pairwise(stops), strict=True)
    ]
    alt = say(start.voice, "change", start, [hop.tag.number for hop in hops], end)
    return Panel(NumberLine(list(map(Mark, stops, tags)), hops), alt)


def pattern(terms: Sequence[Shown], ratio: Fraction | None) -> Panel | None:
    """The last few terms, the one that was found included."""
    terms = terms[-MAX_HOPS + 1 :]
    gaps = [after.value - before.value for before, after in pairwise(terms)]
    if not all(gaps) or len({gap > 0 for gap in gaps}) > 1:
        return None
    voice = terms[0].voice
    hops = [
        Hop(
            before.value,
            after.value,
            Tag(f"×{voice.number(ratio)}" if ratio else _signed(after, gap), "", after.tone),
        )
        for (before, after), gap in zip(pairwise(terms), gaps, strict=True)
    ]
    marks = [Mark(term.value, term.tag._replace(words="")) for term in terms]
    alt = say(voice, "change", terms[0], [hop.tag.number for hop in hops], terms[-1])
    return Panel(NumberLine(marks, hops), alt)


def timeline(step: Step, voice: Voice) -> Panel | None:
    """From the hops round the clock that the step was worked in."""
    worked = [each for each in (*step.earlier, *step.substeps) if each.method == "clock_hop"]
    if not worked:
        return None
    direction = 1 if worked[0].details["forward"] else -1
    minutes = [cast(Fraction, hop.value) for hop in worked]
    stops = list(accumulate((direction * each for each in minutes), initial=Fraction(0)))
    times = [str(worked[0].details["start"]), *(str(hop.details["end"]) for hop in worked)]
    asks_length = step.method == "elapsed"
    tags = [Tag(time) for time in times[:-1]] + [
        Tag(times[-1], "", Tone.GIVEN if asks_length else Tone.FOUND)
    ]
    lengths = [say(voice, "duration", *divmod(each, 60)) for each in minutes]
    hops = [
        Hop(before, after, Tag(length, "", Tone.FOUND if asks_length else Tone.GIVEN))
        for (before, after), length in zip(pairwise(stops), lengths, strict=True)
    ]
    alt = say(voice, "timeline", times[0], list(zip(lengths, times[1:], strict=True)), direction > 0)
    note = Note(say(voice, "time_in_all", sum(minutes)))
    return Panel(NumberLine(list(map(Mark, stops, tags)), hops), alt, [note])


def in_step(known: tuple[Shown, Shown], new: tuple[Shown, Shown]) -> Panel | None:
    """A double number line: two amounts that grow together from nothing."""
    if min(each.value for each in (*known, *new)) <= 0 or known[0].value == new[0].value:
        return None
    marks = [Mark(upper.value, lower.tag, upper.tag) for upper, lower in (known, new)]
    alt = say(known[0].voice, "in_step", *known, *new)
    return Panel(NumberLine([Mark(Fraction(0), Tag("0"), Tag("0")), *marks]), alt)


def _signed(like: Shown, move: Fraction) -> str:
    size = like if like.value == abs(move) else like.of(abs(move))
    return ("+" if move > 0 else MINUS) + size.tag.number
