import tempfile
from fractions import Fraction

import pytest

from solver.probability.problog import export, verify
from solver.probability.syntax import parse
from solver.steps import Reason, Unsolvable


def test_words_never_become_source():
    word = '"紅\'s).\n:- use_module(x). %"'
    program = parse(
        f"has(tin, 3, {word}). has(tin, 2, toffee). take(tin, d, 2)."
        f"observe(nth(1, d, {word})). probability(not(all_same(d, kind)))"
    )
    code = "".join(line.partition("%")[0] for line in export(program).split("\n"))
    assert code.isascii()
    assert "use_module" not in code
    assert verify(program) == Fraction(1, 2)


def test_past_its_time_verifying_stops_and_leaves_no_files(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Unsolvable) as refusal:
        verify(parse("die(g, 10). take_wr(g, d, 9). probability(all_diff(d, number))"), seconds=0.3)
    assert refusal.value.reason is Reason.TOO_LARGE
    assert not list(tmp_path.iterdir())


def test_too_many_draws_are_refused_without_trying():
    with pytest.raises(Unsolvable) as refusal:
        verify(parse("coin(g). take_wr(g, d, 500). probability(some(d, heads))"))
    assert refusal.value.details["what"] == "draws"
