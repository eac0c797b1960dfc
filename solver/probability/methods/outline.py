"""A short solution out of a long one: the last steps stay, and early working becomes their substeps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from solver.steps import Step, in_order

MAX_STEPS = 8


def outline(root: Step, opening: Sequence[Step]) -> Step:
    """The same derivation in at most MAX_STEPS steps, with the `opening` steps first. No step is lost."""
    kept = _steps_to_keep(root, MAX_STEPS - len(opening))
    rebuilt: dict[int, Step] = {}
    shown: set[int] = set()
    for step in (each for each in in_order(root) if id(each) in kept):
        earlier = in_order(step)[:-1]
        folded = [each for each in earlier if id(each) not in kept and id(each) not in shown]
        shown.update(map(id, folded))
        inputs = tuple(rebuilt[id(each)] for each in _nearest(step, kept))
        substeps = (*(replace(each, inputs=()) for each in folded), *step.substeps)
        rebuilt[id(step)] = replace(step, inputs=inputs, substeps=substeps)
    last = rebuilt[id(root)]
    return replace(last, inputs=(*opening, *last.inputs))


def _steps_to_keep(root: Step, room: int) -> set[int]:
    """Whole levels back from the answer while they fit, then groundwork that several steps share."""
    kept, level = {id(root)}, [root]
    while level:
        level = [each for step in level for each in _earlier(step) if id(each) not in kept]
        if len(wider := kept | set(map(id, level))) > room:
            break
        kept = wider
    users = Counter(id(each) for step in in_order(root) for each in _earlier(step))
    for step in in_order(root):
        if users[id(step)] > 1 and len(kept) < room:
            kept.add(id(step))
    return kept


def _nearest(step: Step, kept: set[int]) -> list[Step]:
    """The kept steps that this one uses, directly or through steps that are folded away."""
    found: dict[int, Step] = {}
    for each in _earlier(step):
        found |= {id(near): near for near in ([each] if id(each) in kept else _nearest(each, kept))}
    return list(found.values())


def _earlier(step: Step) -> list[Step]:
    return [each for each in step.inputs if isinstance(each, Step)]
