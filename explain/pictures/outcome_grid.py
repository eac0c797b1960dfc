"""The grid for two dice, and for any two picks whose results are equally likely."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from explain.pictures.amounts import say
from explain.pictures.canvas import Panel, Tag
from explain.pictures.chance_key import Key
from explain.pictures.figures.grid import Grid
from explain.pictures.shapes import Tone
from solver.probability.events import Aggregate, Constraint, feature, is_met
from solver.probability.sets import Collection, Draw, Group, Pick, Union
from solver.probability.traits import Exact, Label

MAX_FACES = 12


def outcome_grid(key: Key) -> Panel | None:
    if sum(draw.size for draw in key.draws) != 2:
        return None
    picks = [draw for draw in key.draws for _ in range(draw.size)]
    rows, columns = map(_faces, picks)
    places = {each: _places(each.of, picks) for each in key.constraints}
    # Two coins are clearer as a tree.
    if not (rows and columns and all(places.values())) or len(rows) * len(columns) <= 4:
        return None
    totalled = next(
        (each for each in key.constraints if isinstance(each, Aggregate) and len(places[each]) == 2), None
    )

    def cell(*pair: Label) -> Tag:
        def holds(constraint: Constraint) -> bool:
            return is_met(
                constraint, [feature(constraint, frozenset([pair[at]])) for at in places[constraint]]
            )

        if picks[0] is picks[1] and not picks[0].replaced and pair[0] == pair[1]:
            return Tag("–", "", Tone.EMPTY)
        numbers = cast(list[Exact], [face for face in pair if not isinstance(face, str)])
        return Tag(
            key.voice.number(totalled.combine(numbers)) if totalled and numbers else "", "", key.tone(holds)
        )

    cells = [[cell(row, column) for column in columns] for row in rows]
    names = [[key.words.label(face) for face in faces] for faces in (rows, columns)]
    heading = say(key.voice, "grid_heading", totalled.function if totalled else "")
    alt = say(key.voice, "grid", len(rows), len(columns))
    return key.panel(
        Grid(names[0], names[1], cells), alt, [(tag.tone, 1) for row in cells for tag in row], heading
    )


def _faces(draw: Draw) -> list[Label]:
    """Empty unless each result of a pick is one value, as likely as any other."""
    group = draw.source
    if not isinstance(group, Group) or len(group.members) > MAX_FACES or group.amounts != group.other_amounts:
        return []
    is_even = len(set(group.amounts)) == 1 and (draw.replaced or draw.size == 1 or group.amounts[0] == 1)
    if not is_even or any(len(member) != 1 for member in group.members):
        return []
    faces = [label for member in group.members for label in member]
    if any(isinstance(face, str) for face in faces):
        return faces if group.built_in else []
    return sorted(faces)


def _places(collection: Collection, picks: Sequence[Draw]) -> list[int]:
    """Which of the two picks a set holds; none if it holds anything else."""
    match collection:
        case Draw():
            return [at for at, draw in enumerate(picks) if draw is collection]
        case Pick(draw, position):
            return [_places(draw, picks)[position - 1]]
        case Union(parts=parts) if all(inner := [_places(part, picks) for part in parts]):
            return [place for places in inner for place in places]
    return []
