"""Traits, sets and events of a probability question, in words. A set's own name is never shown."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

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
from solver.probability.traits import Is, Label, Passes, Trait

TOPIC = "probability_words"
FORMS = ("name", "one", "many")
_HAN_MEETS_LATIN = re.compile(r"(?<=[\u4e00-\u9fff])(?=[0-9A-Z])|(?<=[0-9A-Z])(?=[\u4e00-\u9fff])")
_GENERATED = re.compile(r"v\d+|outcome_\d+|.*_other\d*")


@dataclass(frozen=True, slots=True)
class Phrase:
    """A trait as a label inside P(...), as said of one member, and as said of several."""

    name: str
    one: str
    many: str


def said(voice: Voice, topic: str, macro: str, *arguments: object) -> str:
    """One line, evenly spaced however the optional words and the pieces within it fall."""
    text = voice.say(topic, macro, *arguments).replace("\n", voice.locale.space)
    return re.sub(" +", " ", _HAN_MEETS_LATIN.sub(" ", text))


class TraitWords:
    def __init__(self, voice: Voice, groups: Sequence[Group] = (), text: str = "") -> None:
        self._voice = voice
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
                return self._say("value", *self._spelling(label), form, negated)
            case And(()) | Or(()):
                return self._say("anything", isinstance(trait, And) == negated)
        is_or = isinstance(trait, Or) != negated
        parts = [negation(part) if negated else part for part in trait.parts]
        if not is_or and all(isinstance(part, Not) and isinstance(part.part, Is | Passes) for part in parts):
            return self._say("neither", [self._trait(negation(part), form) for part in parts])
        # "Not" goes last, where it cannot seem to cover what follows.
        parts.sort(key=lambda part: isinstance(part, Not))
        texts = [self._trait(part, form) for part in parts]
        texts = [
            self._say("bracketed", text) if _is_compound(part) else text
            for part, text in zip(parts, texts, strict=True)
        ]
        return self._say("joined", texts, is_or)

    def _spelling(self, label: Label) -> tuple[str, str]:
        """A value's text, and what sort of text it is: number, built_in, unnamed or quoted."""
        if not isinstance(label, str):
            return self._voice.number(Fraction(label)), "number"
        if label in self._built_in:
            return label, "built_in" if len(label) > 1 else "quoted"
        if label.upper() in self._capitals:
            return label.upper(), "quoted"
        if _GENERATED.fullmatch(label):
            if label not in self._own:
                self._own.append(label)
            place = [own for own in self._own if _GENERATED.fullmatch(own)].index(label)
            return ascii_uppercase[place] if place < len(ascii_uppercase) else str(place + 1), "unnamed"
        return re.sub(r"^n(?=\d)", "", label).replace("_", " "), "quoted"

    def _say(self, macro: str, *arguments: object) -> str:
        return said(self._voice, TOPIC, macro, *arguments)


class EventWords(TraitWords):
    """Draws are told apart by what they are (a toss, a card), then by their order or their group."""

    def __init__(self, voice: Voice, question: Question, text: str) -> None:
        super().__init__(voice, question.groups, text)
        sets = [constraint.of for constraint in question.constraints]
        self._draws = sorted(draws_behind(*sets), key=drawing_order)
        self._has_deck = any(group.built_in == "deck" for group in question.groups)
        described = sorted((group.order, group.name) for group in question.groups if not group.built_in)
        self._group_names = list(dict.fromkeys(name for _, name in described))
        self.is_about_one_member = len(self._draws) == 1 and self._draws[0].size == 1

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
                return self._say("members", _noun(collection), collection.size, *self._qualifier(collection))
            case Pick(draw, position):
                return self._say("member_at", _noun(draw), position, *self._qualifier(draw))
            case Others(draw, size):
                return self._say("others", _noun(draw), size, *self._qualifier(draw))
            case Rest():
                return self._say("left_over", collection.size)
            case Group():
                return self._say("whole_group", collection.size)
            case Union(_, parts, size):
                if set(parts) != set(self._draws):
                    return self._say("together", [self._subject(part) for part in parts])
                nouns = set(map(_noun, self._draws))
                return self._say("members", nouns.pop() if len(nouns) == 1 else "trial", size, "", 0)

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
