"""What to call the result of a step: whose amount it is, or the words of the story that it comes from."""

from __future__ import annotations

from fractions import Fraction

from explain.meanings import Meanings
from explain.passage import Passage
from solver.steps import Step, in_order
from solver.terms import Number

_GAPS = ("more_than", "less_than")
_FACTORS = ("times", "times_fewer", "part_of", "whole_from")
_TWO = Number(Fraction(2))
_EVENTS = ("gain", "loss", "before_gain", "before_loss")


def quote_for(step: Step, meanings: Meanings) -> str:
    name, order = meanings.told_as(step)
    passage = meanings.passage
    quantities = [passage.quantity(step.inputs[at]) for at in order]
    if name in ("+", "-", "*", "/", "groups", "share", "fit") or len(order) > 2:  # no one number tells it
        last = quantities[-1]
        return passage.quote(last) if last and passage.neighbours(last) == set(quantities) - {None} else ""
    telling = quantities[0 if name == "part_of" else -1] if name in (*_GAPS, *_FACTORS, *_EVENTS) else None
    return passage.quote(telling) if telling else ""


def twins_of(step: Step, root: Step, meanings: Meanings) -> list[Step]:
    """The other intermediate steps that have the same reason, and so may have the same name."""
    others = (each for each in in_order(root)[:-1] if each is not step and "arguments" in each.details)
    return [each for each in others if meanings.told_as(each)[0] == meanings.told_as(step)[0]]


def source_of(step: Step, twins: list[Step], passage: Passage) -> str:
    """The clause that brings in a step's last number, unless it would do for one of its twins too."""
    ours = set(map(passage.quantity, step.inputs))
    theirs = {passage.quantity(source) for twin in twins for source in twin.inputs}
    last = max(filter(None, ours - theirs), key=lambda each: each.start, default=None)
    quote = passage.quote(last) if last else ""
    return "" if quote in {passage.quote(each) for each in theirs - ours if each} else quote


def owner_of(step: Step, meanings: Meanings) -> str:
    """The side of a comparison that a step finds, provided that it starts from the other side."""
    name, order = meanings.told_as(step)
    if name not in (*_GAPS, *_FACTORS):
        return ""
    passage = meanings.passage
    base, link = (step.inputs[at] for at in (order[::-1] if name == "part_of" else order))
    quantity = passage.quantity(link)
    comparison = passage.comparison(quantity) if quantity else None
    if quantity is None or comparison is None:
        return ""
    if name in _GAPS:
        forwards = comparison.first_is_larger == (name == "more_than")
    else:
        forwards = name in ("times", "part_of")
    if not passage.is_alone(quantity):  # "3 more than twice Bo's": only the gap, going forwards, ends it
        return comparison.first if forwards and name in _GAPS and _is_multiple(base, meanings) else ""
    found, known = (comparison.first, comparison.second)[:: 1 if forwards else -1]
    if isinstance(base, Step):
        return found if known and owner_of(base, meanings) == known else ""
    given = passage.quantity(base)
    return found if given and _is_about(passage.clause(given), known, found) else ""


def is_doubled(step: Step, root: Step, passage: Passage) -> bool:
    """Whether it is the sum of two amounts plus or minus their gap, which a later step halves."""
    if len(step.inputs) != 2:
        return False
    total, gap = map(passage.quantity, step.inputs)
    halved = any(
        later.inputs[0] is step and later.inputs[1] == _TWO
        for later in in_order(root)
        if later.method in ("/", "share")
    )
    return halved and passage.says(total, "total") and passage.says(gap, "gap")


def is_overlap(step: Step, meanings: Meanings) -> bool:
    """Whether it takes those in both of two groups from the sum of the groups."""
    match step.inputs:
        case Step() as added, both if meanings.told_as(added)[0] in ("+", "total"):
            return meanings.passage.says(meanings.passage.quantity(both), "overlap")
    return False


def _is_multiple(source: object, meanings: Meanings) -> bool:
    return isinstance(source, Step) and meanings.told_as(source)[0] in ("times", "part_of")


def _is_about(clause: str, side: str, other: str) -> bool:
    clause = clause.lower()
    return bool(side) and side.lower() in clause and other.lower() not in clause
