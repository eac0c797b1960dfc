"""The programs that the network and the rules propose for a story, each run to see what it gives."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from reader.network import Network
from reader.passage import read_passage
from reader.programs import build_program
from reader.proofs import Proof, prove
from reader.search import USUAL, Effort, search
from reader.text import fold
from reader.wordlists import any_of, load
from solver.operations import PERCENT_CALLS
from solver.solve import REFUSALS, answer
from solver.steps import GAPS, Reason, Unsolvable, Value
from solver.story import Story
from solver.terms import Call, Name, Program

_LEAST_SUPPORT = 1e-3
_SIGNED_SCALES = re.compile(
    "|".join(any_of(load(lang, "signs")["signed_scales"]) for lang in ("en", "zh-Hans"))
)


@dataclass(frozen=True, slots=True)
class Candidate:
    program: Program
    log_probability: float
    outcome: Value | Reason
    makes_sense: bool  # it has an answer, or says on purpose that there is none
    # If the rules proposed it. Its log-probability is then the network's for its answer.
    proof: Proof | None = None

    @property
    def meaning(self) -> Value | Reason:
        """Equal for candidates that agree, even where one says 1/4 and the other 25 percent."""
        in_percent = isinstance(self.program, Call) and self.program.name in PERCENT_CALLS
        return self.outcome / 100 if in_percent and isinstance(self.outcome, Fraction) else self.outcome


def propose(network: Network, story: Story, effort: Effort = USUAL) -> list[Candidate]:
    """The network's, likeliest first, then the rules'."""
    written = _written(network, story, effort)
    return written + [_proved(proof, written) for proof in prove(story)]


def _proved(proof: Proof, written: list[Candidate]) -> Candidate:
    outcome = outcome_of(proof.program)
    support = sum(math.exp(other.log_probability) for other in written if other.outcome == outcome)
    return Candidate(proof.program, math.log(max(support, _LEAST_SUPPORT)), outcome, True, proof)


def _written(network: Network, story: Story, effort: Effort) -> list[Candidate]:
    passage = read_passage(story.text, story.quantities, network.tokenizer)
    may_be_negative = _may_be_negative(story)
    candidates = []
    for beam in search(network, passage, effort):
        program = build_program(beam.written, story, passage, reasons=True)
        outcome = outcome_of(program)
        if outcome is Reason.NEGATIVE_AMOUNT and may_be_negative:  # `loss` and its like refuse to go below 0
            program = build_program(beam.written, story, passage, reasons=False)
            outcome = outcome_of(program)
        if isinstance(outcome, Reason):
            makes_sense = outcome in GAPS or (isinstance(program, Name) and program.text in REFUSALS)
        else:
            makes_sense = may_be_negative or not is_negative(outcome)
        candidates.append(Candidate(program, beam.log_probability, outcome, makes_sense))
    return candidates


def outcome_of(program: Program) -> Value | Reason:
    try:
        return answer(program)
    except Unsolvable as refusal:
        return refusal.reason


def is_negative(value: Value) -> bool:
    return (
        any(map(is_negative, value))
        if isinstance(value, tuple)
        else isinstance(value, Fraction) and value < 0
    )


def _may_be_negative(story: Story) -> bool:
    """Temperatures, balances and pure numbers may go below zero. Apples may not."""
    counts_things = any(quantity.noun or quantity.unit for quantity in story.quantities)
    has_sign = any(quantity.value < 0 for quantity in story.quantities)
    return has_sign or not counts_things or bool(_SIGNED_SCALES.search(fold(story.text)))
