"""Ranking, on candidates written out by hand so that it does not depend on the trained weights."""

import math
from fractions import Fraction

import pytest

from reader.calibration import Curve
from reader.candidates import Candidate, outcome_of
from reader.evidence import weighed_options
from reader.proofs import Proof
from reader.reading import rank
from reader.stories import read_story
from solver.steps import Reason
from solver.syntax import parse, show

STORY = "Ann has 12 pens and 5 caps. She gives away 4 pens. How many pens are left?"
BY_THE_NETWORK = {"log_probability": 1.0, "none.log_unexplained": 1.0}


def candidate(source, probability, proved=False):
    program = parse(source)
    outcome = outcome_of(program)
    proof = Proof(program, ("change",), {}) if proved else None
    return Candidate(program, math.log(probability), outcome, not isinstance(outcome, Reason), proof)


def ranked(*candidates, weights=BY_THE_NETWORK, text=STORY):
    return [
        (show(r.program), pytest.approx(r.probability)) for r in rank(candidates, read_story(text), weights)
    ]


def test_programs_that_agree_pool_their_probability():
    found = ranked(candidate("12 + 4", 0.4), candidate("12 - 4", 0.3), candidate("4 + 4", 0.2))
    assert found == [("12 - 4", 0.5), ("12 + 4", 0.4)]


def test_a_share_and_its_percent_agree():
    assert ranked(candidate("4 / 16", 0.5), candidate("percent_of(4, 16)", 0.3)) == [("4 / 16", 0.8)]


def test_nonsense_is_dropped_and_its_mass_stays_doubt():
    assert ranked(candidate("loss(4, 12)", 0.5), candidate("12 - 4", 0.3)) == [("12 - 4", 0.3)]


def test_a_plainly_impossible_story_is_not_bent_into_a_possible_one():
    assert ranked(candidate("loss(4, 12)", 0.9), candidate("12 - 4", 0.05))[0] == ("loss(4, 12)", 0.9)


def test_a_proof_lifts_its_answer_and_lends_it_reasons():
    weights = BY_THE_NETWORK | {"proof": -1.0, "agrees_with_proof": 1.0}
    found = ranked(
        candidate("12 + 4", 0.6),
        candidate("12 - 4", 0.3),
        candidate("loss(12, 4)", 0.3, True),
        weights=weights,
    )
    assert found[0][0] == "loss(12, 4)"


def test_evidence_notices_broken_things_and_numbers_left_out():
    broken, whole, none = weighed_options(
        [candidate("12 / 5", 0.5), candidate("12 - 4", 0.4)], read_story(STORY)
    )
    assert (broken["arithmetic.broken_count"], broken["arithmetic.unused_as_asked"]) == (True, True)
    assert (whole["arithmetic.broken_count"], whole["arithmetic.unused_as_asked"]) == (False, False)
    assert none["none.log_unexplained"] == pytest.approx(math.log(0.1))


def test_a_curve_is_the_identity_until_it_is_fitted():
    assert Curve()(0.3) == pytest.approx(0.3)
    assert Curve(2, 0)(float(Fraction(3, 4))) == pytest.approx(0.9)
