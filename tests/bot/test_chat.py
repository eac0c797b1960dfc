import io
import sys
import tempfile
from pathlib import Path

import pytest

from bot import chat, images
from bot.chat import ChatService, first_state
from bot.terminal import Terminal
from dialogue.tutor import Tutor


class Unread:
    def read(self, story, wide=False):
        return []


@pytest.fixture(autouse=True)
def _own_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))


@pytest.fixture
def terminal(monkeypatch, capsys):
    def run(typed, **settings):
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        Terminal(Tutor(Unread()), first_state(None, **settings)).run()
        return capsys.readouterr().out

    return run


def test_the_conversation_that_has_been_quiet_longest_is_dropped(monkeypatch):
    monkeypatch.setattr(chat, "MAX_CONVERSATIONS", 2)
    service = ChatService(Tutor(), first_state(None))
    for name, text in [("a", "2 + 3 * 4"), ("b", "2 + 3 * 5"), ("a", "thanks"), ("c", "hi")]:
        service.respond({"chat": name, "text": text})
    assert [service.respond({"chat": name, "text": "why?"})["answer"] for name in "ab"] == ["14", None]


def test_an_empty_button_beside_a_text_is_no_tap():
    reply = ChatService(Tutor(), first_state(None)).respond({"chat": "a", "text": "1 + 1", "button": ""})
    assert reply["answer"] == "2"


def test_only_the_newest_pictures_are_kept(monkeypatch):
    monkeypatch.setattr(images, "MAX_IMAGES", 2)
    folder = images.ImageFolder()
    paths = [folder.save(b"png", owner) for owner in "abc"]
    assert [path.exists() for path in paths] == [False, True, True]
    folder.forget("b")
    assert [path.exists() for path in paths] == [False, False, True]


def test_markup_in_a_problem_stays_text_in_the_terminal(terminal):
    assert "“How many [bold]figs[/bold] are there?”" in terminal("How many [bold]figs[/bold] are there?\n")


def test_options_are_lettered_where_a_number_is_an_answer(terminal):
    out = terminal("3 - 2\n1\n", hints_only=True)
    assert "[a] " in out
    assert "right" in out.lower().rpartition("[a] ")[0]


def test_a_picture_is_a_png_file_until_the_conversation_is_forgotten():
    service = ChatService(Tutor(), first_state(None))
    buttons = service.respond({"chat": "a", "text": "3/4 + 1/6"})["messages"][0]["buttons"]
    (picture,) = (button["id"] for button in buttons if button["label"] == "Picture")
    (message,) = service.respond({"chat": "a", "button": picture})["messages"]
    assert Path(message["image"]).read_bytes().startswith(b"\x89PNG")
    service.respond({"chat": "a", "text": "/forget"})
    assert not Path(message["image"]).exists()


def test_with_hints_only_there_is_no_picture():
    service = ChatService(Tutor(), first_state(None, hints_only=True))
    service.respond({"chat": "a", "text": "3/4 + 1/6"})
    reply = service.respond({"chat": "a", "text": "draw a picture"})
    assert (reply["answer"], reply["messages"][0]["image"]) == (None, None)
