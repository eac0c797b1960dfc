"""Writes docs/gallery.md and its pictures: python -m docs.gallery.generate"""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from explain.pictures import Picture, picture_of
from explain.voice import voice_for
from explain.worked import WorkedExample
from reader.bare import bare_program
from reader.stories import read_story, untagged_story
from solver.solve import solve
from solver.steps import Solution
from solver.story import Story
from solver.syntax import parse
from solver.terms import Call, Number, Program, Statements, Term, Text

FOLDER = Path(__file__).parent
_OPENING = """# Gallery

One problem for each solution type, then probability and direct questions, with the reply and its picture.
Each story has a fixed program, so this page shows the solvers and the wording, whatever the reader's weights.
[pictures.md](pictures.md) describes the pictures.

`python -m docs.gallery.generate` writes this page from [gallery/examples.toml](gallery/examples.toml).
"""


@dataclass(frozen=True, slots=True)
class Example:
    title: str
    story: Story
    program: Program
    solution: Solution
    bare: bool

    @classmethod
    def of(cls, text: str, program: str = "", title: str = "") -> Example:
        story = read_story(text) if program else untagged_story(text)
        read = parse(program) if program else bare_program(story)
        assert read is not None, f"{text} needs a program"
        if program and not isinstance(read, Statements):
            read = _linked(read, story, set())
        return cls(
            title, story, read, solve(read, story=bool(program), quantities=story.quantities), not program
        )

    def picture(self) -> Picture | None:
        return picture_of(self.solution, self.story, voice_for(self.story.lang))

    def reply(self) -> str:
        voice = voice_for(self.story.lang)
        return WorkedExample(self.program, self.solution, self.story, voice, bare=self.bare).text()


def examples() -> Iterator[Example]:
    for entry in tomllib.loads((FOLDER / "examples.toml").read_text(encoding="utf-8"))["examples"]:
        yield Example.of(**entry)


def _linked(term: Term, story: Story, taken: set[int]) -> Term:
    """Each number points at the first quantity of its value that is still free, as the reader's would."""
    if isinstance(term, Call):
        return Call(term.name, tuple(_linked(argument, story, taken) for argument in term.args))
    if isinstance(term, Number | Text):
        for index, quantity in enumerate(story.quantities):
            is_same = term.text == quantity.text if isinstance(term, Text) else term.value == quantity.value
            if is_same and index not in taken:
                taken.add(index)
                return replace(term, quantity=index)
    return term


def _section(example: Example) -> str:
    picture = example.picture()
    assert picture is not None, f"{example.title} has no picture"
    name = re.sub(r"\W+", "-", example.title.lower()) + ".svg"
    (FOLDER / name).write_text(picture.svg() + "\n", encoding="utf-8")
    text, alt = (words.replace("$", r"\$") for words in (example.story.text, picture.alt))
    return f"## {example.title}\n\n> {text}\n\n```text\n{example.reply()}\n```\n\n![{alt}](gallery/{name})\n"


if __name__ == "__main__":
    page = "\n".join([_OPENING, *map(_section, examples())])
    FOLDER.with_suffix(".md").write_text(page, encoding="utf-8")
