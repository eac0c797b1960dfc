"""Everything that is said about a problem once its reading is settled."""

from __future__ import annotations

from dataclasses import replace

from dialogue import replies
from dialogue.coaching.progress import Progress
from dialogue.decision import solved
from dialogue.outcomes import Candidate, Outcome
from dialogue.phrases import Intent, meaning_of
from dialogue.state import Bubble, Button, Message, Reply, Solved, State, Status, Tapped, Turn
from dialogue.tutor import Tutor
from dialogue.wording import worked_example


def present(state: State, focus: Solved) -> Turn:
    """The first word on a settled problem: its solution, or with hints on, an invitation to try."""
    best = solved(focus.problem.readings[0], focus.problem)
    text = worked_example(best, focus.problem, state.lang).text()
    return state, Reply(Status.ANSWERED, (Bubble(text, _buttons(state, focus, best)),), best.solution.answer)


def respond(state: State, focus: Solved, message: Message, tutor: Tutor) -> Turn | Outcome | None:
    """A reply; or the outcome of a changed problem, to be taken up; or None if it is not for the coach."""
    step = None
    if isinstance(message, Tapped):
        intent = message.button
    elif meaning := meaning_of(message.text, state.lang):
        intent, step = meaning.intent, meaning.step
    else:
        return None
    best = solved(focus.problem.readings[0], focus.problem)
    if intent == Intent.WHY:
        progress, text = _why(state, focus, best, step)
    elif intent == Intent.ANOTHER_WAY:
        progress, text = _another_way(state, focus, best)
    else:
        return None
    reply = Reply(Status.CHAT, (Bubble(text, _buttons(state, focus, best)),), best.solution.answer)
    return replace(state, focus=replace(focus, progress=progress)), reply


def is_attempt(text: str, lang: str) -> bool:
    """Whether a message offers the student's own answer, which must wait until the reading is settled."""
    return False


def _why(state: State, focus: Solved, best: Candidate, step: int | None) -> tuple[Progress, str]:
    progress = focus.progress
    example = worked_example(best, focus.problem, state.lang)
    count = len(example.steps(progress.way))
    if step is not None and not 1 <= step <= count:
        return progress, replies.say(state, "no_such_step", count)
    if step not in (None, progress.step):
        progress = replace(progress, step=step, depth=0)
    depths = example.depths(progress.way, progress.step)
    if progress.depth < len(depths):
        return replace(progress, depth=progress.depth + 1), depths[progress.depth]
    return replace(progress, step=None, depth=0), replies.say(state, "no_deeper")


def _another_way(state: State, focus: Solved, best: Candidate) -> tuple[Progress, str]:
    if not best.solution.other_ways:
        return focus.progress, replies.say(state, "only_way")
    way = (focus.progress.way + 1) % (len(best.solution.other_ways) + 1)
    steps = worked_example(best, focus.problem, state.lang).numbered_steps(way)
    return Progress(way), f"{replies.say(state, 'another_way' if way else 'first_way')}\n{steps}"


def _buttons(state: State, focus: Solved, best: Candidate) -> tuple[Button, ...]:
    intents = [Intent.WHY, Intent.ANOTHER_WAY] if best.solution.other_ways else [Intent.WHY]
    own = (replies.button(state, intent, replies.label(state, intent)) for intent in intents)
    return (*own, *replies.solved_buttons(state, focus))
