"""A simulated student who always picks the option that fits the right answer: an upper bound.

    python -m benchmarks.student CORPUS.jsonl... [--limit N] [--set-aside]

To measure whether the questions can be answered by someone who does not know the answer:

    python -m benchmarks.student CORPUS.jsonl... --blind CHATS.json --count 60

That writes chats that stop at a question. Set each `pick` to the number of an option, then run the same
command again: it plays the picks and adds any second questions. When none is left open, it prints the score.
"""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import Any

from dialogue.clarifying.choosing import claim
from dialogue.clarifying.views import view_of
from dialogue.conversation import turn
from dialogue.gaps import with_replacement
from dialogue.state import AskingReplacement, Clarifying, Confirming, Reply, State, Status, Tapped, Typed
from dialogue.tutor import Reads, Tutor
from reader.stories import read_story
from solver.steps import Reason, Value
from solver.story import Reading, Story
from training.answers import is_right
from training.corpora import Row, read_rows

MOST_QUESTIONS = 2
_story = cache(read_story)


class Remembering:
    """A reader that reads each story once, since the student looks at its readings too."""

    def __init__(self, reader: Reads) -> None:
        self._reader = reader
        self._read: dict[tuple[str, bool], list[Reading]] = {}

    def read(self, story: Story, *, wide: bool = False) -> list[Reading]:
        if (story.text, wide) not in self._read:
            self._read[story.text, wide] = self._reader.read(story, wide=wide)
        return self._read[story.text, wide]


@dataclass(frozen=True)
class Result:
    is_right: bool
    is_stated: bool  # the tutor gave an answer, right or wrong
    questions: int  # a yes or no counts as one


def simulate(row: Row, reader: Reads) -> Result:
    """Goes on until an answer, or until two questions and a yes or no have not found one."""
    tutor = Tutor(reader)
    state, reply = turn(State(), Typed(row.text), tutor)
    questions = 0
    while reply.status is Status.CLARIFY and questions <= MOST_QUESTIONS:
        if questions == MOST_QUESTIONS and not isinstance(state.focus, Confirming):
            break
        if (option := _fitting_option(state, row, reader)) is None:
            break
        state, reply = turn(state, Tapped(reply.bubbles[-1].buttons[option].id), tutor)
        questions += 1
    is_stated = reply.status is Status.ANSWERED
    return Result(is_stated and _is_right(reply.answer, row), is_stated, questions)


def _fitting_option(state: State, row: Row, reader: Reads) -> int | None:
    match state.focus:
        case Clarifying(inquiry, question):
            story = inquiry.problem.story
            searches = (reader.read(story, wide=wide) for wide in (False, True))
            views = (view_of(reading.program, story) for reading in chain.from_iterable(searches))
            right = next((view for view in views if _is_right(view.outcome, row)), None)
            claimed = claim(right, question.topic) if right else None
            return question.options.index(claimed) if claimed in question.options else len(question.options)
        case Confirming(inquiry, reading):
            return 0 if _is_right(view_of(reading.program, inquiry.problem.story).outcome, row) else 1
        case AskingReplacement(problem):
            put_back = with_replacement(problem, put_back=True).readings[0]
            return 0 if _is_right(view_of(put_back.program, problem.story).outcome, row) else 1
    return None


def _is_right(value: Value | Reason | None, row: Row) -> bool:
    return value is not None and not isinstance(value, Reason) and is_right(value, row, _story(row.text))


def report(name: str, results: Sequence[Result]) -> str:
    def share(count: int) -> str:
        return f"{100 * count / len(results):.1f}%"

    right = [result.questions for result in results if result.is_right]
    return (
        f"{name}: {len(results)} problems; right at once {share(right.count(0))}; "
        f"within two questions {share(sum(count <= MOST_QUESTIONS for count in right))}; "
        f"with a yes after them {share(len(right))}; "
        f"stated wrongly {share(sum(result.is_stated and not result.is_right for result in results))}; "
        f"mean questions {sum(result.questions for result in results) / len(results):.2f}"
    )


def play_blind(rows: Sequence[Row], reader: Reads, path: Path, count: int) -> str:
    """The file holds only what a student would see. The tutor is deterministic, so picks can be replayed."""
    saved = json.loads(path.read_text(encoding="utf-8")) if path.exists() else []
    picks = {chat["problem"]: [each["pick"] for each in chat["questions"]] for chat in saved}
    chosen = [row for row in rows if row.text in picks] if saved else rows
    played = list(islice(_clarifications(chosen, reader, picks), len(saved) or count))
    path.write_text(
        json.dumps([chat for chat, _, _ in played], ensure_ascii=False, indent=1), encoding="utf-8"
    )
    if waiting := sum(chat["questions"][-1]["pick"] is None for chat, _, _ in played):
        return f"{waiting} of {len(played)} chats in {path} wait for a pick"
    reachable = [is_reached for _, is_reached, row in played if simulate(row, reader).is_right]
    reached = sum(is_reached for _, is_reached, _ in played)
    return (
        f"the picks lead to the right answer in {reached} of {len(played)} chats, "
        f"and in {sum(reachable)} of the {len(reachable)} where the simulated student's do"
    )


def _clarifications(
    rows: Sequence[Row], reader: Reads, picks: dict[str, list[int | None]]
) -> Iterator[tuple[dict[str, Any], bool, Row]]:
    """Each chat that opens with a question, and whether it states or offers the right answer."""
    tutor = Tutor(reader)
    for row in rows:
        state, reply = turn(State(), Typed(row.text), tutor)
        questions: list[dict[str, Any]] = []
        given = iter(picks.get(row.text, ()))
        while isinstance(state.focus, Clarifying):
            buttons, pick = (
                reply.bubbles[-1].buttons[: len(state.focus.question.options) + 1],
                next(given, None),
            )
            options = {str(number): button.label for number, button in enumerate(buttons, 1)}
            questions.append({"tutor": reply.bubbles[-1].text, "options": options, "pick": pick})
            if pick is None:
                break
            if str(pick) not in options:
                raise SystemExit(f"{pick} is no option of: {row.text}")
            state, reply = turn(state, Tapped(buttons[int(pick) - 1].id), tutor)
        if questions:
            yield {"problem": row.text, "questions": questions}, _is_right(_offered(state, reply), row), row


def _offered(state: State, reply: Reply) -> Value | Reason | None:
    if isinstance(state.focus, Confirming):
        return view_of(state.focus.reading.program, state.focus.inquiry.problem.story).outcome
    return reply.answer


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path, help="JSON lines with id, text and answer")
    parser.add_argument("--limit", type=int, help="use only the first LIMIT problems of each file")
    parser.add_argument("--set-aside", action="store_true", help="use only the rows that training sets aside")
    parser.add_argument("--blind", type=Path, metavar="CHATS", help="write, continue or score blind chats")
    parser.add_argument("--count", type=int, default=60, help="how many blind chats to write")
    options = parser.parse_args()

    from reader.reading import shipped_reader

    reader = Remembering(shipped_reader())
    corpora = {}
    for path in options.corpora:
        rows = (row for row in read_rows(path) if row.answer and (row.is_set_aside or not options.set_aside))
        corpora[path.name] = list(islice(rows, options.limit))
    if options.blind:
        mixed = [row for each in zip_longest(*corpora.values()) for row in each if row]
        print(play_blind(mixed, reader, options.blind, options.count))
        return
    for name, listed in corpora.items():
        print(
            report(name, [simulate(row, reader) for row in listed]) if listed else f"{name}: no problems",
            flush=True,
        )


if __name__ == "__main__":
    main()
