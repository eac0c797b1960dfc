"""`whymath chat`: the conversation in a terminal, or as JSON lines."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from bot.failures import report
from bot.jsonl import is_text
from bot.records import Record, chat_record
from dialogue import replies
from dialogue.conversation import turn
from dialogue.outcomes import Fault, unread
from dialogue.phrases import Intent, meaning_of
from dialogue.state import AskingNumber, Button, Message, Reply, State, Tapped, Typed
from dialogue.tutor import Tutor
from explain.locales import language_for

_ROW_WIDTH = 80


def first_state(lang: str | None) -> State:
    return State(lang=lang, lang_chosen=True) if lang else State()


@dataclass
class ChatService:
    """Conversations by their `chat` value, kept until the command ends."""

    tutor: Tutor
    start: State
    key: str = "chat"
    fields: tuple[str, ...] = ("text", "button")
    _states: dict[str, State] = field(default_factory=dict)

    def respond(self, request: Mapping[str, object]) -> Record:
        tag, button = request.get("lang"), request.get("button")
        lang = language_for(tag) if is_text(tag) else None
        message = Tapped(button, lang) if is_text(button) else Typed(str(request["text"]), lang)
        chat = json.dumps(request.get(self.key), sort_keys=True)
        self._states[chat], reply = turn(self._states.get(chat, self.start), message, self.tutor)
        return chat_record(reply)

    def decline(self, fault: Fault, **details: object) -> Record:
        return chat_record(replies.refusal(self.start, unread(fault, self.start.lang, **details)))


def chat_in_terminal(tutor: Tutor, state: State) -> None:
    """Runs until a goodbye or the end of input."""
    with suppress(ImportError):  # it gives `input` history and editing; Windows has its own
        import readline  # noqa: F401
    options = _show(replies.introduction(state, Intent.GREETING), state, ())
    while True:
        try:
            typed = input("> " if sys.stdin.isatty() else "").strip()
        except EOFError:
            return
        if not typed:
            continue
        state, reply = _guarded_turn(state, typed, options, tutor)
        options = _show(reply, state, options)
        if (meaning := meaning_of(typed, state.lang)) and meaning.intent is Intent.GOODBYE:
            return


def _guarded_turn(state: State, typed: str, options: tuple[Button, ...], tutor: Tutor) -> tuple[State, Reply]:
    if not is_text(typed):
        return state, replies.refusal(state, unread(Fault.BAD_REQUEST))
    numbered: dict[str, Message] = {
        str(number): Tapped(button.id) for number, button in enumerate(options, 1)
    }
    try:
        return turn(state, numbered.get(typed, Typed(typed)), tutor)
    except Exception as error:
        report(error)
        return state, replies.refusal(state, unread(Fault.INTERNAL_ERROR))


def _show(reply: Reply, state: State, options: tuple[Button, ...]) -> tuple[Button, ...]:
    """Prints a reply, and gives the buttons that a typed number now picks: the last that were shown."""
    numbered = not isinstance(state.focus, AskingNumber)  # there, a typed number is the answer
    for bubble in reply.bubbles:
        print(bubble.text)
        if bubble.buttons:
            options = bubble.buttons
            labels = [
                f"[{n}] {each.label}" if numbered else f"[{each.label}]" for n, each in enumerate(options, 1)
            ]
            row = "  ".join(labels)
            print(row if len(row) <= _ROW_WIDTH else "\n".join(labels))
    print(flush=True)
    return options if numbered else ()
