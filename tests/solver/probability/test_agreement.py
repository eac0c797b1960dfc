"""On random small programs, plain enumeration, the general method, every named method and ProbLog agree."""

import ast
import math
import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product

import pytest

from solver.probability import chance, solve
from solver.probability.answers import find_answer
from solver.probability.budget import FULL_WORK, Budget
from solver.probability.methods.choosing import derivations
from solver.probability.problog import export
from solver.probability.problog.evaluator import evaluate
from solver.probability.syntax import parse
from solver.steps import Reason, Unsolvable, in_order

COLOURS = ["red", "blue", "green"]
COMPARISONS = {"=:=": operator.eq, "=\\=": operator.ne, "<": operator.lt, ">=": operator.ge}
AGGREGATES = {
    "sum": sum,
    "product": math.prod,
    "min": min,
    "max": max,
    "average": lambda v: Fraction(sum(v), len(v)),
}
COUNTS = {"exactly": operator.eq, "atleast": operator.ge, "atmost": operator.le, "more_than": operator.gt}


class RandomProblem:
    """A program's text, beside a list of all its equally likely worlds, which shares no code with the solver.

    A member is a tuple of its values. A world maps each set's name to its members, in order.
    """

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.statements, self.worlds, self.sizes = [], [{}], {}
        self.shape = self.random.choice(["colours", "colours", "numbers", "table", "shares"])
        self.add_sets()
        asked, is_asked = self.event(2)
        self.statements.append(f"probability({asked})")
        if self.random.random() < 0.4:
            seen, is_seen = self.event(1)
            self.statements.append(f"observe({seen})")
            self.worlds = list(filter(is_seen, self.worlds))
        self.random.shuffle(self.statements)
        self.program = parse(". ".join(self.statements))
        self.answer = Fraction(sum(map(is_asked, self.worlds)), len(self.worlds)) if self.worlds else None

    def add_sets(self):
        number = self.random.randint
        self.add_group("bag")
        layout = self.random.choice(["one", "one", "rest", "again", "both", "moved", "either"])
        if self.shape == "shares" or layout == "one":
            self.take("bag", "a", self.random.choice([1, 1, 2, 3, 3]))
        elif layout == "rest":
            self.take("bag", "a", number(1, 2), replaced=False)
            self.take("rest(a)", "b", number(1, 2))
        elif layout == "again":
            self.take("bag", "a", number(1, 2))
            self.take("bag", "b", 1)
        else:
            self.add_group("box")
            self.take("bag", "a", 1 if layout == "either" else number(1, 2))
            if layout != "moved":
                self.take("box", "b", 1)
            other = "box" if layout == "moved" else "b"
            self.statements.append(f"union(mix, [a, {other}])")
            self.worlds = [{**world, "mix": world["a"] + world[other]} for world in self.worlds]
            if layout == "both":
                self.sizes["mix"] = self.sizes["a"] + 1
            else:
                self.take("mix", "c", 1)

    def add_group(self, name):
        number = self.random.randint
        if self.shape == "numbers":
            low = number(1, 3)
            members = [(n,) for n in range(low, low + number(4, 5))]
            self.statements.append(f"numbered({name}, {low}, {members[-1][0]})")
        elif self.shape == "colours":
            members = [(colour,) for colour in COLOURS for _ in range(2 if colour == "red" else number(1, 2))]
            self.statements += [f"has({name}, {n}, {colour})" for (colour,), n in Counter(members).items()]
        else:
            cells = {(a, b): number(1, 2) for a in ("red", "") for b in ("big", "")}
            members = [cell for cell, n in cells.items() for _ in range(n)]
            red, both = cells["red", "big"] + cells["red", ""], cells["red", "big"]
            if self.shape == "table":
                big = both + cells["", "big"]
                facts = [
                    f"size({name}, {len(members)})",
                    f"has({name}, {red}, red)",
                    f"has({name}, {big}, big)",
                ]
                self.statements += [*facts, f"has({name}, {both}, and(red, big))"]
            else:
                self.statements += [
                    f"share({name}, {red}/{len(members)}, red)",
                    f"share({name}, {both}/{red}, big, red)",
                    f"share({name}, {cells['', 'big']}/{len(members) - red}, big, not(red))",
                ]
        self.worlds = [{**world, name: tuple(members)} for world in self.worlds]

    def take(self, source, name, size, replaced=None):
        if replaced is None:
            replaced = self.shape == "shares" or self.random.random() < 0.4
        self.statements.append(f"{'take_wr' if replaced else 'take'}({source}, {name}, {size})")
        self.sizes[name] = size
        places = range(len(self.worlds[0][source]))
        self.worlds = [
            {
                **world,
                name: tuple(world[source][place] for place in picked),
                f"rest({name})": tuple(world[source][place] for place in places if place not in picked),
            }
            for world in self.worlds
            for picked in (product(places, repeat=size) if replaced else permutations(places, size))
        ]

    def combined(self, depth, leaf):
        """A random formula, as text and as a function."""
        sign = self.random.choice(["", "", "", "and", "and", "or", "not"]) if depth else ""
        if not sign:
            return leaf()
        first, is_first = self.combined(depth - 1, leaf)
        if sign == "not":
            return f"not({first})", lambda x: not is_first(x)
        second, is_second = self.combined(depth - 1, leaf)
        join = all if sign == "and" else any
        return f"{sign}({first}, {second})", lambda x: join([is_first(x), is_second(x)])

    def event(self, depth):
        return self.combined(depth, self.constraint)

    def value(self):
        if self.shape == "numbers" and self.random.random() < 0.6:
            return self.random.choice(
                [("is_even", lambda m: m[0] % 2 == 0), ("above(3)", lambda m: m[0] > 3)]
            )
        value = self.random.choice({"numbers": [3, 4], "colours": COLOURS}.get(self.shape, ["red", "big"]))
        return value, lambda member: value in member

    def constraint(self):
        name = self.random.choice(list(self.sizes))
        trait, fits = self.combined(1, self.value)
        extra = {"numbers": ["aggcmp", "aggcmp", "all_diff"], "colours": ["all_same", "all_diff"]}
        kind = self.random.choice(["all", "none", "nth", "nth", *COUNTS, *extra.get(self.shape, [])])
        if kind in ("all", "none"):
            return f"{kind}({name}, {trait})", lambda w: all(fits(m) == (kind == "all") for m in w[name])
        k = self.random.randint(1, self.sizes[name])
        if kind == "nth":
            return f"nth({k}, {name}, {trait})", lambda w: fits(w[name][k - 1])
        if kind in COUNTS:
            k -= kind in ("atmost", "more_than")
            return f"{kind}({k}, {name}, {trait})", lambda w: COUNTS[kind](sum(map(fits, w[name])), k)
        if kind == "aggcmp":
            function, sign = self.random.choice(list(AGGREGATES)), self.random.choice(list(COMPARISONS))
            bound = self.random.randint(2, 8)
            text = f"aggcmp({name}, number, {function}, {sign}, {bound})"
            return text, lambda w: COMPARISONS[sign](AGGREGATES[function]([m[0] for m in w[name]]), bound)
        distinct = 1 if kind == "all_same" else self.sizes[name]
        return f"{kind}({name}, kind)", lambda w: len(set(w[name])) == distinct


