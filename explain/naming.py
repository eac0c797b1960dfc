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


def _is_multiple(source: object, meanings: Meanings) -> bool:
    return isinstance(source, Step) and meanings.told_as(source)[0] in ("times", "part_of")


def _is_about(clause: str, side: str, other: str) -> bool:
    clause = clause.lower()
    return bool(side) and side.lower() in clause and other.lower() not in clause
