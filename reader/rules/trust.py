"""How far a proof can be trusted: plain features for the ranker, and what rules a proof out."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from reader.rules.story_facts import StoryFacts
from reader.rules.tags import Analysis, Mark, Tags
from reader.text import fold
from solver.arithmetic import evaluate
from solver.story import Form, Story
from solver.terms import Call, Number, Term, walk

_ROUNDING = ("full_groups", "full_share", "groups_needed", "left_over")
_DIVIDING = ("fit", "share", "proportion", "times_fewer")
_FATAL = ("unused_in_question", "unused_unexplained", "unread_numbers")
_FATAL_TO_A_LOOK_UP = (
    "unmatched_words",
    "guessed_tags",
    "unused_relations",
    "untagged_numbers",
    "unread_clauses",
)
_STEM = 4  # letters enough to find a lemma in the text


class Audit:
    """One program, held against all the tags of its story."""

    def __init__(self, program: Term, story: Story, analysis: Analysis, facts: StoryFacts) -> None:
        self._program, self._story, self._analysis, self._facts = program, story, analysis, facts
        self._question = analysis.questions[0]
        self._descriptions = [self._question, *filter(None, [self._question.than])]
        self._uses = Counter(index for index in _quantities(program))
        numbered = {tags.quantity: tags for tags in analysis.amounts if tags.quantity is not None}
        self._used = [tags for index, tags in numbered.items() if index in self._uses]
        # A 1 is mostly an article, and "the 2 girls" only counts the amounts that are added up.
        self._unused = [
            tags
            for index, tags in numbered.items()
            if index not in self._uses
            and story.quantities[index].value not in (1, len(self._uses) if Mark.ASKING in tags.marks else 1)
        ]
        self._untagged = [q for n, q in enumerate(story.quantities) if n not in numbered and q.value != 1]
        self.evidence = {name: float(count) for name, count in self._doubts().items()}

    def _doubts(self) -> dict[str, int]:
        """A clean proof has only zeros."""
        matching, unused = self._facts.matching, self._unused
        unmatched = [word for wanted in self._descriptions for word in matching.unmatched(wanted)]
        novel = {word for word in unmatched if self._is_novel(word)}
        return {
            "guessed_tags": sum(tags.guesses for tags in (*self._used, *self._descriptions)),
            "unknown_verbs": sum(tags.action == "other" for tags in self._used),
            "unread_clauses": self._analysis.unread_clauses,
            "unread_numbers": sum(
                q.form not in (Form.WHOLE, Form.ORDINAL, Form.CLOCK) for q in self._untagged
            ),
            "untagged_numbers": sum(q.form is not Form.ORDINAL for q in self._untagged),
            "unused_numbers": len(unused),
            "unused_as_asked": sum(
                any(matching.about(d, tags) for d in self._descriptions) for tags in unused
            ),
            "unused_unexplained": sum(not self._is_set_apart(tags) for tags in unused),
            "unused_relations": sum(_is_relation(tags) for tags in unused),
            "unused_in_question": sum(Mark.ASKING in tags.marks for tags in unused),
            "unmatched_words": len(unmatched),
            "new_words": len(novel),
            "new_names": sum(len(novel & d.who) for d in self._descriptions if Mark.GROUP not in d.marks)
            + len(novel & self._facts.lexicon.words["periods"]),
            "used_twice": sum(count > 1 for count in self._uses.values()),
            "look_up": isinstance(self._program, Number),
        }

    def _is_novel(self, word: str) -> bool:
        """Whether only the question has it."""
        text = fold(self._story.text)
        if self._facts.lexicon.spaced:
            return text.count(word.split()[-1][:_STEM]) < 2
        return 2 * sum(text.count(character) < 2 for character in word) > len(word)

    def _is_set_apart(self, tags: Tags) -> bool:
        """Whether some tag says why an amount is not needed."""
        matching = self._facts.matching
        asked = [wanted for wanted in self._descriptions if matching.about(wanted, tags)]
        if asked:
            return all(self._differs(wanted, tags) for wanted in asked)
        is_beside = any(
            other.clause == tags.clause and Mark.LISTED not in other.marks | tags.marks
            for other in self._used
        )
        is_unpaid = tags.action == "buy" and any(other.action == "cost" for other in self._used)
        if is_unpaid or (is_beside and not self._facts.lexicon.spaced):
            return False
        is_vague = (
            not (tags.thing.object or tags.thing.unit)
            and tags.thing.counted not in self._facts.lexicon.words["classifiers"]
        )
        if is_vague:
            return False
        for other in self._used:
            is_general = other.thing.counted not in self._question.thing.counted.split("|")
            if is_general and other.clause == tags.clause and matching.about(self._question, other):
                return False  # "fruit" may well include it, whatever the lexicon says
        per = tags.per if _is_relation(tags) else None
        if per and any(matching.counted_alike(per, other.thing) for other in self._used):
            return not any(
                other.thing.unit for other in (self._question, tags)
            )  # 9 pieces in each of the boxes
        for other in self._used:
            if matching.about(other, tags) and not (other.per or matching.about(self._question, other)):
                return other.who != tags.who or not matching.agrees(self._question, tags)
        return True

    def _differs(self, wanted: Tags, tags: Tags) -> bool:
        matching = self._facts.matching
        if not matching.agrees(wanted, tags) or matching.side(wanted, tags) in ("", "outsider"):
            return True
        if wanted.action == "have":
            return Mark.START in wanted.marks or any(
                Mark.PART in other.marks for other in (*self._used, tags)
            )
        is_another_deed = not self._facts.lexicon.same_verb(wanted.verb, tags.verb)
        return is_another_deed and (tags.action != wanted.action or tags.action in ("other", "use"))

    def passes(self, value: Fraction, rules: tuple[str, ...]) -> bool:
        program, is_a_part = self._program, "remaining_part" in rules
        # Without a parser, an unknown word may be the very one that changes the question.
        new = "new_names" if self._facts.lexicon.spaced else "new_words"
        if (
            value <= 0
            or any(map(self.evidence.get, _FATAL))
            or self.evidence["used_twice"] > 1
            or (self.evidence[new] and not is_a_part)
        ):
            return False
        if not isinstance(program, Call):
            return self._is_a_look_up()
        if program.name == "total" and Mark.LEFT in self._question.marks and rules[0] != "stated_end":
            return False
        calls = [term for term in walk(program) if isinstance(term, Call)]
        if not all(self._may_be_added(set(_quantities(call))) for call in calls if call.name == "total"):
            return False
        asks_rest = self._question.marks & {Mark.EXTRA, Mark.REST} and program.name in (
            *_DIVIDING,
            *_ROUNDING,
        )
        if asks_rest and not any(call.name in ("rest", "loss") for call in calls):
            return False  # how many more days
        return self._is_rounded_well(program, value)

    def _is_a_look_up(self) -> bool:
        """Few ask for a number that they have just given, unless it must be picked from others like it."""
        (found,), question = self._used, self._question
        if any(map(self.evidence.get, _FATAL_TO_A_LOOK_UP)) or Mark.EXTRA in question.marks:
            return False
        siblings = [tags for tags in self._unused if (tags.verb, tags.action) == (found.verb, found.action)]
        if Mark.TOTAL in question.marks:
            return any(tags.clause == found.clause and tags.thing != found.thing for tags in siblings)
        return bool(self.evidence["unused_as_asked"]) and (
            found.action != "have" or Mark.START in found.marks or bool(siblings)
        )

    def _is_rounded_well(self, program: Call, value: Fraction) -> bool:
        unit, marks = self._question.thing.unit, self._question.marks
        is_count = unit not in self._facts.lexicon.dimensions or (unit == "day" and Mark.UP in marks)
        if program.name in _ROUNDING:
            total, divisor = (Fraction(str(evaluate(argument))) for argument in program.args)
            return (is_count or program.name == "left_over") and total % divisor != 0
        are_whole = all(self._story.quantities[index].value.denominator == 1 for index in self._uses)
        return not (program.name in _DIVIDING and is_count and are_whole and value.denominator != 1)

    def _may_be_added(self, parts: set[int]) -> bool:
        """Not a part and its whole, a before and an after, or an amount that the question passes over."""
        amounts, question = self._facts.amounts, self._question
        if any(
            {amounts[part].quantity, amounts[whole].quantity} <= parts for part, whole in self._facts.parts
        ):
            return False
        added = [tags for tags in self._used if tags.quantity in parts and not _is_relation(tags)]
        if len({tags.action == "need" for tags in added}) > 1 and not self._facts.lexicon.spaced:
            return False
        if not added:  # rates alone
            return len({tags.clause for tags in self._used}) == 1
        if Mark.TOTAL in question.marks:
            return True
        counts = [tags for tags in added if tags.thing.counted != question.thing.counted]
        if self.evidence["new_words"] or (
            any(Mark.ASKING in t.marks for t in counts) and len(added) > 2 * len(counts)
        ):
            return False
        if len({tags.clause for tags in added}) == 1:
            return len({(tags.thing, tags.place, tags.time, tags.party) for tags in added}) == len(added)
        held = [tags for tags in added if tags.action == "have"]
        if len(held) > 1:
            is_everyones = Mark.GROUP in question.marks or len(question.who) > 1
            return is_everyones or (
                len({tags.thing for tags in held}) == len(held) and len({t.who for t in held}) == 1
            )
        return (
            self._facts.lexicon.spaced
            or "other" not in {tags.action for tags in added}
            or len({t.verb for t in added}) == 1
            and len({t.time for t in added}) > 1
        )


def _quantities(program: Term) -> list[int]:
    return [term.quantity for term in walk(program) if isinstance(term, Number) and term.quantity is not None]


def _is_relation(tags: Tags) -> bool:
    return tags.than is not None or (tags.per is not None and Mark.MAYBE_RATE not in tags.marks)
