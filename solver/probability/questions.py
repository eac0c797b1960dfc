"""From declarations to a question whose sets are built and whose names all mean something."""

from __future__ import annotations

from dataclasses import replace

from solver.probability.attributes import KIND, implied_attributes
from solver.probability.budget import Budget
from solver.probability.declarations import Declarations, malformed, read_count, read_number, read_trait
from solver.probability.events import (
    AGGREGATES,
    Aggregate,
    AllDifferent,
    AllSame,
    Constraint,
    Count,
    Event,
    Question,
)
from solver.probability.logic import all_of, any_of, leaves, negation
from solver.probability.sets import Collection, Draw, Group, Pick, Rest, Union, groups_behind, size_of
from solver.probability.syntax import show_term
from solver.probability.tables import build_group
from solver.probability.traits import Exact, Fact, Is, Label, Passes, Trait, labels_of
from solver.steps import Reason, Unsolvable
from solver.terms import Call, Name, Term, walk

MAX_NESTING = 100  # sets defined through other sets
COUNT_NAMES = ("exactly", "atleast", "atmost", "more_than", "less_than")
COMPARISONS = {"<": "below", ">": "above", "=<": "at_most", "<=": "at_most", ">=": "at_least"}


def read_question(declared: Declarations, budget: Budget, *, unstated_is_empty: bool = False) -> Question:
    """Only the sets that the question reaches are built, so a fact that it does not need costs nothing."""
    resolver = _Resolver(declared, budget, unstated_is_empty)
    question = Question(
        resolver.event(declared.questions[0]), all_of(map(resolver.event, declared.observations))
    )
    if any(statement.name == "take_either" for statement in declared.derived.values()):
        raise Unsolvable(Reason.REPLACEMENT_UNSTATED)
    return question


