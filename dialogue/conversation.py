"""One turn of a conversation: (state, message) -> (state, reply). Every channel is an adapter on `turn`.

a problem --+-- no question ----> Collecting -------- the question --> a problem
            +-- a gap ----------> AskingNumber, AskingReplacement -- the fact --> a problem
            +-- unsure ---------> Confirming -------- yes --> Solved; no --> the next reading
            +-- sure -----------> Solved ------------ why, another way; no --> the next reading
"""

from __future__ import annotations

import re
from dataclasses import replace

from dialogue import replies
from dialogue.coaching import coach
from dialogue.decision import candidates, decide, solved
from dialogue.gaps import with_number, with_replacement
from dialogue.outcomes import Answered, Candidate, Declined, Fault, NeedsClarifying, Outcome, Problem
from dialogue.phrases import Intent, load_phrases, meaning_of
from dialogue.settings import MAX_READINGS_OFFERED, MAX_TEXT_CHARACTERS
from dialogue.state import (
    AskingNumber,
    AskingReplacement,
    Collecting,
    Confirming,
    Focus,
    Message,
    Solved,
    State,
    Tapped,
    Turn,
    focused,
)
from dialogue.tutor import Tutor
from reader.questions import QUESTION_WORD
from reader.stories import untagged_story
from reader.text import fold
from solver.steps import Reason, Unsolvable

_WORD = re.compile(r"[^\W\d_]{3}")  # "2x + 3 = 11" has none, and so is in no language


def turn(state: State, message: Message, tutor: Tutor) -> Turn:
    if message.lang:
        state = replace(state, lang=message.lang, lang_chosen=True)
    if isinstance(message, Tapped):
        return _on_button(state, message.button, tutor)
    if len(message.text) > MAX_TEXT_CHARACTERS:
        return _present(state, tutor.solve(message.text))
    if result := _coached(state, message, tutor):
        return result
    meaning = meaning_of(message.text, state.lang)
    if meaning is None or _belongs_to_a_problem(message.text, meaning.intent, state.focus):
        return _on_text(state, message.text, tutor)
    if state.focus is None and not state.lang_chosen:
        state = replace(state, lang=meaning.lang)
    return _on_intent(state, meaning.intent, meaning.step) or _out_of_place(state)


def _coached(state: State, message: Message, tutor: Tutor) -> Turn | None:
    if not isinstance(state.focus, Solved):
        return None
    result = coach.respond(state, state.focus, message, tutor)
    return result if result is None or isinstance(result, tuple) else _present(state, result)


def _belongs_to_a_problem(text: str, intent: Intent, focus: Focus) -> bool:
    """A known phrase may be only the wrapping: "how many are left? thanks"."""
    numbers = len(untagged_story(text).quantities)
    match focus, intent:
        case (Solved(), Intent.WHY) | (AskingReplacement(), _) | (_, Intent.HELP | Intent.START_OVER):
            return False
        case Collecting(), _:
            return numbers > 0 or _asks(text) or intent in (Intent.PUT_BACK, Intent.KEPT_OUT)
        case AskingNumber(), _:
            return numbers > 0
    return numbers > 1


def _asks(text: str) -> bool:
    return QUESTION_WORD.search(fold(text)) is not None


def _on_button(state: State, button: str, tutor: Tutor) -> Turn:
    for index, example in enumerate(load_phrases(state.lang).examples):
        if button == f"{replies.EXAMPLE}:{index}":
            return _present(state, tutor.solve(example))
    serial, _, action = button.partition(":")
    if serial == str(state.serial) and (result := _coached(state, Tapped(action), tutor)):
        return result
    for intent in Intent:
        if button == f"{state.serial}:{intent}" and (result := _on_intent(state, intent)):
            return result
    return state, replies.remark(state, "stale")


def _on_intent(state: State, intent: Intent, step: int | None = None) -> Turn | None:
    """None where the intent means nothing at this point."""
    match state.focus, intent:
        case Confirming(problem), Intent.YES | Intent.OK:
            return _answer(state, problem, solved(problem.readings[0], problem))
        case Confirming(problem, rejected), Intent.NO:
            return _offer_next(state, problem, rejected + 1)
        case Solved(problem) | AskingNumber(problem), Intent.NO if not problem.bare:
            return _offer_next(state, problem, rejected=1)
        case AskingReplacement(problem), Intent.PUT_BACK | Intent.YES:
            return _present(state, decide(with_replacement(problem, put_back=True)))
        case AskingReplacement(problem), Intent.KEPT_OUT | Intent.NO:
            return _present(state, decide(with_replacement(problem, put_back=False)))
        case AskingReplacement(problem), Intent.UNSURE:
            return _both_ways(state, problem)
        case _, Intent.START_OVER:
            return focused(state, None), replies.remark(state, "start_over")
        case _, Intent.HELP | Intent.GREETING:
            return state, replies.introduction(state, intent)
        case (_, Intent.THANKS | Intent.GOODBYE) | (None | Solved(), Intent.OK | Intent.YES):
            return state, replies.remark(state, Intent.OK if intent is Intent.YES else intent)
    return None