def worth(node):
    match node:
        case ast.Constant(int(value)):
            return Fraction(value)
        case ast.Call(ast.Name("comb"), arguments):
            return Fraction(math.comb(*(int(worth(argument)) for argument in arguments)))
    signs = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv}
    return signs.get(type(node.op), operator.pow)(worth(node.left), worth(node.right))


def every_step(root):
    for step in in_order(root):
        yield step
        for substep in step.substeps:
            yield from every_step(substep)


@pytest.fixture(scope="module")
def problems():
    return [RandomProblem(seed) for seed in range(400)]


def test_the_general_method_agrees_with_enumeration(problems):
    for problem in problems:
        if problem.answer is None:
            with pytest.raises(Unsolvable) as refusal:
                chance(problem.program)
            assert refusal.value.reason is Reason.CONTRADICTION
        else:
            assert chance(problem.program) == problem.answer, problem.statements


def test_every_named_method_that_fits_agrees_with_enumeration(problems):
    used = set()
    for problem in (each for each in problems if each.answer is not None):
        question = find_answer(problem.program, Budget(FULL_WORK)).question
        for way in derivations(question, Budget(FULL_WORK)):
            assert way.value == problem.answer, (way.method, problem.statements)
            used.update(step.method for step in every_step(way))
    assert used >= {
        *("favourable_over_possible", "complement", "sequence", "disjoint_cases", "inclusion_exclusion"),
        *("binomial", "hypergeometric", "outcome_table", "narrowing", "total_probability", "conditional"),
        *("bayes", "natural_frequencies", "independent_events", "by_source", "branch", "either_event"),
    }


def test_solutions_are_short_and_every_expression_is_worth_its_value(problems):
    for problem in (each for each in problems[::3] if each.answer is not None):
        solution = solve(problem.program)
        for way in (solution.root, *solution.other_ways):
            assert way.value == problem.answer
            assert len(in_order(way)) <= 8
            for step in every_step(way):
                if step.expression is not None:
                    assert worth(ast.parse(step.expression, mode="eval").body) == step.value


def test_problog_agrees_with_enumeration(problems):
    small = [each for each in problems if each.answer is not None and sum(each.sizes.values()) <= 3]
    for problem in small[:20]:
        assert evaluate(export(problem.program)) == problem.answer, problem.statements
