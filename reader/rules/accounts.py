"""Which numbers a program uses, and whether the tags say why it leaves out the others."""

from __future__ import annotations

from collections import Counter

from reader.rules.story_facts import StoryFacts
from reader.rules.tags import Analysis, Mark, Tags
from reader.text import fold
from solver.story import Form, Story
from solver.terms import Number, Term, walk

_STEM = 4  # letters enough to find a lemma in the text
_NO_SHARES = (Form.WHOLE, Form.ORDINAL, Form.CLOCK)


def quantities_in(program: Term) -> list[int]:
    return [term.quantity for term in walk(program) if isinstance(term, Number) and term.quantity is not None]


class Account:
    def __init__(self, program: Term, story: Story, analysis: Analysis, facts: StoryFacts) -> None:
        self._story, self._analysis = story, analysis
        self._matching, self._lexicon = facts.matching, facts.lexicon
        self.question = analysis.questions[0]
        self._descriptions = [self.question, *filter(None, [self.question.than])]
        self._uses = Counter(quantities_in(program))
        numbered = {tags.quantity: tags for tags in analysis.amounts if tags.quantity is not None}
        self.used = [tags for index, tags in numbered.items() if index in self._uses]
        self.unused = [tags for index, tags in numbered.items() if self._is_left_out(index, tags)]
        self._untagged = [q for n, q in enumerate(story.quantities) if n not in numbered and q.value != 1]

    def _is_left_out(self, index: int, tags: Tags) -> bool:
        """A 1 is mostly an article, and "the 2 girls" only counts the amounts that are added up."""
        value = self._story.quantities[index].value
        is_idle = value == 1 or (Mark.ASKING in tags.marks and value == len(self._uses))
        return index not in self._uses and not is_idle

    def doubts(self) -> dict[str, int]:
        """A clean proof has only zeros."""
        unused, descriptions = self.unused, self._descriptions
        unmatched = [word for wanted in descriptions for word in self._matching.unmatched(wanted)]
        new = {word for word in unmatched if self._is_new(word)}
        names = {name for wanted in descriptions if Mark.GROUP not in wanted.marks for name in wanted.who}
        return {
            "guessed_tags": sum(tags.guesses for tags in (*self.used, *descriptions)),
            "unknown_verbs": sum(tags.action == "other" for tags in self.used),
            "unread_clauses": self._analysis.unread_clauses,
            "untagged_numbers": sum(quantity.form is not Form.ORDINAL for quantity in self._untagged),
            "untagged_shares": sum(quantity.form not in _NO_SHARES for quantity in self._untagged),
            "unused_numbers": len(unused),
            "unused_as_asked": sum(bool(self._asking_for(tags)) for tags in unused),
            "unused_unexplained": sum(not self._is_set_apart(tags) for tags in unused),
            "unused_relations": sum(tags.is_relation for tags in unused),
            "unused_in_question": sum(Mark.ASKING in tags.marks for tags in unused),
            "unmatched_words": len(unmatched),
            "new_words": len(new),
            "new_names": len(new & (names | self._lexicon.words["periods"])),
            "used_twice": sum(count > 1 for count in self._uses.values()),
        }

    def _is_new(self, word: str) -> bool:
        """Whether only the question has it."""
        text = fold(self._story.text)
        if self._lexicon.spaced:
            return text.count(word.split()[-1][:_STEM]) < 2
        return 2 * sum(text.count(character) < 2 for character in word) > len(word)

    def _asking_for(self, tags: Tags) -> list[Tags]:
        return [wanted for wanted in self._descriptions if self._matching.about(wanted, tags)]

    def _is_set_apart(self, tags: Tags) -> bool:
        """Whether some tag says why an amount is not needed."""
        if asking := self._asking_for(tags):
            return all(self._differs(wanted, tags) for wanted in asking)
        thing = tags.thing
        is_named = thing.object or thing.unit or thing.counted in self._lexicon.words["classifiers"]
        return bool(is_named) and not any(self._bears_on(tags, other) for other in self.used)

    def _differs(self, wanted: Tags, tags: Tags) -> bool:
        """An amount of the asked thing must be another's, elsewhere, at another time or of another deed."""
        if not self._matching.agrees(wanted, tags) or self._matching.side(wanted, tags) in ("", "outsider"):
            return True
        if wanted.action == "have":
            return Mark.START in wanted.marks or any(Mark.PART in t.marks for t in (*self.used, tags))
        is_another_deed = not self._lexicon.same_verb(wanted.verb, tags.verb)
        return is_another_deed and (tags.action != wanted.action or tags.action in ("other", "use"))

    def _bears_on(self, tags: Tags, used: Tags) -> bool:
        """Whether an amount of some other thing is tied to one that the program uses."""
        matching, question = self._matching, self.question
        is_asked = matching.about(question, used)
        if tags.clause == used.clause:
            if is_asked and used.thing.counted not in question.thing.counted.split("|"):
                return True  # "fruit" may well include it, whatever the lexicon says
            if not self._lexicon.parsed and Mark.LISTED not in tags.marks | used.marks:
                return True
        if tags.action == "buy" and used.action == "cost":
            return True
        if tags.per and tags.is_relation and matching.counted_alike(tags.per, used.thing):
            return bool(question.thing.unit or tags.thing.unit)  # 9 pieces in each of the boxes
        is_another_count = matching.about(used, tags) and not (used.per or is_asked)
        return bool(is_another_count) and used.who == tags.who and matching.agrees(question, tags)
