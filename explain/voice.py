"""A voice says templates in the reply's language, with amounts in the story's own words."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from babel.lists import format_list
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from explain.locales import Locale, load_locale
from explain.numbers import ABOUT, MINUS, Written, superscript, write_money, write_number
from solver.steps import Value
from solver.story import Form, Quantity


@dataclass(frozen=True, slots=True)
class Label:
    """What a number counts, in the story's words, and how to write it."""

    unit: str = ""
    noun: str = ""
    form: Form = Form.WHOLE
    singular: bool = False  # the words were written for one thing: "1 box", "per hour"

    @classmethod
    def of(cls, quantity: Quantity) -> Label:
        return cls(quantity.unit, quantity.noun, quantity.form, singular=0 < quantity.value <= 1)


UNLABELLED = Label()


class Voice:
    """Renders the macros of locales/<language>/<topic>.j2.

    Only those files are ever compiled, so whatever is passed to a macro stays data. The public
    methods below `has` are also filters of the same name.
    """

    def __init__(self, locale: Locale, story_locale: Locale) -> None:
        self.locale = locale
        self._story_locale = story_locale
        self._templates = Environment(
            loader=FileSystemLoader(locale.folder),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        filters = (
            self.number,
            self.amount,
            self.equals,
            self.singular,
            self.plural,
            self.third_person,
            self.listed,
            superscript,
        )
        self._templates.filters.update({function.__name__: function for function in filters})

    def say(self, topic: str, macro: str, /, *args: object, **kwargs: object) -> str:
        """A macro's lines run on into one; an empty line starts a new one."""
        text: str = getattr(self._macros(topic), macro)(*args, **kwargs)
        paragraphs = (
            self.locale.space.join(filter(None, map(str.strip, paragraph.split("\n"))))
            for paragraph in text.split("\n\n")
        )
        return "\n".join(filter(None, paragraphs))

    @property
    def shares_language(self) -> bool:
        """Whether the story's phrases can be built into the reply's sentences."""
        return self.locale.code == self._story_locale.code

    def has(self, topic: str, macro: str) -> bool:
        return hasattr(self._macros(topic), macro)

    def number(self, value: Value | int, form: Form | str = Form.WHOLE) -> str:
        """1,240; 4.5; 3/4; 2 1/2; 25% for 1/4; ≈0.33."""
        return self.amount(value, Label(form=Form(form)))

    def amount(self, value: Value | int, label: Label = UNLABELLED, noun: bool = True) -> str:
        """$4.50; 1 sticker; 3 kg of rice; 5 枝筆. With `noun=False`: $4.50; 1; 3 kg; 5 枝."""
        return str(self._written(value, label, noun))

    def equals(self, value: Value | int, label: Label = UNLABELLED, noun: bool = True) -> str:
        """The end of a calculation: "= $4.50", or "≈ $3.33" where the amount is rounded."""
        written = self._written(value, label, noun)
        return f"{'=' if written.exact else ABOUT} {written.text}"

    def singular(self, words: str) -> str:
        return self._story_locale.inflect(words, "one")

    def plural(self, words: str) -> str:
        return self._story_locale.inflect(words, "other")

    def third_person(self, verb: str) -> str:
        return self._story_locale.inflect(verb, "does")

    def listed(self, items: list[str], style: str = "standard") -> str:
        """ "a, b, and c"; with the style "or", "a, b, or c"."""
        return format_list(list(items), "or" if style == "or" else "standard", locale=self.locale.babel)

    def _macros(self, topic: str) -> object:
        return self._templates.get_template(f"{topic}.j2").module

    def _written(self, value: Value | int, label: Label, with_noun: bool) -> Written:
        match value:
            case str():
                return Written(value)
            case tuple():
                return Written(self.listed([self.amount(each, label, with_noun) for each in value]))
        value = Fraction(value)
        if label.form in (Form.PERCENT, Form.DISCOUNT) or label.unit == "%":
            return write_number(value, Form.PERCENT, self.locale)
        if label.unit in self._story_locale.currency_signs:
            size = write_money(value, self.locale)
            return Written(f"{MINUS if value < 0 else ''}{label.unit}{size.text}", size.exact)
        is_money = label.unit.lower() in self._story_locale.currency_words
        if is_money and value >= 0:
            number = write_money(value, self.locale)
        else:
            number = write_number(value, label.form, self.locale)
        unit, noun = label.unit, label.noun if with_noun and not is_money else ""
        if not unit and not noun:
            return number
        counted = self._agreeing(unit or noun, value, label.singular, fraction="/" in number.text)
        unit, noun = (counted, "" if noun == unit else noun) if unit else ("", counted)
        story_voice = voice_for(self._story_locale.code)
        return Written(story_voice.say("amounts", "amount", number.text, unit, noun), number.exact)

    def _agreeing(self, words: str, value: Fraction, singular: bool, fraction: bool) -> str:
        """The story's own spelling is kept wherever it already agrees with the number."""
        if value == 1 or (fraction and 0 < value < 1):
            return words if singular else self.singular(words)
        return self.plural(words) if singular else words


@cache
def voice_for(lang: str, story_lang: str | None = None) -> Voice:
    if story_lang == lang:
        return voice_for(lang)
    return Voice(load_locale(lang), load_locale(story_lang or lang))
