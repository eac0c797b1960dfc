"""`whymath solve` and `whymath run`: one problem or program, for a person or as JSON."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.jsonl import is_text
from bot.records import Record, run_record, solve_record
from dialogue.checking import exported, verified
from dialogue.outcomes import Answered, Declined, Fault, Outcome, unread
from dialogue.tutor import Tutor, run_program, trace
from dialogue.wording import explanation
from explain.voice import voice_for


@dataclass(frozen=True)
class Choices:
    lang: str | None = None
    verify: bool = False
    export: bool = False
    trace: bool = False


@dataclass
class SolveService:
    outcome_of: Callable[[str], Outcome]
    record_of: Callable[[Outcome, str], Record]
    fields: tuple[str, ...]
    choices: Choices
    key: str = "id"

    @classmethod
    def for_texts(cls, tutor: Tutor, choices: Choices) -> SolveService:
        return cls(tutor.solve, solve_record, ("text",), choices)

    @classmethod
    def for_programs(cls, choices: Choices) -> SolveService:
        return cls(run_program, run_record, ("program",), choices)

    def respond(self, request: Mapping[str, object]) -> Record:
        return self._record(self.outcome_of(str(request[self.fields[0]])))

    def decline(self, fault: Fault, **details: object) -> Record:
        return self._record(unread(fault, "en", **details))

    def print_reply(self, text: str) -> bool:
        """Prints the reply for a person, and tells whether it is what was asked for."""
        outcome = self.outcome_of(text) if is_text(text) else unread(Fault.BAD_REQUEST)
        lang = self._lang(outcome)
        say = voice_for(lang).say
        # An exported program has standard output to itself, so that it can be saved.
        prose = sys.stderr if self.choices.export else sys.stdout
        if not (self.choices.export and isinstance(outcome, Answered)):
            print(explanation(outcome, lang), file=prose)
        if self.choices.trace:
            print("", *trace(outcome), sep="\n", file=prose)
        if isinstance(outcome, Declined):
            return False
        agrees = verified(outcome) if self.choices.verify else None
        if self.choices.verify:
            print(say("worked", "verified", agrees), file=prose)
        if self.choices.export:
            if (program := exported(outcome)) is None:
                print(say("worked", "nothing_to_export"), file=prose)
                return False
            print(program.rstrip())
        return agrees is not False

    def _record(self, outcome: Outcome) -> Record:
        record = self.record_of(outcome, self._lang(outcome))
        if self.choices.verify:
            record["verified"] = verified(outcome)
        if self.choices.export:
            record["problog"] = exported(outcome)
        if self.choices.trace:
            record["trace"] = trace(outcome)
        return record

    def _lang(self, outcome: Outcome) -> str:
        return self.choices.lang or outcome.problem.story.lang
