from fractions import Fraction

from solver.inference.engine import derive
from solver.inference.facts import fact
from solver.syntax import show

VALUES = [Fraction(9), Fraction(4)]


def ledger(action, side):
    """Someone has 9, something is done with 4, and what they have in the end is asked."""
    facts = [fact("asks", "amount"), fact("state", "asked", "end"), fact("state", 0, "start")]
    for n, (its_action, its_side) in enumerate([("have", "agent"), (action, side)]):
        facts += [fact("quantity", n, n), fact("action", n, its_action), fact("side", "asked", n, its_side)]
        facts += [fact("about", "asked", n, "same", "same"), fact("agrees", "asked", n)]
    return facts


def programs(facts):
    return [show(derivation.program(VALUES)) for derivation in derive(facts)]


def test_giving_is_losing_for_one_and_gaining_for_the_other():
    assert programs(ledger("give", "agent")) == ["loss(9, 4)"]
    assert programs(ledger("give", "party")) == ["gain(9, 4)"]


def test_buying_gains_goods_and_loses_money():
    assert programs(ledger("buy", "agent")) == ["gain(9, 4)"]
    assert programs([*ledger("buy", "agent"), fact("money", 1)]) == ["loss(9, 4)"]


def test_a_deed_of_unknown_effect_stops_the_proof():
    assert programs(ledger("other", "agent")) == []


def test_comparisons_in_a_circle_end_without_a_proof():
    facts = [found for found in ledger("have", "agent") if found.predicate != "quantity"]
    facts += [fact("unstated", 0), fact("unstated", 1), fact("exceeds", 0, 1, 0), fact("exceeds", 1, 0, 1)]
    assert programs(facts) == []


def test_running_out_of_steps_gives_nothing_and_spoils_nothing():
    assert derive(ledger("give", "agent"), steps=20) == []
    assert programs(ledger("give", "agent")) == ["loss(9, 4)"]
