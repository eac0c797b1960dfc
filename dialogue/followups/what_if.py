""" "What if it were 50?": which number is meant, and what changes."""

from __future__ import annotations

import re
from dataclasses import replace

from dialogue.followups.lesson import Lesson, lines
from dialogue.followups.programs import value_of, with_draws_kept_out, with_draws_put_back
from dialogue.followups.words import pattern, story_words
from dialogue.intents import Meaning
from reader.text import fold, normalise
from solver.story import Form, Quantity, Reading

TOPIC = "followups"
_SHARES = (Form.PERCENT, Form.DISCOUNT)
_CLAUSE_END = re.compile(r"[,.;?!，。；？！]")
_NAMED, _SAME_FORM = 4, 2  # against 1 for a word that merely stands near the number


def targets(lesson: Lesson, meaning: Meaning, text: str) -> list[int]:
    """The indices of the numbers that may be meant: one, unless it is unclear."""
    quantities, new = lesson.story.quantities, meaning.new
    assert new is not None
    places = [
        at for at, each in enumerate(quantities) if (each.form is Form.CLOCK) == (new.form is Form.CLOCK)
    ]
    if meaning.old:
        old = meaning.old
        places = [
            at for at in places if old.value == quantities[at].value or f"{old.text}%" == quantities[at].text
        ] or places
    text = normalise(text)
    scores = {at: _fit(lesson, at, new, text) for at in places}
    best = [at for at in places if scores[at] == max(scores.values())]
    return [at for at in best if quantities[at] in lesson.used] or best


def as_replacement(new: Quantity, old: Quantity) -> Quantity:
    """For 15%, "what if it were 20?" means 20%."""
    if old.form is Form.PERCENT and new.form in (Form.WHOLE, Form.DECIMAL) and new.value >= 1:
        return replace(new, text=f"{new.text}%", value=new.value / 100, form=Form.PERCENT)
    return new


def what_changes(before: Lesson, after: Lesson, old: Quantity, new: Quantity) -> str:
    was = {before.line(step) for step in before.steps}
    changed = [step for step in after.steps if after.line(step) not in was]
    numbers = [after.number_of(step) for step in changed] if len(changed) < len(after.steps) else []
    opening = after.say(TOPIC, "what_if", before.given(old), after.given(new), after.answer == before.answer)
    which = after.say(TOPIC, "steps_change", numbers, len(after.steps)) if changed else ""
    return lines(
        f"{opening}{after.voice.locale.space}{after.example.answer_sentence()}",
        which,
        *map(after.heading, changed),
    )


def other_replacement(lesson: Lesson, text: str) -> str:
    """For "what if it goes back?". Empty if the message is not about that."""
    kept_out = pattern("kept_out").search(fold(text)) is not None
    if not lesson.is_chance or not (kept_out or pattern("put_back").search(fold(text))):
        return ""
    program = (with_draws_kept_out if kept_out else with_draws_put_back)(lesson.program)
    value = value_of(program)
    if value is None or value == lesson.answer:
        return lesson.say(TOPIC, "replacement_impossible" if value is None else "replacement_same")
    other = Lesson(lesson.problem, lesson.lang, Reading(program, 1.0))
    return lines(lesson.say(TOPIC, "replacement", kept_out), other.example.text())


def _fit(lesson: Lesson, at: int, new: Quantity, text: str) -> int:
    story = lesson.story
    quantity = story.quantities[at]
    after, before = _CLAUSE_END.split(text[new.end :])[0], text[: new.start]
    tags = story_words(f"{quantity.unit} {quantity.noun}")
    score = _NAMED * len(tags & story_words(after[:20]))
    signs = lesson.voice.locale.currency_signs
    if before.endswith(tuple(signs)):
        score += _NAMED * (quantity.unit in signs)
    score += _SAME_FORM * (new.form in _SHARES and quantity.form in _SHARES)
    lead_in = story.text[story.quantities[at - 1].end if at else 0 : quantity.start]
    return score + len(story_words(before) & story_words(_CLAUSE_END.split(lead_in)[-1]))
