"""What an English clause says of all its amounts: the verb, who does it, and "each"."""

from __future__ import annotations

from reader.rules.english_amounts import Mention
from reader.rules.english_clauses import Clause
from reader.rules.english_people import People, is_person
from reader.rules.english_phrases import phrase_end, skip_determiners, thing_at
from reader.rules.english_words import LEXICON, NOUNS, VERBS, WORDS, Word
from reader.rules.tags import Mark, Tags

_RELATIVES = ("that", "which", "who")
_SUBJECT_PRONOUNS = ("he", "she", "i", "they", "we")


def marks_of(words: list[Word]) -> set[Mark]:
    text = f" {' '.join(word.text for word in words)} "
    return {Mark(name) for name, listed in LEXICON.marks.items() if any(f" {cue} " in text for cue in listed)}


class Frame:
    """`tags` are shared by the clause's amounts, and `read` holds the words that are spoken for."""

    def __init__(self, clause: Clause, mentions: list[Mention], people: People, before: Tags) -> None:
        self.clause, self.mentions, self.people = clause, mentions, people
        self.read = {index for mention in mentions for index in range(mention.start, mention.end)}
        thans = [index for index, word in enumerate(clause) if word.text == "than"]
        self.than = min([len(clause), *thans, *(mention.than for mention in mentions if mention.than)])
        self.tags = Tags(marks=marks_of(clause[: self.than]))
        self._asked = next((mention for mention in mentions if mention.asks), None)
        if self._asked:
            self.tags.marks.add(Mark.ASKING)
        elif not clause.opens_sentence:
            self.tags.time = before.time
        self.verb = self.read_verb(self.tags, 0, self.than)
        if self.verb is None:
            self.tags.verb, self.tags.action, self.tags.who = before.verb, before.action, before.who
        else:
            self._read_subject(self.verb, before)
        self._read_each()

    def read_verb(self, tags: Tags, start: int, end: int) -> int | None:
        """Tags the verb, its class and its tense, and gives the place of the verb that has the subject."""
        clause = self.clause
        verbs = [
            index for index in range(start, end) if clause[index].pos in VERBS and index not in self.read
        ]
        first = next((index for index in verbs if clause[index].is_main_verb), verbs[-1] if verbs else None)
        if first is None:
            return None
        index = self._full_verb(first)
        word = clause[index]
        particles = [
            clause[i].text for i in range(index + 1, end) if i == index + 1 or clause[i].tag in ("RP", "RB")
        ]
        phrasal = (f"{word.lemma} {particle}" for particle in particles)
        tags.verb = next((v for v in phrasal if v in LEXICON.actions or v in LEXICON.synonyms), word.lemma)
        tags.action = LEXICON.actions.get(tags.verb, "other")
        is_a_plan = clause[first].lemma == "have" or LEXICON.actions.get(clause[first].lemma) == "need"
        if index != first and is_a_plan and not self._asked and tags.action not in ("remove", "use"):
            tags.action = "need"
        helpers = {clause[i].lemma for i in verbs if i < index}
        is_counted = any(mention.start < first and not mention.asks for mention in self.mentions)
        if word.text == "left" and ("be" in helpers or ("have" in helpers and not is_counted)):
            tags.verb = tags.action = "have"
        elif word.lemma == "leave":
            tags.marks.discard(Mark.LEFT)
        elif "be" in helpers and word.tag in ("VBN", "VBG"):
            tags.marks.add(Mark.PASSIVE if word.tag == "VBN" else Mark.ONGOING)
        if any(clause[i].tag == "VBD" for i in verbs):
            tags.marks.add(Mark.PAST)
        self.read |= {i for i in verbs if i <= index} | {index}
        return first

    def _full_verb(self, index: int) -> int:
        """The "pay" of "has to pay", the "catch" of "was able to catch", the "hiking" of "went hiking"."""
        clause = self.clause
        while clause[index].lemma in WORDS["light_verbs"]:
            to = index + 1 + (clause.at(index + 1).text == "able")
            if clause[index].lemma == "go" and clause.at(to).text.endswith("ing"):
                return to
            verb = clause.at(to + 1)
            if clause.at(to).text != "to" or verb.pos not in VERBS or verb.lemma in ("start", "begin"):
                break
            index = to + 1
        return index

    def _read_subject(self, verb: int, before: Tags) -> None:
        clause = self.clause
        first = self._asked.end if self._asked and self._asked.start < verb else 0
        has_name_after = clause[verb].lemma == "have" and clause.at(verb + 1).pos in ("PROPN", "PRON")
        is_inverted = self._asked and (clause[verb].lemma == "be" or has_name_after)  # how long is the rope
        last = min(verb + 2, len(clause)) if is_inverted else verb
        starts = [index for index in range(first, last) if self._starts_subject(index)]
        counted = [m for m in self.mentions if m.start < verb and clause.at(m.start - 1).pos != "ADP"]
        if starts:
            self._read_named_subject(starts[-1] if clause[starts[-1]].dep.startswith("nsubj") else starts[0])
        elif counted:
            for mention in counted:
                mention.tags.marks.add(Mark.ACTS)
        elif clause[0].text in _RELATIVES:
            self.tags.place = before.words - before.who
            if any(word.text in WORDS["each"] for word in clause):
                self.tags.per = before.thing
        elif not any(word.text in ("there", "it") for word in clause):
            self.tags.who = before.who

    def _starts_subject(self, index: int) -> bool:
        clause = self.clause
        word, before = clause[index], clause.at(index - 1)
        is_filler = word.text in ("there", "how", "what", *_RELATIVES) or word.text in WORDS["ignored"]
        if index in self.read or is_filler or word.pos not in (*NOUNS, "PRON", "DET", "ADJ"):
            return False
        head = clause.at(phrase_end(clause, skip_determiners(clause, index)) - 1)
        if head.lemma in WORDS["time"] or head.text in LEXICON.marks["total"]:
            return False
        if word.pos == "PRON" and word.tag != "PRP$":
            return before.pos != "ADP" or word.text in _SUBJECT_PRONOUNS
        if (word.pos in ("PROPN", "DET") and before.pos == "NOUN") or before.lemma in WORDS["time"]:
            return True  # at the fair Megan
        if before.text == "and" and index > 1:
            return False
        return before.pos not in (*NOUNS, "DET", "ADJ", "ADP", "PART", "NUM") and before.tag != "PRP$"

    def _read_named_subject(self, start: int) -> None:
        clause, tags = self.clause, self.tags
        if clause[start].text in WORDS["each"]:
            return
        if clause[start].text == "it" and tags.verb in ("take", "cost"):
            tags.action = "cost" if tags.verb == "cost" else "other"
            return
        who, end = self.people.named(clause, start)
        head = clause.at(end - 1)
        has_money = any(LEXICON.is_money(mention.tags.thing.unit) for mention in self.mentions)
        is_priced = tags.verb == "cost" or (tags.verb == "be" and has_money and not is_person(head))
        if len(who) == 1 and (is_priced or (clause[start].text in ("a", "an") and not is_person(head))):
            tags.per = thing_at(clause, start)[0]
            tags.marks.add(Mark.MAYBE_RATE)
        if is_priced:
            tags.action = "cost"
            return
        if Mark.PASSIVE not in tags.marks or tags.action == "have":
            tags.who = who
        elif tags.action in ("give", "pay") and is_person(head):
            tags.party = who
        is_plural = head.tag in ("NNS", "NNPS") or head.text in WORDS["they"]
        if is_plural or head.lemma in WORDS["groups"]:
            tags.marks.add(Mark.GROUP)
        self.people.spoke_of(who, plural=is_plural)
        self.read.update(range(start, end))

    def _read_each(self) -> None:
        """An "each" before the numbers is about them all, as in "each box holds" and "they each ate"."""
        clause = self.clause
        first = min((mention.start for mention in self.mentions if not mention.asks), default=len(clause))
        for index, word in enumerate(clause[: min(first, self.than)]):
            if word.text in WORDS["each"] and index not in self.read:
                start = index + 1 + (clause.at(index + 1).text == "of")
                thing, end = thing_at(clause, start)
                counted = next((mention for mention in self.mentions if mention.start == end), None)
                if counted and start > index + 1:  # each of her 4 friends
                    thing, counted.is_sharer = counted.tags.thing, True
                self.tags.per = thing
                self.tags.marks.discard(Mark.MAYBE_RATE)
                self.read.update(range(index, end))
