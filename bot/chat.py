"""`whymath chat --jsonl`: many conversations, one JSON line a message."""

from __future__ import annotations

import hashlib
import json
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.images import ImageFolder
from bot.jsonl import is_text
from bot.records import Record, chat_record
from dialogue import replies
from dialogue.conversation import turn
from dialogue.outcomes import Fault, unread
from dialogue.state import Mode, State, Tapped, Typed
from dialogue.storage import dump_state, load_state
from dialogue.tutor import Tutor
from explain.locales import language_for

MAX_CONVERSATIONS = 1_000


def first_state(lang: str | None, hints_only: bool = False) -> State:
    return State(
        lang=lang or "en", lang_chosen=bool(lang), mode=Mode.HINTS_LOCKED if hints_only else Mode.ANSWERS
    )


@dataclass
class ChatService:
    """Conversations by their `chat` value. Past the limit, the one that has been quiet longest is dropped."""

    tutor: Tutor
    start: State
    key: str = "chat"
    fields: tuple[str, ...] = ("text", "button")
    _states: OrderedDict[str, str] = field(default_factory=OrderedDict)
    _images: ImageFolder = field(default_factory=ImageFolder)

    def respond(self, request: Mapping[str, object]) -> Record:
        tag, button = request.get("lang"), request.get("button")
        lang = language_for(tag) if is_text(tag) else None
        is_tap = is_text(button) and (button or not is_text(request.get("text")))
        message = Tapped(str(button), lang) if is_tap else Typed(str(request["text"]), lang)
        # A digest, since a `chat` value may be as long as a line.
        chat = hashlib.sha256(json.dumps(request.get(self.key), sort_keys=True).encode()).hexdigest()
        state = load_state(self._states[chat]) if chat in self._states else self.start
        state, reply = turn(state, message, self.tutor)
        self._states[chat] = dump_state(state)
        self._states.move_to_end(chat)
        if len(self._states) > MAX_CONVERSATIONS:
            self._states.popitem(last=False)
        if reply.forgets:
            self._images.forget(chat)
        return chat_record(reply, lambda png: str(self._images.save(png, chat)))

    def decline(self, fault: Fault, **details: object) -> Record:
        return chat_record(replies.refusal(self.start, unread(fault, self.start.lang, **details)), str)
