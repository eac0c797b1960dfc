"""Which values exclude one another, for values that no `property(...)` statement lists.

1. Values that occur together in one fact belong to different attributes.
2. Values that are each paired with the same partner exclude one another (the rows of a two-way table).
3. So do the plain values stated for one group (the colours in a bag). That attribute is named `kind`.
4. Any other value is an attribute of its own.

Where the rules pull apart, the earlier rule wins, and then the earlier fact.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set

from solver.probability.budget import Budget
from solver.probability.traits import Attribute, Fact, Is, Label

KIND = "kind"


def implied_attributes(
    facts: Mapping[str, Sequence[Fact]], listed: Set[Label], budget: Budget
) -> list[Attribute]:
    """The attributes of the values in each group's `facts` that are not `listed`."""
    partners: dict[Label, dict[Label, None]] = defaultdict(dict)
    for fact in (fact for stated in facts.values() for fact in stated):
        labels = fact.labels
        budget.spend(len(labels) ** 2 // 4)
        for label in labels:
            partners[label].update({other: None for other in labels if other != label})
    family = {label: [label] for label in partners if label not in listed}

    def join(labels: Iterable[Label]) -> None:
        met: list[list[Label]] = []
        for label in (label for label in labels if label in family):
            joining = family[label]
            rivals = {rival for relative in joining for rival in partners[relative]}
            budget.spend(1 + len(joining) * len(met) // 20)
            home = next((earlier for earlier in met if rivals.isdisjoint(earlier)), None)
            if home is None:
                met.append(joining)
            elif home is not joining:
                met = [earlier for earlier in met if earlier is not joining]
                home += joining
                family.update(dict.fromkeys(joining, home))

    for paired_with_one in partners.values():
        join(paired_with_one)
    plain = [_plain_labels(stated) for stated in facts.values()]
    for labels in plain:
        join(labels)

    kinds = {family[labels[0]][0] for labels in plain if labels and labels[0] in family}
    return [
        Attribute(KIND if first in kinds else "", tuple(labels))
        for first, labels in family.items()
        if labels[0] == first
    ]


def _plain_labels(facts: Sequence[Fact]) -> list[Label]:
    return [fact.trait.label for fact in facts if isinstance(fact.trait, Is) and fact.condition is None]
