"""The chance of one thing given another: narrowing the outcomes, Bayes, and the ratio of two chances."""

from __future__ import annotations

from dataclasses import replace
from math import lcm

from solver.probability.events import Count, Question, draws_of
from solver.probability.logic import all_of, conjuncts
from solver.probability.methods.amounts import Amounts
from solver.probability.methods.situation import Situation, plain_draw
from solver.probability.methods.working import DoesNotFit, Working, number, remark, require, step
from solver.probability.sets import Group
from solver.probability.traits import Trait, exact

MAX_POPULATION = 10**8


def unaffected(situation: Situation, question: Question) -> Working:
    """What was observed shares no draw with what is asked."""
    require(set(draws_of(question.event)).isdisjoint(draws_of(question.evidence)))
    chance = situation.chance(question.event)
    return _introduced(chance, "unaffected", question)


def after_what_was_seen(situation: Situation, question: Question) -> Working:
    """Some draws are known, so work out the others from what those leave."""
    chance = situation.given(*conjuncts(question.evidence)).chance(question.event)
    draws = draws_of(question.joint)
    return _introduced(chance, "settled", question, replaced=all(draw.replaced for draw in draws))


def narrowing(situation: Situation, question: Question) -> Working:
    """One member, known to have one trait: look only at the members that have it."""
    group, asked, seen = _about_one_member(question)
    amounts = situation.amounts(group)
    details = {"trait": asked, "condition": seen, "group": group}
    if branch := amounts.branch(asked, seen):
        return step("stated_condition", branch.share, (), is_remainder=branch.is_remainder, **details)
    both, known = amounts.of(all_of([asked, seen])), amounts.of(seen)
    if group.size is not None:
        return step("narrowing", both / known, (), favourable=both.value, possible=known.value, **details)
    is_reversed = any(used.method == "total_probability" for used in known.uses)
    return step("bayes" if is_reversed else "conditional_share", both / known, (), **details)


def natural_frequencies(situation: Situation, question: Question) -> Working:
    """Bayes in whole numbers: "of 10,000 people...". The population is the least that keeps them whole."""
    group, asked, seen = _about_one_member(question)
    require(group.size is None and not situation.amounts(group).branch(asked, seen))
    stated = [all_of([fact.condition, fact.trait]) if fact.condition else fact.trait for fact in group.facts]
    shares = [group.share(trait) for trait in (*stated, seen, all_of([asked, seen]))]
    least = lcm(*(share.denominator for share in shares if share is not None))
    population = next((10**zeros for zeros in range(2, 9) if 10**zeros % least == 0), least)
    require(population <= MAX_POPULATION)
    imagined = replace(
        group,
        size=population,
        size_is_stated=True,
        amounts=[exact(amount * population) for amount in group.amounts],
        other_amounts=[exact(amount * population) for amount in group.other_amounts],
    )
    amounts = Amounts(imagined, situation.budget)
    both, known = amounts.of(all_of([asked, seen])), amounts.of(seen)
    start = step("imagine", number(population))
    details = {"trait": asked, "condition": seen, "favourable": both.value, "possible": known.value}
    return step("natural_frequencies", (both / known).after(start.last_step), (), **details)


def ratio_of_chances(situation: Situation, question: Question) -> Working:
    """P(A given B) = P(A and B) ÷ P(B)."""
    known, both = situation.chance(question.evidence), situation.chance(question.joint)
    working = (both / known).after(*known.uses)
    return step("conditional", working, event=question.event, given=question.evidence)


def _about_one_member(question: Question) -> tuple[Group, Trait, Trait]:
    match question.event, question.evidence:
        case Count(member, asked, 1, 1), Count(same, seen, 1, 1) if member == same and member.size == 1:
            return plain_draw(member)[1], asked, seen
    raise DoesNotFit


def _introduced(chance: Working, method: str, question: Question, **details: object) -> Working:
    last = chance.last_step
    opening = remark(method, given=question.evidence, **details)
    return replace(chance, uses=(replace(last, inputs=(opening, *last.inputs)),))
