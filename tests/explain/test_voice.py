from fractions import Fraction as F

import pytest

from explain.voice import Label, voice_for
from solver.story import Form


@pytest.mark.parametrize(
    ("value", "form", "text"),
    [
        (1240, "whole", "1,240"),
        (0, "whole", "0"),
        (-7, "whole", "−7"),
        (F(375, 2), "whole", "187.5"),
        (F(10, 3), "whole", "3 1/3"),
        (F(5, 2), "mixed", "2 1/2"),
        (F(5, 2), "fraction", "5/2"),
        (F(10, 3), "decimal", "≈3.33"),
        (F(1, 300), "decimal", "≈0.00333"),
        (F(1, 4), "percent", "25%"),
        (F(2, 15), "percent", "≈13.3%"),
        (2**100, "whole", "≈1.268 × 10³⁰"),
        (F(1, 10**40), "fraction", "1 × 10⁻⁴⁰"),
        (F(3**40 - 2**62, 3**40), "fraction", "≈0.621"),
    ],
)
def test_numbers(value, form, text):
    assert voice_for("en").number(value, form) == text


@pytest.mark.parametrize(
    ("lang", "value", "label", "text"),
    [
        ("en", F(9, 2), Label("$", "pens"), "$4.50"),
        ("en", F(-10, 3), Label("$"), "≈−$3.33"),
        ("en", 1917, Label("$"), "$1,917"),
        ("en", 118, Label(noun="stickers"), "118 stickers"),
        ("en", 1, Label(noun="boxes of cookies"), "1 box of cookies"),
        ("en", 1, Label(noun="cookies"), "1 cookie"),
        ("en", 3, Label(noun="red cherry", singular=True), "3 red cherries"),
        ("en", 3, Label("kg", "rice", singular=True), "3 kg of rice"),
        ("en", F(1, 2), Label("cups", "flour", Form.FRACTION), "1/2 cup of flour"),
        ("zh-Hant", F(375, 2), Label("公里"), "187.5 公里"),
        ("zh-Hant", 2361, Label("枝", "紅筆"), "2361 枝紅筆"),
        ("zh-Hans", 5, Label(noun="苹果"), "5 个苹果"),
        ("zh-Hans", 5, Label(noun="人"), "5 人"),
    ],
)
def test_amounts(lang, value, label, text):
    assert voice_for(lang).amount(value, label) == text


def test_the_end_of_a_calculation_says_whether_it_is_rounded():
    assert voice_for("en").equals(F(9, 2), Label("$")) == "= $4.50"
    assert voice_for("en").equals(F(10, 3), Label("$")) == "≈ $3.33"


def test_a_noun_follows_the_grammar_of_its_story():
    assert voice_for("zh-Hant", "en").amount(1, Label(noun="stickers")) == "1 sticker"


def test_template_syntax_in_a_story_stays_text():
    assert voice_for("en").amount(2, Label(noun="{{ 7 * 7 }}")) == "2 {{ 7 * 7 }}"
