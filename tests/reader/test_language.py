import pytest

from reader.language import detect_language, unsupported_language


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Ann has 3 pens.", "en"),
        ("2x+3=11", "en"),
        ("小明 has 3 pens and he buys more", "en"),
        ("小華有3顆蘋果，還剩幾顆？", "zh-Hant"),
        ("小华有3个苹果，还剩几个？", "zh-Hans"),
        ("Amy有3張Pokemon卡", "zh-Hant"),
        ("3加4是多少", "zh-Hant"),
    ],
)
def test_supported_languages(text, lang):
    assert detect_language(text) == lang
    assert not unsupported_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "Ana tiene 5 manzanas y compra 3 más. ¿Cuántas tiene?",
        "¿Cuánto es 2+2?",
        "Marie a 5 pommes et en mange 2. Combien en reste-t-il ?",
        "Tom hat 5 Äpfel und isst 2. Wie viele hat er noch?",
        "João tem 5 maçãs e come 2. Quantas sobram?",
        "Matilla on viisi omenaa. Hän syö kaksi. Montako omenaa jää jäljelle?",
        "У Маши 5 яблок. Сколько осталось?",
        "太郎はりんごを5個持っています。残りは何個ですか。",
        "사과가 5개 있습니다. 몇 개 남았습니까?",
        "لدى أحمد 5 تفاحات. كم بقي؟",
        "राम के पास 5 सेब हैं। कितने बचे?",
    ],
)
def test_other_languages_are_refused(text):
    assert unsupported_language(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "José de la Cruz has 5 jalapeños and gives 2 to François. How many are left?",
        "Иван has 5 apples and eats 2. How many now?",
        "ana 14 clips bea 5 fewer. bea?",
        "P(3 heads) 5 tosses",
        "2 die, P(7)",
        "x + y = 10, y = 2",
        "2πθ = 6",
        "lcm 4 6",
        "ok",
        "👍",
    ],
)
def test_names_sums_and_chat_are_not(text):
    assert not unsupported_language(text)
