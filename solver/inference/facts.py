"""What the rules may be told. A fact holds numbers and our own names, never a word of the story."""

from __future__ import annotations

from typing import NamedTuple


class Fact(NamedTuple):
    predicate: str
    args: tuple[int | str, ...]

    def __str__(self) -> str:
        return f"{self.predicate}({', '.join(map(str, self.args))})"


def fact(predicate: str, *args: int | str) -> Fact:
    assert len(args) == PREDICATES[predicate], predicate
    return Fact(predicate, args)


# N, T and E are amounts, numbered in the order of the story; R is a rate. D is a description: `asked`,
# `other` (what the question compares with), or an amount whose tags pick out others. I indexes
# Story.quantities. From and To are units, both `same` where nothing is to be converted.
PREDICATES = {
    # The story.
    "quantity": 2,  # N, I: the text gives N
    "single": 1,  # N is an unnumbered "a"
    "unstated": 1,  # N is "some", or one side of a comparison
    "rate": 2,  # R, I: the text gives R for each of something
    "action": 2,  # N, the class of its verb
    "state": 2,  # N, start or end: when it is held
    "money": 1,  # N
    "exceeds": 3,  # N, N, I: the first is I more
    "multiple": 3,  # N, N, I: the first is I times as much
    "counts": 5,  # R, N, E, From, To: N counts what R is for each of, and E tells what is done with it all
    "goes_with": 2,  # N, N: 25 km in 20 minutes
    "part": 2,  # N, N: the first is part of the second
    "applied": 3,  # step, sign, I: what is done to a hidden number
    "result": 2,  # step, I: what that gave
    # The question.
    "asks": 1,  # the kind of question
    "cue": 1,  # left, rest, up or down
    "within": 2,  # D, N: D is part of N
    "any_verb": 1,  # D's verb may be another word for the story's
    "asks_groups": 4,  # R, I, From, To: the question counts what R is for each of
    "sharers": 3,  # N, From, To: N counts what the question's "each" is about
    "same_per": 1,  # R is for each of what the question's "each" is about
    # Semantic matching.
    "about": 4,  # D, T, From, To: T is an amount of D's kind of thing
    "agrees": 2,  # D, E: no place, time or receiver of E is at odds with D
    "same_verb": 2,  # D, E
    "side": 3,  # D, E, how D's holder takes part in E: agent, party, scene or outsider
}
