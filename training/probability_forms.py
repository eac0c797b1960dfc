"""One short form for probability programs, which labellers wrote in many long ones.

Each rewrite is kept only if the answer stays the same.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from solver.probability import chance
from solver.steps import Unsolvable
from solver.terms import Call, Name, Number, Statements, Term, walk
from training.targets import Speller

FACTS = ("size", "has", "share", "coin", "die", "numbered", "deck", "letters", "given")
DRAWS = ("take", "take_wr", "take_either")
_ONE = Number(Fraction(1), known=True)
_DIE = re.compile(r"\b(die|dice|cubes?)\b|骰", re.IGNORECASE)

Lines = list[Call]


def shortest(program: Statements, speller: Speller) -> Statements:
    lines = [line for line in map(_shorthand, program.statements) if line]
    wanted = _outcome(program.statements)
    rewrites: tuple[Callable[[Lines, Speller], Lines], ...] = (
        _built_in_groups,
        _one_of_each_group,
        _one_sequence_of_draws,
        _without_unstated_sizes,
        _without_unstated_shares,
        _without_properties,
        _plain_draws,
        _plain_counts,
    )
    for rewrite in rewrites:
        shorter = rewrite(lines, speller)
        if shorter != lines and _outcome(shorter) == wanted:
            lines = shorter
    return Statements(tuple(lines))


def _outcome(lines: Sequence[Call]) -> object:
    try:
        return chance(Statements(tuple(lines)))
    except Unsolvable as refusal:
        return refusal.reason


def _mapped(lines: Lines, change: Callable[[Term], Term]) -> Lines:
    def inside(term: Term) -> Term:
        return change(Call(term.name, tuple(map(inside, term.args))) if isinstance(term, Call) else term)

    return [Call(line.name, tuple(map(inside, line.args))) for line in lines]


def _renamed(lines: Lines, names: Mapping[Term, Term]) -> Lines:
    return _mapped(lines, lambda term: term if isinstance(term, Call) else names.get(term, term))


def _shorthand(line: Call) -> Call | None:
    match line:
        case Call("group", _) | Call("given", (Call("exactly", (Name("u"), _, _)),)):
            return None
        case Call("given", (Call("exactly", (Number(value) as count, group, trait)),)):
            return Call("share" if 0 < value < 1 else "has", (group, count, trait))
        case Call("given", (Call("exactly", (Call("rel", (share, _)), group, trait)),)):
            return Call("share", (group, share, trait))
        case Call("given", (Call("exactly", (Call("rel", (share, _, among)), group, Call("and", both))),)):
            if len(both) == 2 and among in both:
                return Call("share", (group, share, both[both[0] == among], among))
    return line


def _built_in_groups(lines: Lines, speller: Speller) -> Lines:
    """Dice, coins and numbered tickets that were spelled out one face at a time."""
    for group in dict.fromkeys(line.args[0] for line in lines if line.name in ("has", "share")):
        own = [line for line in lines if line.name in ("has", "share") and line.args[0] == group]
        values, amounts = [line.args[2] for line in own], {line.args[1] for line in own}
        if amounts not in ({_ONE}, {Number(Fraction(1, len(own)))}):
            continue
        built_in, names = _built_in(group, values, speller)
        if built_in:
            listed = [line for line in lines if line.name == "property" and set(values) & set(walk(line))]
            names |= {line.args[0]: Name("side" if built_in.name == "coin" else "number") for line in listed}
            spelled = [*own, *listed, Call("size", (group, Number(Fraction(len(own)))))]
            lines = [built_in, *_renamed([line for line in lines if line not in spelled], names)]
    return lines


def _built_in(group: Term, values: list[Term], speller: Speller) -> tuple[Call | None, dict[Term, Term]]:
    words = [value.text for value in values if isinstance(value, Name)]
    numbers = [value.value for value in values if isinstance(value, Number)]
    sides: dict[Term, Term] = {Name(w): Name(w[:4] + "s") for w in words if w[:4] in ("head", "tail")}
    if len(values) == 2 and sides:
        return Call("coin", (group,)), sides
    if len(values) < 3 or len(words) + len(numbers) < len(values):
        return None, {}
    if not words and max(numbers) - min(numbers) == len(values) - 1:
        low, high = min(numbers), max(numbers)
    elif words and sum("_other" not in word for word in words) + bool(numbers) <= 1:
        low, high = Fraction(1), Fraction(len(values))
    else:
        return None, {}
    names: dict[Term, Term] = {Name(word): _ONE for word in words}
    if low == 1 and _DIE.search(speller.story.text):
        return Call("die", (group, Number(high))), names
    return Call("numbered", (group, Number(low), Number(high))), names


def _one_of_each_group(lines: Lines, _: Speller) -> Lines:
    """Two dice are one die, rolled twice."""
    first: dict[tuple[object, ...], Term] = {}
    same = {
        line.args[0]: first.setdefault((line.name, *line.args[1:]), line.args[0])
        for line in lines
        if line.name in ("coin", "die", "numbered")
    }
    return list(dict.fromkeys(_renamed(lines, same)))


def _one_sequence_of_draws(lines: Lines, _: Speller) -> Lines:
    """Single draws from one group become the positions of one longer draw."""
    draws = [line for line in lines if line.name in DRAWS]
    if len(draws) < 2 or any(draw.args[2] != _ONE for draw in draws):
        return lines
    draws.sort(key=lambda draw: isinstance(draw.args[0], Call))
    group, drawn = draws[0].args[0], [draw.args[1] for draw in draws]
    sources = [draw.args[0] for draw in draws[1:]]
    kept_out = sources == [Call("rest", (earlier,)) for earlier in drawn[:-1]]
    if not kept_out and set(sources) != {group}:
        return lines

    def by_position(term: Term) -> Term:
        match term:
            case Call("all" | "some", (where, trait)) | Call("exactly" | "nth", (Number(1), where, trait)):
                pass
            case Call("none", (where, trait)):
                trait = Call("not", (trait,))
            case _:
                return term
        position = Number(Fraction(drawn.index(where) + 1), known=True) if where in drawn else None
        return Call("nth", (position, drawn[0], trait)) if position else term

    unions = [line for line in lines if line.name == "union"]
    rest = _mapped([line for line in lines if line not in draws + unions], by_position)
    whole = Call("take" if kept_out else "take_wr", (group, drawn[0], Number(Fraction(len(draws)))))
    return [whole, *_renamed(rest, {union.args[0]: drawn[0] for union in unions})]


def _is_unstated(term: Term, speller: Speller) -> bool:
    return isinstance(term, Number) and not speller.has(term.value)


def _without_unstated_sizes(lines: Lines, speller: Speller) -> Lines:
    return [line for line in lines if line.name != "size" or not _is_unstated(line.args[1], speller)]


def _without_unstated_shares(lines: Lines, speller: Speller) -> Lines:
    return [
        line for line in lines if line.name not in ("has", "share") or not _is_unstated(line.args[1], speller)
    ]


def _without_properties(lines: Lines, _: Speller) -> Lines:
    listed = [line for line in lines if line.name == "property"]
    values = {value for line in listed for value in walk(line.args[1])}
    kinds: dict[Term, Term] = {line.args[0]: Name("kind") for line in listed if line.args[0] not in values}
    return _renamed([line for line in lines if line not in listed], kinds)


def _plain_draws(lines: Lines, _: Speller) -> Lines:
    """One member is taken; several from a group that never runs out are taken with replacement."""
    sized = {line.args[0] for line in lines if line.name in FACTS and line.name != "share"}
    endless = {line.args[0] for line in lines if line.name == "share"} - sized

    def plain(line: Call) -> Call:
        if line.name not in ("take", "take_wr"):
            return line
        if line.args[2] == _ONE:
            return Call("take", line.args)
        return Call("take_wr", line.args) if line.args[0] in endless else line

    return list(map(plain, lines))


def _plain_counts(lines: Lines, speller: Speller) -> Lines:
    sizes = {line.args[1]: line.args[2] for line in lines if line.name in DRAWS}

    def plain(term: Term) -> Term:
        match term:
            case Call("exactly", (count, where, trait)) if sizes.get(where) == count:
                return Call("all", (where, trait))
            case Call("exactly", (Number(value), where, trait)) if value == 0:
                return Call("none", (where, trait))
            case Call("some", (where, trait)):
                return (
                    Call("all", term.args)
                    if sizes.get(where) == _ONE
                    else Call("atleast", (_ONE, where, trait))
                )
            case Call("none", (where, trait)) if sizes.get(where) == _ONE:
                return Call("all", (where, Call("not", (trait,))))
            case Call("and" | "or" as name, (Call(inner, (first, second)), third)) if inner == name:
                return Call(name, (first, plain(Call(name, (second, third)))))
        return term

    return _mapped(lines, plain)
