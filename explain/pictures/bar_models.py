"""Bar models for parts, comparisons, fractions and ratios."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from explain.pictures.amounts import Shown, say
from explain.pictures.canvas import Note, Panel
from explain.pictures.figures.bars import Bars, Row, Segment
from explain.pictures.shapes import Tone
from explain.voice import Voice

MAX_BARS = 6
MAX_CELLS = 30
_ALTERNATE = (Tone.GIVEN, Tone.OTHER)


def parts(whole: Shown, pieces: Sequence[Shown]) -> Panel | None:
    if len(pieces) > MAX_BARS:
        return None
    segments = [piece.toned(_ALTERNATE[at % 2]).segment for at, piece in enumerate(pieces)]
    return Panel(Bars([Row(segments, whole=whole.tag)]), say(whole.voice, "parts", whole, pieces))


def comparison(larger: Shown, smaller: Shown, gap: Shown, gap_name: str = "") -> Panel:
    voice = gap.voice
    short_by = Segment(gap.value, Tone.EMPTY, gap.tag, caption=gap_name or say(voice, "gap"))
    rows = [Row([larger.segment]), Row([smaller.segment, short_by])]
    return Panel(Bars(rows), say(voice, "comparison", larger, smaller, gap))


def side_by_side(amounts: Sequence[Shown], names: Sequence[str] = ()) -> Panel | None:
    if len(amounts) > MAX_BARS + 2:
        return None
    named = list(zip(names or [""] * len(amounts), amounts, strict=True))
    rows = [Row([amount.segment], name) for name, amount in named]
    return Panel(Bars(rows), say(amounts[0].voice, "side_by_side", named))


def multiple(base: Shown, factor: Shown, product: Shown) -> Panel:
    """The second bar is so many of the first."""
    voice, times = base.voice, factor.value
    is_counted = times.denominator == 1 and 1 < times <= MAX_CELLS
    copies = (
        product.segment._replace(cells=int(times), each=base.tag.number) if is_counted else product.segment
    )
    rows = [Row([base.segment]), Row([copies], say(voice, "times_as_much", factor.tag.number))]
    return Panel(Bars(rows), say(voice, "multiple", base, factor.tag.number, product))


def share(fraction: Shown, whole: Shown, part: Shown) -> Panel:
    if not 0 < fraction.value < 1:
        return multiple(whole, fraction, part)
    voice, bottom = whole.voice, fraction.bottom or fraction.value.denominator
    top = int(fraction.value * bottom)
    cells = (top, bottom - top) if bottom <= MAX_CELLS else (1, 1)
    one = whole.of(whole.value / bottom).tag.number if bottom <= MAX_CELLS else ""
    each = one if fraction.bottom and "≈" not in one else ""
    shaded = part.toned(Tone.GIVEN if whole.tone is Tone.FOUND else Tone.FOUND)
    caption = say(voice, "of_the_whole", fraction.tag.number)
    segments = [
        shaded.segment._replace(cells=cells[0], each=each, caption=caption),
        Segment(whole.value - part.value, Tone.EMPTY, None, cells[1], each),
    ]
    return Panel(
        Bars([Row(segments, whole=whole.tag)]), say(voice, "share", fraction.tag.number, whole, part)
    )


def ratio(amounts: Sequence[Shown], counts: Sequence[Fraction], total: Shown | None = None) -> Panel | None:
    """Each amount as so many equal units."""
    if len(counts) > MAX_BARS or any(count.denominator > 1 or not 0 < count <= MAX_CELLS for count in counts):
        return None
    voice, unit = amounts[0].voice, amounts[0].of(amounts[0].value / counts[0])
    segments = [
        amount.toned(_ALTERNATE[at % 2]).segment._replace(cells=int(count), each=unit.tag.number)
        for at, (amount, count) in enumerate(zip(amounts, counts, strict=True))
    ]
    rows = [Row(segments, whole=total.tag)] if total else [Row([segment]) for segment in segments]
    note = Note(say(voice, "units", counts, unit))
    return Panel(Bars(rows), say(voice, "ratio", amounts, counts, unit), [note])


def common_multiple(values: Sequence[Shown], least: Shown) -> Panel | None:
    if len(values) > MAX_BARS or not all(0 < least.value <= MAX_CELLS * each.value for each in values):
        return None
    voice, counts = least.voice, [int(least.value / each.value) for each in values]
    rows = [
        Row(
            [Segment(least.value, _ALTERNATE[at % 2], None, count, each.tag.number)],
            say(voice, "so_many_of", count, each.tag.number, least.tag.number),
        )
        for at, (each, count) in enumerate(zip(values, counts, strict=True))
    ]
    note = Note(say(voice, "first_meet", least))
    return Panel(Bars(rows), say(voice, "common_multiple", values, least), [note])


def strips(voice: Voice, rows: Sequence[tuple[str, int, Sequence[tuple[Fraction, Tone]]]]) -> Panel | None:
    """Fractions of one whole. A row is its title, its denominator, and the shares to colour."""
    drawn = []
    for title, bottom, shares in rows:
        coloured = [*shares, (1 - sum((size for size, _ in shares), Fraction(0)), Tone.EMPTY)]
        if bottom > 2 * MAX_CELLS or min(size for size, _ in coloured) < 0:
            return None
        drawn.append(
            Row([Segment(size, tone, None, int(size * bottom)) for size, tone in coloured if size], title)
        )
    return (
        Panel(Bars(drawn), say(voice, "strips", [title for title, _, _ in rows]))
        if len(rows) <= MAX_BARS
        else None
    )


def fraction_parts(whole: Shown, pieces: Sequence[Shown]) -> Panel | None:
    """Each fraction in its own pieces, then all of them in pieces of one size."""
    common = math.lcm(*(each.bottom or 1 for each in (whole, *pieces)))
    toned = [piece.toned(_ALTERNATE[at % 2]) for at, piece in enumerate(pieces)]
    rows = [(each.tag.number, each.bottom or 1, [(each.value, each.tone)]) for each in toned]
    alike = [f"{each.value * common}/{common}" for each in (*pieces, whole)]
    title = f"{' + '.join(alike[:-1])} = {alike[-1]}"
    return strips(whole.voice, [*rows, (title, common, [(each.value, each.tone) for each in toned])])
