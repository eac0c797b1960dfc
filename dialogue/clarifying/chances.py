"""What a probability reading claims about its story. Events and traits are said in the story's language."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from dialogue.clarifying.questions import About
from dialogue.clarifying.views import Kind, View
from explain.probability_words import EventWords
from explain.voice import voice_for
from solver.probability.events import Count, Event, draws_of
from solver.probability.logic import ALWAYS, leaves
from solver.probability.roles import number_roles
from solver.probability.sets import Draw, Group, Rest, groups_behind
from solver.probability.traits import Label, labels_of
from solver.terms import Statements

_UNNAMED = re.compile(r"v\d+")
_NEVER_TAKEN_OUT = ("coin", "die")
_LONGEST_OPTION = 140  # characters
_PLAIN_ROLES = ("group_size", "number_drawn", "number_wanted")


def put_back(view: View, _: About = ()) -> str | None:
    draws = [draw for draw in _draws(view) if _can_run_out(draw)]
    if any(isinstance(draw.source, Rest) or (draw.size > 1 and not draw.replaced) for draw in draws):
        return "kept_out"
    sources = [id(draw.source) for draw in draws]
    return "put_back" if any(draw.size > 1 for draw in draws) or len(set(sources)) < len(sources) else None


def event(view: View, _: About = ()) -> str | None:
    return _in_words(view, view.chance.event) if view.chance else None


def known(view: View, _: About = ()) -> str | None:
    if view.chance is None:
        return None
    return "nothing" if view.chance.evidence == ALWAYS else _in_words(view, view.chance.evidence)


def _drawn(view: View, _: About) -> str | None:
    draws = _draws(view)
    is_nested = any(not isinstance(draw.source, Group | Rest) for draw in draws)
    return str(sum(draw.size for draw in draws)) if draws and not is_nested else None


def _pool(view: View, _: About) -> str | None:
    match view.chance.groups if view.chance else []:
        case [Group(size=int(size), built_in=built_in)] if built_in != "coin":
            return str(size)
    return None


def _counts(view: View, about: About) -> str | None:
    """What a number of the story tells."""
    if view.chance is None or not isinstance(view.program, Statements):
        return None
    role = number_roles(view.program).get(about[0])
    if role in _PLAIN_ROLES:
        return role
    value = view.story.quantities[about[0]].value
    facts = [fact for group in view.chance.groups for fact in group.facts if fact.amount == value]
    if len(facts) != 1 or _has_unnamed(facts[0].labels):
        return None
    fact, voice = facts[0], voice_for(view.story.lang)
    words = EventWords(voice, view.chance, view.story.text)
    among = words.phrase(fact.condition).many if fact.condition else ""
    return voice.say("clarify", "fact", words.phrase(fact.trait).many, among, fact.is_share)


def _numbers_given_once(view: View) -> Iterator[About]:
    values = [quantity.value for quantity in view.story.quantities]
    return ((index,) for index in view.used if view.chance and values.count(values[index]) == 1)


def _in_words(view: View, happening: Event) -> str | None:
    """None where the words would be too long to take in, or would call a value "kind A"."""
    assert view.chance is not None
    traits = [each.trait for each in leaves(happening) if isinstance(each, Count)]
    if _has_unnamed(label for trait in traits for label in labels_of(trait)):
        return None
    text = EventWords(voice_for(view.story.lang), view.chance, view.story.text).clause(happening)
    return text if len(text) <= _LONGEST_OPTION else None


def _has_unnamed(labels: Iterable[Label]) -> bool:
    return any(isinstance(label, str) and _UNNAMED.fullmatch(label) for label in labels)


def _draws(view: View) -> list[Draw]:
    return draws_of(view.chance.joint) if view.chance else []


def _can_run_out(draw: Draw) -> bool:
    groups = groups_behind(draw)
    return all(group.size is not None and group.built_in not in _NEVER_TAKEN_OUT for group in groups)


KINDS = (
    Kind("put_back", 0.04, put_back, choices=("put_back", "kept_out")),
    Kind("drawn", 0.06, _drawn),
    Kind("pool", 0.08, _pool),
    Kind("event", 0.08, event),
    Kind("known", 0.08, known),
    Kind("counts", 0.1, _counts, _numbers_given_once),
)
