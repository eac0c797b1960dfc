import pytest

from reader.questions import has_question
from reader.stories import untagged_story


@pytest.mark.parametrize(
    "text",
    [
        "Ana has 14 clips, 5 more than Bea. Bea?",
        "A rope is cut in 4. Find each length.",
        "im 12 hes 3 yrs older how olds the brother",
        "6 ft in inches",
        "Two dice are thrown. P(a six).",
        "Half of 18 is.",
        "3 + 4.",
        "长5米，宽3米，求面积。",
        "5的3倍=多少。",
        "还剩几个。",
    ],
)
def test_questions(text):
    assert has_question(untagged_story(text))


@pytest.mark.parametrize("text", ["Ann has 5 pens. She buys 3.", "小華有9張卡片，幾乎都是新的。"])
def test_statements(text):
    assert not has_question(untagged_story(text))
