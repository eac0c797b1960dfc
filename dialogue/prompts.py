"""What the tutor is waiting for, in words and buttons. It follows from the state, so it can be said again."""

from __future__ import annotations

from collections.abc import Iterable

from dialogue.building import builder
from dialogue.building.drafts import Drawing
from dialogue.building.drawing import takes_a_number
from dialogue.clarifying import phrasing
from dialogue.collecting import asks
from dialogue.decision import decide, solved
from dialogue.intents import Intent
from dialogue.outcomes import Answered, Problem
from dialogue.quoting import facts_and_question, mention
from dialogue.replies import button, label, say
from dialogue.state import (
    AskingNumber,
    AskingReplacement,
    Bubble,
    Building,
    Button,
    ButtonKind,
    Clarifying,
    Collecting,
    Confirming,
    Correcting,
    Joining,
    Reply,
    State,
    Status,
    Waiting,
)
from dialogue.wording import objection, worked_example
from explain.voice import Voice, voice_for
from reader.stories import read_story
from solver.steps import Reason

# A button's action is the number of an option, counted from 0, one of these, or an intent.
ESCAPE = "escape"
BUILD = "build"
FINISHED = "finished"
_MOST_NUMBERS_LISTED = 8


def prompt(state: State, focus: Waiting) -> Reply:
    match focus:
        case Collecting(text):
            return _collecting(state, text)
        case Joining():
            labels = (say(state, "same_problem_label"), say(state, "new_problem_label"))
            return _asking(say(state, "same_or_new"), _options(state, labels), status=Status.COLLECTING)
        case Correcting(problem, number, places):
            mentions = [mention(problem.story, index) for index in places]
            names = [each.name for each in mentions]
            labels_of = (each.name if names.count(each.name) == 1 else each.clause for each in mentions)
            buttons = (*_options(state, labels_of), _escape(state, say(state, "none_label")))
            return _asking(say(state, "which_number", number), buttons, status=Status.COLLECTING)
        case AskingNumber(problem):
            buttons = (_escape(state, label(state, "nothing_missing")),)
            return _asking(_gap(state, problem), buttons, Reason.MISSING_NUMBER)
        case AskingReplacement(problem):
            buttons = (*replacement_options(state), _escape(state, label(state, "unsure")))
            return _asking(_gap(state, problem), buttons, Reason.REPLACEMENT_UNSTATED)
        case Clarifying():
            return _clarifying(state, focus)
        case Confirming():
            return _confirming(state, focus)
        case Building():
            return _building(state, focus)


def expects_a_number(state: State) -> bool:
    """Whether a typed number means itself. A channel must not then use numbers to pick buttons."""
    match state.focus:
        case AskingNumber():
            return True
        case Building(draft=Drawing() as draft):
            return takes_a_number(draft)
    return state.hints and state.focus is not None and not isinstance(state.focus, Waiting)


def replacement_options(state: State) -> tuple[Button, ...]:
    voice = voice_for(state.lang)
    return _options(
        state, (voice.say("clarify", "put_back_option", each, None) for each in ("put_back", "kept_out"))
    )


def _collecting(state: State, text: str) -> Reply:
    story = read_story(text)
    names = [mention(story, index).name for index in range(len(story.quantities))]
    buttons = [button(state, Intent.START_OVER, label(state, Intent.START_OVER))]
    if asks(text):
        buttons.insert(0, button(state, FINISHED, say(state, "finished_label")))
        words = say(state, "waiting_for_facts", names[-_MOST_NUMBERS_LISTED:], facts_and_question(text)[1])
    else:
        words = say(state, "waiting_for_question", names[-_MOST_NUMBERS_LISTED:])
    return _asking(words, buttons, status=Status.COLLECTING)


def _clarifying(state: State, focus: Clarifying) -> Reply:
    inquiry, question = focus.inquiry, focus.question
    story, voice = inquiry.problem.story, _voice(state, inquiry.problem)
    way_out = say(state, "not_sure_label" if phrasing.is_exhaustive(question) else "none_label")
    buttons = [*_options(state, phrasing.option_labels(question, story, voice)), _escape(state, way_out)]
    if inquiry.rejected or any(told.is_escape for told in inquiry.told):
        buttons.append(button(state, BUILD, say(state, "build_label")))
    return _asking(phrasing.question_text(question, story, voice), buttons, inquiry.reason)


def _confirming(state: State, focus: Confirming) -> Reply:
    problem = focus.inquiry.problem
    if state.hints:
        reading = phrasing.paraphrase(focus.reading, problem.story, _voice(state, problem))
    else:
        reading = worked_example(solved(focus.reading, problem), problem, state.lang).reading_in_words()
    text = "\n".join([say(state, "my_reading"), reading, say(state, "is_that_it")])
    return _asking(text, _options(state, (label(state, "yes"), label(state, "no"))), focus.inquiry.reason)


def _building(state: State, focus: Building) -> Reply:
    if focus.draft is None:
        buttons = (button(state, Intent.START_OVER, label(state, Intent.START_OVER)),)
        return _asking(say(state, "your_own_sum"), buttons, status=Status.COLLECTING)
    asked = builder.ask(focus.draft, focus.problem, _voice(state, focus.problem))
    way_out = say(state, "none_label" if len(asked.options) > 2 else "not_sure_label")
    return _asking(
        asked.text, (*_options(state, (text for text, _ in asked.options)), _escape(state, way_out))
    )


def _gap(state: State, problem: Problem) -> str:
    outcome = decide(problem)
    assert not isinstance(outcome, Answered)
    return objection(outcome, state.lang)


def _asking(
    text: str, buttons: Iterable[Button], reason: str | None = None, status: Status = Status.CLARIFY
) -> Reply:
    return Reply(status, (Bubble(text, tuple(buttons)),), reason=reason)


def _options(state: State, labels: Iterable[str]) -> tuple[Button, ...]:
    return tuple(button(state, str(index), text, ButtonKind.OPTION) for index, text in enumerate(labels))


def _escape(state: State, text: str) -> Button:
    return button(state, ESCAPE, text, ButtonKind.ESCAPE)


def _voice(state: State, problem: Problem) -> Voice:
    return voice_for(state.lang, problem.story.lang)
