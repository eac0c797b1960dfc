"""How many members of a group have a trait (or, with no size, what share), derived from its facts.

The linear system has already found the number. This looks for the shortest chain of schoolbook rules
that reaches it: a share of an amount, the rest, disjoint parts, Venn regions.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from solver.probability.budget import Budget
from solver.probability.logic import ALWAYS, And, Not, Or, all_of, any_of, conjuncts, negation
from solver.probability.methods.regions import Regions, are_disjoint, joined
from solver.probability.methods.working import DoesNotFit, Working, number, product, require, step, total
from solver.probability.sets import Group
from solver.probability.traits import Exact, Is, Trait, fits, labels_of

MAX_DEPTH = 4
MAX_LISTED = 20
Derive = Callable[[int], Working]  # from a region to its amount


@dataclass(frozen=True, slots=True)
class Branch:
    """A stated share of the members with `condition`, or the remainder of that share."""

    condition: Trait
    trait: Trait
    stated_share: Exact
    is_remainder: bool

    @property
    def share(self) -> Working:
        return number(1) - number(self.stated_share) if self.is_remainder else number(self.stated_share)


class Amounts:
    def __init__(self, group: Group, budget: Budget) -> None:
        self.group = group
        self.regions = Regions(group)
        self._budget = budget
        self._found: dict[int, Working] = {}
        self._failed_at: dict[int, int] = {}
        self._branches: dict[int, Branch] = {}
        if group.size is None or group.size_is_stated:
            self._found[self.regions.everything] = number(group.total)
        for fact in group.facts:
            if fact.amount is None:
                continue
            if fact.condition is None and (group.size is None or not fact.is_share):
                self._found.setdefault(self.regions.named(fact.trait), number(fact.amount))
                continue
            among = fact.condition or ALWAYS
            self._branches[self.regions.named(all_of([among, fact.trait]))] = Branch(
                among, fact.trait, fact.amount, False
            )
            if fact.condition is not None:
                opposite = self.regions.name(self.regions.of(negation(fact.trait))) or negation(fact.trait)
                remainder = Branch(among, opposite, fact.amount, True)
                self._branches.setdefault(self.regions.named(all_of([among, opposite])), remainder)
        self._pieces = sorted(
            {*self._found, *self._branches} - {0}, key=lambda region: (-region.bit_count(), region)
        )

    @cached_property
    def size(self) -> Working:
        if self._is_a_plain_list:
            return number(self.group.total)
        return self.of(ALWAYS)

    def of(self, trait: Trait) -> Working:
        self._budget.spend(len(self.group.members) // 4)
        region = self.regions.named(trait)
        if region not in self._found:
            amount = self.group.amount(trait)
            if amount is None:
                raise DoesNotFit
            self._found[region] = self._counted(trait, amount) or self._searched(trait, amount)
        return self._found[region]

    def branch(self, trait: Trait, condition: Trait) -> Branch | None:
        """The fact, if any, that states the share of `condition` with `trait`."""
        branch = self._branches.get(self.regions.of(all_of([condition, trait])))
        return branch if branch and self.regions.of(branch.condition) == self.regions.of(condition) else None

    def by_regions(self, trait: Trait) -> Working:
        """An overlapping "A or B" as three Venn regions: only A, only B, and both."""
        if not isinstance(trait, Or) or len(trait.parts) != 2:
            raise DoesNotFit
        first, second = trait.parts
        parts = [
            all_of([first, negation(second)]),
            all_of([second, negation(first)]),
            all_of([first, second]),
        ]
        require(all(map(self.regions.of, parts)))
        return self._step("venn_regions", total(map(self.of, parts)), trait)

    @cached_property
    def _is_a_plain_list(self) -> bool:
        """One of each kind, like the faces of a die: such members are counted by looking."""
        is_short = len(self.group.members) < 3 or len(self.group.attributes) > 1
        return self.group.built_in is not None or (not is_short and set(self.group.amounts) == {1})

    def _counted(self, trait: Trait, amount: Exact) -> Working | None:
        if not amount:
            return self._step("count_members", number(0), trait, listed=[])
        if not self._is_a_plain_list:
            return None
        if self.group.built_in == "deck" and isinstance(trait, Or) and len(trait.parts) < 4:
            return self._either(self.regions.of(trait), trait, lambda region: self._of_region(region))
        members = [member for member in self.group.members if fits(trait, member)]
        own_labels = self.group.attributes[0].labels
        listed = [label for member in members for label in member if label in own_labels][: MAX_LISTED + 1]
        if self.group.built_in == "deck" or len(listed) > MAX_LISTED:
            listed = []
        elif amount == len(listed) and not isinstance(trait, Not) and set(labels_of(trait)) == set(listed):
            return number(amount)  # the trait is its own list
        elif self.group.built_in == "coin" or (isinstance(trait, Not) and isinstance(trait.part, Is)):
            return number(amount)
        return self._step("count_members", number(amount), trait, listed=listed)

    def _of_region(self, region: int) -> Working:
        return self.of(self._name(region))

    def _searched(self, trait: Trait, amount: Exact) -> Working:
        region = self.regions.of(trait)
        for depth in range(1, MAX_DEPTH + 1):
            try:
                return self._within(region, depth, trait)
            except DoesNotFit:
                continue
        return self._step("solve_facts", number(amount), trait)

    def _within(self, region: int, depth: int, trait: Trait | None = None) -> Working:
        """The amount in a region, by at most `depth` rules in a row."""
        if region in self._found:
            return self._found[region]
        require(depth > self._failed_at.get(region, 0))
        self._failed_at[region] = depth
        self._budget.spend(10)
        trait = trait or self._name(region)
        rules = [
            self._share_of,
            self._independent,
            self._pieces_added,
            self._either,
            self._rest,
            self._overlap,
        ]
        if isinstance(trait, Not):
            rules.insert(0, self._rest)
        for rule in (*rules, self._region_left, self._split):
            try:
                found = rule(region, trait, lambda part: self._within(part, depth - 1))
            except DoesNotFit:
                continue
            return self._found.setdefault(region, found)
        raise DoesNotFit

    def _share_of(self, region: int, trait: Trait, derive: Derive) -> Working:
        require(region in self._branches)
        branch = self._branches[region]
        among = derive(self.regions.named(branch.condition))
        details = {"condition": branch.condition, "part": branch.trait}
        if self.group.size is None:
            return self._step("multiplication_rule", among * branch.share, trait, **details)
        return self._step(
            "share_of", branch.share * among, trait, share=branch.share.value, among=among.value, **details
        )

    def _independent(self, region: int, trait: Trait, derive: Derive) -> Working:
        blocks = [{label for each in block for label in each.labels} for block in self.group.independent]
        parts = conjuncts(trait)
        if isinstance(trait, Not) and isinstance(trait.part, Or):
            parts = tuple(map(negation, trait.part.parts))
        by_block = [
            [part for part in parts if labels_of(part) and block >= set(labels_of(part))] for block in blocks
        ]
        factors = [self.regions.named(all_of(own)) for own in by_block if own]
        require(len(factors) > 1 and sum(map(len, by_block)) == len(parts))
        first, *others = map(derive, factors)
        if self.group.size is not None:
            others = [other / derive(self.regions.everything) for other in others]
        return self._step("independent_traits", product([first, *others]), trait)

    def _pieces_added(self, region: int, trait: Trait, derive: Derive) -> Working:
        """Disjoint parts that the facts state. Where they are branches, this is total probability."""
        pieces, left = [], region
        for piece in self._pieces:
            if piece != region and piece & left == piece:
                pieces.append(piece)
                left &= ~piece
        require(pieces and not left)
        pieces.sort(key=lambda piece: (piece not in self._found, piece & -piece))
        return self._added(pieces, trait, derive)

    def _either(self, region: int, trait: Trait, derive: Derive) -> Working:
        if not isinstance(trait, Or):
            raise DoesNotFit
        parts = [part for part in trait.parts if self.regions.named(part)]
        regions = [self.regions.of(part) for part in parts]
        require(region not in regions)
        if are_disjoint(regions):
            return self._added(regions, trait, derive)
        require(len(parts) <= 3)
        working = total(map(derive, regions))
        for pair in combinations(parts, 2):
            if overlap := self.regions.named(all_of(pair)):
                working -= derive(overlap)
        if len(parts) == 3 and (centre := self.regions.named(all_of(parts))):
            working += derive(centre)
        return self._step("inclusion_exclusion", working, trait, parts=len(parts))

    def _rest(self, region: int, trait: Trait, derive: Derive) -> Working:
        require(region != self.regions.everything)
        is_neither = isinstance(trait, And) and all(isinstance(part, Not) for part in trait.parts)
        opposite = any_of(map(negation, conjuncts(trait))) if is_neither else negation(trait)
        if not is_neither and not isinstance(trait, Not):
            opposite = self.regions.name(self.regions.of(opposite)) or opposite
        others = derive(self.regions.named(opposite))
        return self._step("the_rest", derive(self.regions.everything) - others, trait, opposite=opposite)

    def _overlap(self, region: int, trait: Trait, derive: Derive) -> Working:
        parts = conjuncts(trait)
        require(len(parts) == 2 and not any(isinstance(part, Not) for part in parts))
        first, second, either = (derive(self.regions.named(each)) for each in (*parts, any_of(parts)))
        return self._step("overlap", first + second - either, trait)

    def _region_left(self, region: int, trait: Trait, derive: Derive) -> Working:
        """A larger region, less its other part."""
        wholes = [*map(self.regions.named, conjuncts(trait)), *reversed(self._pieces)]
        for whole in wholes:
            if whole & region == region and whole not in (region, self.regions.everything):
                try:
                    names = {"whole": self._name(whole), "part": self._name(whole & ~region)}
                    return self._step("region_left", derive(whole) - derive(whole & ~region), trait, **names)
                except DoesNotFit:
                    continue
        raise DoesNotFit

    def _split(self, region: int, trait: Trait, derive: Derive) -> Working:
        """The region's part in each value of one attribute."""
        for attribute in self.group.attributes if self.regions.literals else ():
            values = [each for each in self.regions.literals if not isinstance(each, Not)]
            values = [each for each in values if labels_of(each)[0] in attribute.labels]
            parts = [all_of([value, trait]) for value in (*values, negation(any_of(values)))]
            inside = [part for part in parts if self.regions.of(part)]
            if len(inside) > 1:
                for part in inside:
                    self.regions.named(self.regions.name(self.regions.of(part)) or part)
                try:
                    return self._added(list(map(self.regions.of, inside)), trait, derive)
                except DoesNotFit:
                    continue
        raise DoesNotFit

    def _added(self, regions: Sequence[int], trait: Trait, derive: Derive) -> Working:
        working = total(map(derive, regions))
        if joined(regions) == self.regions.everything and trait == ALWAYS:
            return self._step("group_size", working, trait)
        is_total = self.group.size is None and all(region in self._branches for region in regions)
        return self._step("total_probability" if is_total else "add_parts", working, trait)

    def _name(self, region: int) -> Trait:
        name = self.regions.name(region)
        if name is None:
            raise DoesNotFit
        return name

    def _step(self, method: str, working: Working, trait: Trait, **details: object) -> Working:
        return step(method, working, (), group=self.group, trait=trait, **details)
