"""What a group contains: its facts are linear equations over a table with one axis for each attribute."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod

from solver.probability.budget import Budget
from solver.probability.linear import TOTAL, Row, System
from solver.probability.logic import And, Not, Or, all_of, any_of, leaves, negation
from solver.probability.sets import Group
from solver.probability.traits import Attribute, Exact, Fact, Is, Label, Member, Passes, Trait, exact
from solver.steps import Reason, Unsolvable


def build_group(
    name: str,
    size: int | None,
    facts: Sequence[Fact],
    attributes: Sequence[Attribute],
    budget: Budget,
    *,
    unstated_is_empty: bool,
) -> Group:
    """Solve a group's facts. With `unstated_is_empty`, a value occurs only where some fact puts it."""
    is_distribution = size is None and not any(map(_counted, facts))
    total: Exact | None = 1 if is_distribution else size
    # With no stated size, the block that counts the most members gives it.
    blocks = sorted(_linked_blocks(facts, attributes), key=lambda block: -sum(map(_counted, block.facts)))
    members: list[Member] = [frozenset()]
    fillings: list[list[Exact]] = [[total or 0], [total or 0]]
    assumed_empty: list[Trait] = []
    for block in blocks:
        table = _Table(block, budget)
        table.solve(total)
        if unstated_is_empty:
            assumed_empty += table.empty_unstated_combinations()
        if total is None:
            total = table.derived_total()
            fillings = [[total], [total]]
        budget.spend(len(members) * len(table.members) // 2)
        solutions = table.system.two_solutions(len(table.members))
        present = [index for index, amount in enumerate(solutions[0]) if amount]
        members = [member | table.members[index] for member in members for index in present]
        fillings = [
            [exact(Fraction(amount * solution[index], total)) for amount in filling for index in present]
            for filling, solution in zip(fillings, solutions, strict=True)
        ]
    if not total:
        raise Unsolvable(Reason.CONTRADICTION)
    return Group(
        name,
        None if is_distribution else total,
        members,
        fillings[0],
        fillings[1],
        attributes=tuple(attribute for block in blocks for attribute in block.attributes),
        facts=tuple(facts),
        size_is_stated=size is not None,
        independent=tuple(tuple(block.attributes) for block in blocks) if len(blocks) > 1 else (),
        assumed_empty=tuple(assumed_empty),
    )


def _counted(fact: Fact) -> Exact:
    return 0 if fact.is_share else fact.amount or 0


@dataclass
class _Block:
    """Attributes that a chain of facts links, with those facts."""

    attributes: list[Attribute]
    facts: list[Fact]


def _linked_blocks(facts: Sequence[Fact], attributes: Sequence[Attribute]) -> list[_Block]:
    stated = {label for fact in facts for label in fact.labels}
    # A value listed under two attributes goes to the one that covers most of this group.
    ranked = sorted(attributes, key=lambda each: (-len(stated.intersection(each.labels)), len(each.labels)))
    owner: dict[Label, int] = {}
    for index, attribute in enumerate(ranked):
        for label in attribute.labels:
            owner.setdefault(label, index)
    numeric = [index for label, index in owner.items() if not isinstance(label, str)][:1]

    linked: list[tuple[set[int], list[Fact]]] = []
    for fact in facts:
        axes = {owner[label] for label in fact.labels}
        if any(
            isinstance(leaf, Passes) for part in (fact.trait, fact.condition) if part for leaf in leaves(part)
        ):
            axes.update(numeric)
        if not axes:
            raise Unsolvable(Reason.BAD_PROGRAM)
        touched = [block for block in linked if block[0] & axes]
        linked = [block for block in linked if not block[0] & axes]
        axes = axes.union(*(block[0] for block in touched))
        linked.append((axes, [*(earlier for block in touched for earlier in block[1]), fact]))

    def axis(index: int) -> Attribute:
        own = tuple(label for label in ranked[index].labels if owner[label] == index)
        return Attribute(ranked[index].name, own)

    return [_Block([axis(index) for index in sorted(axes)], own_facts) for axes, own_facts in linked]


class _Table:
    """One unknown for each combination of values, "other" included."""

    def __init__(self, block: _Block, budget: Budget) -> None:
        axes: list[list[Label | None]] = [[*attribute.labels, None] for attribute in block.attributes]
        budget.spend(prod(map(len, axes)) * len(axes))
        self.members: list[Member] = [
            frozenset(label for label in cell if label is not None) for cell in product(*axes)
        ]
        self.system = System(budget)
        self._block = block
        self._budget = budget
        self._everything = frozenset(range(len(self.members)))
        self._with_label: dict[Label, set[int]] = defaultdict(set)
        for index, member in enumerate(self.members):
            for label in member:
                self._with_label[label].add(index)

    def solve(self, total: Exact | None) -> None:
        """Require the facts and the total, if there is one; then empty each "other" that can be empty."""
        equations = [self._equation(fact, total) for fact in self._block.facts if fact.amount is not None]
        if total is not None:
            equations.append(_sum_equation(self._everything, total))
        if total == 0 or not self.system.require(equations):
            raise Unsolvable(Reason.CONTRADICTION)
        for attribute in self._block.attributes:
            if len(attribute.labels) > 1:
                listed = (self._with_label[label] for label in attribute.labels)
                self._try_emptying(self._everything.difference(*listed))
        if total is None and self.system.sum_of(self._everything) is None:
            # With counts and no size, the group is just what was listed.
            self._try_emptying(
                self._everything.difference(*(self._cells(f.trait) for f in self._block.facts))
            )

    def empty_unstated_combinations(self) -> list[Trait]:
        """ "13 of the 26 black cards are spades": so no other card is a spade."""
        emptied = []
        for label in dict.fromkeys(label for fact in self._block.facts for label in fact.labels):
            stated = any_of([_covered(fact) for fact in self._block.facts if label in fact.labels])
            unstated = all_of([Is(label), negation(stated)])
            if self._try_emptying(self._cells(unstated)):
                emptied.append(unstated)
        return emptied

    def derived_total(self) -> Exact:
        total = self.system.sum_of(self._everything)
        if total is not None:
            return total
        unstated = next((fact.trait for fact in self._block.facts if fact.amount is None), None)
        raise Unsolvable(Reason.UNDETERMINED, missing="count" if unstated else "size", trait=unstated)

    def _try_emptying(self, cells: Iterable[int]) -> bool:
        still_open = [cell for cell in sorted(cells) if self.system.sum_of([cell]) is None]
        return bool(still_open) and self.system.require({cell: 1} for cell in still_open)

    def _equation(self, fact: Fact, total: Exact | None) -> Row:
        assert fact.amount is not None
        if not fact.is_share:
            return _sum_equation(self._cells(fact.trait), fact.amount)
        if fact.condition is None and total is not None:
            return _sum_equation(self._cells(fact.trait), exact(fact.amount * total))
        base = self._everything if fact.condition is None else self._cells(fact.condition)
        self._budget.spend(len(base) // 8)
        part, whole = fact.amount.numerator, fact.amount.denominator
        having = self._cells(fact.trait)
        return {cell: whole - part if cell in having else -part for cell in base}

    def _cells(self, trait: Trait) -> frozenset[int]:
        match trait:
            case Is(label):
                return frozenset(self._with_label[label])
            case Passes():
                return frozenset(index for index, member in enumerate(self.members) if trait.fits(member))
            case And(parts):
                return self._everything.intersection(*map(self._cells, parts))
            case Or(parts):
                return frozenset().union(*map(self._cells, parts))
            case Not(part):
                return self._everything - self._cells(part)


def _sum_equation(cells: Iterable[int], total: Exact) -> Row:
    return {cell: total if cell == TOTAL else 1 for cell in (*cells, TOTAL)}


def _covered(fact: Fact) -> Trait:
    return fact.trait if fact.condition is None else all_of([fact.condition, fact.trait])
