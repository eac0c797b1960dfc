"""What an arithmetic or algebra reading claims about its story.

Claims come from a program's structure and behaviour, so that plain signs make them as well as named reasons.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, pairwise, permutations

from dialogue.clarifying.parties import parties
from dialogue.clarifying.questions import About
from dialogue.clarifying.views import Kind, View, sign, value_of
from dialogue.quoting import mention
from explain.voice import voice_for
from solver.algebra.problem import unknowns_of
from solver.operations import OPERATIONS
from solver.steps import Reason
from solver.story import Form, Quantity, Story
from solver.terms import Call, Name, Number, Term, walk

_DIRECTIONS = {1: "more", -1: "less", 0: "same"}
_MOST_NUMBERS_TO_PAIR = 8
_TIMES = {"start": "before", "end": "after", "added": "change", "removed": "change"}
_ROUNDINGS = {
    **dict.fromkeys(("groups_needed", "ceil"), "up"),
    **dict.fromkeys(("full_groups", "full_share", "floor"), "down"),
    "left_over": "left_over",
}
# Operations that a student could not tell apart by the question alone share a goal.
_GOALS = {
    **dict.fromkeys(("total", "gain", "groups", "either"), "whole"),
    **dict.fromkeys(("loss", "rest", "left_over"), "left"),
    **dict.fromkeys(("before_gain", "before_loss", "before_raise", "before_cut"), "start"),
    **dict.fromkeys(("gained", "lost"), "change"),
    **dict.fromkeys(("share", "full_share"), "each"),
    **dict.fromkeys(("fit", "full_groups", "groups_needed"), "groups"),
    **dict.fromkeys(("fraction_of", "percent_of", "as_percent"), "portion"),
    **dict.fromkeys(("area", "triangle_area"), "area"),
    **dict.fromkeys(("side_from_area", "side_from_perimeter"), "side"),
    **dict.fromkeys(("largest", "most"), "most"),
    **dict.fromkeys(("smallest", "least"), "least"),
    **{name: name for name in ("difference", "how_many_times", "perimeter", "volume", "gcd", "lcm", "mean")},
    **{name: name for name in ("median", "both", "choose", "arrange", "clock_after", "clock_before")},
    **{name: name for name in ("elapsed", "enough", "ratio")},
}
_HOLDS_THE_REST = ("rest", "loss", "before_gain")  # the first amount includes the others
_OBJECTIONS = {Reason.MISSING_NUMBER: "missing", Reason.UNRELATED: "unrelated"}


def _needs(view: View, about: About) -> str | None:
    """One digit a number: 1 if it matters."""
    if not view.has_answer or not set(about) <= view.used | view.unused:
        return None
    return "".join(str(int(index in view.used)) for index in about)


def _distinct_numbers(view: View) -> list[int]:
    """A value that the story repeats may be pointed at in either place."""
    values = [quantity.value for quantity in view.story.quantities]
    return [index for index in sorted(view.used | view.unused) if values.count(values[index]) == 1]


def _some_needed(count: int) -> Callable[[View], Iterable[About]]:
    def raised_by(view: View) -> Iterable[About]:
        numbers = _distinct_numbers(view)
        if count > 1 and len(numbers) > _MOST_NUMBERS_TO_PAIR:
            return []
        return (about for about in combinations(numbers, count) if view.unused.intersection(about))

    return raised_by


def _size(view: View, about: About) -> str | None:
    if not isinstance(view.outcome, Fraction) or view.chance:
        return None
    return _DIRECTIONS[sign(view.outcome - view.story.quantities[about[0]].value)]


def _plainly_comparable(view: View) -> Iterator[About]:
    """Amounts of the asked kind that only grow, or only shrink, on the way: no sum is needed to compare."""
    for index, path in view.paths.items():
        quantity = view.story.quantities[index]
        values = [quantity.value, *(value_of(call) for call, _ in path)]
        moves = {sign(after - before) for before, after in pairwise(values) if before and after}
        is_plain = _is_amount(quantity) and moves in ({1}, {-1}) and view.trend(index) == 1
        if is_plain and not parties(view.story, index):  # else "who has more?" asks the same
            is_asked_kind = _is_asked_kind(quantity, view.story)
            if is_asked_kind or (is_asked_kind is None and not any(_scales(call) for call, _ in path)):
                yield (index,)


def _who(view: View, about: About) -> str | None:
    return {"more": "asked", "less": "stated"}.get(_size(view, about) or "")


def _compared_people(view: View) -> Iterator[About]:
    return ((index,) for index in sorted(view.used) if parties(view.story, index))


def _effect(view: View, about: About) -> str | None:
    trend = view.trend(about[0])
    return None if trend is None else _DIRECTIONS[trend]


def _varied_numbers(view: View) -> Iterator[About]:
    for index in _distinct_numbers(view):
        if index in view.used and view.story.quantities[index].form not in (Form.CLOCK, Form.ORDINAL):
            yield (index,)


def _each(view: View, about: About) -> str | None:
    """An amount is for each one if it is multiplied by a count on its way to the answer."""
    (index,) = about
    if index not in view.paths:
        return None
    for call, position in view.paths[index]:
        operation = OPERATIONS[call.name]
        if operation.role(position) in ("each", "total", "count"):
            return {"each": "each", "total": "together"}.get(operation.role(position))
        if call.name == "/":
            return None if position else "together"
        if call.name == "*":
            return "each" if _is_count(call.args[1 - position], view.story) else None
        if operation.sign not in ("+", "-"):
            return None
    return "together"


def _possible_rates(view: View) -> Iterator[About]:
    for index in view.paths:
        quantity = view.story.quantities[index]
        may_be_rate = _is_amount(quantity) and (quantity.per or _is_asked_kind(quantity, view.story))
        if may_be_rate and _each(view, (index,)) == "each":
            yield (index,)


def _when(view: View, about: About) -> str | None:
    if not (path := view.paths.get(about[0])):
        return None
    call, position = path[0]
    return _TIMES.get(OPERATIONS[call.name].role(position))


def _ends_of_a_change(view: View) -> Iterator[About]:
    return ((index,) for index in view.paths if _when(view, (index,)) in ("before", "after"))


def _includes(view: View, about: About) -> str | None:
    """Judged where the two numbers first meet."""
    if not all(index in view.paths for index in about):
        return None
    outer, inner = (view.paths[index] for index in about)
    call, position = next(step for step in outer if any(step[0] is call for call, _ in inner))
    if call.name in _HOLDS_THE_REST and position == 0:
        return "yes"
    return (
        "no" if OPERATIONS[call.name].sign == "+" or call.name in (*_HOLDS_THE_REST, "difference") else None
    )


def _wholes_and_parts(view: View) -> Iterator[About]:
    quantities = view.story.quantities
    for about in permutations(view.paths, 2):
        (whole, _), (part, _) = (view.paths[index][0] for index in about)
        pair = [quantities[index] for index in about]
        is_alike = (
            all(map(_is_amount, pair)) and pair[0].unit == pair[1].unit and pair[0].value > pair[1].value
        )
        if whole is part and is_alike and _includes(view, about) == "yes":
            yield about


def _share_of(view: View, about: About) -> str | None:
    """The amount that a fraction, percent or multiple is taken of."""
    for call, position in view.paths.get(about[0], ()):
        operation = OPERATIONS[call.name]
        if operation.sign == "/" or call.name in ("before_raise", "before_cut"):
            return "unstated" if position else None
        if operation.sign == "*" or call.name in ("raised", "reduced"):
            base = call.args[0 if position else 1]
            if isinstance(base, Number):
                return None if base.quantity is None else mention(view.story, base.quantity).name
            return "worked_out"
    return None


def _shares(view: View) -> Iterator[About]:
    return ((index,) for index in view.paths if is_share(view.story.quantities[index]))


def _rounding(view: View, _: About) -> str | None:
    for call in view.calls:
        if call.name in _ROUNDINGS:
            return _ROUNDINGS[call.name]
    is_broken = isinstance(view.outcome, Fraction) and view.outcome.denominator > 1
    return "exact" if is_broken and view.calls and _sign_of(view.calls[0]) == "/" else None


def _if_rounded(view: View) -> list[About]:
    return [()] if _rounding(view, ()) not in (None, "exact") else []


def goal(view: View, _: About = ()) -> str | None:
    return _GOALS.get(view.calls[0].name) if view.calls else None


def _which_unknown(view: View, _: About) -> str | None:
    match view.program:
        case Call("solve", (asked, *equations)) if len(names := unknowns_of(*equations)) == 2:
            values = [value_of(Call("solve", (Name(name), *equations))) for name in names]
            if isinstance(asked, Call):
                return {"list": "both", "+": "sum", "-": "gap"}.get(asked.name)
            first, second = values
            if first is not None and second is not None and first != second:
                return "larger" if view.outcome == max(first, second) else "smaller"
    return None


def _complete(view: View, _: About) -> str | None:
    return _OBJECTIONS.get(view.outcome) if isinstance(view.outcome, Reason) else "complete"


def _if_objecting(view: View) -> list[About]:
    return [()] if view.outcome in _OBJECTIONS else []


def is_share(quantity: Quantity) -> bool:
    is_fraction = quantity.form is Form.FRACTION and not quantity.unit
    return is_fraction or quantity.form in (Form.PERCENT, Form.DISCOUNT, Form.MULTIPLE)


def _is_amount(quantity: Quantity) -> bool:
    return not is_share(quantity) and quantity.form not in (Form.ORDINAL, Form.CLOCK)


def _is_count(term: Term, story: Story) -> bool:
    indices = [leaf.quantity for leaf in walk(term) if isinstance(leaf, Number) and leaf.quantity is not None]
    return bool(indices) and all(_is_amount(story.quantities[index]) for index in indices)


def _is_asked_kind(quantity: Quantity, story: Story) -> bool | None:
    """None where the words of either are not known."""
    voice = voice_for(story.lang)
    ours, asked = (
        voice.singular(each.unit or each.noun).lower().rpartition(" ")[2] for each in (quantity, story.asked)
    )
    return ours == asked if ours and asked else None


def _sign_of(call: Call) -> str:
    return OPERATIONS[call.name].sign if call.name in OPERATIONS else ""


def _scales(call: Call) -> bool:
    return _sign_of(call) not in ("+", "-") and call.name not in ("part_of", "times", "raised", "reduced")


KINDS = (
    Kind("who", 0.03, _who, _compared_people, ("stated", "asked")),
    Kind("rounding", 0.05, _rounding, _if_rounded, ("up", "down", "left_over", "exact")),
    Kind("needs", 0.05, _needs, _some_needed(1), ("1", "0")),
    Kind("needs_two", 0.1, _needs, _some_needed(2), ("11", "10", "01", "00")),
    Kind("needs_three", 0.15, _needs, _some_needed(3)),
    Kind("size", 0.06, _size, _plainly_comparable, ("more", "less", "same")),
    Kind("each", 0.05, _each, _possible_rates, ("each", "together")),
    Kind("when", 0.08, _when, _ends_of_a_change, ("before", "after", "change")),
    Kind("includes", 0.08, _includes, _wholes_and_parts, ("yes", "no")),
    Kind("share_of", 0.12, _share_of, _shares),
    Kind("goal", 0.12, goal),
    Kind("which_unknown", 0.08, _which_unknown),
    Kind("effect", 0.18, _effect, _varied_numbers, ("more", "less", "same")),
    Kind("complete", 0.2, _complete, _if_objecting, ("complete", "missing", "unrelated")),
)
