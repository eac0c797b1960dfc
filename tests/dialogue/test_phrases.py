import pytest

from dialogue.phrases import Intent, meaning_of


@pytest.mark.parametrize(
    ("text", "intent", "step"),
    [
        ("why?", Intent.WHY, None),
        ("but WHY???", Intent.WHY, None),
        ("i don’t understand", Intent.WHY, None),
        ("why 3 x 329", Intent.WHY, None),
        ("why step 2", Intent.WHY, 2),
        ("why 2?", Intent.WHY, 2),
        ("step 3?", Intent.WHY, 3),
        ("can you explain the second step please", Intent.WHY, 2),
        ("why times in step 1", Intent.WHY, 1),
        ("為什麼？", Intent.WHY, None),
        ("第二步为什么", Intent.WHY, 2),
        ("為什麼第 ２ 步要乘", Intent.WHY, 2),
        ("show me another way", Intent.ANOTHER_WAY, None),
        ("anothr way", Intent.ANOTHER_WAY, None),
        ("還有別的方法嗎", Intent.ANOTHER_WAY, None),
        ("Yes, that's it", Intent.YES, None),
        ("是的", Intent.YES, None),
        ("nope", Intent.NO, None),
        ("not right", Intent.NO, None),
        ("不对", Intent.NO, None),
        ("yes it goes back", Intent.PUT_BACK, None),
        ("it was not put back", Intent.KEPT_OUT, None),
        ("沒有放回去", Intent.KEPT_OUT, None),
        ("no idea", Intent.UNSURE, None),
        ("/help", Intent.HELP, None),
        ("hlep", Intent.HELP, None),
        ("ok thanks!", Intent.THANKS, None),
        ("謝謝老師", Intent.THANKS, None),
    ],
)
def test_intents(text, intent, step):
    meaning = meaning_of(text, "en")
    assert (meaning.intent, meaning.step) == (intent, step)


@pytest.mark.parametrize(
    "text",
    [
        "help me solve 2x+3=11",
        "No one has 5 pens. How many are there?",
        "Tom has five apples and eats two. How many are left? Explain.",
        "A ball is put back in the bag, which holds three red and two blue.",
        "袋中有3個紅球，取出後不放回",
        "eight",
        "12",
        "",
    ],
)
def test_problems_and_numbers_are_no_intent(text):
    assert meaning_of(text, "en") is None
