"""Traits, sets and events of a probability question, in words. A set's own name is never shown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import ascii_uppercase

from explain.probability_story import Members, StoryWords, Wording
from explain.voice import Voice
from solver.probability.events import Aggregate, AllDifferent, AllSame, Count, Event, Question
from solver.probability.logic import And, Not, Or, negation
from solver.probability.sets import (
    Collection,
    Draw,
    Group,
    Others,
    Pick,
    Rest,
    Union,
    drawing_order,
    draws_behind,
    groups_behind,
    size_of,
)
from solver.probability.traits import Is, Label, Passes, Trait, labels_of
from solver.story import Quantity

TOPIC = "probability_words"
FORMS = ("name", "one", "many")
_HAN_MEETS_LATIN = re.compile(r"(?<=[\u4e00-\u9fff])(?=[0-9A-Z])|(?<=[0-9A-Z])(?=[\u4e00-\u9fff])")
_OTHER_SIDE = {"heads": "tails", "tails": "heads"}
_GENERATED = re.compile(r"v\d+|outcome_\d+|.*_other\d*")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A trait as a label inside P(...), and as a predicate of one member ("is red") and of several."""

    name: str
    one: str
    many: str


def said(voice: Voice, topic: str, macro: str, *arguments: object) -> str:
    """One line, evenly spaced however the optional words and the pieces within it fall."""
    text = voice.say(topic, macro, *arguments).replace("\n", voice.locale.space)
    return re.sub(" +", " ", _HAN_MEETS_LATIN.sub(" ", text))


class TraitWords:
    def __init__(
        self, voice: Voice, groups: Sequence[Group] = (), text: str = "", quantities: Sequence[Quantity] = ()
    ) -> None:
        self._voice = voice
        borrows = text and voice.shares_language
        self._story = StoryWords(text, voice.locale.code, quantities) if borrows else None
        self._has_deck = any(group.built_in == "deck" for group in groups)
        self._are_outcomes = False  # values are results of trials, not kinds of thing
        # A fair coin is read the same with its sides swapped, so the reader may name either.
        self._swaps_sides = False
        self._capitals = set(re.findall(r"\b[A-Z]{1,3}\b", text, re.ASCII))  # events, blood types
        self._built_in: set[Label] = set()
        self._own: list[str] = []
        for group in groups:
            labels = [label for attribute in group.attributes for label in attribute.labels]
            if group.built_in:
                self._built_in.update(labels)
            else:
                self._own += [label for label in labels if isinstance(label, str) and label not in self._own]

    def phrase(self, trait: Trait) -> Phrase:
        return Phrase(*(self._trait(trait, form) for form in FORMS))

    def label(self, label: Label) -> str:
        return self._trait(Is(label), "name")

    def _trait(self, trait: Trait, form: str, negated: bool = False) -> str:
        match trait:
            case Not(part):
                return self._trait(part, form, not negated)
            case Passes(test, bound):
                return self._say(
                    "test", test, "" if bound is None else self._voice.number(bound), form, negated
                )
            case Is(label):
                return self._say("value", self._wording(label), form, negated)
            case And(()) | Or(()):
                return self._say("anything", isinstance(trait, And) == negated, form)
        is_or = isinstance(trait, Or) != negated
        parts = [negation(part) if negated else part for part in trait.parts]
        if not is_or and all(isinstance(part, Not) and isinstance(part.part, Is | Passes) for part in parts):
            return self._say("neither", [self._trait(part, form) for part in parts])
        # "Not" goes last, where it cannot seem to cover what follows.
        parts.sort(key=lambda part: isinstance(part, Not))
        texts = [self._trait(part, form) for part in parts]
        texts = [
            self._say("bracketed", text) if _is_compound(part) else text
            for part, text in zip(parts, texts, strict=True)
        ]
        return self._say("joined", texts, is_or)

    def _wording(self, label: Label) -> Wording:
        """The story's sorts, or number, rank, built_in, letter, unnamed, or a quoted kind or outcome."""
        if not isinstance(label, str):
            return Wording("rank" if self._has_deck else "number", self._voice.number(Fraction(label)))
        if label in self._built_in:
            side = _OTHER_SIDE.get(label, label) if self._swaps_sides else label
            return Wording("built_in", side) if len(label) > 1 else Wording("letter", label.upper())
        if label.upper() in self._capitals:
            return Wording("letter", label.upper())
        if _GENERATED.fullmatch(label):
            if label not in self._own:
                self._own.append(label)
            place = [own for own in self._own if _GENERATED.fullmatch(own)].index(label)
            return Wording("unnamed", ascii_uppercase[place : place + 1] or str(place + 1))
        quoted = re.sub(r"^n(?=\d)", "", label).replace("_", " ")
        told = self._story.wording(label) if self._story else None
        return told or Wording("outcome" if self._are_outcomes else "kind", quoted)

    def _say(self, macro: str, *arguments: object) -> str:
        return said(self._voice, TOPIC, macro, *arguments)


