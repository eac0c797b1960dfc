import json

import pytest

from dialogue import storage
from dialogue.state import Collecting, State
from dialogue.storage import UnreadableState, dump_state, load_state


def test_a_new_conversation_is_little_more_than_its_version():
    assert json.loads(dump_state(State())) == {"version": 1, "state": {"is": "State"}}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"version": 2, "state": {"is": "State"}}',
        '{"version": 1, "state": {"is": "Path"}}',
        '{"version": 1, "state": {"is": "State", "colour": 1}}',
        '{"version": 1, "state": {"is": "Collecting", "text": ""}}',
    ],
)
def test_what_is_damaged_or_of_another_version_is_refused(text):
    with pytest.raises(UnreadableState):
        load_state(text)


def test_past_the_limit_the_oldest_undo_goes_first_and_the_problem_last(monkeypatch):
    state = State(Collecting("c" * 100), earlier=(Collecting("a" * 100), Collecting("b" * 100)))
    monkeypatch.setattr(storage, "MAX_STATE_BYTES", 400)
    assert load_state(dump_state(state)) == State(state.focus, earlier=state.earlier[1:])
    monkeypatch.setattr(storage, "MAX_STATE_BYTES", 100)
    assert load_state(dump_state(state)) == State(serial=1)
