"""An outcome in words, for a person."""

from __future__ import annotations

from dialogue.outcomes import GAPS, Answered, Candidate, Declined, NeedsClarifying, Outcome, Problem
from explain.probability import missing_fact
from explain.voice import voice_for
from explain.worked import WorkedExample


def worked_example(candidate: Candidate, problem: Problem, lang: str) -> WorkedExample:
    story = problem.story
    voice = voice_for(lang, story.lang)
    program, solution = candidate.reading.program, candidate.solution
    return WorkedExample(program, solution, story if story.text else None, voice, bare=problem.bare)


def explanation(outcome: Outcome, lang: str) -> str:
    """The whole reply to one problem, where no conversation follows."""
    voice = voice_for(lang, outcome.problem.story.lang)
    match outcome:
        case Answered(problem, best):
            return worked_example(best, problem, lang).text()
        case NeedsClarifying(problem, Candidate() as best, reason) if reason not in GAPS:
            example = worked_example(best, problem, lang)
            return "\n".join(
                [
                    voice.say("worked", "unsure", reason, example.answer_text()),
                    example.numbered_steps(),
                    voice.say("worked", "check_it"),
                ]
            )
        case NeedsClarifying() | Declined(details={"missing": _}):
            return f"{objection(outcome, lang)}\n{voice.say('worked', 'add_it')}"
        case Declined():
            return objection(outcome, lang)


def objection(outcome: NeedsClarifying | Declined, lang: str) -> str:
    """What stands in the way of an answer, with a way forward or a question."""
    voice = voice_for(lang, outcome.problem.story.lang)
    if "missing" in outcome.details:
        return missing_fact(outcome.details, voice)
    return voice.say("reasons", outcome.reason, outcome.details)
