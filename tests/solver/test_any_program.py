"""What holds for every program, sensible or not: the reader proposes plenty of nonsense."""

import ast
import math
import operator
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from explain.arithmetic import ArithmeticNarrator
from explain.locales import languages
from explain.voice import voice_for
from solver.operations import OPERATIONS, Kind
from solver.solve import answer, solve
from solver.steps import Reason, Unsolvable, in_order
from solver.syntax import parse, show
from solver.terms import Call, Name, Number, Text, walk

SIGNS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}
ON_WHOLES = {
    "gcd": math.gcd,
    "lcm": math.lcm,
    "comb": math.comb,
    "perm": math.perm,
    "factorial": math.factorial,
}
ON_ANY = {
    "floor": math.floor,
    "ceil": math.ceil,
    "min": min,
    "max": max,
    "sqrt": lambda x: Fraction(*map(math.isqrt, x.as_integer_ratio())),
}


def worth(node):
    match node:
        case ast.Constant(int(value)):
            return Fraction(value)
        case ast.UnaryOp(ast.USub(), inner):
            return -worth(inner)
        case ast.BinOp(left, sign, right):
            return SIGNS[type(sign)](worth(left), worth(right))
        case ast.Call(ast.Name(name), arguments) if name in ON_WHOLES:
            return Fraction(ON_WHOLES[name](*(int(worth(each)) for each in arguments)))
    return Fraction(ON_ANY[node.func.id](*map(worth, node.args)))


def every_step(steps):
    for step in steps:
        yield step
        yield from every_step(step.substeps)


def outcome(run):
    try:
        return run()
    except Unsolvable as refusal:
        return refusal.reason


def assert_sound(program, story=True):
    solution = outcome(lambda: solve(program, story=story))
    assert outcome(lambda: answer(program, story=story)) == getattr(solution, "answer", solution)
    if isinstance(solution, Reason):
        return
    narrators = [ArithmeticNarrator(solution, None, voice_for(lang)) for lang in languages()]
    for step in every_step(in_order(solution.root)):
        if isinstance(step.value, Fraction):
            assert worth(ast.parse(step.expression, mode="eval").body) == step.value
        for narrator in narrators:
            assert narrator.line(step)
            text = narrator.line(step) + narrator.why(step)
            assert not any(leak in text for leak in ("_", "None", "Fraction(", "*", "{", "  ", "\n"))


def call(name, *arguments):
    return Call(name, arguments)


values = st.one_of(st.integers(0, 12), st.integers(-5, 500), st.fractions(0, 9, max_denominator=20)).map(
    Fraction
)
numbers = st.builds(Number, values, known=st.booleans())
letters = st.sampled_from("xxxyyz").map(Name)
WORDS = {
    Kind.UNIT: st.sampled_from(["hour", "minute", "day", "week", "kg"]).map(Name),
    Kind.CLOCK: st.sampled_from(["9:15", "11:50 pm", "5 am", "21:05", "0:30", "noon"]).map(Text),
    Kind.NAME: st.sampled_from(["Ann", "小明", 'O"Neil).']).map(Text),
}


@st.composite
def calls(draw, name, inner):
    operation = OPERATIONS[name]
    count = len(operation.roles) + operation.repeats * draw(st.integers(0, 2))
    return Call(name, tuple(draw(WORDS.get(operation.kind(at), inner)) for at in range(count)))


def signs_on(inner):
    return st.builds(call, st.sampled_from("++--**/"), inner, inner) | st.builds(call, st.just("neg"), inner)


names = st.sampled_from(sorted(OPERATIONS))
terms = st.recursive(numbers, lambda inner: names.flatmap(lambda name: calls(name, inner)), max_leaves=8)
powers = st.builds(call, st.just("**"), letters, st.integers(-1, 3).map(Fraction).map(Number))
sides = st.recursive(numbers | letters | powers, signs_on, max_leaves=4)
equations = st.lists(st.builds(call, st.just("=="), sides, sides), min_size=1, max_size=3)
asked = st.one_of(letters, letters, sides, st.builds(call, st.just("list"), letters, letters))
systems = st.builds(lambda wanted, stated: call("solve", wanted, *stated), asked, equations)


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


@quick(120)
@given(terms | systems)
@example(call("/", Number(Fraction(3)), Number(Fraction(4))))
@example(call("neg", Number(Fraction(2))))
def test_a_shown_program_parses_back(program):
    again = parse(show(program))
    assert again == program
    assert [getattr(term, "known", None) for term in walk(again)] == [
        getattr(term, "known", None) for term in walk(program)
    ]


@pytest.mark.parametrize("name", OPERATIONS)
@quick(8)
@given(data=st.data())
def test_each_operation_is_sound(name, data):
    assert_sound(data.draw(calls(name, numbers)))


@quick(80)
@given(terms)
def test_nested_arithmetic_is_sound(program):
    assert_sound(program)


@quick(120)
@given(systems, st.booleans())
def test_algebra_is_sound(program, story):
    assert_sound(program, story)


@quick(40)
@given(
    st.lists(st.lists(st.integers(-4, 6), min_size=4, max_size=4), min_size=2, max_size=4),
    st.sampled_from(["x", "[y, z]", "x + y + z"]),
)
def test_linear_systems_are_sound(rows, wanted):
    stated = ", ".join(f"{a} * x + {b} * y + {c} * z == {d}" for a, b, c, d in rows)
    assert_sound(parse(f"solve({wanted}, {stated})"))
