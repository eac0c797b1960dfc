"""Replies that ask nothing, and the buttons that any reply can carry."""

from __future__ import annotations

from dataclasses import replace

from dialogue.decision import solved
from dialogue.intents import Intent
from dialogue.outcomes import Declined, Problem
from dialogue.phrases import load_phrases
from dialogue.state import Bubble, Button, ButtonKind, Reply, Solved, State, Status, Turn
from dialogue.wording import objection
from explain.locales import languages, load_locale
from explain.pictures import Picture, picture_of
from explain.voice import voice_for

# These buttons never go stale.
EXAMPLE = "example"
LANGUAGE = "language"


def say(state: State, macro: str, *args: object) -> str:
    return voice_for(state.lang).say("chat", macro, *args)


def remark(state: State, macro: str, *args: object) -> Reply:
    return Reply(Status.CHAT, (Bubble(say(state, macro, *args)),))


def opened(result: Turn, macro: str, *args: object) -> Turn:
    """The same turn, with a sentence before its reply."""
    state, reply = result
    first, *others = reply.bubbles
    text = f"{say(state, macro, *args)}\n{first.text}"
    return state, replace(reply, bubbles=(replace(first, text=text), *others))


def introduction(state: State, macro: str, *args: object) -> Reply:
    """A greeting or help, with problems to tap."""
    examples = enumerate(load_phrases(state.lang).examples)
    buttons = tuple(Button(f"{EXAMPLE}:{index}", text, ButtonKind.ACTION) for index, text in examples)
    return Reply(Status.CHAT, (Bubble(say(state, macro, *args), buttons),))


def language_menu(state: State) -> Reply:
    buttons = (
        Button(f"{LANGUAGE}:{code}", load_locale(code).name, ButtonKind.ACTION) for code in languages()
    )
    return Reply(Status.CHAT, (Bubble(say(state, "which_language"), tuple(buttons)),))


def refusal(state: State, outcome: Declined) -> Reply:
    buttons = [button(state, Intent.HELP, label(state, Intent.HELP))]
    if can_be_disputed(outcome.problem):
        buttons.insert(0, button(state, Intent.MISREAD, say(state, "together_label")))
    return Reply(
        Status.DECLINED, (Bubble(objection(outcome, state.lang), tuple(buttons)),), reason=outcome.reason
    )


def can_be_disputed(problem: Problem) -> bool:
    """Bare mathematics has only one reading, and a text with no numbers leaves nothing to build with."""
    return not problem.bare and bool(problem.story.quantities or problem.readings)


def picture(state: State, focus: Solved) -> Reply:
    if (drawing := _picture(state, focus)) is None:
        return remark(state, "no_picture", _would_spoil(state, focus))
    return Reply(Status.CHAT, (Bubble(drawing.alt, image=drawing.png()),))


def solved_buttons(state: State, focus: Solved) -> tuple[Button, ...]:
    """The conversation's own buttons, which follow the coach's under a settled problem."""
    offered = {Intent.PICTURE: _picture(state, focus), Intent.MISREAD: can_be_disputed(focus.problem)}
    return tuple(button(state, intent, label(state, intent)) for intent, is_on in offered.items() if is_on)


def button(state: State, action: str, text: str, kind: ButtonKind = ButtonKind.ACTION) -> Button:
    """It goes stale at the next change of subject."""
    return Button(f"{state.serial}:{action}", text, kind)


def label(state: State, macro: str) -> str:
    return voice_for(state.lang).say("buttons", macro)


def _picture(state: State, focus: Solved) -> Picture | None:
    if _would_spoil(state, focus):
        return None
    problem = focus.problem
    solution = solved(problem.readings[0], problem).solution
    return picture_of(solution, problem.story, voice_for(state.lang, problem.story.lang))


def _would_spoil(state: State, focus: Solved) -> bool:
    """A picture shows the answer."""
    return (state.hints or focus.progress.practice) and not focus.progress.revealed
