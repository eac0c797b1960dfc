"""How far a proof can be trusted: plain features for the ranker, and what rules a proof out."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction

from reader.rules.story_facts import StoryFacts
from reader.rules.tags import UNREAD, Analysis, Mark, Tags
from reader.text import fold
from solver.arithmetic import evaluate
from solver.story import Form, Story
from solver.terms import Call, Number, Term, walk

_ROUNDING = ("full_groups", "full_share", "groups_needed", "left_over")
_DIVIDING = ("fit", "share", "proportion", "times_fewer")
_FATAL = ("unused_in_question", "unused_unexplained", "unread_numbers", "new_names")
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
            "unread_numbers": sum(tags.thing == UNREAD for tags in self._analysis.amounts)
            + sum(q.form not in (Form.WHOLE, Form.ORDINAL, Form.CLOCK) for q in self._untagged),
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
        if not tags.thing.counted:
            return False
        for other in self._used:
            is_general = other.thing.counted != self._question.thing.counted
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
        doubts, program = self.evidence, self._program
        fatal = [name for name in _FATAL if name != "new_names" or "remaining_part" not in rules]
        if value <= 0 or any(doubts[name] for name in fatal):
            return False
        if doubts["new_words"] and not self._facts.lexicon.spaced and "remaining_part" not in rules:
            return False  # without a parser, such a word may be the one that changes the question
        if not isinstance(program, Call):  # few ask for a number that they have just given
            is_total = self._question.marks & {Mark.TOTAL, Mark.EXTRA}
            return (
                bool(doubts["unused_as_asked"])
                and not is_total
                and not any(map(doubts.get, _FATAL_TO_A_LOOK_UP))
            )
        sums = (term for term in walk(program) if isinstance(term, Call) and term.name == "total")
        if not all(self._may_be_added(set(_quantities(term))) for term in sums):
            return False
        is_count = self._question.thing.unit not in self._facts.lexicon.dimensions and not self._question.than
        if program.name in _ROUNDING:
            total, divisor = (Fraction(str(evaluate(argument))) for argument in program.args)
            return (is_count or program.name == "left_over") and total % divisor != 0
        are_whole = all(self._story.quantities[index].value.denominator == 1 for index in self._uses)
        return not (program.name in _DIVIDING and is_count and are_whole and value.denominator != 1)

    def _may_be_added(self, parts: set[int]) -> bool:
        """Not a part and its whole, a before and an after, or an amount that the question passes over."""
        amounts = self._facts.amounts
        if any(
            {amounts[part].quantity, amounts[whole].quantity} <= parts for part, whole in self._facts.parts
        ):
            return False
        if Mark.TOTAL in self._question.marks:
            return True
        added = [tags for tags in self._used if tags.quantity in parts and not _is_relation(tags)]
        held = [(tags.thing, tags.who, tags.place) for tags in added if tags.action == "have"]
        counts = [tags for tags in added if tags.thing.counted != self._question.thing.counted]
        is_passed_over = any(Mark.ASKING in tags.marks for tags in counts) and len(added) > 2 * len(counts)
        return len(set(held)) == len(held) and not self.evidence["new_words"] and not is_passed_over


def _quantities(program: Term) -> list[int]:
    return [term.quantity for term in walk(program) if isinstance(term, Number) and term.quantity is not None]


def _is_relation(tags: Tags) -> bool:
    return tags.than is not None or (tags.per is not None and Mark.MAYBE_RATE not in tags.marks)
