"""What a conversation remembers, and what goes in and out of a turn. All of it is plain, frozen data."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum

from dialogue.coaching.progress import Progress
from dialogue.outcomes import Problem
from solver.steps import Value


@dataclass(frozen=True, slots=True)
class Collecting:
    """A story waits for its question."""

    text: str


@dataclass(frozen=True, slots=True)
class AskingNumber:
    problem: Problem


@dataclass(frozen=True, slots=True)
class AskingReplacement:
    problem: Problem


@dataclass(frozen=True, slots=True)
class Confirming:
    """The first reading of the problem waits for a yes or no."""

    problem: Problem
    rejected: int = 0


@dataclass(frozen=True, slots=True)
class Solved:
    """The first reading of the problem has been answered."""

    problem: Problem
    progress: Progress = field(default_factory=Progress)


Focus = Collecting | AskingNumber | AskingReplacement | Confirming | Solved | None


class Mode(StrEnum):
    ANSWERS = "answers"
    HINTS = "hints"
    HINTS_LOCKED = "hints_locked"  # by whoever runs the tutor


@dataclass(frozen=True, slots=True)
class State:
    focus: Focus = None
    lang: str = "en"  # of the replies
    lang_chosen: bool = False  # else it follows the student's language
    serial: int = 0  # counts changes of subject, and marks buttons so that stale ones are known
    mode: Mode = Mode.ANSWERS

    @property
    def hints(self) -> bool:
        return self.mode is not Mode.ANSWERS


@dataclass(frozen=True, slots=True)
class Typed:
    text: str
    lang: str | None = None


@dataclass(frozen=True, slots=True)
class Tapped:
    button: str
    lang: str | None = None


Message = Typed | Tapped


class ButtonKind(StrEnum):
    OPTION = "option"
    ESCAPE = "escape"
    ACTION = "action"


@dataclass(frozen=True, slots=True)
class Button:
    id: str
    label: str
    kind: ButtonKind


@dataclass(frozen=True, slots=True)
class Bubble:
    """One message of the tutor's, in no channel's markup."""

    text: str
    buttons: tuple[Button, ...] = ()


class Status(StrEnum):
    COLLECTING = "collecting"
    CLARIFY = "clarify"
    ANSWERED = "answered"
    DECLINED = "declined"
    CHAT = "chat"


class Verdict(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"


@dataclass(frozen=True, slots=True)
class Reply:
    status: Status
    bubbles: tuple[Bubble, ...]
    answer: Value | None = None
    reason: str | None = None
    verdict: Verdict | None = None


Turn = tuple[State, Reply]


def focused(state: State, focus: Focus) -> State:
    """A change of subject."""
    return replace(state, focus=focus, serial=state.serial + 1)
