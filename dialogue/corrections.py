"""Putting right a number or a word that was mistyped."""

from __future__ import annotations

from dataclasses import dataclass
from difflib import SequenceMatcher

from dialogue.clarifying.choosing import MAX_OPTIONS
from dialogue.cues import patterns, whole_words
from dialogue.gaps import rewritten
from dialogue.intents import Intent, Meaning
from dialogue.outcomes import Problem
from reader.stories import read_story
from reader.text import fold
from solver.story import Quantity, Reading, Story
from solver.terms import Number, Term

_MAY_CORRECT = (Intent.CORRECTION, Intent.ATTEMPT)
_LONGEST_REWORDING = 60  # characters


@dataclass(frozen=True, slots=True)
class Correction:
    number: str
    places: tuple[int, ...]  # where it may belong, as indices into Story.quantities


def correction_in(meaning: Meaning | None, story: Story, *, is_solved: bool) -> Correction | None:
    """A number corrects the story only if the old one is in it: otherwise it may be about the answer."""
    if meaning is None or meaning.new is None:
        return None
    if meaning.intent not in _MAY_CORRECT and (is_solved or meaning.intent is not Intent.WHAT_IF):
        return None
    new, old = meaning.new, meaning.old
    if old is not None:
        places = [index for index, quantity in enumerate(story.quantities) if quantity.value == old.value]
    elif meaning.intent is Intent.CORRECTION:
        others = (index for index, quantity in enumerate(story.quantities) if quantity.value != new.value)
        places = sorted(others, key=lambda index: -_likeness(story.quantities[index], new))
    else:
        return None
    return Correction(new.text, tuple(sorted(places[:MAX_OPTIONS]))) if places else None


def renumbered(story: Story, index: int, number: str) -> str:
    old = story.quantities[index]
    return f"{story.text[: old.start]}{number}{story.text[old.end :]}"


def with_same_reading(problem: Problem, index: int, text: str) -> Problem | None:
    """A settled reading outlives a change of a number that it uses, so nothing is asked again."""
    story, program = read_story(text), problem.readings[0].program
    if [each.form for each in story.quantities] != [each.form for each in problem.story.quantities]:
        return None

    def corrected(term: Term) -> Term:
        is_it = isinstance(term, Number) and term.quantity == index
        return Number(story.quantities[index].value, index) if is_it else term

    changed = rewritten(program, corrected)
    return (
        Problem(story, (Reading(changed, problem.readings[0].probability),)) if changed != program else None
    )


def reworded(message: str, text: str) -> str | None:
    """The story after "fewer, not more", if it has the old word just once."""
    if len(message) > _LONGEST_REWORDING:
        return None
    for pattern in patterns("reworded"):
        if (found := pattern.search(fold(message))) and not any(map(str.isdigit, found[0])):
            places = list(whole_words((found["old"],)).finditer(fold(text)))
            if len(places) == 1:
                start, end = places[0].span()
                return text[:start] + message[slice(*found.span("new"))] + text[end:]
    return None


def _likeness(old: Quantity, new: Quantity) -> float:
    return SequenceMatcher(None, old.text, new.text).ratio()
