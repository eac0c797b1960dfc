"""The part that each number of the text plays in a probability program."""

from __future__ import annotations

from solver.terms import Call, Number, Statements, Term

# By a call's name, the role of a number in each place. Any other is a `value` that members can have.
_ROLES = {
    "size": {1: "group_size"},
    "die": {1: "group_size"},
    "numbered": {1: "lowest", 2: "highest"},
    "has": {1: "part"},
    "share": {1: "share"},
    "rel": {0: "share"},
    "nth": {0: "position"},
    **{draw: {2: "number_drawn"} for draw in ("take", "take_wr", "take_either")},
    **{test: {0: "number_wanted"} for test in ("exactly", "atleast", "atmost", "more_than", "less_than")},
}
_ARITHMETIC = ("/", "-", "as_percent")


def number_roles(program: Statements) -> dict[int, str]:
    """From the index of each quantity that the program uses to its first role."""
    roles: dict[int, str] = {}

    def visit(term: Term, role: str, parent: str) -> None:
        if isinstance(term, Number) and term.quantity is not None:
            roles.setdefault(term.quantity, role)
        elif isinstance(term, Call):
            places = {0: "part"} if (parent, term.name) == ("given", "exactly") else _ROLES.get(term.name, {})
            for place, argument in enumerate(term.args):
                visit(argument, role if term.name in _ARITHMETIC else places.get(place, "value"), term.name)

    for statement in program.statements:
        visit(statement, "value", "")
    return roles
