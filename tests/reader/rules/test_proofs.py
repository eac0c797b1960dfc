from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader import proofs
from reader.proofs import prove, trace
from reader.rules import english_words
from reader.stories import read_story
from solver.solve import solve
from solver.syntax import show
from solver.terms import Number, walk

STORIES = [
    line.split("\t") for line in Path(__file__).with_name("stories.tsv").read_text("utf-8").splitlines()
]
STALL = (
    "A stall had 50 figs and 30 plums. On Monday it sold 12 figs and 7 plums. On Tuesday it sold 9 figs. "
    "Then it bought 4 figs. "
)


def programs(text):
    return [show(proof.program) for proof in prove(read_story(text))]


@pytest.mark.parametrize(("answer", "text"), STORIES, ids=range(len(STORIES)))
def test_the_first_proof_gives_the_answer(answer, text):
    story = read_story(text)
    program = prove(story)[0].program
    assert solve(program).answer == Fraction(answer)
    for number in (term for term in walk(program) if isinstance(term, Number) and not term.known):
        assert story.quantities[number.quantity].value == number.value


@pytest.mark.parametrize(
    ("question", "program"),
    [
        ("How many figs did it sell?", "total(12, 9)"),
        ("How many figs does it have now?", "gain(loss(50, 12, 9), 4)"),
        ("How many plums are left?", "loss(30, 7)"),
        ("How many more figs did it sell than buy?", "difference(total(12, 9), 4)"),
        ("How many fewer figs did it sell on Tuesday than on Monday?", "difference(12, 9)"),
        ("How many fruits did it sell on Monday?", "total(12, 7)"),
    ],
)
def test_one_story_serves_many_questions(question, program):
    assert programs(STALL + question)[0] == program


def test_the_facts_do_not_depend_on_the_question():
    def facts(question):
        return [line for line in trace(read_story(STALL + question)) if line.startswith("facts")]

    assert facts("How many figs did it sell?") == facts("How many plums are left?") != []


@pytest.mark.parametrize(
    ("text", "program", "rules"),
    [
        ("Ida has 9 pins. Bo gave her 4. How many pins does Ida have?", "gain(9, 4)", {"end_asked", "give"}),
        ("Ida has 9 pins. She gave Bo 4. How many pins does Ida have?", "loss(9, 4)", {"end_asked", "give"}),
        ("Ida has 9 pins. Bo found 2 pins. Ida lost 4. How many has Ida now?", "loss(9, 4)", {"end_asked"}),
        ("Ida buys 3 mugs at $4 each. How much does she pay?", "groups(3, 4)", {"equal_groups"}),
        ("Bo has 9 pins, 4 more than Ida. How many pins does Ida have?", "less_than(9, 4)", {"comparison"}),
        (
            "一台車2小時走90公里，30分鐘走幾公里？",
            "proportion(2, 90, convert(30, minute, hour))",
            {"unit_change"},
        ),
    ],
)
def test_a_proof_names_its_reasons(text, program, rules):
    first = prove(read_story(text))[0]
    assert show(first.program) == program
    assert rules <= set(first.rules)


@pytest.mark.parametrize(
    "text",
    [
        "Ida has some pins. She gets 4 more. How many pins does she have now?",
        "Ida has 9 pins. She gets 4 more. How many buttons does she have now?",
        "Ida has 9 pins and Bo has 4 pins. How many pins does Cy have?",
        "Ida has 9 red pins and 4 blue pins. How many green pins does she have?",
        "Ida has 4 pins. She gives away 9 pins. How many pins does she have left?",
        "Ida has 12 pins. She gives half of them to Bo and loses 2. How many pins does she have now?",
        "Each crate holds some melons. How many melons are in 7 crates?",
        "Ida has 9 quinces and 4 apples and 3 pears. How many fruits does she have?",
        "A bag has 4 red and 6 blue balls. What is the probability of a red one?",
        "小安有35張卡片，給了弟弟一些，還剩幾張？",
        "小安有35張卡片，小美有12張，小強有幾張卡片？",
        "3個人4天做24個風箏，平均每人每天做幾個？",
        "hello 3 times",
        "",
    ],
)
def test_what_the_story_does_not_settle_has_no_proof(text):
    assert programs(text) == []


def test_evidence_counts_the_doubts():
    [clean] = prove(read_story("Ida has 9 pins. She loses 4 pins. How many pins does she have now?"))
    [doubtful] = prove(read_story("Ida has 9 pins and 2 cats. She zorbs 4 pins. How many pins are left?"))
    assert not any(clean.evidence.values())
    assert {name for name, count in doubtful.evidence.items() if count} == {"unknown_verbs", "unused_numbers"}
    assert "assumed_loss" in doubtful.rules


def test_the_trace_shows_resolved_pronouns_and_omitted_words():
    lines = trace(read_story("小安有35張卡片，姊姊給他18張，小安有幾張？"))
    assert lines[1] == "tags  18: unit=张 object=卡片 verb=给(give) who=姐姐 party=小安"
    assert "side(asked, 1, party)" in lines[-1]


def test_without_the_parser_chinese_is_still_proved(monkeypatch):
    monkeypatch.setattr(english_words, "parser", lambda: None)
    assert programs("Ida has 9 pins. She loses 4 pins. How many pins does she have now?") == []
    assert programs("小安有9張卡片，用掉4張，還剩幾張？") == ["loss(9, 4)"]


ENGLISH = """Ida she her Bo has gave buys costs is left 3 12 $4 twice pens box each of more than as how many
much did , . ? a and in times -"""
CHINESE = "小安 他 有 給 買 了 3 12 張 盒 每 一 元 比 多 倍 的 是 還 剩 幾 多少 共 和 ， 。 ？ 卡片 第一 天"


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.lists(st.sampled_from(ENGLISH.split()), max_size=16).map(" ".join)
    | st.lists(st.sampled_from(CHINESE.split()), max_size=20).map("".join)
)
def test_jumbled_words_break_nothing(text):
    story = read_story(text)
    assert list(proofs._proofs(story, proofs._logic_form(story))) == prove(story)  # prove would hide a crash
