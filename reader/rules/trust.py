"""What rules a proof out, and the evidence by which a ranker weighs one that stands."""

from __future__ import annotations

from fractions import Fraction

from reader.rules.accounts import Account, quantities_in
from reader.rules.story_facts import StoryFacts
from reader.rules.tags import Analysis, Mark, Tags
from solver.arithmetic import evaluate
from solver.story import Story
from solver.terms import Call, Number, Term, walk

_ROUNDING = ("full_groups", "full_share", "groups_needed", "left_over")
_DIVIDING = ("fit", "share", "proportion", "times_fewer", *_ROUNDING)
_FATAL = ("unused_in_question", "unused_unexplained", "untagged_shares")
_FATAL_TO_A_LOOK_UP = ("unmatched_words", "guessed_tags", "unused_relations", "untagged_numbers")


class Audit:
    """One program, held against all the tags of its story."""

    def __init__(self, program: Term, story: Story, analysis: Analysis, facts: StoryFacts) -> None:
        self._program, self._facts = program, facts
        self._account = Account(program, story, analysis, facts)
        self._question, self._doubts = self._account.question, self._account.doubts()

    def evidence(self) -> dict[str, float]:
        doubts = {name: float(count) for name, count in self._doubts.items() if name not in _FATAL}
        return doubts | {"look_up": float(isinstance(self._program, Number))}

    def passes(self, value: Fraction, rules: tuple[str, ...]) -> bool:
        program, doubts, marks = self._program, self._doubts, self._question.marks
        if value <= 0 or any(doubts[name] for name in _FATAL) or doubts["used_twice"] > 1:
            return False
        # Without a parser, any new word may be the one that changes the question.
        if (
            doubts["new_names" if self._facts.lexicon.parsed else "new_words"]
            and "remaining_part" not in rules
        ):
            return False
        if not isinstance(program, Call):
            return self._is_a_look_up()
        calls = [term for term in walk(program) if isinstance(term, Call)]
        names = {call.name for call in calls}
        if Mark.LEFT in marks and names <= {"total", "gain"} and "stated_end" not in rules:
            return False
        if marks & {Mark.EXTRA, Mark.REST} and program.name in _DIVIDING and not names & {"rest", "loss"}:
            return False  # "how many more days" is not about all of them
        sums = (set(quantities_in(call)) for call in calls if call.name == "total")
        return all(map(self._may_be_added, sums)) and self._is_rounded_well(program, value)

    def _is_a_look_up(self) -> bool:
        """Few ask for a number that they have just given, unless it must be picked from others like it."""
        marks, doubts = self._question.marks, self._doubts
        if (
            any(doubts[name] for name in _FATAL_TO_A_LOOK_UP)
            or doubts["unread_clauses"]
            or not self._account.used
        ):
            return False
        found = self._account.used[0]
        if Mark.EXTRA in marks or Mark.PAST in found.marks - marks:
            return False
        siblings = [t for t in self._account.unused if (t.verb, t.action) == (found.verb, found.action)]
        if Mark.TOTAL in marks:
            return any(tags.clause == found.clause and tags.thing != found.thing for tags in siblings)
        may_have_changed = found.action == "have" and Mark.START not in found.marks and not siblings
        return bool(doubts["unused_as_asked"]) and not may_have_changed

    def _is_rounded_well(self, program: Call, value: Fraction) -> bool:
        """Things are counted in whole numbers, and nothing is rounded that comes out even."""
        unit, marks = self._question.thing.unit, self._question.marks
        is_count = unit not in self._facts.lexicon.dimensions or (unit == "day" and Mark.UP in marks)
        if program.name in _ROUNDING:
            total, divisor = (Fraction(str(evaluate(argument))) for argument in program.args)
            return (is_count or program.name == "left_over") and total % divisor != 0
        are_whole = all(term.value.denominator == 1 for term in walk(program) if isinstance(term, Number))
        return not (program.name in _DIVIDING and is_count and are_whole and value.denominator != 1)

    def _may_be_added(self, parts: set[int]) -> bool:
        """Never a part and its whole, or a plan and a deed. Without "in all", the sum must be plain."""
        amounts, used = self._facts.amounts, self._account.used
        pairs = ({amounts[part].quantity, amounts[whole].quantity} for part, whole in self._facts.parts)
        added = [tags for tags in used if tags.quantity in parts and not tags.is_relation]
        mixes_plans = len({tags.action == "need" for tags in added}) > 1 and not self._facts.lexicon.parsed
        if mixes_plans or any(pair <= parts for pair in pairs):
            return False
        if not added:  # rates alone
            return len({tags.clause for tags in used}) == 1
        return Mark.TOTAL in self._question.marks or self._is_a_plain_sum(added)

    def _is_a_plain_sum(self, added: list[Tags]) -> bool:
        question = self._question
        counts = [tags for tags in added if tags.thing.counted != question.thing.counted]
        asks_for_one = any(Mark.ASKING in tags.marks for tags in counts) and len(added) > 2 * len(counts)
        if self._doubts["new_words"] or asks_for_one:  # the price of 5 kites, and of no scooter
            return False
        if len({tags.clause for tags in added}) == 1:
            return len({(tags.thing, tags.place, tags.time, tags.party) for tags in added}) == len(added)
        held = [tags for tags in added if tags.action == "have"]
        if len(held) > 1:  # they may be a before and an after
            are_kinds = len({tags.thing for tags in held}) == len(held) and len({t.who for t in held}) == 1
            return are_kinds or Mark.GROUP in question.marks or len(question.who) > 1
        is_repeated = len({tags.verb for tags in added}) == 1 and len({tags.time for tags in added}) > 1
        return self._facts.lexicon.parsed or is_repeated or all(tags.action != "other" for tags in added)
