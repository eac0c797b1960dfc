"""A question turned into the statement that answers it: "How much does Dad pay?" into "Dad pays $5"."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from explain.cues import Cues, cues_for, groups_of
from explain.locales import load_locale
from solver.story import Story

_LONGEST_QUESTION = 240


@dataclass(frozen=True, slots=True)
class Question:
    """A question with a gap for its answer.

    `kind` and `words` describe the asking phrase, for the macro `in_the_gap` of answers.j2.
    """

    kind: str
    words: Mapping[str, str]
    before: str
    after: str
    sought: str  # what is asked, as a heading: "How much Dad pays"


def question_of(story: Story) -> Question | None:
    """None wherever the rules of cues.toml are not sure of the grammar."""
    cues = cues_for(story.lang)
    rules = cues.tables["restating"]
    if len(story.asked.text) > _LONGEST_QUESTION or cues.search("restating", "unsafe", story.asked.text):
        return None
    text = story.asked.text
    for source in rules["dropped"]:
        if match := cues.pattern(source).search(cues.fold(text)):
            text = text[: match.start()] + text[match.end() :]
    if actor := _sole_actor(story.text, cues):
        text = cues.pattern(rules["third_person"]).sub(actor, text, count=1)
    for asking in rules["asking"]:
        if phrase := cues.pattern(asking["pattern"]).search(cues.fold(text)):
            if phrase.start() == 0:  # it may now stand inside a sentence
                text = text[:1].lower() + text[1:]
            words = groups_of(phrase, text)
            words |= {"lead": text[: phrase.start()], "phrase": text[slice(*phrase.span())]}
            return _in_order(asking["kind"], words, text[phrase.end() :], cues, story.lang)
    return None


def _sole_actor(text: str, cues: Cues) -> str:
    """The name that a story opens with, if nobody else comes into it."""
    opening = cues.search("restating", "actor", text)
    actor = groups_of(opening, text)["words"] if opening else ""
    return actor if actor and not cues.search("restating", "others", text.replace(actor, "")) else ""


def _in_order(kind: str, words: dict[str, str], rest: str, cues: Cues, lang: str) -> Question | None:
    for shape in cues.tables["restating"]["shapes"]:
        fits = kind in shape["kinds"].split()
        if fits and (match := cues.pattern(shape["pattern"]).fullmatch(cues.fold(rest))):
            if "before" not in shape:
                return None
            parts = {**words, **groups_of(match, rest), "rest": rest}
            if "verb" in parts:
                parts["verb"] = _conjugated(parts["verb"].lower(), parts["aux"].lower(), cues, lang)
            before, after = (shape[side].format_map(parts) for side in ("before", "after"))
            sought = shape.get("sought", "{phrase} {before}{after}").format(
                before=before, after=after, **parts
            )
            before, after, sought = (_addressed(each, cues) for each in (before, after, sought))
            return Question(kind, parts, before, after, " ".join(sought.split()))
    return None


def _conjugated(verb: str, auxiliary: str, cues: Cues, lang: str) -> str:
    """ "did" and "buy" make "bought"."""
    irregular = dict(pair.split(":") for pair in cues.tables["verbs"].get(auxiliary, "").split())
    return str(irregular.get(verb) or load_locale(lang).inflect(verb, auxiliary))


def _addressed(text: str, cues: Cues) -> str:
    """The student's "I" is the tutor's "you"."""
    for source, replacement in cues.tables["restating"]["persons"]:
        text = cues.pattern(source).sub(replacement, text)
    return text
