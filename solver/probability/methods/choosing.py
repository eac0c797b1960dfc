"""Which methods to try, in order of simplicity."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence

from solver.probability.budget import Budget
from solver.probability.events import Question
from solver.probability.logic import ALWAYS
from solver.probability.methods import alternatives, conditioning, outcome_tables, repeats, sequences, tree
from solver.probability.methods.simplifying import simplified
from solver.probability.methods.situation import Method, Situation
from solver.probability.methods.working import DoesNotFit, Working
from solver.steps import Reason, Step, Unsolvable, in_order

# The idea behind each kind of step. Another way is worth showing only if it brings a new one.
_IDEAS = {
    **dict.fromkeys(("sequence", "repeated_trials", "one_by_one", "independent_events"), "multiplying"),
    **dict.fromkeys(("binomial", "multinomial", "first_success", "branch"), "multiplying"),
    **{name: name for name in ("hypergeometric", "disjoint_cases", "complement", "outcome_table")},
    **{name: name for name in ("either_event", "venn_regions", "conditional", "natural_frequencies")},
}
MAX_OTHER_WAY_STEPS = 12

METHODS: tuple[Method, ...] = (
    alternatives.trivial,
    repeats.one_pick,
    repeats.by_venn_regions,
    repeats.all_in_a_row,
    repeats.shorter_opposite,
    repeats.term_by_term,
    repeats.by_opposite,
    sequences.matching,
    alternatives.complement,
    sequences.independent_parts,
    sequences.first_success,
    sequences.one_after_another,
    alternatives.part_by_part,
    alternatives.by_source,
    outcome_tables.outcome_table,
    alternatives.same_value_cases,
    alternatives.either,
    alternatives.neither,
    tree.tree_diagram,
)
CONDITIONAL_METHODS: tuple[Callable[[Situation, Question], Working], ...] = (
    conditioning.narrowing,
    conditioning.natural_frequencies,
    conditioning.unaffected,
    conditioning.after_what_was_seen,
    outcome_tables.narrowed_table,
    conditioning.ratio_of_chances,
)


def derivations(question: Question, budget: Budget) -> Iterator[Step]:
    """The question worked by each method that fits, simplest first, until the budget runs out."""
    question = Question(simplified(question.event), simplified(question.evidence))
    situation = Situation(METHODS, budget)
    for attempt in CONDITIONAL_METHODS if question.evidence != ALWAYS else map(_without_evidence, METHODS):
        try:
            yield attempt(situation, question).last_step
            situation = situation.afresh()
        except DoesNotFit:
            continue
        except Unsolvable as refusal:
            if refusal.reason is Reason.TOO_LARGE:
                return
            raise


def _without_evidence(method: Method) -> Callable[[Situation, Question], Working]:
    return lambda situation, question: method(situation, question.event)


def is_new_way(way: Step, earlier: Sequence[Step]) -> bool:
    """Whether a derivation uses an idea that none of the earlier ones does, and is still short."""

    def ideas(root: Step) -> set[str]:
        return {_IDEAS[each.method] for each in in_order(root) if each.method in _IDEAS}

    length = sum(1 + len(each.substeps) for each in in_order(way))
    return length <= MAX_OTHER_WAY_STEPS and all(ideas(way) - ideas(other) for other in earlier)
