"""Fills a scene with words and numbers, and keeps the result only if its program works out sensibly."""

import random
import re
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby

from solver.solve import answer
from solver.steps import Unsolvable
from solver.syntax import parse
from solver.terms import Call, Number, Program, Statements, walk
from training.generators.english import plural
from training.generators.problem import Retry
from training.generators.scenes.numerals import Notation, Numeral
from training.generators.scenes.script import Condition, Derived, Given, Question, Scene, Script, Table
from training.generators.template import expand

SPARE_FACT_CHANCE = 0.55
REFUSAL = re.compile(r"\b(unknown|unrelated|take_either)\b")
NAME = re.compile(r"\b[a-z]\w*\b(?!\()")


@dataclass(frozen=True)
class Draft:
    facts: list[str]
    question: str
    program: str


class Stage:
    """The words and numbers drawn for one telling of a scene."""

    def __init__(self, script: Script, notation: Notation, rng: random.Random) -> None:
        self.rng, self.notation = rng, notation
        self.words = dict(script.phrases)
        self.numerals: dict[str, Numeral] = {}
        self.derived: dict[str, str] = {}
        self._mentioned: set[str] = set()
        people = script.tables["people"]
        self._take_row(people)
        others = rng.sample([name for row in people.rows for name in row[0].split(" / ")], 3)
        names = [self.words["name"], *(name for name in others if name != self.words["name"])]
        self.words.update(zip("ABC", names, strict=False))

    def say(self, template: str) -> str:
        return expand(template, self._fill, self.rng)

    def draft(self, scene: Scene, question: Question) -> Draft:
        for step in scene.setup:
            self._prepare(step)
        program, needed = self._program(self.say(question.program))
        asked, stated = self._clause(question.template)
        facts: list[str] = []
        for movable, run in groupby(scene.facts, key=lambda fact: fact.movable):
            told = []
            for fact in run:
                clause, names = self._clause(fact.template)
                if not fact.optional or names & needed or self.rng.random() < SPARE_FACT_CHANCE:
                    told.append(clause)
                    stated |= names
            facts += self.rng.sample(told, len(told)) if movable else told
        # Equal numbers would leave it open which of them the program means.
        if not needed <= stated or len({self.numerals[name] for name in stated}) < len(stated):
            raise Retry
        if not REFUSAL.search(program):
            _check(parse(program), whole=question.whole and "." not in program)
        return Draft([part for fact in facts for part in fact.split("; ") if part], asked, program)

    def _prepare(self, step: Table | Given | Derived | Condition) -> None:
        match step:
            case Table():
                self._take_row(step)
            case Given(kind, name, formula):
                value = self._evaluate(formula)
                fits = value.denominator > 1 if kind == "fraction" else (value * 100).denominator == 1
                if value <= 0 or not fits or (value == 1 and kind == "let"):
                    raise Retry
                self.numerals[name] = Numeral(kind, value)
            case Derived(name, program):
                self.derived[name] = self.say(program)
            case Condition(larger, smaller):
                if self._evaluate(larger) <= self._evaluate(smaller):
                    raise Retry

    def _take_row(self, table: Table) -> None:
        for column, cell in zip(table.columns, self.rng.choice(table.rows), strict=True):
            options = cell.split(" / ")
            for place, option in enumerate(self.rng.sample(options, min(len(options), 4)), 1):
                self.words[column if place == 1 else f"{column}{place}"] = option

    def _fill(self, slot: str) -> str:
        name = slot.strip("#$+")
        if name in self.numerals:
            self._mentioned.add(name)
            return self.notation.in_text(self.numerals[name], slot.removesuffix(name))
        words = self.say(self.words[name])
        return plural(words) if slot.endswith("+") else words

    def _clause(self, template: str) -> tuple[str, set[str]]:
        """Its words, and the names of the numbers that they state."""
        self._mentioned = set()
        return self.say(template), self._mentioned

    def _evaluate(self, formula: str) -> Fraction:
        drawn = re.sub(
            r"(\d+)\.\.(\d+)", lambda ends: str(self.rng.randint(*map(int, ends.groups()))), self.say(formula)
        )
        if drawn.isdigit():
            return Fraction(drawn)
        value = _value(parse(NAME.sub(lambda name: f"({self.numerals[name[0]].value})", drawn)))
        assert isinstance(value, Fraction)
        return value

    def _program(self, source: str) -> tuple[str, set[str]]:
        """The program with its numbers written in, and their names."""
        needed: set[str] = set()

        def write(name: re.Match[str]) -> str:
            if name[0] in self.derived:
                return NAME.sub(write, self.derived[name[0]])
            if name[0] in self.numerals:
                needed.add(name[0])
                return self.notation.in_program(self.numerals[name[0]])
            return name[0]

        return NAME.sub(write, source), needed


def _value(program: Program) -> object:
    try:
        return answer(program)
    except Unsolvable as error:
        raise Retry from error


def _check(program: Program, whole: bool) -> None:
    """No event is sure. Every step is positive and, if things are counted, whole or a share (1 − 2/5)."""
    if isinstance(program, Statements):
        if _value(program) in (0, 1):
            raise Retry
        return
    algebra = isinstance(program, Call) and program.name == "solve"
    for step in [program] if algebra else walk(program):
        if not isinstance(step, Call) or not isinstance(value := _value(step), Fraction):
            continue
        share = value < 1 and any(isinstance(a, Number) and a.value.denominator > 1 for a in step.args)
        if value <= 0 or (whole and value.denominator > 1 and not share):
            raise Retry
