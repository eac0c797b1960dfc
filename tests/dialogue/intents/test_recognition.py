from pathlib import Path

import pytest

from dialogue.intents import LAST_STEP, Intent, meaning_of
from dialogue.intents.lexicon import lexicon_for
from explain.locales import languages
from explain.voice import voice_for


def intent(text, lang="en"):
    meaning = meaning_of(text, lang)
    return meaning and meaning.intent


def test_most_messages_get_their_intent():
    """The messages are model-written, one intent a line."""
    rows = (Path(__file__).parent / "messages.txt").read_text(encoding="utf-8").splitlines()
    cases = [(text, row.split(": ")[0]) for row in rows for text in row.split(": ", 1)[1].split(" | ")]
    missed = [(text, intent(text)) for text, label in cases if intent(text) != label]
    assert len(missed) <= len(cases) * 0.04, missed


@pytest.mark.parametrize(
    "text",
    [
        "Tom has 5 apples",
        "She gives 3 to Ben.",
        "How many are left?",
        "What is his average now?",
        "2x + 3 = 11",
        "3 + 4",
        "what is 15% of 80",
        "Ana has 14 clips, 5 more than what Bea has got. Bea?",
        "I got 12 stickers and lost 3. How many now?",
        "what is the chance of heads",
        "小美有48張卡片",
        "還剩下幾張？",
        "如果每盒装6个，48个要装几盒？",
        "",
        "why " * 100,
    ],
)
def test_a_problem_or_a_piece_of_one_is_no_intent(text):
    assert intent(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wyh", Intent.WHY),
        ("whyyyy", Intent.WHY),
        ("anohter wya", Intent.ANOTHER_WAY),
        ("y did u mulitply", Intent.WHY_OPERATION),
        ("ＨＩＮＴ", Intent.HINT),
        ("thnaks", Intent.THANKS),
        ("/hints@whymath_bot", Intent.HINTS_ON),
        ("請刪除我的紀錄", Intent.FORGET),
    ],
)
def test_typos_and_other_spellings(text, expected):
    assert intent(text) is expected


@pytest.mark.parametrize(
    ("text", "step"),
    [
        ("why step 2", 2),
        ("explain the third line", 3),
        ("第二步為什麼", 2),
        ("why the last step", LAST_STEP),
        ("最後一步不懂", LAST_STEP),
    ],
)
def test_the_step_is_not_one_of_the_numbers(text, step):
    meaning = meaning_of(text, "en")
    assert (meaning.intent, meaning.step, meaning.numbers) == (Intent.WHY, step, ())


@pytest.mark.parametrize(
    "text",
    [
        "sorry, 15 not 12",
        "not 12, it's 15",
        "the 12 should be 15",
        "what if it was 15 instead of 12",
        "不是12，是15",
        "把12改成15",
    ],
)
def test_the_old_number_and_the_new(text):
    meaning = meaning_of(text, "en")
    assert (meaning.old.value, meaning.new.value) == (12, 15)


@pytest.mark.parametrize(
    ("text", "proposed"),
    [
        ("why times and not plus", "+"),
        ("why not 3 - 2", "-"),
        ("i dont get why we divide", None),
        ("為什麼不用除法", "/"),
    ],
)
def test_the_operation_that_the_student_proposes(text, proposed):
    assert meaning_of(text, "en").proposed == proposed


@pytest.mark.parametrize(
    ("text", "code"),
    [("english please", "en"), ("/language zh-Hans", "zh-Hans"), ("用繁體", "zh-Hant"), ("/language", None)],
)
def test_the_language_asked_for(text, code):
    assert meaning_of(text, "en").language == code


@pytest.mark.parametrize("source", ["en", "zh-Hans"])
def test_every_intent_has_examples(source):
    assert {label for _, label in lexicon_for(source).examples} == {*Intent, "story"}


@pytest.mark.parametrize("lang", languages())
def test_typing_a_label_is_the_same_as_tapping_it(lang):
    for each in ("why", "simpler", "check", "another_way", "similar", "hint", "show_answer"):
        assert intent(voice_for(lang).say("coach_buttons", each), lang) == each


@pytest.mark.parametrize("lang", languages())
def test_every_term_has_names_and_a_meaning(lang):
    terms = set(lexicon_for("en").terms.values())
    assert terms == set(lexicon_for("zh-Hans").terms.values())
    assert all(len(voice_for(lang).say("glossary", term)) > 15 for term in terms)
