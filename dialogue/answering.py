"""What the student's reply to the tutor's own question does."""

from __future__ import annotations

from dataclasses import replace

from dialogue import commands, intake, prompts, replies, settling
from dialogue.building import builder
from dialogue.building.drafts import Drawing
from dialogue.building.drawing import takes_a_number, with_count
from dialogue.clarifying.phrasing import is_exhaustive
from dialogue.clarifying.questions import Told
from dialogue.collecting import asks
from dialogue.decision import decide
from dialogue.gaps import with_number, with_replacement
from dialogue.state import (
    AskingNumber,
    AskingReplacement,
    Building,
    Clarifying,
    Collecting,
    Confirming,
    Correcting,
    Joining,
    State,
    Turn,
    Waiting,
)
from dialogue.tutor import Tutor
from explain.voice import voice_for
from reader.quantities import find_quantities
from reader.text import normalise

_LONGEST_NUMBER_REPLY = 80  # characters


def on_action(state: State, focus: Waiting, action: str, tutor: Tutor) -> Turn | None:
    """For a button that is on offer. None where it is an intent, which means the same everywhere."""
    option = int(action) if action.isdecimal() else None
    match focus:
        case Collecting(text) if action == prompts.FINISHED:
            return settling.take_up(state, tutor.solve(text), tutor)
        case Clarifying(inquiry) if action == prompts.BUILD:
            return settling.build(state, inquiry.problem)
        case _ if option is None and action != prompts.ESCAPE:
            return None
        case Joining(earlier, text):
            return (
                intake.go_on(state, earlier, text, tutor) if option == 0 else intake.begin(state, text, tutor)
            )
        case Correcting(problem, number, places):
            if option is None:
                return replies.opened(commands.gone_back(state), "name_both_numbers", number)
            return intake.renumber(state, problem, places[option], number, tutor)
        case AskingNumber(problem):
            return settling.dispute(state, problem, tutor)
        case AskingReplacement(problem):
            if option is None:
                return settling.both_ways(state, problem, tutor)
            return settling.take_up(state, decide(with_replacement(problem, put_back=option == 0)), tutor)
        case Clarifying(inquiry, question):
            if option is None and not is_exhaustive(question):
                option = len(question.options)
            return settling.inquire(
                state, replace(inquiry, told=(*inquiry.told, Told(question, option))), tutor
            )
        case Confirming(inquiry, reading):
            if option == 0:
                return settling.confirm(state, inquiry, reading, tutor)
            return settling.reject(state, inquiry, reading, tutor)
        case Building(problem, draft) if draft:
            asked = builder.ask(draft, problem, voice_for(state.lang, problem.story.lang))
            following = asked.otherwise if option is None else asked.options[option][1]
            return settling.build_on(state, problem, following, tutor)
    return None


def on_number(state: State, text: str, tutor: Tutor) -> Turn | None:
    """For a short reply with one number in it, where the tutor has asked for one."""
    text = normalise(text)
    numbers = find_quantities(text)
    if len(numbers) > 1:  # "one crate holds 12"
        numbers = tuple(number for number in numbers if number.value != 1)
    if len(numbers) != 1 or len(text) > _LONGEST_NUMBER_REPLY or (asks(text) and len(text.split()) > 3):
        return None
    match state.focus:
        case AskingNumber(problem):
            return settling.take_up(state, decide(with_number(problem, numbers[0])), tutor)
        case Building(problem, Drawing() as draft) if takes_a_number(draft):
            following = with_count(draft, numbers[0].value, voice_for(state.lang, problem.story.lang))
            if following == draft:
                return replies.opened(commands.restated(state), "number_does_not_fit")
            return settling.build_on(state, problem, following, tutor)
    return None
