"""A program's statements, checked for shape and sorted by what they declare."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from solver.probability import builtin_groups
from solver.probability.budget import Budget
from solver.probability.logic import all_of, any_of, conjuncts, negation
from solver.probability.sets import Group
from solver.probability.syntax import show_term
from solver.probability.traits import (
    BOUND_TESTS,
    PLAIN_TESTS,
    Attribute,
    Exact,
    Fact,
    Is,
    Label,
    Passes,
    Trait,
    exact,
)
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Number, Statements, Term, Text

UNKNOWN = Name("unknown")
Defined = TypeVar("Defined")


def malformed(term: Term) -> Unsolvable:
    return Unsolvable(Reason.BAD_PROGRAM, near=show_term(term))


def read_number(term: Term, missing: str = "number", trait: Trait | None = None) -> Exact:
    """The number in a slot. `missing` and `trait` say what to ask for if the text never gave it."""
    if term == UNKNOWN:
        raise Unsolvable(Reason.MISSING_NUMBER, missing=missing, trait=trait)
    match term:
        case Number(value):
            return exact(value)
        case Call("/", (top, bottom)):  # "3 out of 10"
            if not (whole := read_number(bottom, missing, trait)):
                raise Unsolvable(Reason.DIVISION_BY_ZERO)
            return exact(Fraction(read_number(top, missing, trait), whole))
        case Call("-", (first, second)):
            return exact(read_number(first, missing, trait) - read_number(second, missing, trait))
        case Call("as_percent", (share,)):  # 25% as the number 25
            return exact(100 * read_number(share, missing, trait))
    raise malformed(term)


def read_count(term: Term, missing: str = "number", trait: Trait | None = None) -> int:
    number = read_number(term, missing, trait)
    if number < 0:
        raise Unsolvable(Reason.NEGATIVE_AMOUNT, value=number)
    if not isinstance(number, int):
        raise Unsolvable(Reason.NOT_WHOLE, value=number)
    return number


def read_label(term: Term) -> Label:
    return term.text if isinstance(term, Name | Text) and term != UNKNOWN else read_number(term)


def read_trait(term: Term) -> Trait:
    match term:
        case Name(test) if test in PLAIN_TESTS:
            return Passes(test)
        case Call(test, (bound,)) if test in BOUND_TESTS:
            return Passes(test, read_number(bound))
        case Call("and", (_, *_) as parts):
            return all_of(map(read_trait, parts))
        case Call("or", (_, *_) as parts):
            return any_of(map(read_trait, parts))
        case Call("not", (part,)):
            return negation(read_trait(part))
    return Is(read_label(term))


@dataclass
class Declarations:
    sizes: dict[str, int] = field(default_factory=dict)
    facts: dict[str, list[Fact]] = field(default_factory=lambda: defaultdict(list))
    built_in: dict[str, Group] = field(default_factory=dict)
    derived: dict[str, Call] = field(default_factory=dict)  # the take or union that defines each name
    attributes: list[Attribute] = field(default_factory=list)
    observations: list[Term] = field(default_factory=list)
    questions: list[Term] = field(default_factory=list)
    order: dict[str, int] = field(default_factory=dict)  # of the groups, by their first fact

    @classmethod
    def of(cls, program: Statements, budget: Budget) -> Declarations:
        declared = cls()
        for statement in dict.fromkeys(program.statements):
            budget.spend(3)
            declared._add(statement, budget)
        if not declared.questions:
            raise Unsolvable(Reason.NO_QUESTION)
        if len(declared.questions) > 1:
            raise malformed(declared.questions[1])
        for name in declared.derived.keys() & (declared.facts.keys() | declared.built_in.keys()):
            raise malformed(declared.derived[name])
        return declared

    def _add(self, statement: Call, budget: Budget) -> None:
        match statement.name, statement.args:
            case "group", (_,):
                pass
            case "size", (Name(group), size):
                count = read_count(size, "size")
                self.order.setdefault(group, len(self.order))
                if self.sizes.setdefault(group, count) != count:
                    raise Unsolvable(Reason.CONTRADICTION)
            case ("has", (Name(group), amount, trait)) | (
                "given",
                (Call("exactly", (amount, Name(group), trait)),),
            ):
                self._state(group, _fact(group, amount, read_trait(trait)))
            case "given", (Call("all", (Name(group), trait)),):
                self._state(group, Fact(1, read_trait(trait), is_share=True))
            case "share", (Name(group), amount, trait, *condition) if len(condition) < 2:
                self._state(group, _share(amount, read_trait(trait), *condition))
            case ("take" | "take_wr" | "take_either", (_, Name(name), _)) | (
                "union",
                (Name(name), Call("list")),
            ):
                _define(self.derived, name, statement, statement)
            case "property", (Name() | Number() as name, Call("list", labels)):
                listed = tuple(dict.fromkeys(map(read_label, labels)))
                self.attributes.append(Attribute(show_term(name), listed))
            case "observe", (constraint,):
                self.observations.append(constraint)
            case "probability", (constraint,):
                self.questions.append(constraint)
            case _:
                built = _built_in_group(statement, budget)
                _define(self.built_in, built.name, built, statement)

    def _state(self, group: str, fact: Fact) -> None:
        self.order.setdefault(group, len(self.order))
        self.facts[group].append(fact)


def _define(definitions: dict[str, Defined], name: str, definition: Defined, statement: Call) -> None:
    if name in definitions:
        raise malformed(statement)
    definitions[name] = definition


def _fact(group: str, amount: Term, trait: Trait) -> Fact:
    match amount:
        case Name("u"):
            return Fact(None, trait)
        case Call("rel", (share, Name(whole), *condition)) if whole == group and len(condition) < 2:
            return _share(share, trait, *condition)
    if 0 < read_number(amount, "count", trait) < 1:
        return _share(amount, trait)
    return Fact(read_count(amount, "count", trait), trait)


def _share(amount: Term, trait: Trait, among: Term | None = None) -> Fact:
    condition = None if among is None else read_trait(among)
    if condition is not None:
        # rel(...) repeats its condition inside the trait.
        trait = all_of([part for part in conjuncts(trait) if part not in conjuncts(condition)])
    if amount == UNKNOWN:
        raise Unsolvable(Reason.MISSING_NUMBER, missing="share", trait=trait, condition=condition)
    share = read_number(amount)
    if not 0 <= share <= 1:
        raise Unsolvable(Reason.CONTRADICTION, value=share)
    return Fact(share, trait, is_share=True, condition=condition)


def _built_in_group(statement: Call, budget: Budget) -> Group:
    match statement.name, statement.args:
        case "coin", (Name(name),):
            return builtin_groups.coin(name)
        case "deck", (Name(name),):
            return builtin_groups.deck(name)
        case "letters", (Name(name), Name(word) | Text(word)) if any(map(str.isalnum, word)):
            if statement.args[1] == UNKNOWN:
                raise Unsolvable(Reason.MISSING_NUMBER, missing="size", trait=None)
            return builtin_groups.letters(name, word)
        case "die", (Name(name), sides):
            low: Exact = 1
            high = read_number(sides, "size")
        case "numbered", (Name(name), first, last):
            low, high = read_number(first), read_number(last, "size")
        case _:
            raise malformed(statement)
    if not isinstance(low, int) or not isinstance(high, int) or high < low:
        raise malformed(statement)
    budget.spend(high - low)
    return builtin_groups.numbered(name, low, high, statement.name)
