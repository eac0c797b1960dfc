"""Other ways to the same answer: the solver's own, and the same story taken in another order."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from dialogue.followups.lesson import Lesson
from dialogue.followups.programs import call, calls_in, swapped, value_of
from solver.story import Reading
from solver.terms import Call, Number, Program, Term

_MOST_REARRANGEMENTS = 2
_MOST_ADDED_COPIES = 8
_WHOLE = Number(Fraction(1), known=True)
_OF_SHARES = {"gain": "total", "loss": "rest"}


def ways(lesson: Lesson) -> list[tuple[str, Reading, int]]:
    """For each way but the first: the name of its idea, its reading, and its place in that solution."""
    reading = lesson.problem.readings[0]
    own = [("solver", reading, way) for way in range(1, len(lesson.solution.other_ways) + 1)]
    return own + [(idea, Reading(program, reading.probability), 0) for idea, program in _rearranged(lesson)]


def way_of(lesson: Lesson, way: int) -> Lesson:
    others = ways(lesson) if way else []
    return Lesson(lesson.problem, lesson.lang, *others[way - 1][1:]) if 0 < way <= len(others) else lesson


def missing_number_view(lesson: Lesson) -> str:
    """A lone subtraction or division, seen as an addition or multiplication with a gap."""
    if not lesson.is_arithmetic or len(lesson.steps) > 1 or not isinstance(lesson.answer, Fraction):
        return ""
    _, operands = lesson.told_as(lesson.root)
    if len(operands) != 2:
        return ""
    first, second = (Fraction(str(each.value)) for each in operands)
    figures = [lesson.figure(each) for each in (*operands, lesson.root)]
    expression = lesson.root.expression or ""
    if " - " in expression and first - second == lesson.answer:
        return lesson.say("followups", "as_a_gap", "+", *figures)
    if " / " in expression and second * lesson.answer == first:
        return lesson.say("followups", "as_a_gap", "×", *figures)
    return ""


def _rearranged(lesson: Lesson) -> list[tuple[str, Program]]:
    if not lesson.is_arithmetic or lesson.problem.bare:
        return []
    programs = (
        (idea, swapped(lesson.program, old, new))
        for old in calls_in(lesson.program)
        for idea, new in _equivalents(old)
    )
    by_idea = {
        idea: program
        for idea, program in (*programs, *_as_one_sum(lesson.program))
        if value_of(program) == lesson.answer
    }
    return list(by_idea.items())[:_MOST_REARRANGEMENTS]


def _equivalents(term: Call) -> Iterator[tuple[str, Term]]:
    match term:
        case Call("loss" | "rest" as name, (whole, first, second, *more)):
            yield "all_at_once", call(name, whole, call("total", first, second, *more))
        case Call("loss" | "rest" as name, (Call("loss" | "rest", (whole, first)), second)):
            yield "all_at_once", call(name, whole, call("total", first, second))
        case Call("loss" | "rest" as name, (whole, Call("total", (first, second)))):
            yield "one_at_a_time", call(name, call(name, whole, first), second)
        case Call("loss" | "gain" as name, (amount, Call("part_of", (share, whole)))) if whole == amount:
            yield "share_first", call("part_of", call(_OF_SHARES[name], _WHOLE, share), amount)
        case Call("rest", (amount, Call("part_of", (share, whole)))) if whole == amount:
            yield "share_first", call("part_of", call("rest", _WHOLE, share), amount)
        case Call("reduced" | "raised" as name, (amount, share)):
            yield (
                "change_first",
                call("loss" if name == "reduced" else "gain", amount, call("part_of", share, amount)),
            )
        case Call("total", (Call("groups", (count, a)), Call("groups", (other, b)))) if count == other:
            yield "join_first", call("groups", count, call("total", a, b))
        case Call("total", (Call("groups", (a, each)), Call("groups", (b, other)))) if each == other:
            yield "join_first", call("groups", call("total", a, b), each)
        case Call("groups", (count, Call("total", (a, b)))):
            yield "part_by_part", call("total", call("groups", count, a), call("groups", count, b))
        case Call("groups", (Call("total", (a, b)), each)):
            yield "part_by_part", call("total", call("groups", a, each), call("groups", b, each))
        case Call("proportion", (a, b, new_a)):
            yield "scale", call("times", b, call("how_many_times", new_a, a))
        case Call("perimeter", (length, width)):
            yield "round_the_edge", call("total", length, width, length, width)


def _as_one_sum(program: Program) -> Iterator[tuple[str, Program]]:
    """A few equal groups, written out."""
    added: list[Term] = []
    for part in program.args if isinstance(program, Call) and program.name == "total" else (program,):
        match part:
            case Call("groups", (Number(count), Number() as each)) if count in range(1, _MOST_ADDED_COPIES):
                added += [each] * int(count)
            case Number():
                added.append(part)
            case _:
                return
    if 1 < len(added) <= _MOST_ADDED_COPIES and Call("total", tuple(added)) != program:
        yield "add_the_groups", Call("total", tuple(added))
