"""A question as readable ProbLog source. Atoms are generated; a problem's words go only in comments."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from math import lcm

from solver.probability.budget import Budget
from solver.probability.events import Aggregate, AllSame, Constraint, Count, Event, Feature, Question
from solver.probability.logic import ALWAYS, written
from solver.probability.network import MemberClass, Network, Origin
from solver.probability.traits import Is, Passes, Trait
from solver.steps import Reason, Unsolvable

_TESTS = {
    "is_even": "X mod 2 =:= 0",
    "is_odd": "X mod 2 =:= 1",
    "is_prime": "is_prime(X)",
    "is_square": "is_square(X)",
    "multiple_of": "X mod ({}) =:= 0",
    "factor_of": "(X > 0, ({}) mod X =:= 0)",
    "above": "X > {}",
    "below": "X < {}",
    "at_least": "X >= {}",
    "at_most": "X =< {}",
}


@dataclass(frozen=True, slots=True)
class Compiled:
    source: str
    picks: int  # how many random picks it makes


def compile_question(question: Question, budget: Budget) -> Compiled:
    network = Network(question.constraints, budget)
    kinds = network.classes()
    budget.spend(len(kinds) * (len(network.groups) + len(network.constraints)))
    sections = [
        "% ---- The sets. Members that the question cannot tell apart are one kind ----",
        *(_set(network, kinds, index) for index in range(len(network.nodes))),
        "",
        "% ---- What each kind is like ----",
        *(line for number in range(len(network.constraints)) for line in _values(network, kinds, number)),
        "",
        "% ---- The question ----",
        *_question(network, question),
        "",
        files(__package__).joinpath("drawing.pl").read_text(encoding="utf-8"),
    ]
    return Compiled("\n".join(sections), sum(int(node.size) for node in network.nodes if node.is_draw))


def _set(network: Network, kinds: list[MemberClass], index: int) -> str:
    node = network.nodes[index]
    parents = [f"set{parent + 1}" for parent in node.parents]
    match node.origin:
        case Origin.GROUP:
            amounts = [kind.amount if kind.root == index else 0 for kind in kinds]
            scale = lcm(*(amount.denominator for amount in amounts))
            if scale > 1 and not _only_proportions_matter(network, index):
                raise Unsolvable(Reason.NOT_WHOLE)
            members = ", ".join(f"kind{number}-{amount * scale}" for number, amount in enumerate(amounts, 1))
            return f"group(set{index + 1}, [{members}])."
        case Origin.DIFFERENCE if network.nodes[node.parents[1]].is_draw:
            return f"rest(set{index + 1}, {parents[1]})."
        case Origin.DIFFERENCE:  # the last part of a draw that was split by position leaves the same rest
            return f"rest(set{index + 1}, set{network.nodes[node.parents[1]].parents[-1] + 1})."
        case Origin.SUM:
            return f"union(set{index + 1}, [{', '.join(parents)}])."
    return f"draw(set{index + 1}, {parents[0]}, {node.size}, {node.origin.name.lower()})."


def _only_proportions_matter(network: Network, root: int) -> bool:
    users = [node for node in network.nodes if root in node.parents]
    return all(node.origin is Origin.WITH_REPLACEMENT or (node.is_draw and node.size == 1) for node in users)


def _values(network: Network, kinds: list[MemberClass], number: int) -> Iterator[str]:
    """What one constraint sees in each kind: yes or no, a number, or a numbered value."""
    constraint = network.constraints[number]
    roots = network.nodes[network.index[constraint.of]].roots
    atoms: dict[Feature, str] = {}
    if isinstance(constraint, Count):
        yield f"% aspect{number + 1}: {_described(constraint.trait)}"
    for kind_number, kind in enumerate(kinds, 1):
        if kind.root not in roots:
            continue
        feature, comment = kind.features[number], ""
        if isinstance(constraint, Count):
            value = "yes" if feature else "no"
        elif isinstance(feature, int):
            value = str(feature)
        elif isinstance(constraint, Aggregate):  # ProbLog would round a fraction to a float
            raise Unsolvable(Reason.NOT_WHOLE, value=feature)
        else:
            value = atoms.setdefault(feature, f"value{len(atoms) + 1}")
            comment = "" if feature is None else f"  % {_described(Is(feature))}"
        yield f"value(kind{kind_number}, aspect{number + 1}, {value}).{comment}"


def _question(network: Network, question: Question) -> Iterator[str]:
    def goal(event: Event) -> str:
        return written(event, lambda constraint: f"event{network.constraints.index(constraint) + 1}")

    for number, constraint in enumerate(network.constraints, 1):
        yield f"event{number} :- {_constraint(constraint, network.index[constraint.of] + 1, number)}."
    if question.evidence != ALWAYS:
        yield f"observed :- {goal(question.evidence)}."
        yield "evidence(observed)."
    yield f"asked :- {goal(question.event)}."
    yield "query(asked)."


def _constraint(constraint: Constraint, set_number: int, aspect_number: int) -> str:
    subject = f"set{set_number}, aspect{aspect_number}"
    if isinstance(constraint, Count):
        return f"count({subject}, {constraint.low}, {constraint.high})"
    if isinstance(constraint, Aggregate):
        test = written(constraint.test, _number_test)
        return f"aggregate({subject}, {constraint.function}, X), {test}"
    return f"{'all_same' if isinstance(constraint, AllSame) else 'all_different'}({subject})"


def _number_test(test: Is | Passes) -> str:
    if isinstance(test, Is):
        return f"X =:= {test.label}"
    return "X =:= 0" if test == Passes("multiple_of", 0) else _TESTS[test.test].format(test.bound)


def _described(trait: Trait) -> str:
    """For a comment. JSON quoting keeps a line break in a word from ending the comment."""

    def leaf(test: Is | Passes) -> str:
        if isinstance(test, Is):
            return (
                json.dumps(test.label, ensure_ascii=False) if isinstance(test.label, str) else str(test.label)
            )
        return test.test if test.bound is None else f"{test.test}({test.bound})"

    return written(trait, leaf)
