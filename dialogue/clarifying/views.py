"""A reading, laid open so that questions about the story can be put to it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache

from dialogue.clarifying.questions import About, Topic
from dialogue.gaps import rewritten
from explain.unneeded import unneeded_numbers
from solver.probability import events
from solver.probability.answers import find_answer
from solver.probability.budget import QUICK_WORK, Budget
from solver.solve import answer
from solver.steps import Reason, Unsolvable, Value
from solver.story import Story
from solver.terms import Call, Number, Program, Statements, Term, Text, walk

Path = tuple[tuple[Call, int], ...]  # each call above a number, innermost first, with the way down

# The largest comes first, since rounding hides a small rise; a large one may make the story impossible.
_RISES = (Fraction(2), Fraction(5, 4), Fraction(101, 100))
_ERRATIC = ("gcd", "lcm", "left_over", "choose", "next_term", "median", "largest", "smallest")


@dataclass(frozen=True, slots=True)
class Kind:
    """A kind of question. Its words are the macros `name` and `name_option` of clarify.j2."""

    name: str
    slip: float  # how often a student who understands the story is taken to pick another option
    claim: Callable[[View, About], str | None]  # None where the reading says nothing of it
    raised_by: Callable[[View], Iterable[About]] = lambda view: [()]
    choices: tuple[str, ...] = ()  # every possible claim, if these are few; else the readings supply them


class View:
    def __init__(self, program: Program, story: Story) -> None:
        self.program = program
        self.story = story
        self.chance: events.Question | None = None
        self.claims: dict[Topic, str | None] = {}
        self.outcome: Value | Reason
        try:
            if isinstance(program, Statements):
                found = find_answer(program, Budget(QUICK_WORK))
                self.chance, self.outcome = found.question, found.value
            else:
                self.outcome = answer(program)
        except Unsolvable as refusal:
            self.outcome = refusal.reason

    @property
    def has_answer(self) -> bool:
        return not isinstance(self.outcome, Reason)

    @cached_property
    def used(self) -> set[int]:
        leaves = (term for term in walk(self.program) if isinstance(term, Number | Text))
        return {leaf.quantity for leaf in leaves if leaf.quantity is not None}

    @cached_property
    def unused(self) -> set[int]:
        """Some numbers are neither used nor unused: "two numbers" says how many unknowns there are."""
        unneeded = unneeded_numbers(self.program, self.story)
        return {index for index, quantity in enumerate(self.story.quantities) if quantity in unneeded}

    @cached_property
    def calls(self) -> list[Call]:
        """Those of an arithmetic program that has an answer, outermost first."""
        if isinstance(self.program, Statements) or not self.has_answer:
            return []
        return [term for term in walk(self.program) if isinstance(term, Call)]

    @cached_property
    def paths(self) -> dict[int, Path]:
        """The way from each number up to the answer. Equations have none."""
        found: dict[int, Path] = {}

        def visit(term: Term, above: Path) -> None:
            if isinstance(term, Number) and term.quantity is not None:
                found.setdefault(term.quantity, above)
            elif isinstance(term, Call):
                for position, argument in enumerate(term.args):
                    visit(argument, ((term, position), *above))

        if self.calls and self.calls[0].name != "solve":
            visit(self.calls[0], ())
        return found

    def trend(self, index: int) -> int | None:
        """Which way the answer moves when a number grows: 1, −1 or 0. None where that has no plain reply."""
        if not isinstance(self.outcome, Fraction) or self.chance:
            return None
        if index not in self.used:
            return 0 if index in self.unused else None
        if any(call.name in _ERRATIC for call, _ in self.paths.get(index, ())):
            return None
        for rise in _RISES:
            if (moved := value_of(self._scaled(index, rise))) is not None:
                return sign(moved - self.outcome) or None
        return None

    def _scaled(self, index: int, factor: Fraction) -> Program:
        def scale(term: Term) -> Term:
            is_it = isinstance(term, Number) and term.quantity == index
            return replace(term, value=term.value * factor) if isinstance(term, Number) and is_it else term

        return rewritten(self.program, scale)


def view_of(program: Program, story: Story) -> View:
    """Views are kept, since one turn weighs the same readings several times."""
    return _kept_view(program, story, repr(program))


@lru_cache(maxsize=128)
def _kept_view(program: Program, story: Story, _with_sources: str) -> View:
    """Programs are equal whichever quantities their numbers point at, but their views are not."""
    return View(program, story)


def value_of(program: Program) -> Fraction | None:
    try:
        value = answer(program)
    except Unsolvable:
        return None
    return value if isinstance(value, Fraction) else None


def sign(number: Fraction) -> int:
    return (number > 0) - (number < 0)
