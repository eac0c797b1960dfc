import io
import json
import os
import subprocess
import sys

import pytest

from bot import jsonl
from bot.cli import main
from dialogue.tutor import Tutor

DIE = "die(d, 6). take_wr(d, r, 2). probability(some(r, 6))."
COMMAND = [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main())"]


@pytest.fixture
def whymath(monkeypatch, capsys):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = main(arguments)
        return code, capsys.readouterr().out

    return run


@pytest.fixture
def ask(whymath):
    def run(command, *requests):
        lines = [each if isinstance(each, bytes) else json.dumps(each).encode() for each in requests]
        code, out = whymath(*command.split(), "--jsonl", stdin=b"\n".join(lines) + b"\n")
        replies = [json.loads(line) for line in out.splitlines()]
        assert (code, len(replies)) == (0, len(requests))
        return replies

    return run


@pytest.mark.parametrize(
    ("arguments", "stdin", "first"),
    [
        (["3/4 + 1/6"], b"", "The answer is 11/12."),
        (["what", "is", "7", "-", "12"], b"", "The answer is −5."),
        (["-3+5"], b"", "The answer is 2."),
        (["-x^2=-2"], b"", "The answer is x = −√2 or x = √2."),
        (["x+y=10, x-y=2"], b"", "The answer is x = 6 and y = 4."),
        (["--", "-3*-2"], b"", "The answer is 6."),
        (["-3+5", "--lang", "zh-TW"], b"", "答案是 2。"),
        ([], "\ufeff12 × 5\r\n".encode(), "The answer is 60."),
    ],
)
def test_solve_takes_its_text_as_people_give_it(whymath, arguments, stdin, first):
    code, out = whymath("solve", *arguments, stdin=stdin)
    assert (code, out.splitlines()[0]) == (0, first)


@pytest.mark.parametrize(("stdin", "words"), [(b"", "did not get any text"), (b"3 + \xff", "UTF-8")])
def test_a_declined_problem_exits_with_1(whymath, stdin, words):
    code, out = whymath("solve", stdin=stdin)
    assert (code, words in out) == (1, True)


@pytest.mark.parametrize(
    "arguments", [[], ["solve", "--json"], ["solve", "--lang", "xx", "1+1"], ["chat", "hi"]]
)
def test_misuse_exits_with_2(whymath, arguments):
    with pytest.raises(SystemExit, match="2"):
        whymath(*arguments)


def test_the_fields_of_a_solved_problem(ask):
    (reply,) = ask("solve", {"id": ["a", 1], "text": "2 + 3 * 4", "other": "ignored"})
    assert reply["explanation"].startswith("The answer is 14.")
    assert (reply["id"], reply["status"], reply["reason"]) == (["a", 1], "answered", None)
    assert (reply["answer"], reply["answer_text"], reply["confidence"]) == ("14", "14", 1.0)
    assert reply["solution_type"] == "Addition"
    assert reply["numbers"][0] == {"text": "2", "value": "2", "role": "addend", "confidence": 1.0}
    steps = [(step["depth"], step["expression"], step["value"]) for step in reply["steps"]]
    assert steps == [(0, "3 * 4", "12"), (0, "2 + 12", "14")]


@pytest.mark.parametrize(
    ("line", "key"),
    [
        (b"", None),
        (b"{not json", None),
        (b"[1, 2]", None),
        (b"[" * 100_000, None),
        (b'{"id": 1}', 1),
        (b'{"id": 1, "text": 5}', 1),
        (b'{"id": 1, "text": "1 + \xff"}', None),
        (b'{"id": 1, "text": "1 + 1\\ud800"}', 1),
        (b'{"id": NaN, "text": "1 + 1"}', None),
        (b'{"id": 1e999, "text": "1 + 1"}', None),
    ],
    ids=range(10),
)
def test_a_bad_line_is_declined_and_the_run_goes_on(ask, line, key):
    bad, good = ask("solve", line, {"id": 2, "text": "1 + 1"})
    assert (bad["id"], bad["status"], bad["reason"], good["answer"]) == (key, "declined", "bad_request", "2")
    assert bad.keys() == good.keys()


