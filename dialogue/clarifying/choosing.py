"""Which question to ask, and what its reply does to the readings.

A reply is noisy evidence: a student picks the option that the right reading claims, except for a slip.
Replies re-rank the readings by Bayes' rule, and the question asked is the one whose reply has the most
mutual information with the reading. A kind of question that is hard to answer slips more, and so tells less.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from dialogue.clarifying import amounts, chances
from dialogue.clarifying.questions import Inquiry, Question, Told, Topic
from dialogue.clarifying.views import View, view_of
from dialogue.outcomes import Problem
from solver.story import Reading

KINDS = {kind.name: kind for kind in (*amounts.KINDS, *chances.KINDS)}
MAX_OPTIONS = 4
MAX_READINGS = 32
_LEAST_INFORMATION = 0.05  # bits
_LEAST_SHARE_TO_RAISE = 0.02  # of the readings' total probability
_ROOM_FOR_WIDER = 0.8  # how much of the chance that all readings are wrong a wider search may claim

Weighted = Sequence[tuple[View, float]]


def claim(view: View, topic: Topic) -> str | None:
    if topic not in view.claims:
        view.claims[topic] = KINDS[topic.kind].claim(view, topic.about)
    return view.claims[topic]


def answer_key(reading: Reading, problem: Problem) -> str:
    """The same for readings with the same answer."""
    return str(view_of(reading.program, problem.story).outcome)


def best_question(inquiry: Inquiry) -> Question | None:
    """None where no question would tell the remaining readings apart."""
    weighted = _weighted(fitting(inquiry))
    total = sum(weight for _, weight in weighted)
    if not total:
        return None
    weighted = [(view, weight / total) for view, weight in weighted]
    asked = {told.question.topic for told in inquiry.told}
    topics = dict.fromkeys(
        Topic(kind.name, about)
        for kind in KINDS.values()
        for view, weight in weighted
        if weight >= _LEAST_SHARE_TO_RAISE
        for about in kind.raised_by(view)
    )
    questions = filter(None, (_question(topic, weighted) for topic in topics if topic not in asked))
    scored = [(_information(question, weighted), question) for question in questions]
    information, question = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return question if information >= _LEAST_INFORMATION else None


def ranked(inquiry: Inquiry) -> Problem:
    """The problem as it stands after the replies. There is still room for every reading being wrong."""
    problem = inquiry.problem
    unlisted = max(0.0, 1 - sum(reading.probability for reading in problem.readings))
    kept = [reading for reading in problem.readings if answer_key(reading, problem) not in inquiry.rejected]
    weighted = _weighted(replace(problem, readings=tuple(kept)))
    for told in inquiry.told:
        if told.option is None:
            continue
        before = sum(weight for _, weight in weighted)
        weighted = [(view, weight * _replies(told.question, view)[told.option]) for view, weight in weighted]
        # A reading that was never proposed is half like those that were, and half anything at all.
        alike = sum(weight for _, weight in weighted) / before if before else 0.0
        unlisted *= (alike + 1 / (len(told.question.options) + 1)) / 2
    total = unlisted + sum(weight for _, weight in weighted) or 1.0
    readings = (replace(old, probability=new / total) for old, (_, new) in zip(kept, weighted, strict=True))
    return replace(problem, readings=tuple(sorted(readings, key=lambda reading: -reading.probability)))


def fitting(inquiry: Inquiry) -> Problem:
    """As `ranked`, without the readings that go against a reply."""
    problem = ranked(inquiry)
    readings = (
        reading
        for reading in problem.readings
        if not any(_goes_against(view_of(reading.program, problem.story), told) for told in inquiry.told)
    )
    return replace(problem, readings=tuple(readings))


def widened(inquiry: Inquiry, found: Sequence[Reading]) -> Inquiry:
    """With those readings of a wider search that suit the replies and give an answer of their own."""
    problem = inquiry.problem
    seen = {answer_key(reading, problem) for reading in fitting(inquiry).readings}
    new = replace(problem, readings=tuple(each for each in found if answer_key(each, problem) not in seen))
    suited = {id(reading.program) for reading in fitting(replace(inquiry, problem=new)).readings}
    added = [reading for reading in new.readings if id(reading.program) in suited]
    added = added[: max(0, MAX_READINGS - len(problem.readings))]
    room = _ROOM_FOR_WIDER * max(0.0, 1 - sum(reading.probability for reading in problem.readings))
    scale = min(1.0, room / (sum(reading.probability for reading in added) or 1.0))
    added = [replace(reading, probability=reading.probability * scale) for reading in added]
    return replace(inquiry, problem=replace(problem, readings=(*problem.readings, *added)), is_widened=True)


def _weighted(problem: Problem) -> Weighted:
    return [(view_of(reading.program, problem.story), reading.probability) for reading in problem.readings]


def _question(topic: Topic, weighted: Weighted) -> Question | None:
    support: dict[str, float] = defaultdict(float)
    for view, weight in weighted:
        if (claimed := claim(view, topic)) is not None:
            support[claimed] += weight
    if len(support) < 2:
        return None
    likeliest = sorted(support, key=lambda claimed: -support[claimed])[:MAX_OPTIONS]
    # The order of the options must not give away which one the tutor expects.
    in_order = sorted(likeliest, key=lambda claimed: (len(claimed), claimed))
    return Question(topic, KINDS[topic.kind].choices or tuple(in_order))


def _replies(question: Question, view: View) -> list[float]:
    """The chance of each option, and last of the way out, if this reading is right."""
    count = len(question.options) + 1
    if (expected := _expected(question, view)) is None:
        return [1 / count] * count
    slip = KINDS[question.topic.kind].slip
    return [1 - slip if option == expected else slip / (count - 1) for option in range(count)]


def _expected(question: Question, view: View) -> int | None:
    claimed, options = claim(view, question.topic), question.options
    if claimed is None:
        return None
    return options.index(claimed) if claimed in options else len(options)


def _goes_against(view: View, told: Told) -> bool:
    return told.option is not None and _expected(told.question, view) not in (None, told.option)


def _information(question: Question, weighted: Weighted) -> float:
    rows = [(_replies(question, view), weight) for view, weight in weighted]
    overall = [sum(row[option] * weight for row, weight in rows) for option in range(len(rows[0][0]))]
    return _entropy(overall) - sum(weight * _entropy(row) for row, weight in rows)


def _entropy(chances_of: Sequence[float]) -> float:
    return -sum(chance * math.log2(chance) for chance in chances_of if chance)
