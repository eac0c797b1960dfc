"""The tags of an English story, clause by clause."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.english_amounts import mentions_in
from reader.rules.english_clauses import clauses_of
from reader.rules.english_frames import Frame, marks_of
from reader.rules.english_people import People, is_person
from reader.rules.english_phrases import content, phrase_end, skip_determiners, thing_at
from reader.rules.english_words import LEXICON, NOUNS, VERBS, WORDS
from reader.rules.tags import NONE, UNREAD, Analysis, Comparison, Mark, Tags, Thing
from solver.story import Story


def analyse(story: Story) -> Analysis:
    clauses = clauses_of(story)
    analysis, people, before = Analysis(), People(clauses), Tags()
    for number, clause in enumerate(clauses):
        guesses = people.guesses
        frame = Frame(clause, mentions_in(clause, story), people, before)
        if not clause.opens_sentence and clauses[number - 1][0].text in WORDS["when"]:
            for tags in analysis.amounts:  # after giving away 9, Joy has
                if tags.clause == number - 1 and not tags.who and Mark.ACTS not in tags.marks:
                    tags.who = frame.tags.who
        before = frame.tags
        for place, mention in enumerate(frame.mentions):
            before = tags = _AmountReading(frame, place, analysis.amounts).tags
            tags.clause, tags.guesses = number, people.guesses - guesses
            (analysis.questions if mention.asks else analysis.amounts).append(tags)
        if not frame.mentions:
            _read_without_amounts(frame, analysis)
    return analysis


def _read_without_amounts(frame: Frame, analysis: Analysis) -> None:
    """Such a clause may still date the question, or speak of an amount in a way that no tag holds."""
    words = {word.text for word in frame.clause}
    if analysis.questions and not frame.clause.opens_sentence:
        question = analysis.questions[-1]
        question.marks |= frame.tags.marks & {Mark.START, Mark.TOTAL}
        question.guesses += bool(words & WORDS["when"])
        if question.per is None and Mark.MAYBE_RATE not in frame.tags.marks:
            question.per = frame.tags.per
    elif "than" in words or (words & WORDS["vague"] and frame.tags.action not in ("other", "have", "put")):
        analysis.unread_clauses += 1


class _AmountReading:
    """The tags of one mention: its own, the clause's, and those of the words around it."""

    def __init__(self, frame: Frame, place: int, earlier: list[Tags]) -> None:
        self._frame, self._clause, self._place, self._earlier = frame, frame.clause, place, earlier
        self._mention = frame.mentions[place]
        own = self._mention.tags
        self.tags = replace(frame.tags, quantity=own.quantity, thing=own.thing, comparison=own.comparison)
        self.tags.marks = frame.tags.marks | own.marks
        self._read_rate()
        self._read_surroundings()
        self._read_comparison()
        before = frame.mentions[place - 1] if place else None
        if before and Mark.PART in before.tags.marks and self._mention.start - before.end < 2:  # 9 of her 52
            self.tags.verb, self.tags.action, self.tags.party = "have", "have", NONE
            self.tags.marks.add(Mark.START)
        described = self._clause.at((frame.verb or 0) + 1)
        if Mark.ACTS in own.marks and self.tags.verb == "be" and described.pos in ("ADJ", "NOUN"):
            self.tags.marks |= set() if self._mention.asks else {Mark.PART}  # 4 are red

    def _end_of(self, place: int) -> int:
        """Where the words that belong to a mention end."""
        mentions, than = self._frame.mentions, self._frame.than
        if place + 1 == len(mentions):
            return than
        start, end = mentions[place].end, min(mentions[place + 1].start, than)
        joins = [index for index in range(start, end) if self._clause[index].text in ("and", ",")]
        return joins[-1] if joins else end

    def _read_surroundings(self) -> None:
        tags, place, mentions = self.tags, self._place, self._frame.mentions
        opening = min(self._frame.verb or 0, mentions[0].start)
        is_listed = Mark.LISTED in tags.marks
        self._read_circumstances(tags, 0, opening)
        lead = (self._end_of(place - 1), self._mention.start) if is_listed else (opening, mentions[0].start)
        self._read_circumstances(tags, *lead)
        placed = tags.place
        self._read_circumstances(tags, self._mention.end, self._end_of(place))
        shared = Tags(who=tags.who)
        if is_listed:  # gave Sam 3 pens and 4 pencils
            self._read_circumstances(shared, opening, mentions[0].start)
            shared.place = NONE
        for later in range(place + 1, len(mentions)):  # 3 pens and 4 pencils in the drawer
            self._read_circumstances(shared, mentions[later].end, self._end_of(later))
            if Mark.LISTED in mentions[later].tags.marks and tags.place == placed:
                tags.place |= shared.place
        tags.party, tags.time = tags.party or shared.party, tags.time or shared.time

    def _read_circumstances(self, tags: Tags, start: int, end: int) -> None:
        """To or from whom, when and where."""
        clause, index, read = self._clause, start, self._frame.read
        party, time = NONE, NONE
        while index < end:
            before = clause.at(index - 1)
            after = min(max(phrase_end(clause, skip_determiners(clause, index)), index + 1), end)
            head = clause.at(after - 1)
            takes_person = before.text in WORDS["to_whom"] or before.pos == "VERB"
            if index in read or f"{before.text} {clause[index].text}" in LEXICON.marks["start"]:
                after = index + 1
            elif before.text in WORDS["when"] or head.lemma in WORDS["time"]:
                time |= content(clause[index:after])
            elif (takes_person and is_person(head)) or (before.text in ("to", "from") and head.pos in NOUNS):
                names, last = self._frame.people.named(clause, index, besides=tags.who)
                after = max(last, index + 1)
                if before.text == "by":
                    tags.who = names
                else:
                    party |= names
            else:
                tags.place |= content([clause[i] for i in range(index, after) if i not in read])
            index = after
        tags.party, tags.time = party or tags.party, time or tags.time

    def _read_rate(self) -> None:
        tags, mention, mentions = self.tags, self._mention, self._frame.mentions
        is_money = LEXICON.is_money(tags.thing.unit)
        later = [m.tags.per for m in mentions[self._place + 1 :][:1] if m.tags.marks == {Mark.LISTED}]
        eaches = [
            index for index in range(mention.end, self._end_of(self._place)) if self._starts_rate(index)
        ]
        pers = {per.counted for per in (tags.per, mention.tags.per) if per and per.counted}
        if mention.is_sharer or Mark.SINGLE in tags.marks:
            tags.per = None
        elif len(pers) > 1 and Mark.MAYBE_RATE not in tags.marks:  # each duck lays 5 eggs a week
            tags.thing = UNREAD
        elif eaches:  # 3 minutes to peel each onion
            tags.per, end = thing_at(self._clause, eaches[0] + 1)
            tags.marks.discard(Mark.MAYBE_RATE)
            self._frame.read.update(range(eaches[0], end))
        elif mention.tags.per is not None:
            tags.per = mention.tags.per
            tags.marks -= {Mark.MAYBE_RATE} - mention.tags.marks
        elif later and later[0] and later[0].counted and not is_money:
            tags.per = later[0]  # 4 women and 3 men at each table
        if tags.per and tags.per.counted and tags.per.counted == tags.thing.counted:
            tags.per = None
        elif tags.per and not tags.per.counted and not mention.asks:
            tags.per = self._meant_by_each(is_money)

    def _starts_rate(self, index: int) -> bool:
        word, after = self._clause[index], self._clause.at(index + 1)
        if word.text == "a" and self._mention.asks and self._clause.at(index - 1).pos == "VERB":
            return LEXICON.units.get(after.text) in LEXICON.units_of("?time")  # how many are sold a day
        return word.text in WORDS["each"] and after.pos in ("NOUN", "ADJ")

    def _meant_by_each(self, is_money: bool) -> Thing:
        before = self._frame.mentions[self._place - 1].tags if self._place else None
        if before and before.thing.counted != self.tags.thing.counted and before.per is None:
            return before.thing  # 3 pens at $2 each
        if self._frame.tags.per and self._frame.tags.per.counted:
            return self._frame.tags.per  # pens cost $2 each
        plurals = [index for index in range(self._mention.start) if self._clause[index].tag == "NNS"]
        return thing_at(self._clause, plurals[-1])[0] if plurals and is_money else Thing()

    def _read_comparison(self) -> None:
        tags = self.tags
        if tags.comparison and self._frame.than < len(self._clause):
            tags.than = self._reference(self._frame.than + 1)
        elif tags.comparison is Comparison.MORE:
            tags.comparison = tags.comparison if self._mention.asks else None
            tags.marks.add(Mark.EXTRA)
        elif tags.comparison and not self._mention.asks:  # fewer than what?
            tags.thing = UNREAD

    def _reference(self, start: int) -> Tags:
        """What follows "than": another thing, another person, another deed or another time."""
        clause, tags, frame = self._clause, self.tags, self._frame
        if clause.at(start).text == "that" and clause.at(start + 1).pos != "NOUN" and self._earlier:
            self._read_circumstances(tags, start + 1, len(clause))  # 5 more than that on Tuesday
            return replace(self._earlier[-1], quantity=None, comparison=None, than=None, marks=set())
        than = Tags(marks=marks_of(clause[start:]))
        start += clause.at(start).text in ("what", "those")
        thing, end = thing_at(clause, start)
        head = clause.at(end - 1)
        if head.lemma in WORDS["time"] and end > start:
            end = start
        elif end > start and self._is_another_thing(thing, end):
            than.thing = thing
        elif tags.who:
            is_same = clause.at(start).text in ("he", "she") and any(w.pos == "VERB" for w in clause[start:])
            than.who, end = frame.people.named(clause, start, besides=NONE if is_same else tags.who)
        else:
            end = start
        frame.read.update(range(start, end))
        frame.read_verb(than, start, len(clause))
        if than.verb in ("do", "be"):
            than.verb = ""
        self._read_circumstances(than, start, len(clause))
        return than

    def _is_another_thing(self, thing: Thing, end: int) -> bool:
        head = self._clause[end - 1]
        is_someone = any(LEXICON.mentions(head.lemma, name) for tags in self._earlier for name in tags.who)
        if self.tags.action == "cost" or (is_someone and self._clause.at(end).pos in VERBS):
            return False
        is_counted = any(LEXICON.includes(thing.object, tags.thing.object) for tags in self._earlier)
        is_plural = head.tag == "NNS" and not is_someone
        return bool(thing.unit) or head.pos == "ADJ" or is_plural or (is_counted and not is_someone)