def test_odd_but_valid_lines_are_answered(ask):
    replies = ask(
        "solve",
        b'\xef\xbb\xbf{"id": 1, "text": "1 + 1"}\r',
        {"id": "\ud800\u2028", "text": "1 + 1"},
    )
    assert [(reply["id"], reply["answer"]) for reply in replies] == [(1, "2"), ("\ud800\u2028", "2")]


def test_a_line_over_the_limit_is_one_line(ask, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 40)
    long, good = ask("solve", {"text": "1 + " * 100}, {"text": "1 + 1"})
    assert (long["reason"], good["answer"]) == ("too_long", "2")


def test_a_sum_too_deep_to_walk_is_too_large(ask):
    (reply,) = ask("solve", {"text": "1+" * 990 + "1"})
    assert reply["reason"] == "too_large"


def test_a_fault_of_ours_is_a_declined_line(ask, monkeypatch):
    monkeypatch.setattr(Tutor, "solve", lambda self, text: 1 / 0)
    (reply,) = ask("solve", {"id": 1, "text": "1 + 1"})
    assert (reply["id"], reply["reason"]) == (1, "internal_error")


def test_run(ask):
    programs = ["groups(3, 329)", DIE, "share(4, 0)", "groups(6, unknown)", "total(1,"]
    replies = ask("run", *({"program": program} for program in programs))
    assert [(reply["status"], reply["answer"], reply["reason"]) for reply in replies] == [
        ("answered", "987", None),
        ("answered", "11/36", None),
        ("declined", None, "division_by_zero"),
        ("clarify", None, "missing_number"),
        ("declined", None, "bad_program"),
    ]


def test_problog_checks_and_exports_only_probabilities(ask, whymath):
    chance, total = ask("run --verify --export problog", {"program": DIE}, {"program": "total(1, 2)"})
    assert (chance["verified"], total["verified"], total["problog"]) == (True, None, None)
    assert "query(" in chance["problog"]
    assert whymath("run", "--export", "problog", DIE) == (0, chance["problog"].rstrip() + "\n")
    assert whymath("run", "--export", "problog", "total(1, 2)") == (1, "")


def test_chats_are_kept_apart(ask):
    solved, other, why, bad = ask(
        "chat",
        {"chat": "a", "text": "2 + 3 * 4"},
        {"chat": "b", "button": "1:why", "lang": "zh-Hant"},
        {"chat": "a", "button": "1:why"},
        {"chat": "a"},
    )
    assert solved["messages"][0]["buttons"][0] == {"id": "1:why", "label": "Why?", "kind": "action"}
    assert (solved["status"], solved["answer"], solved["verdict"]) == ("answered", "14", None)
    assert (other["chat"], other["answer"], "按鈕" in other["messages"][0]["text"]) == ("b", None, True)
    assert (why["status"], why["answer"]) == ("chat", "14")
    assert (bad["chat"], bad["status"], bad["reason"]) == ("a", "declined", "bad_request")


def test_a_number_picks_an_option_in_the_terminal(whymath):
    code, out = whymath("chat", stdin=b"3\nbye\n1+1\n")
    assert "[3] 2x + 3 = 11" in out
    assert "[1] Why?" in out
    assert (code, out.split()[-1]) == (0, "Goodbye!")


def test_a_process_replies_at_once_in_utf8_and_leaves_quietly_when_its_pipe_closes():
    environment = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "solve", "--jsonl"], env=environment, bufsize=0, **pipes) as process:
        line = '{"text": "３×４等於多少？"}\n'.encode()
        process.stdin.write(line)
        assert "答案是 12" in process.stdout.readline().decode()
        process.stdout.close()
        process.stdin.write(line)
        assert (process.wait(), process.stderr.read()) == (141, b"")


def test_quick_replies_import_nothing_slow():
    texts = ["", "a" * 3000, "Сколько будет два плюс два?", "Tom has 5 apples.", "9^9^9", "3/4 + 1/6"]
    script = (
        "import sys, bot.cli\n"
        f"for text in {texts!a}: bot.cli.main(['solve', text])\n"
        "sys.exit(' '.join({'spacy', 'onnxruntime', 'sympy', 'problog'} & sys.modules.keys()) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")
