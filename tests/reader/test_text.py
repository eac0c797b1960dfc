import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.text import fold, normalise

AWKWARD = "12２a x=\n\r\t\u200b\u00a0\u2009½²⁻/₂，：（）？ .三個①´\u0301㎡ⁿ¨\ud800"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2½ cups", "2 1/2 cups"),
        ("¾", "3/4"),
        ("1 ³/₄", "1 3/4"),
        ("2³ + 10⁻²", "2^3 + 10^-2"),
        ("x² and 5 m², 4㎡", "x² and 5 m², 4m²"),
        ("１２３＋４", "123+4"),
        ("有１，２４０個", "有1,240個"),
        ("有120，240個", "有120，240個"),
        ("how many？ 120，240", "how many? 120, 240"),
        ("8：30出發", "8:30出發"),
        ("1\u202f240", "1,240"),
        ("\ufeff1\u200b2\u00a0 pens\r\n\r\nleft ", "12 pens left"),
        ("三分\n之二", "三分之二"),
        ("x + y = 10\nx − y = 2", "x + y = 10; x - y = 2"),
        ("①3個", "(1)3個"),
        ("Tom’s", "Tom's"),
    ],
)
def test_normalise(typed, clean):
    assert normalise(typed) == clean


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text(max_size=20) | st.lists(st.sampled_from(AWKWARD), max_size=12).map("".join))
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


def test_folding_keeps_every_position():
    assert fold("İki 兩隻雞 OK") == "iki 两只鸡 ok"
