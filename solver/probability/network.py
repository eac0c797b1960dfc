"""A question's sets as a list of nodes, and its groups as classes of members that nothing tells apart."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import lcm

from solver.probability.budget import Budget
from solver.probability.events import Constraint, Count, Feature, feature
from solver.probability.logic import leaves
from solver.probability.sets import Collection, Draw, Group, Others, Pick, Rest, Union, ancestry
from solver.probability.traits import Exact, exact


class Origin(Enum):
    GROUP = auto()
    WITH_REPLACEMENT = auto()
    WITHOUT_REPLACEMENT = auto()
    DIFFERENCE = auto()  # the first parent less the second
    SUM = auto()


@dataclass(frozen=True, slots=True)
class Node:
    origin: Origin
    parents: tuple[int, ...]
    size: Exact  # 1 for a group with no size
    roots: frozenset[int]  # the group nodes that its members come from

    @property
    def is_draw(self) -> bool:
        return self.origin in (Origin.WITH_REPLACEMENT, Origin.WITHOUT_REPLACEMENT)


@dataclass(frozen=True, slots=True)
class MemberClass:
    root: int
    amount: Exact
    features: tuple[Feature, ...]  # one for each constraint


class Network:
    """Draws are exchangeable, so each position that a constraint names becomes a draw of its own."""

    def __init__(self, constraints: list[Constraint], budget: Budget) -> None:
        self.constraints = constraints
        self.nodes: list[Node] = []
        self.index: dict[Collection, int] = {}
        self._budget = budget
        collections = ancestry(*(constraint.of for constraint in constraints))
        for collection in collections:
            budget.spend(2 + len(self.nodes) // 10)
            match collection:
                case Group():
                    self.index[collection] = len(self.nodes)
                    self.nodes.append(Node(Origin.GROUP, (), collection.total, frozenset([len(self.nodes)])))
                case Draw():
                    picks = [
                        pick for pick in collections if isinstance(pick, Pick) and pick.draw is collection
                    ]
                    self.index[collection] = self._draw(
                        collection, sorted(picks, key=lambda pick: pick.position)
                    )
                case Rest(draw):
                    self.index[collection] = self._difference(self.index[draw.source], self.index[draw])
                case Union():
                    self.index[collection] = self._sum([self.index[part] for part in collection.parts])
        self.groups = [collection for collection in collections if isinstance(collection, Group)]

    def classes(self, *, second_filling: bool = False) -> list[MemberClass]:
        """Merge the members of each group that have the same features. Shares are scaled to whole numbers."""
        found = []
        for group in self.groups:
            root = self.index[group]
            relevant = [c if root in self.nodes[self.index[c.of]].roots else None for c in self.constraints]
            checks = sum(len(list(leaves(c.trait))) if isinstance(c, Count) else 1 for c in relevant if c)
            self._budget.spend(len(group.members) * (1 + checks) // 3)
            amounts: dict[tuple[Feature, ...], Exact] = defaultdict(int)
            filling = group.other_amounts if second_filling else group.amounts
            for member, amount in zip(group.members, filling, strict=True):
                features = tuple([None if c is None else feature(c, member) for c in relevant])
                amounts[features] += amount
            scale = lcm(*(amount.denominator for amount in amounts.values())) if group.size is None else 1
            # Classes that count go first, so that a broken limit prunes early.
            for features in sorted(amounts, key=lambda features: -sum(each is True for each in features)):
                found.append(MemberClass(root, exact(amounts[features] * scale), features))
        return found

    def _draw(self, draw: Draw, picks: list[Pick]) -> int:
        origin = Origin.WITH_REPLACEMENT if draw.replaced else Origin.WITHOUT_REPLACEMENT
        unnamed = draw.size - len(picks)
        source, parts = self.index[draw.source], list[int]()
        for size in [1] * len(picks) + ([unnamed] if unnamed or not picks else []):
            if parts and not draw.replaced:
                source = self._difference(source, parts[-1])
            parts.append(self._add(origin, [source], size))
        named: list[Collection] = [*picks, Others(draw, unnamed)] if picks else []
        self.index.update(zip(named, parts, strict=False))
        return self._sum(parts)

    def _difference(self, whole: int, part: int) -> int:
        return self._add(Origin.DIFFERENCE, [whole, part], self.nodes[whole].size - self.nodes[part].size)

    def _sum(self, parts: list[int]) -> int:
        if len(parts) == 1:
            return parts[0]
        return self._add(Origin.SUM, parts, sum(self.nodes[part].size for part in parts))

    def _add(self, origin: Origin, parents: list[int], size: Exact) -> int:
        roots = frozenset[int]().union(*(self.nodes[parent].roots for parent in parents))
        self.nodes.append(Node(origin, tuple(parents), size, roots))
        return len(self.nodes) - 1
