"""A linear equation as two bars of one length, where every term is an amount above zero."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import cast

from explain.equations import Typesetter
from explain.pictures.amounts import say
from explain.pictures.bar_models import MAX_BARS
from explain.pictures.canvas import Note, Panel, Tag
from explain.pictures.figures.bars import Bars, Row, Segment
from explain.pictures.shapes import Tone
from explain.voice import Voice
from solver.algebra.linear import linear_form
from solver.algebra.problem import Equation, Problem, unknowns_of
from solver.algebra.roots import find_roots
from solver.algebra.sums import Summand, added, expanded, summands
from solver.steps import Step, Unsolvable, in_order
from solver.story import Form
from solver.terms import Name

_MOST_COPIES = 8


def algebra_panels(root: Step, voice: Voice) -> Iterator[Panel]:
    equations = [
        cast(Equation, step.details["equation"]) for step in in_order(root) if step.method == "equation"
    ]
    values = _solution(equations)
    typesetter = Typesetter(voice, fractions=root.details["form"] is Form.FRACTION)
    tones = dict(zip(values, (Tone.FOUND, Tone.OTHER, Tone.EMPTY), strict=False))
    for equation in equations if 0 < len(values) == len(tones) else ():
        sides = [_terms(equation, side) for side in (0, 1)]
        if all(0 < len(terms) <= MAX_BARS and min(term.coefficient for term in terms) > 0 for terms in sides):
            rows = [Row([_segment(term, values, tones, typesetter) for term in terms]) for terms in sides]
            notes = [
                Note(f"{name} = {typesetter.value(values[name])}", tones[name])
                for name in unknowns_of(equation.difference)
            ]
            texts = [typesetter.term(added(terms)) for terms in sides]
            alt = say(voice, "balance", *texts, [note.text for note in notes])
            yield Panel(Bars(rows), alt, notes, heading=typesetter.equation(equation))


def _solution(equations: list[Equation]) -> dict[str, Fraction]:
    """Empty unless the equations are linear and give every unknown one positive value."""
    if not equations or not all(linear_form(equation.difference) for equation in equations):
        return {}
    names = unknowns_of(*(equation.difference for equation in equations))
    try:
        (root,) = find_roots(Problem(tuple(map(Name, names)), tuple(equations), names, asks_list=True))
    except Unsolvable:
        return {}
    values = {name: cast(Fraction, root.unknowns[name].exact) for name in names}
    return values if all(value > 0 for value in values.values()) else {}


def _terms(equation: Equation, side: int) -> list[Summand]:
    return [term for term in expanded(summands((equation.left, equation.right)[side])) if term.coefficient]


def _segment(
    term: Summand, values: Mapping[str, Fraction], tones: Mapping[str, Tone], typesetter: Typesetter
) -> Segment:
    tag = Tag(typesetter.term(added([term])))
    if not isinstance(term.core, Name):
        return Segment(term.coefficient, Tone.GIVEN, tag)
    name, copies = term.core.text, term.coefficient
    segment = Segment(copies * values[name], tones[name], tag)
    return segment._replace(cells=int(copies), each=name) if copies in range(2, _MOST_COPIES + 1) else segment