class EventWords(TraitWords):
    """Draws are told apart by what they are (a toss, a card), then by their order or their group."""

    def __init__(
        self, voice: Voice, question: Question, text: str, quantities: Sequence[Quantity] = ()
    ) -> None:
        super().__init__(voice, question.groups, text, quantities)
        sets = [constraint.of for constraint in question.constraints]
        self._draws = sorted(draws_behind(*sets), key=drawing_order)
        described = sorted((group.order, group.name) for group in question.groups if not group.built_in)
        self._group_names = list(dict.fromkeys(name for _, name in described))
        self.is_about_one_member = len(self._draws) == 1 and self._draws[0].size == 1
        own = [group for group in question.groups if not group.built_in]
        self._are_outcomes = not self.is_about_one_member and all(group.size is None for group in own)
        self.members = Members()
        self._has_worded_values = False
        if story := self._story:
            traits = (each.trait for each in question.constraints if isinstance(each, Count))
            asked = {label for trait in traits for label in labels_of(trait) if isinstance(label, str)}
            sides = asked & self._built_in & _OTHER_SIDE.keys()
            self._swaps_sides = len(sides) == 1 and story.other_side(sides.pop())
            self._has_worded_values = all(map(story.wording, asked - self._built_in))
            if self._has_worded_values or not self._are_outcomes:
                self.members = story.members(own, self._draws)

    def group_number(self, group: Group) -> int:
        """Which of several groups this is, counting from 1; 0 where there is no need to say."""
        names = self._group_names
        return names.index(group.name) + 1 if len(names) > 1 and group.name in names else 0

    def clause(self, event: Event) -> str:
        match event:
            case Count(of, trait, low, high):
                if of.size == 1 and low == high:
                    trait = trait if low else negation(trait)
                    return self._say("one_is", self._subject(of), self.phrase(trait))
                if isinstance(trait, Not) and low == high and low in (0, of.size):
                    trait, low = trait.part, int(size_of(of)) - low
                    high = low
                return self._say("count", self._subject(of), self.phrase(trait), low, high, of.size)
            case AllSame() | AllDifferent():
                return self._matching(event, negated=False)
            case Not(AllSame() | AllDifferent() as constraint):
                return self._matching(constraint, negated=True)
            case Aggregate(of, _, function, test):
                return self._say(
                    "aggregate", self._subject(of), "" if of.size == 1 else function, self.phrase(test)
                )
            case Not(Aggregate(test=test) as constraint):
                return self.clause(replace(constraint, test=negation(test)))
            case Not(Count(of, trait, low, high)) if low == high == of.size:
                return self.clause(Count(of, trait, 0, high - 1))
            case Not(part):
                return self._say("denied", self._bracketed(part))
            case And(()) | Or(()):
                return self._say("whatever", isinstance(event, And))
            case And(parts):
                return self._say("clauses", self._conjuncts(parts), False)
            case Or(parts):
                return self._say("clauses", [self._bracketed(part) for part in parts], True)

    def _conjuncts(self, parts: Sequence[Event]) -> list[str]:
        """Several exact counts on one set are said together: "of the 5 picks, 2 are red and 3 are blue"."""
        exact = [
            part for part in parts if isinstance(part, Count) and part.low == part.high and part.of.size != 1
        ]
        shared = {of for of, times in Counter(part.of for part in exact).items() if times > 1}
        texts = []
        for part in parts:
            if isinstance(part, Count) and part in exact and part.of in shared:
                counts = [(each.low, self.phrase(each.trait)) for each in exact if each.of == part.of]
                texts.append(self._say("make_up", self._subject(part.of), counts))
            else:
                texts.append(self._bracketed(part))
        return list(dict.fromkeys(texts))

    def _bracketed(self, event: Event) -> str:
        return (
            self._say("bracketed", self.clause(event)) if isinstance(event, And | Or) else self.clause(event)
        )

    def _matching(self, event: AllSame | AllDifferent, negated: bool) -> str:
        attribute = event.attribute.replace("color", "colour") if self._has_deck else ""
        return self._say(
            "matching", self._subject(event.of), attribute, isinstance(event, AllSame), negated, event.of.size
        )

    def _subject(self, collection: Collection) -> str:
        match collection:
            case Draw():
                return self._of_draw("members", collection, collection.size)
            case Pick(draw, position):
                return self._of_draw("member_at", draw, position)
            case Others(draw, size):
                return self._of_draw("others", draw, size)
            case Rest():
                return self._say("left_over", collection.size)
            case Group():
                return self._say("whole_group", collection.size)
            case Union(_, parts, size):
                if set(parts) != set(self._draws):
                    return self._say("together", [self._subject(part) for part in parts])
                nouns = set(map(_noun, self._draws))
                noun = self._worded(nouns.pop()) if len(nouns) == 1 else "trial"
                return self._say("members", noun, self.members, size, "", 0)

    def _of_draw(self, macro: str, draw: Draw, number: int) -> str:
        return self._say(macro, self._worded(_noun(draw)), self.members, number, *self._qualifier(draw))

    def _worded(self, noun: str) -> str:
        """It is not a trial that "is a girl" or "germinates", but the one that is tried."""
        return "tried" if noun == "trial" and self._has_worded_values else noun

    def _qualifier(self, draw: Draw) -> tuple[str, int]:
        peers = [each for each in self._draws if _noun(each) == _noun(draw)]
        if len(peers) == 1:
            return "", 0
        if isinstance(draw.source, Union) and sum(isinstance(each.source, Union) for each in peers) == 1:
            return "mixture", 0
        are_single = all(each.size == 1 for each in peers)
        if isinstance(draw.source, Group) and (number := self.group_number(draw.source)):
            rivals = [each for each in peers if groups_behind(each) == [draw.source]]
            if rivals == [draw] and (draw.source.size is not None or not are_single):
                return "group", number
        return "place" if are_single else "round", peers.index(draw) + 1


def _noun(draw: Draw) -> str:
    """What one member of the draw is: the kind of built-in group, a pick or a trial."""
    kinds = {group.built_in or ("trial" if group.size is None else "pick") for group in groups_behind(draw)}
    return kinds.pop() if len(kinds) == 1 else "pick"


def _is_compound(trait: Trait) -> bool:
    return isinstance(trait.part if isinstance(trait, Not) else trait, And | Or)
