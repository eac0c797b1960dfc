"""Programs as text. Python's parser reads the arithmetic language; nothing is ever evaluated."""

from __future__ import annotations

import ast
import json
import re
from dataclasses import replace
from fractions import Fraction

from solver.limits import MAX_CHARACTERS, MAX_DEPTH, MAX_DIGITS, check_size, too_large
from solver.probability import syntax as probability_syntax
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Number, Program, Statements, Term, Text

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_BINDING = {"==": 0, "+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "**": 4}
_TIGHTEST = 5
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)"
_LITERAL = re.compile(rf"(-?{_DECIMAL})(?:/({_DECIMAL}))?".encode())
_STATEMENT_END = re.compile(r"\)\s*\.\s*(?:$|%|[^\W\d])")
_QUOTED = re.compile(r"""(["'])(?:\\.|(?!\1)[^\\])*\1""")


def parse(text: str) -> Program:
    """Read either language: only probability statements end in full stops."""
    if _STATEMENT_END.search(_QUOTED.sub("", text[:MAX_CHARACTERS])):
        return probability_syntax.parse(text)
    if len(text) > MAX_CHARACTERS:
        raise too_large("characters", MAX_CHARACTERS)
    if any(len(digits) > MAX_DIGITS for digits in re.findall("[0-9]+", text)):
        raise too_large("digits", MAX_DIGITS)
    source = " ".join(text.splitlines()).strip()
    try:
        program = _term(ast.parse(source, mode="eval").body, source.encode(), 1)
    except (RecursionError, MemoryError):
        raise too_large("depth", MAX_DEPTH) from None
    except (SyntaxError, ValueError) as error:
        if "too many nested" in str(error):
            raise too_large("depth", MAX_DEPTH) from None
        raise Unsolvable(Reason.BAD_PROGRAM) from None
    check_size(program)
    return program


def _term(node: ast.expr, source: bytes, depth: int) -> Term:
    if depth > MAX_DEPTH:
        raise too_large("depth", MAX_DEPTH)

    def call(name: str, *children: ast.expr) -> Call:
        return Call(name, tuple(_term(child, source, depth + 1) for child in children))

    # Written with no spaces, -3/4 is one number. With them, 3 / 4 is a division.
    if literal := _LITERAL.fullmatch(source, node.col_offset, node.end_col_offset or 0):
        top, bottom = (Fraction(part.decode()) for part in literal.groups(b"1"))
        if bottom:
            return Number(top / bottom)
    match node:
        case ast.Constant(str(text)):
            return Text(text)
        case ast.Name(name):
            return Name(name)
        case ast.UnaryOp(ast.USub(), inner):
            return call("neg", inner)
        case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
            return call(_SIGNS[type(sign)], left, right)
        case ast.Compare(left, [ast.Eq()], [right]):
            return call("==", left, right)
        case ast.List(items):
            return call("list", *items)
        case ast.Call(ast.Name("k"), [inner], []):
            if isinstance(number := _term(inner, source, depth), Number):
                return replace(number, known=True)
        case ast.Call(ast.Name(name), arguments, []):
            return call(name, *arguments)
    raise Unsolvable(Reason.BAD_PROGRAM)


def show(program: Program) -> str:
    """The text that `parse` reads back as `program`."""
    if isinstance(program, Statements):
        return probability_syntax.show(program)
    return _shown(program, 0)


def _shown(term: Term, at_least: int) -> str:
    """In brackets unless it binds at least that tightly."""
    text, binding = _text_and_binding(term)
    return text if binding >= at_least else f"({text})"


def _text_and_binding(term: Term) -> tuple[str, int]:
    match term:
        case Number(value, known=True):
            return f"k({value})", _TIGHTEST
        case Number(value) if value.denominator != 1:
            return str(value), _BINDING["/"]
        case Number(value):
            return str(value), _BINDING["neg"] if value < 0 else _TIGHTEST
        case Name(text):
            return text, _TIGHTEST
        case Text(text):
            return json.dumps(text, ensure_ascii=False), _TIGHTEST
        case Call("neg", (Number(known=False) as number,)):
            return f"-({number.value})", _BINDING["neg"]
        case Call("neg", (inner,)):
            return "-" + _shown(inner, _BINDING["neg"]), _BINDING["neg"]
        case Call(sign, (left, right)) if sign in _BINDING and sign != "neg":
            binding = _BINDING[sign]
            groups_leftwards = sign not in ("**", "==")
            first = _shown(left, binding if groups_leftwards else binding + 1)
            return f"{first} {sign} {_shown(right, binding + 1)}", binding
    assert isinstance(term, Call)
    inside = ", ".join(_shown(argument, 0) for argument in term.args)
    return f"[{inside}]" if term.name == "list" else f"{term.name}({inside})", _TIGHTEST
