"""What speaks for or against a candidate, beside the network's own probability. Each is a plain number."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from reader.candidates import Candidate, is_negative, outcome_of
from reader.passage import stem
from reader.text import HAS_HAN, fold
from solver.operations import OPERATIONS
from solver.steps import Reason, Value
from solver.story import Form, Quantity, Story
from solver.terms import Call, Number, Program, Statements, Term, walk

Evidence = dict[str, float]
_CHANGES = ("raised", "reduced", "before_raise", "before_cut")
_ADDITIVE = ("Addition", "Subtraction", "Sum", "Difference", "Comparison")
_OF_A_LIST = ("mean", "median", "largest", "smallest", "gcd", "lcm", "next_term")


def weighed_options(candidates: Sequence[Candidate], story: Story) -> list[Evidence]:
    """The evidence for each candidate that makes sense, and last for none of them being right."""
    proved = {candidate.outcome for candidate in candidates if candidate.proof}
    options = [
        _source(candidate, proved, story) | _plausibility(candidate, story)
        for candidate in candidates
        if candidate.makes_sense
    ]
    return [*options, _against_all([c for c in candidates if not c.proof], story)]


def _source(candidate: Candidate, proved: set[Value | Reason], story: Story) -> Evidence:
    if not (proof := candidate.proof):
        return {
            "log_probability": candidate.log_probability,
            "agrees_with_proof": candidate.outcome in proved,
        }
    doubts = {f"proof.{name}": min(value, 3) for name, value in proof.evidence.items()}
    return {
        "proof": 1,
        "proof.chinese": story.lang != "en",
        "proof.log_support": candidate.log_probability,
        f"proof.by.{proof.rules[0]}": 1,
        **doubts,
    }


def _plausibility(candidate: Candidate, story: Story) -> Evidence:
    program, outcome = candidate.program, candidate.meaning
    if isinstance(outcome, Reason):
        return {"refusal": 1, f"refusal.{outcome}": 1}
    kind = _kind(program)
    found = _uses(program, story)
    if kind == "probability":
        found["certain"] = outcome in (0, 1)
    else:
        found |= _shape(outcome, story) if isinstance(outcome, Fraction) else {}
        found["negative"] = is_negative(outcome)
    if kind == "arithmetic":
        found |= _working(program, story)
        takes_a_list = any(isinstance(term, Call) and term.name in _OF_A_LIST for term in walk(program))
        found["unused_of_a_list"] = takes_a_list * found["unused"]
    return {kind: 1} | {f"{kind}.{name}": value for name, value in found.items()}


def _against_all(written: Sequence[Candidate], story: Story) -> Evidence:
    """Longer and stranger stories are misread more often."""
    sensible = sum(math.exp(c.log_probability) for c in written if c.makes_sense)
    best = (
        {f"none.{_kind(written[0].program)}": 1, "none.log_best": written[0].log_probability}
        if written
        else {}
    )
    return {
        "none": 1,
        "none.log_unexplained": math.log(max(1 - sensible, 1e-3)),
        "none.log_length": math.log(len(story.text.encode()) / 150),
        "none.log_numbers": math.log((1 + len(story.quantities)) / 4),
        "none.chinese": story.lang != "en",
        **best,
    }


def _kind(program: Program) -> str:
    if isinstance(program, Statements):
        return "probability"
    return "algebra" if isinstance(program, Call) and program.name == "solve" else "arithmetic"


def _uses(program: Program, story: Story) -> Evidence:
    numbers = [term for term in walk(program) if isinstance(term, Number)]
    used = Counter(number.value for number in numbers if not number.known)
    stated = [q for q in story.quantities if q.form not in (Form.ORDINAL, Form.CLOCK)]
    unused = [q for q in stated if q.value not in used and q.value != 1]
    asked = _words(story.asked.noun)
    return {
        "unused": min(len(unused), 3),
        "unused_share": sum(q.form is not Form.WHOLE for q in unused),
        "unused_as_asked": bool(asked) and any(_words(q.noun) >= asked for q in unused),
        "used_again": min((used - Counter(q.value for q in story.quantities)).total(), 3),
        "constants": min(sum(number.known and number.value != 1 for number in numbers), 3),
        "log_size": math.log(sum(1 for _ in walk(program))),
    }


def _shape(value: Fraction, story: Story) -> Evidence:
    """Whoever sets a problem makes its answer come out neatly."""
    is_whole = value.denominator == 1
    is_count = bool(story.asked.noun)
    whole_story = all(q.value.denominator == 1 for q in story.quantities)
    return {
        "zero": value == 0,
        "as_stated": any(q.value == value for q in story.quantities),
        "broken": not is_whole,
        "broken_count": not is_whole and is_count,
        "broken_from_wholes": not is_whole and whole_story,
        "endless_decimal": 10**6 % value.denominator != 0,
        "endless_above_one": 10**6 % value.denominator != 0 and value > 1,
        "below_one": 0 < value < 1,
        "share_as_asked": 0 < value < 1 and story.asked.unit == "%",
        "huge": value > 200 * max((q.value for q in story.quantities), default=1),
    }


def _working(program: Program, story: Story) -> Evidence:
    calls = [term for term in walk(program) if isinstance(term, Call)]
    inner = [value for call in calls[1:] if isinstance(value := outcome_of(call), Fraction)]
    added = [
        [quantity for argument in call.args if (quantity := _quantity(argument, story))]
        for call in calls
        if OPERATIONS[call.name].solution_type in _ADDITIVE
    ]
    return {
        "look_up": not calls,
        "discount_as_change": any(  # 八折 is what is still paid, not what comes off
            call.name in _CHANGES and (q := _quantity(call.args[1], story)) and q.form is Form.DISCOUNT
            for call in calls
        ),
        "negative_on_the_way": any(value < 0 for value in inner),
        "zero_on_the_way": 0 in inner,
        "endless_on_the_way": any(10**6 % value.denominator and value > 1 for value in inner),
        "adds_unlike_units": any(len({stem(q.unit) for q in terms if q.unit}) > 1 for terms in added),
        "adds_rate_to_amount": any(len({bool(q.per) for q in terms}) > 1 for terms in added),
    }


def _quantity(term: Term, story: Story) -> Quantity | None:
    return story.quantities[term.quantity] if isinstance(term, Number) and term.quantity is not None else None


def _words(noun: str) -> set[str]:
    return set(fold(noun)) if HAS_HAN.search(noun) else set(map(stem, noun.split()))