class _Resolver:
    def __init__(self, declared: Declarations, budget: Budget, unstated_is_empty: bool) -> None:
        self._declared = declared
        self._budget = budget
        self._unstated_is_empty = unstated_is_empty
        listed = {label for attribute in declared.attributes for label in attribute.labels}
        self._attributes = declared.attributes + implied_attributes(declared.facts, listed, budget)
        everything = self._attributes + [
            each for group in declared.built_in.values() for each in group.attributes
        ]
        self._known = {label for attribute in everything for label in attribute.labels}
        self._sets: dict[str, Collection] = {}
        self._being_built: set[str] = set()

    def event(self, term: Term) -> Event:
        self._budget.spend(3)
        match term:
            case Call("and", (_, *_) as parts):
                return all_of(map(self.event, parts))
            case Call("or", (_, *_) as parts):
                return any_of(map(self.event, parts))
            case Call("not", (part,)):
                return negation(self.event(part))
        return self._constraint(term)

    def _constraint(self, term: Term) -> Constraint:
        match term:
            case Call("all" | "none" | "some" as name, (of, trait)):
                counted, size = self._sized(of)
                low, high = {"all": (size, size), "none": (0, 0), "some": (1, size)}[name]
                return Count(counted, self._trait(trait, counted), low, high)
            case Call(name, (number, of, trait)) if name in COUNT_NAMES:
                (counted, size), k = self._sized(of), read_count(number)
                ranges = ((k, k), (k, size), (0, k), (k + 1, size), (0, k - 1))
                low, high = ranges[COUNT_NAMES.index(name)]
                return Count(counted, self._trait(trait, counted), low, high)
            case Call("nth", (position, of, trait)):
                picked = _pick(self._sized(of)[0], read_count(position), term)
                return Count(picked, self._trait(trait, picked), 1, 1)
            case Call("all_same" | "all_diff" as name, (of, attribute)):
                compared = self._sized(of)[0]
                kind = AllSame if name == "all_same" else AllDifferent
                return kind(compared, self._labels(attribute, compared), show_term(attribute))
            case Call("aggcmp", (of, attribute, Name(function), *test)) if function in AGGREGATES:
                combined, size = self._sized(of)
                numbers = frozenset(n for n in self._labels(attribute, combined) if not isinstance(n, str))
                if size and all(m & numbers for group in groups_behind(combined) for m in group.members):
                    return Aggregate(combined, numbers, function, _number_test(test, term))
        raise malformed(term)

    def _trait(self, term: Term, of: Collection) -> Trait:
        trait = read_trait(term)
        described = {
            label for group in groups_behind(of) for each in group.attributes for label in each.labels
        }
        has_numbers = any(not isinstance(label, str) for label in described)
        for leaf in leaves(trait):
            if isinstance(leaf, Passes) or not isinstance(leaf.label, str):
                if has_numbers:
                    continue
            elif leaf.label in described:
                continue
            if isinstance(leaf, Passes) or leaf.label not in self._known:
                raise Unsolvable(Reason.UNRELATED, trait=leaf)
        if not has_numbers and described.isdisjoint(labels_of(trait)):
            raise Unsolvable(Reason.UNDETERMINED, missing="count", trait=trait)
        return trait

    def _labels(self, attribute: Term, of: Collection) -> frozenset[Label]:
        """The values of a named attribute. `kind` and `number` also name a group's obvious one."""
        name, groups = show_term(attribute), groups_behind(of)
        candidates = self._attributes + [each for group in groups for each in group.attributes]
        named = [
            each for each in candidates if each.name == name.replace("color", "colour") or each.name == name
        ]
        if name in (KIND, "number"):
            described = [group for group in groups if all(each.name != name for each in group.attributes)]
            named += [group.attributes[0] for group in described if len(group.attributes) == 1]
        labels = frozenset(label for each in named for label in each.labels)
        if not any(member & labels for group in groups for member in group.members):
            raise malformed(attribute)
        return labels

    def _sized(self, term: Term) -> tuple[Collection, int]:
        collection = self._set(term)
        if collection.size is None:
            raise malformed(term)
        if not isinstance(collection.size, int):
            raise Unsolvable(Reason.NOT_WHOLE, value=collection.size)
        return collection, collection.size

    def _set(self, term: Term) -> Collection:
        match term:
            case Call("rest", (drawn,)) if isinstance(draw := self._set(drawn), Draw):
                return draw.source if draw.replaced else Rest(draw)
            case Name(name) if name in self._sets:
                return self._sets[name]
            case Name(name) if name not in self._being_built:
                if len(self._being_built) > MAX_NESTING:
                    raise Unsolvable(Reason.TOO_LARGE, limit=MAX_NESTING)
                self._being_built.add(name)
                self._sets[name] = (
                    self._derived(name) if name in self._declared.derived else self._group(name)
                )
                self._being_built.remove(name)
                return self._sets[name]
        raise malformed(term)

    def _derived(self, name: str) -> Collection:
        statement = self._declared.derived[name]
        match statement:
            case Call("union", (_, Call("list", (_, *_) as terms))):
                parts = tuple(self._sized(term)[0] for term in terms)
                return parts[0] if len(parts) == 1 else Union(name, parts, sum(map(size_of, parts)))
            case Call(take, (origin, _, number)):
                source, size = self._set(origin), read_count(number, "draws")
                replaced = take != "take" or source.size is None
                if source.size is not None and source.size < (1 if replaced else size):
                    raise Unsolvable(Reason.TOO_MANY_DRAWN, drawn=size, size=source.size)
                if isinstance(source, Group) and (replaced or size == 1) and self._is_only_shares(source):
                    source, replaced = source.as_distribution(), True
                return Draw(name, source, size, replaced, list(self._declared.derived).index(name))
        raise malformed(statement)

    def _is_only_shares(self, group: Group) -> bool:
        """Whether a size is beside the point: 30% of 25 is no number of people, yet still a chance."""
        if group.size is None or all(isinstance(amount, int) for amount in group.amounts):
            return False
        terms = [*self._declared.derived.values(), *self._declared.questions, *self._declared.observations]
        uses_rests = any(
            isinstance(part, Call) and part.name == "rest" for term in terms for part in walk(term)
        )
        is_settled = group.amounts == group.other_amounts
        return is_settled and not uses_rests and all(fact.is_share for fact in group.facts)

    def _group(self, name: str) -> Group:
        size, facts = self._declared.sizes.get(name), self._declared.facts.get(name, [])
        if group := self._declared.built_in.get(name):
            self._budget.spend(len(facts) * len(group.members))
            if size not in (None, group.size) or not all(_agrees(fact, group) for fact in facts):
                raise Unsolvable(Reason.CONTRADICTION)
            return group
        if size is None and not facts:
            raise malformed(Name(name))
        group = build_group(
            name, size, facts, self._attributes, self._budget, unstated_is_empty=self._unstated_is_empty
        )
        return replace(group, order=self._declared.order[name])


def _agrees(fact: Fact, group: Group) -> bool:
    if fact.amount is None:
        return True
    among = all_of([] if fact.condition is None else [fact.condition])
    whole: Exact = (group.amount(among) or 0) if fact.is_share else 1
    return group.amount(all_of([among, fact.trait])) == fact.amount * whole


def _pick(collection: Collection, position: int, term: Term) -> Collection:
    if isinstance(collection, Union):
        for part in collection.parts:
            if position <= size_of(part):
                return _pick(part, position, term)
            position -= int(size_of(part))
    elif isinstance(collection, Draw) and 1 <= position <= collection.size:
        return collection if collection.size == 1 else Pick(collection, position)
    raise malformed(term)


def _number_test(written: list[Term], term: Term) -> Trait:
    match written:
        case [Name("=:=" | "=" | "=="), bound]:
            return Is(read_number(bound))
        case [Name("=\\="), bound]:
            return negation(Is(read_number(bound)))
        case [Name(sign), bound] if sign in COMPARISONS:
            return Passes(COMPARISONS[sign], read_number(bound))
        case [test] if not any(isinstance(label, str) for label in labels_of(read_trait(test))):
            return read_trait(test)
    raise malformed(term)
