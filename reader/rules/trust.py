"""How far a proof can be trusted: plain features for the ranker, and what rules a proof out."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from reader.rules.story_facts import StoryFacts
from reader.rules.tags import Analysis, Mark, Tags
from solver.solve import answer
from solver.story import Form, Story
from solver.terms import Call, Number, Term, walk

_ROUNDING = ("full_groups", "full_share", "groups_needed", "left_over")
_DIVIDING = ("fit", "share", "proportion", "times_fewer")


def evidence_for(program: Term, story: Story, analysis: Analysis, facts: StoryFacts) -> dict[str, float]:
    """Each feature counts something doubtful, so a clean proof has only zeros."""
    uses = Counter(t.quantity for t in walk(program) if isinstance(t, Number) and t.quantity is not None)
    question, matching = analysis.questions[0], facts.matching
    descriptions = [question, *filter(None, [question.than])]
    numbered = [tags for tags in analysis.amounts if tags.quantity is not None]
    used = [tags for tags in numbered if tags.quantity in uses]
    unused = [tags for tags in numbered if tags.quantity not in uses]
    unused = [tags for tags in unused if story.quantities[tags.quantity or 0].value != 1]
    tagged = {tags.quantity for tags in numbered}
    alike = [tags for tags in unused if any(matching.about(wanted, tags) for wanted in descriptions)]
    found = {
        "guessed_tags": sum(tags.guesses for tags in (*used, *descriptions)),
        "unknown_verbs": sum(tags.action == "other" for tags in used),
        "unread_clauses": analysis.unread_clauses,
        "untagged_numbers": sum(
            n not in tagged and q.form is not Form.ORDINAL and q.value != 1
            for n, q in enumerate(story.quantities)
        ),
        "unused_numbers": len(unused),
        "unused_as_asked": len(alike),
        "unused_unexplained": sum(not _is_set_apart(tags, descriptions, facts) for tags in alike),
        "unused_relations": sum(bool(tags.per or tags.than) for tags in unused),
        "unused_in_question": sum(Mark.ASKING in tags.marks for tags in unused),
        "unmatched_words": sum(len(matching.unmatched(wanted)) for wanted in descriptions),
        "used_twice": sum(count > 1 for count in uses.values()),
        "look_up": isinstance(program, Number),
    }
    return {name: float(count) for name, count in found.items()}


def _is_set_apart(tags: Tags, descriptions: list[Tags], facts: StoryFacts) -> bool:
    """Whether some tag says why an amount of the asked thing is not wanted."""
    matching = facts.matching
    return all(
        not matching.agrees(wanted, tags)
        or matching.side(wanted, tags) in ("", "outsider")
        or (tags.action != wanted.action and "other" not in (tags.action, wanted.action))
        or Mark.START in wanted.marks
        for wanted in descriptions
    )


def is_sensible(
    program: Term, value: Fraction, analysis: Analysis, facts: StoryFacts, evidence: dict[str, float]
) -> bool:
    if value <= 0 or evidence["unused_in_question"] or evidence["unused_unexplained"]:
        return False
    if evidence["look_up"]:  # few ask for a number that they have just given
        doubts = ("unmatched_words", "guessed_tags", "unused_relations", "untagged_numbers", "unread_clauses")
        is_total = Mark.TOTAL in analysis.questions[0].marks
        return (
            bool(evidence["unused_as_asked"]) and not is_total and not any(evidence[name] for name in doubts)
        )
    if not isinstance(program, Call):
        return True
    thing = analysis.questions[0].thing
    is_count = thing.unit not in facts.lexicon.dimensions and not analysis.questions[0].than
    if program.name in _ROUNDING:
        total, divisor = (Fraction(str(answer(argument))) for argument in program.args)
        return is_count and total % divisor != 0
    wholes = all(t.value.denominator == 1 for t in walk(program) if isinstance(t, Number))
    return not (program.name in _DIVIDING and is_count and wholes and value.denominator != 1)
