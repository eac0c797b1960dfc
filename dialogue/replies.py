"""The tutor's side of a conversation: for each kind of state, what it says and the buttons that it offers."""

from __future__ import annotations

from dialogue.decision import solved
from dialogue.outcomes import Candidate, Declined, NeedsClarifying, Problem
from dialogue.phrases import Intent, load_phrases
from dialogue.state import Bubble, Button, ButtonKind, Reply, Solved, State, Status
from dialogue.wording import objection, worked_example
from explain.voice import voice_for
from solver.steps import Reason

EXAMPLE = "example"


def say(state: State, macro: str, *args: object) -> str:
    return voice_for(state.lang).say("chat", macro, *args)


def remark(state: State, macro: str, *args: object) -> Reply:
    return Reply(Status.CHAT, (Bubble(say(state, macro, *args)),))


def introduction(state: State, macro: str) -> Reply:
    """A greeting or help, with problems to tap."""
    examples = enumerate(load_phrases(state.lang).examples)
    buttons = tuple(Button(f"{EXAMPLE}:{index}", text, ButtonKind.ACTION) for index, text in examples)
    return Reply(Status.CHAT, (Bubble(say(state, macro), buttons),))


def confirmation(state: State, problem: Problem, best: Candidate, opening: str) -> Reply:
    reading = worked_example(best, problem, state.lang).reading_in_words()
    text = "\n".join([say(state, opening), reading, say(state, "is_that_it")])
    buttons = (_button(state, Intent.YES, ButtonKind.OPTION), _button(state, Intent.NO, ButtonKind.OPTION))
    return Reply(Status.CLARIFY, (Bubble(text, buttons),))


def question(state: State, outcome: NeedsClarifying) -> Reply:
    """Asks for what the text left out."""
    buttons: tuple[Button, ...]
    if outcome.reason is Reason.MISSING_NUMBER:
        buttons = (_button(state, Intent.NO, ButtonKind.ESCAPE, "nothing_missing"),)
    else:
        buttons = (
            _button(state, Intent.PUT_BACK, ButtonKind.OPTION),
            _button(state, Intent.KEPT_OUT, ButtonKind.OPTION),
            _button(state, Intent.UNSURE, ButtonKind.ESCAPE),
        )
    return Reply(Status.CLARIFY, (Bubble(objection(outcome, state.lang), buttons),), reason=outcome.reason)


def both_ways(state: State, put_back: Problem, kept_out: Problem) -> Reply:
    """For a problem that does not say whether a draw is put back."""
    answers = (
        worked_example(solved(problem.readings[0], problem), problem, state.lang).answer_text()
        for problem in (put_back, kept_out)
    )
    buttons = tuple(
        _button(state, intent, ButtonKind.OPTION) for intent in (Intent.PUT_BACK, Intent.KEPT_OUT)
    )
    text = say(state, "both_ways", *answers)
    return Reply(Status.CLARIFY, (Bubble(text, buttons),), reason=Reason.REPLACEMENT_UNSTATED)


def waiting(state: State) -> Reply:
    buttons = (_button(state, Intent.START_OVER, ButtonKind.ACTION),)
    return Reply(Status.COLLECTING, (Bubble(say(state, "waiting"), buttons),))


def refusal(state: State, outcome: Declined) -> Reply:
    buttons = (_button(state, Intent.HELP, ButtonKind.ACTION),)
    return Reply(Status.DECLINED, (Bubble(objection(outcome, state.lang), buttons),), reason=outcome.reason)


def solved_buttons(state: State, focus: Solved) -> tuple[Button, ...]:
    """The conversation's own buttons, which follow the coach's under a settled problem."""
    return () if focus.problem.bare else (_button(state, Intent.NO, ButtonKind.ACTION, "misread"),)


def button(state: State, action: str, text: str, kind: ButtonKind = ButtonKind.ACTION) -> Button:
    """It goes stale at the next change of subject."""
    return Button(f"{state.serial}:{action}", text, kind)


def label(state: State, macro: str) -> str:
    return voice_for(state.lang).say("buttons", macro)


def _button(state: State, intent: Intent, kind: ButtonKind, macro: str | None = None) -> Button:
    return button(state, intent, label(state, macro or intent), kind)
