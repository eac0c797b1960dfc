"""Every reply language has all that English has."""

import pytest
from jinja2 import Environment, nodes

from dialogue.intents import meaning_of
from dialogue.outcomes import Fault
from explain.locales import language_for, languages, load_locale
from explain.voice import voice_for
from solver.steps import Reason


def macros(lang):
    return {
        (path.name, macro.name, tuple(argument.name for argument in macro.args))
        for path in load_locale(lang).folder.glob("*.j2")
        for macro in Environment().parse(path.read_text(encoding="utf-8")).find_all(nodes.Macro)
        if not macro.name.startswith("_")
    }


@pytest.mark.parametrize("lang", [code for code in languages() if code != "en"])
def test_a_locale_has_the_macros_of_english(lang):
    assert macros(lang) == macros("en")


@pytest.mark.parametrize("lang", languages())
def test_every_reason_has_words(lang):
    for reason in (*Reason, *Fault):
        details = {"limit": 2000} if reason is Fault.TOO_LONG else {}
        assert len(voice_for(lang).say("reasons", reason, details)) > 10


@pytest.mark.parametrize("lang", languages())
def test_typing_a_label_is_the_same_as_tapping_it(lang):
    for file, label, _ in macros(lang):
        if file == "buttons.j2" and label not in ("no", "nothing_missing"):  # replies are matched by label
            assert meaning_of(voice_for(lang).say("buttons", label), lang).intent == label


@pytest.mark.parametrize(
    ("tag", "lang"),
    [
        ("en", "en"),
        ("en_GB", "en"),
        ("zh-hant", "zh-Hant"),
        ("zh-TW", "zh-Hant"),
        ("zh", "zh-Hans"),
        ("fr", None),
        ("../en", None),
        ("", None),
    ],
)
def test_language_tags(tag, lang):
    assert language_for(tag) == lang
