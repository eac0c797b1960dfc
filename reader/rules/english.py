"""The tags of an English story, clause by clause."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.english_amounts import Mention, mentions_in
from reader.rules.english_clauses import LEXICON, NOUNS, WORDS, Clause, Word, clauses_of
from reader.rules.english_phrases import People, content, is_person, phrase_end, skip_determiners, thing_at
from reader.rules.tags import NONE, Analysis, Comparison, Mark, Tags, Thing
from solver.story import Story

_VERBS = ("VERB", "AUX")
_RELATIVES = ("that", "which", "who")


def analyse(story: Story) -> Analysis:
    analysis, people, before = Analysis(), People(), Tags()
    clauses = clauses_of(story)
    for number, clause in enumerate(clauses):
        mentions = mentions_in(clause, story)
        guesses = people.guesses
        reading = _ClauseReading(clause, mentions, people, before, analysis)
        before = reading.frame
        for mention in mentions:
            tags = reading.tags_of(mention)
            tags.clause, tags.guesses = number, tags.guesses + people.guesses - guesses
            (analysis.questions if mention.asks else analysis.amounts).append(tags)
        if not mentions:
            _read_without_amounts(clause, reading.frame, analysis, number)
    return analysis


def _read_without_amounts(clause: Clause, frame: Tags, analysis: Analysis, number: int) -> None:
    """Such a clause may still date the question, or say that something is shared out."""
    if analysis.questions and not clause.opens_sentence:
        question = analysis.questions[-1]
        question.marks |= frame.marks & {Mark.START, Mark.TOTAL}
        if frame.per and not question.per:
            question.per = frame.per
    elif any(word.text == "than" for word in clause):
        analysis.unread_clauses += 1
    elif any(word.text in WORDS["vague"] for word in clause) and frame.action not in ("other", "have", "put"):
        analysis.unread_clauses += 1


class _ClauseReading:
    """`frame` holds the tags that all amounts of the clause share."""

    def __init__(
        self, clause: Clause, mentions: list[Mention], people: People, before: Tags, analysis: Analysis
    ) -> None:
        self._clause, self._mentions, self._people = clause, mentions, people
        self._read = {index for mention in mentions for index in range(mention.start, mention.end)}
        thans = [index for index, word in enumerate(clause) if word.text == "than"]
        self._than = min([len(clause), *thans, *(m.than for m in mentions if m.than)])
        self._earlier = analysis.amounts
        self.frame = Tags(marks=_marks(clause[: self._than]))
        self._verb = self._read_verb(self.frame, 0, self._than)
        self._read_subject(before)
        self._read_each()
        if any(mention.asks for mention in mentions):
            self.frame.marks.add(Mark.ASKING)

    def _read_verb(self, tags: Tags, start: int, end: int) -> int:
        clause = self._clause
        verbs = [i for i in range(start, end) if clause[i].pos in _VERBS and i not in self._read]
        first = next((i for i in verbs if clause[i].is_main_verb), verbs[-1] if verbs else None)
        if first is None:
            return -1
        index = first
        while clause[index].lemma in WORDS["light_verbs"]:  # has to pay, was able to catch
            to = index + 1 + (clause.at(index + 1).text in ("able", "left"))
            if clause.at(to).text != "to" or clause.at(to + 1).pos not in _VERBS:
                break
            if clause.at(to + 1).lemma in ("start", "begin"):
                break
            index = to + 1
        word = clause[index]
        tags.verb = word.lemma
        particles = [i for i in range(index + 1, end) if i == index + 1 or clause[i].tag in ("RP", "RB")]
        for particle in particles:
            if (phrasal := f"{word.lemma} {clause[particle].text}") in LEXICON.actions | LEXICON.synonyms:
                tags.verb = phrasal
                break
        tags.action = LEXICON.actions.get(tags.verb, "other")
        if index != first and LEXICON.actions.get(clause[first].lemma) == "need":
            tags.action = "need" if not any(m.asks for m in self._mentions) else tags.action
        elif index != first and clause[first].lemma == "have" and not any(m.asks for m in self._mentions):
            tags.action = "need"
        helpers = {clause[i].lemma for i in verbs if i < index}
        if word.text == "left" and helpers & {"be", "have"}:
            tags.verb = tags.action = "have"
        elif word.lemma == "leave":
            tags.marks.discard(Mark.LEFT)
        elif word.tag == "VBN" and "be" in helpers:
            tags.marks.add(Mark.PASSIVE)
        if word.tag == "VBG" and "be" in helpers:
            tags.marks.add(Mark.ONGOING)
        if any(clause[i].tag == "VBD" for i in verbs):
            tags.marks.add(Mark.PAST)
        self._read |= {i for i in verbs if i <= index} | {index}
        return first

    def _read_subject(self, before: Tags) -> None:
        clause, frame = self._clause, self.frame
        if self._verb < 0:
            frame.verb, frame.action, frame.who = before.verb, before.action, before.who
            return
        asked = next((m.end for m in self._mentions if m.asks), None)
        last = self._verb
        if asked is not None and clause[last].lemma == "be" and last >= asked:
            last = min(last + 2, len(clause))  # how long is the rope
        starts = [i for i in range(last) if self._starts_subject(i)]
        starts = [i for i in starts if i >= (asked or 0)] or starts * (asked is None)
        counted = [m for m in self._mentions if m.start < self._verb and clause.at(m.start - 1).pos != "ADP"]
        if counted and not starts:
            counted[0].tags.marks.add(Mark.ACTS)
            for mention in counted[1:]:
                mention.tags.marks.add(Mark.ACTS)
        elif starts:
            self._read_named_subject(starts[-1] if clause[starts[-1]].dep.startswith("nsubj") else starts[0])
        elif clause[0].text in _RELATIVES and self._earlier:
            frame.per = self._earlier[-1].thing if any(w.text in WORDS["each"] for w in clause) else None
            frame.place = self._earlier[-1].words - self._earlier[-1].who
        elif not any(word.tag == "EX" or word.text in ("there", "it") for word in clause):
            frame.who = before.who

    def _starts_subject(self, index: int) -> bool:
        clause = self._clause
        word, before = clause[index], clause.at(index - 1)
        if index in self._read or word.text in ("there", *_RELATIVES, "how", "what") or word.tag == "POS":
            return False
        if (
            not (word.pos in (*NOUNS, "PRON", "DET", "ADJ"))
            or word.text in WORDS["ignored"] - WORDS["prefixes"]
        ):
            return False
        head = clause.at(phrase_end(clause, skip_determiners(clause, index)) - 1)
        if head.lemma in WORDS["time"] or head.text in LEXICON.marks["total"]:
            return False
        if word.pos == "PRON" and word.tag != "PRP$":
            return before.pos != "ADP" or word.text in ("he", "she", "i", "they", "we")
        if word.pos in ("PROPN", "DET") and before.pos == "NOUN" or before.lemma in WORDS["time"]:
            return True
        if before.text == "and" and index > 1:
            return False
        return before.pos not in (*NOUNS, "DET", "ADJ", "ADP", "PART", "NUM") and before.tag != "PRP$"

    def _read_named_subject(self, start: int) -> None:
        clause, frame = self._clause, self.frame
        if clause[start].text in WORDS["each"]:
            return
        if clause[start].text == "it" and frame.verb in ("take", "cost"):
            frame.action = "cost" if frame.verb == "cost" else "other"
            return
        who, end = self._people.named(clause, start)
        head = clause.at(end - 1)
        thing, after = thing_at(clause, start)
        is_priced = frame.action == "cost" and frame.verb == "cost"
        is_priced |= (
            frame.verb == "be"
            and any(LEXICON.is_money(m.tags.thing.unit) for m in self._mentions)
            and not is_person(head)
        )
        if is_priced or (clause[start].text in ("a", "an") and not is_person(head)):
            if thing.counted and len(who) == 1:
                frame.per = thing
                frame.marks.add(Mark.MAYBE_RATE)
        if is_priced:
            frame.action = "cost"
            return
        if Mark.PASSIVE in frame.marks and frame.action in ("give", "pay"):
            frame.party = who
        else:
            frame.who = who
        plural = head.tag in ("NNS", "NNPS") or head.text in WORDS["they"]
        if plural or head.lemma in WORDS["groups"]:
            frame.marks.add(Mark.GROUP)
        self._people.spoke_of(who, plural=plural)
        self._read.update(range(start, end))

    def _read_each(self) -> None:
        """ "Each box holds", "they each ate": an "each" before the verb is about the whole clause."""
        clause = self._clause
        first = min((m.start for m in self._mentions if not m.asks), default=len(clause))
        for index, word in enumerate(clause[: min(first, self._than)]):
            if word.text in WORDS["each"] and index not in self._read:
                start = index + 1 + (clause.at(index + 1).text == "of")
                thing, end = thing_at(clause, start)
                counted = next((m for m in self._mentions if m.start == end), None)
                if counted and start > index + 1:  # each of her 4 friends
                    thing = counted.tags.thing
                    counted.is_sharer = True
                self.frame.per = thing
                self.frame.marks.discard(Mark.MAYBE_RATE)
                self._read.update(range(index, end))

    def tags_of(self, mention: Mention) -> Tags:
        own, frame = mention.tags, self.frame
        place = self._mentions.index(mention)
        tags = replace(frame, quantity=own.quantity, thing=own.thing, marks=frame.marks | own.marks)
        tags.comparison = own.comparison
        self._read_circumstances(tags, 0, self._mentions[0].start)
        opening, tags.place = tags.place, NONE
        self._read_circumstances(tags, mention.end, self._end_of(place))
        for later in range(place + 1, len(self._mentions)):  # 3 pens and 4 pencils in the drawer
            shared = Tags(who=tags.who)
            self._read_circumstances(shared, self._mentions[later].end, self._end_of(later))
            tags.party, tags.time = tags.party or shared.party, tags.time or shared.time
            if Mark.LISTED in self._mentions[later].tags.marks:
                tags.place = tags.place or shared.place
        if Mark.LISTED in own.marks and self._mentions[place - 1].end < mention.start:
            self._read_circumstances(tags, self._end_of(place - 1), mention.start)
        tags.place |= opening
        self._settle_rate(tags, mention, place)
        if tags.comparison and self._than < len(self._clause):
            tags.than = self._reference(tags)
        elif tags.comparison is Comparison.MORE or (tags.comparison is None and Mark.EXTRA in tags.marks):
            tags.comparison = None
            tags.marks.add(Mark.EXTRA)
        elif tags.comparison:
            tags.thing = Thing("?")  # fewer than what?
        self._settle_action(tags, mention)
        return tags

    def _settle_rate(self, tags: Tags, mention: Mention, place: int) -> None:
        before = self._mentions[place - 1].tags if place else None
        later = [m.tags.per for m in self._mentions[place + 1 :][:1] if m.tags.marks == {Mark.LISTED}]
        if mention.is_sharer or (Mark.SINGLE in tags.marks):
            tags.per = None
        elif mention.tags.per is not None:
            tags.per = mention.tags.per
            tags.marks -= {Mark.MAYBE_RATE} - mention.tags.marks
        elif later and later[0] and later[0].counted and not LEXICON.is_money(tags.thing.unit):
            tags.per = later[0]  # 4 women and 3 men at each table
        elif tags.per and tags.per.counted == tags.thing.counted:
            tags.per = None
        if tags.per is not None and not tags.per.counted and not mention.asks:
            if before and before.thing.counted != tags.thing.counted and before.per is None:
                tags.per = before.thing
            elif tags.action in ("cost", "sell") and (named := self._priced_thing(mention)):
                tags.per = named

    def _priced_thing(self, mention: Mention) -> Thing | None:
        nouns = [i for i in range(mention.start) if self._clause[i].tag == "NNS"]
        return thing_at(self._clause, nouns[-1])[0] if nouns else None

    def _settle_action(self, tags: Tags, mention: Mention) -> None:
        after = self._clause.at(mention.end)
        if (
            tags.action == "have"
            and tags.verb == "have"
            and after.text == "to"
            and Mark.LEFT not in tags.marks
        ):
            tags.marks.add(Mark.TO_DO)
        if Mark.PASSIVE in tags.marks and tags.action == "give" and tags.party and not tags.who:
            return
        if Mark.ACTS in tags.marks and tags.verb == "be" and not mention.asks:
            described = [w for w in self._clause[self._verb + 1 : self._verb + 3] if w.pos in ("ADJ", "NOUN")]
            if described and self._clause.at(self._verb + 1).pos != "ADP":
                tags.marks.add(Mark.PART)

    def _end_of(self, place: int) -> int:
        """Where the words that belong to a mention end."""
        if place + 1 == len(self._mentions):
            return self._than
        start, end = self._mentions[place].end, min(self._mentions[place + 1].start, self._than)
        joins = [index for index in range(start, end) if self._clause[index].text in ("and", ",")]
        return joins[-1] if joins else end

    def _read_circumstances(self, tags: Tags, start: int, end: int) -> None:
        """To or from whom, when and where. These replace what the clause as a whole says."""
        clause, index = self._clause, start
        party, place, time = NONE, NONE, NONE
        while index < end:
            word, before = clause[index], clause.at(index - 1)
            inner = skip_determiners(clause, index)
            after = min(max(phrase_end(clause, inner), index + 1), end)
            head = clause.at(after - 1)
            is_receiver = before.text in WORDS["to_whom"] or before.text == "by" or before.pos == "VERB"
            if index in self._read:
                after = index + 1
            elif before.text in WORDS["when"] and before.pos == "ADP" or head.lemma in WORDS["time"]:
                time |= content(clause[index:after]) | {
                    w.text for w in clause[index:after] if w.text == "this"
                }
            elif is_receiver and (is_person(head) or before.text in ("to", "from") and head.pos in NOUNS):
                names, after = self._people.named(clause, index, besides=tags.who)
                after = max(after, index + 1)
                if before.text == "by":
                    tags.who = names
                else:
                    party |= names
            else:
                place |= content([w for i, w in enumerate(clause[index:after], index) if i not in self._read])
            index = after
        tags.party, tags.time = party or tags.party, time or tags.time
        tags.place |= place

    def _reference(self, tags: Tags) -> Tags:
        """What follows "than": another thing, another person, another deed or another time."""
        clause, start = self._clause, self._than + 1
        than = Tags(marks=_marks(clause[start:]))
        if clause.at(start).text == "that" and clause.at(start + 1).pos != "NOUN" and self._earlier:
            self._read_circumstances(tags, start + 1, len(clause))  # 5 more than that on Tuesday
            return replace(self._earlier[-1], quantity=None, than=None, marks=set())
        start += clause.at(start).text in ("what", "those")
        thing, end = thing_at(clause, start)
        head = clause.at(end - 1)
        is_counted = any(LEXICON.includes(thing.object, t.thing.object) for t in self._earlier)
        is_thing = head.tag == "NNS" and (is_counted or not tags.who) or is_counted and not is_person(head)
        if (
            thing.unit
            or (head.pos == "ADJ" and end > start)
            or (is_thing and head.lemma not in WORDS["time"])
        ):
            than.thing = thing
            self._read.update(range(start, end))
        elif head.lemma not in WORDS["time"] and tags.who:
            than.who, end = self._people.named(
                clause,
                start,
                besides=NONE
                if clause.at(start).text in ("he", "she")
                and clause.at(start + 1).pos in _VERBS
                and len(clause) > start + 3
                else tags.who,
            )
            if not than.who or clause.at(end).pos in _VERBS and than.who == {clause.at(start).text}:
                than.who = tags.who
            self._read.update(range(start, end))
        self._read_verb(than, start, len(clause))
        if than.verb in ("do", "be"):
            than.verb = ""
        self._read_circumstances(than, start, len(clause))
        return than


def _marks(words: list[Word]) -> set[Mark]:
    text = f" {' '.join(word.text for word in words)} "
    return {Mark(name) for name, listed in LEXICON.marks.items() if any(f" {cue} " in text for cue in listed)}
