"""The tags of an amount, the same in every language. Words are lemmas, lower case and Simplified."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto

Words = frozenset[str]
NONE: Words = frozenset()


class Mark(StrEnum):
    START = auto()  # at first; 原有
    END = auto()  # now; 现在
    LEFT = auto()  # left; 剩
    STILL = auto()  # 还有: "still has", or else "also has"
    PAST = auto()
    ONGOING = auto()  # were playing
    PASSIVE = auto()
    EXTRA = auto()  # 3 more; 又
    TOTAL = auto()  # altogether; 共
    PART = auto()  # 3 of them; 其中
    REST = auto()  # the others
    NOT = auto()
    SINGLE = auto()  # "a pen", with no number
    CHANGE = auto()  # money given back
    GROUP = auto()  # its `who` is several people
    ACTS = auto()  # what is counted is the subject: 3 birds flew away
    MAYBE_RATE = auto()  # "a pen costs $2" is a price for each only if pens are counted
    LISTED = auto()  # joined to the amount before it by "and"
    UP = auto()  # everything must fit
    DOWN = auto()  # only full ones count
    SHARED = auto()  # equally
    ABLE = auto()  # how many can be made
    ASKING = auto()  # it stands in the question


class Comparison(StrEnum):
    MORE = auto()
    LESS = auto()
    TIMES = auto()


@dataclass(frozen=True, slots=True)
class Thing:
    unit: str = ""  # a measure or a container: km, dollar, bag (of rice). "?length" is any length
    object: str = ""
    modifiers: Words = NONE
    classifier: str = ""  # a word that only counts: piece, 枝

    @property
    def counted(self) -> str:
        return self.unit or self.object or self.classifier

    @property
    def qualities(self) -> Words:
        """What tells it from other things that are counted alike."""
        return self.modifiers | {self.object} if self.unit and self.object else self.modifiers

    def __str__(self) -> str:
        return " ".join(filter(None, (self.unit, self.classifier, *sorted(self.modifiers), self.object)))


UNREAD = Thing("?unread")  # its clause relates it to others in a way that no tag holds


@dataclass(slots=True)
class Tags:
    """An amount of the story, or the one that the question asks for."""

    quantity: int | None = None  # index into Story.quantities; None for "some" and for the question
    thing: Thing = Thing()
    verb: str = ""
    action: str = "other"  # the verb's class
    who: Words = NONE
    party: Words = NONE  # to or from whom
    place: Words = NONE  # and any other circumstance
    time: Words = NONE
    per: Thing | None = None
    comparison: Comparison | None = None
    than: Tags | None = None
    marks: set[Mark] = field(default_factory=set)
    clause: int = 0
    guesses: int = 0  # tags that were filled in from more than one choice

    @property
    def is_relation(self) -> bool:
        return self.than is not None or (self.per is not None and Mark.MAYBE_RATE not in self.marks)

    @property
    def words(self) -> Words:
        thing = self.thing
        return (thing.modifiers | {thing.object} | self.who | self.party | self.place | self.time) - {""}

    def __str__(self) -> str:
        shown = {
            "unit": self.thing.unit or self.thing.classifier,
            "object": self.thing.object,
            "modifiers": "+".join(sorted(self.thing.modifiers)),
            "verb": self.verb and f"{self.verb}({self.action})",
            **{name: "+".join(sorted(getattr(self, name))) for name in ("who", "party", "place", "time")},
            "per": self.per,
            "marks": "+".join(sorted(self.marks)),
            str(self.comparison): self.than and f"[{self.than}]",
        }
        return " ".join(f"{name}={value}" for name, value in shown.items() if value)


@dataclass(slots=True)
class Analysis:
    amounts: list[Tags] = field(default_factory=list)
    questions: list[Tags] = field(default_factory=list)
    unread_clauses: int = 0  # they speak of amounts in a way that no tag holds
