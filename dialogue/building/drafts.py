"""A model that the student and the tutor are making together, as plain data."""

from __future__ import annotations

from dataclasses import dataclass

from solver.terms import Call, Program, Term


@dataclass(frozen=True, slots=True)
class Goal:
    """What is asked?"""


@dataclass(frozen=True, slots=True)
class Sorting:
    """Which numbers matter?"""

    kept: tuple[int, ...]  # indices into Story.quantities
    checked: int = 0  # how many of them are known to matter


@dataclass(frozen=True, slots=True)
class Linking:
    """How do they relate? Two amounts of the pile become one, until only the answer is left."""

    pile: tuple[Term, ...]
    made: tuple[Call, ...] = ()
    pair: tuple[int, ...] = ()  # places in the pile
    family: str = ""  # the kind of link, once that is chosen
    page: int = 0  # of the options


@dataclass(frozen=True, slots=True)
class Drawing:
    """A probability problem, as picks from one collection."""

    size: int | None = None
    wanted: int | None = None
    picks: int | None = None
    put_back: bool | None = None


Draft = Goal | Sorting | Linking | Drawing


@dataclass(frozen=True, slots=True)
class Retell:
    """The question has to be given again."""


@dataclass(frozen=True, slots=True)
class Finished:
    program: Program


Next = Draft | Finished | Retell | None  # None: nothing is left to offer


@dataclass(frozen=True, slots=True)
class Ask:
    """What a draft asks, and where each reply leads."""

    text: str
    options: tuple[tuple[str, Next], ...] = ()
    otherwise: Next = None  # where "none of these" leads
