"""What a solution takes for granted although no fact states it."""

from __future__ import annotations

from solver.probability.events import Count, Question, draws_of
from solver.probability.logic import any_of
from solver.probability.methods.working import remark
from solver.probability.sets import Group
from solver.probability.traits import labels_of
from solver.steps import Step


def assumptions(question: Question) -> list[Step]:
    draws = draws_of(question.joint) or [draw for each in question.constraints for draw in draws_of(each)]
    groups = question.groups
    found = []
    if counted := [group for group in groups if group.size is not None]:
        kinds = {group.built_in if group.built_in in ("coin", "die") else "pick" for group in counted}
        found.append(remark("assume_fair", kinds=sorted(kinds)))
    first_draws = [draw for draw in draws if isinstance(draw.source, Group)]
    if len(first_draws) > 1 or any(draw.replaced and draw.size > 1 for draw in draws):
        found.append(remark("assume_independent"))
    asked = {
        label
        for each in question.constraints
        for label in (labels_of(each.trait) if isinstance(each, Count) else each.labels)
    }
    for group in groups:
        blocks = [
            [label for each in block for label in each.labels if label in asked]
            for block in group.independent
        ]
        if len(linked := [labels[0] for labels in blocks if labels]) > 1:
            found.append(remark("assume_independent_traits", listed=linked))
        if group.assumed_empty:
            found.append(remark("assume_empty", trait=any_of(group.assumed_empty), group=group))
    return found