def _out_of_place(state: State) -> Turn:
    """Says again what the tutor is waiting for."""
    match state.focus:
        case Collecting():
            return state, replies.waiting(state)
        case Confirming(problem):
            return state, replies.confirmation(
                state, problem, solved(problem.readings[0], problem), "once_more"
            )
        case AskingNumber(problem) | AskingReplacement(problem):
            return _present(state, decide(problem))
        case Solved():
            return state, replies.remark(state, "what_next")
        case None:
            return state, replies.introduction(state, "nothing_yet")


def _on_text(state: State, text: str, tutor: Tutor) -> Turn:
    match state.focus:
        case Collecting(earlier) if text.strip():
            return _present(state, _continued(earlier, text, tutor))
        case AskingNumber(problem) if not _asks(text):
            match untagged_story(text).quantities:
                case ():
                    return _out_of_place(state)
                case (given,):
                    return _present(state, decide(with_number(problem, given)))
                case _:
                    return _present(state, _continued(problem.story.text, text, tutor))
    return _present(state, tutor.solve(text))


def _continued(earlier: str, text: str, tutor: Tutor) -> Outcome:
    """A message goes on with the story so far, unless it does better as a problem of its own."""
    alone = tutor.solve(text)
    if alone.problem.bare:
        return alone
    joined = tutor.solve(f"{earlier}\n{text}")
    return alone if isinstance(alone, Answered) and not isinstance(joined, Answered) else joined


def _present(state: State, outcome: Outcome) -> Turn:
    problem = outcome.problem
    if not state.lang_chosen and _WORD.search(problem.story.text):
        state = replace(state, lang=problem.story.lang)
    match outcome:
        case Answered(_, best):
            return _answer(state, problem, best)
        case NeedsClarifying(reason=Reason.MISSING_NUMBER):
            state = focused(state, AskingNumber(problem))
            return state, replies.question(state, outcome)
        case NeedsClarifying(reason=Reason.REPLACEMENT_UNSTATED):
            state = focused(state, AskingReplacement(problem))
            return state, replies.question(state, outcome)
        case NeedsClarifying(reason=Reason.NO_QUESTION) | Declined(reason=Reason.NO_QUESTION):
            state = focused(state, Collecting(problem.story.text))
            return state, replies.waiting(state)
        case NeedsClarifying(reason=reason):
            state, reply = _offer(state, problem, rejected=0)
            return state, replace(reply, reason=reason)
        case Declined(details={"missing": _}):  # the reply asks for a fact, so the story waits for it
            state = focused(state, Collecting(problem.story.text))
            return state, replies.refusal(state, outcome)
        case Declined(reason=reason):
            # What was never read, or is not mathematics, does not change the subject.
            if problem.story.text and reason is not Reason.NOT_MATH:
                state = focused(state, None)
            return state, replies.refusal(state, outcome)


def _answer(state: State, problem: Problem, best: Candidate) -> Turn:
    focus = Solved(problem)
    state = focused(state, focus)
    return coach.present(state, focus)


def _offer_next(state: State, problem: Problem, rejected: int) -> Turn:
    return _offer(state, replace(problem, readings=problem.readings[1:]), rejected)


def _offer(state: State, problem: Problem, rejected: int) -> Turn:
    """Shows the best reading that has an answer, for a yes or no."""
    best = next(candidates(problem), None) if rejected < MAX_READINGS_OFFERED else None
    if best is None:
        state = focused(state, None)
        return state, replies.refusal(state, Declined(problem, Fault.NOT_UNDERSTOOD))
    problem = replace(problem, readings=problem.readings[problem.readings.index(best.reading) :])
    state = focused(state, Confirming(problem, rejected))
    return state, replies.confirmation(state, problem, best, "next_reading" if rejected else "first_reading")


def _both_ways(state: State, problem: Problem) -> Turn:
    put_back, kept_out = (with_replacement(problem, put_back) for put_back in (True, False))
    try:
        return state, replies.both_ways(state, put_back, kept_out)
    except Unsolvable:  # as with more draws than things: they can only have been put back
        return _present(state, decide(put_back))
