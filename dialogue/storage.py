"""A conversation's state as versioned JSON, within a size limit.

A dataclass is an object whose `is` names its class, without the fields that hold their default. Only the
classes that `State` refers to can be read back.
"""

from __future__ import annotations

import json
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any, get_args, get_type_hints

from dialogue.state import State

VERSION = 1
MAX_STATE_BYTES = 256 * 1024


class UnreadableState(ValueError):
    """The text is damaged, or was written by another version."""


def dump_state(state: State) -> str:
    """Past the limit, the oldest steps of undo go first, and then the problem itself."""
    while len(text := _dumped(state)) > MAX_STATE_BYTES:
        if state.earlier:
            state = replace(state, earlier=state.earlier[1:])
        else:
            state = replace(state, focus=None, attempt="", serial=state.serial + 1)
    return text


def load_state(text: str) -> State:
    try:
        stored = json.loads(text)
        state = _decoded(stored["state"]) if stored["version"] == VERSION else None
    except (ValueError, LookupError, TypeError, ArithmeticError, RecursionError) as error:
        raise UnreadableState("the stored conversation is damaged") from error
    if not isinstance(state, State):
        raise UnreadableState(f"the stored conversation is not of version {VERSION}")
    return state


def _dumped(state: State) -> str:
    """In ASCII, so that its length is its size."""
    return json.dumps({"version": VERSION, "state": _encoded(state)}, separators=(",", ":"))


def _encoded(value: Any) -> Any:
    if is_dataclass(value):
        changed = (each.name for each in fields(value) if getattr(value, each.name) != each.default)
        return {"is": type(value).__name__, **{name: _encoded(getattr(value, name)) for name in changed}}
    if isinstance(value, Enum):
        return {"is": type(value).__name__, "value": value.value}
    if isinstance(value, Fraction):
        return {"is": "Fraction", "numerator": value.numerator, "denominator": value.denominator}
    return [_encoded(each) for each in value] if isinstance(value, tuple) else value


def _decoded(value: Any) -> Any:
    if isinstance(value, dict):
        return _classes()[value["is"]](
            **{name: _decoded(each) for name, each in value.items() if name != "is"}
        )
    return tuple(map(_decoded, value)) if isinstance(value, list) else value


@cache
def _classes() -> dict[str, type]:
    found: dict[str, type] = {}

    def visit(hint: Any) -> None:
        if isinstance(hint, type) and (is_dataclass(hint) or issubclass(hint, Enum | Fraction)):
            if hint.__name__ not in found:
                found[hint.__name__] = hint
                for each in get_type_hints(hint).values() if is_dataclass(hint) else ():
                    visit(each)
            assert found[hint.__name__] is hint, "two classes of the state have one name"
        for each in get_args(hint):
            visit(each)

    visit(State)
    return found
