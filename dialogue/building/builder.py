"""When no reading will do: the student says what is asked, which numbers matter and how they relate."""

from __future__ import annotations

from dataclasses import replace

from dialogue.building.drafts import Ask, Draft, Drawing, Goal, Linking, Next, Retell, Sorting
from dialogue.building.drawing import drawing
from dialogue.building.linking import linking, sorted_or_next, sorting
from dialogue.clarifying.views import view_of
from dialogue.cues import has_cue
from dialogue.gaps import rewritten
from dialogue.outcomes import Problem
from dialogue.quoting import question_of
from explain.voice import Voice
from reader.bare import bare_program
from reader.stories import untagged_story
from solver.steps import Unsolvable
from solver.story import Form, Story
from solver.terms import Call, Number, Program, Statements, Term, walk

MOST_NUMBERS = 12


def first_draft(problem: Problem) -> Draft | None:
    if question_of(problem.story):
        return Goal()
    return draft if isinstance(draft := _after_goal(problem), Draft) else None


def ask(draft: Draft, problem: Problem, voice: Voice) -> Ask:
    match draft:
        case Goal():
            options = (
                (voice.say("building", "that_is_asked"), _after_goal(problem)),
                (voice.say("building", "that_is_not_asked"), Retell()),
            )
            return Ask(
                voice.say("building", "goal", question_of(problem.story)), options, _after_goal(problem)
            )
        case Sorting():
            return sorting(draft, problem.story, voice)
        case Linking():
            return linking(draft, problem.story, voice)
        case Drawing():
            return drawing(draft, voice)


def own_sum(text: str, problem: Problem) -> Program | None:
    """The student's sum or equation for this story: bare mathematics that uses some number of it.

    Where one of the reader's readings has the same answer, that one is given, for its reasons.
    """
    story = problem.story
    try:
        program = bare_program(untagged_story(text))
        if not isinstance(program, Call) or not view_of(program, story).has_answer:
            return None
    except (Unsolvable, RecursionError):
        return None
    program = rewritten(program, lambda term: _pointing(term, story))
    if not any(isinstance(term, Number) and term.quantity is not None for term in walk(program)):
        return None
    outcome = view_of(program, story).outcome
    agreeing = (each.program for each in problem.readings if view_of(each.program, story).outcome == outcome)
    return next(agreeing, program)


def _after_goal(problem: Problem) -> Next:
    story = problem.story
    is_chance = bool(problem.readings) and isinstance(problem.readings[0].program, Statements)
    if is_chance or has_cue("about_chance", question_of(story)):
        return Drawing()
    usable = tuple(
        index
        for index, quantity in enumerate(story.quantities)
        if quantity.form not in (Form.ORDINAL, Form.CLOCK)
    )
    return sorted_or_next(Sorting(usable), story) if len(usable) <= MOST_NUMBERS else None


def _pointing(term: Term, story: Story) -> Term:
    if not isinstance(term, Number):
        return term
    same = (index for index, quantity in enumerate(story.quantities) if quantity.value == term.value)
    return replace(term, quantity=next(same, None))
