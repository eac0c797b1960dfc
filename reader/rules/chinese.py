"""The tags of a Chinese story, clause by clause. Word order gives the roles."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.chinese_amounts import NOUNS, Mention, bare, in_name, is_verb, mentions_in
from reader.rules.chinese_words import LEXICON, WORDS, Clause, clauses_of
from reader.rules.tags import NONE, Analysis, Comparison, Mark, Tags, Thing, Words
from solver.story import Story


def analyse(story: Story) -> Analysis:
    analysis, context = Analysis(), _Context()
    for number, clause in enumerate(clauses_of(story)):
        reading = _ClauseReading(clause, mentions_in(clause, story), context)
        for mention, tags in reading.amounts():
            tags.clause = number
            (analysis.questions if mention.asks else analysis.amounts).append(tags)
        analysis.unread_clauses += reading.is_unread
    return analysis


class _Context:
    """What a clause may leave out because an earlier one has said it."""

    def __init__(self) -> None:
        self.frame = Tags()
        self.topic = ""  # the last subject that was a thing
        self.subjects: list[str] = []
        self.nouns: set[str] = set()


class _ClauseReading:
    def __init__(self, clause: Clause, mentions: list[Mention], context: _Context) -> None:
        self._clause, self._context = clause, context
        self._mentions = [mention for mention in mentions if not mention.is_each]
        self._eaches = [mention for mention in mentions if mention.is_each]
        if not self._mentions:
            self._mentions = [mention for mention in mentions if mention.tags.quantity is not None]
            self._eaches = [mention for mention in self._eaches if mention not in self._mentions]
        self._free = [i for i in range(len(clause)) if not any(m.start <= i < m.end for m in mentions)]
        self._asks = any(mention.asks for mention in mentions)
        self._than = next((i for i in self._free if clause[i].text in WORDS["than"]), None)
        self._verbs = [i for i in self._free if self._is_verb(i)]
        context.nouns |= {mention.tags.thing.object for mention in mentions} - {""}
        self._frame = Tags(marks=self._marks(0, self._than or len(clause)), time=self._times(0, self._than))
        self._topic = ""
        self._read_subject()
        self.is_unread = not self._mentions and any(word.text in WORDS["vague"] for word in clause)

    def _is_verb(self, index: int) -> bool:
        """Not the 花 of 红花有, nor the 长 of 比它长."""
        clause = self._clause
        word, after = clause[index], clause.at(index + 1)
        if not is_verb(word) or (
            self._than is not None and index > self._than and word.text in WORDS["longer"]
        ):
            return False
        if word.tag in NOUNS and (is_verb(after) or after.text in WORDS["than"] | WORDS["and"]):
            return False
        return not (
            len(word.text) == 1
            and word.text not in WORDS["coverbs"]
            and after.tag in NOUNS
            and is_verb(clause.at(index + 2))
            and index == 0
        )

    def _marks(self, start: int, end: int) -> set[Mark]:
        texts = [self._clause[i].text for i in self._free if start <= i < end]
        marks = {Mark(name) for name, listed in LEXICON.marks.items() if listed.intersection(texts)}
        if self._asks:
            marks.add(Mark.ASKING)
        if WORDS["still"].intersection(texts) and self._asks:
            lacks = any(LEXICON.actions.get(text) == "need" or text in WORDS["lacking"] for text in texts)
            marks.add(Mark.EXTRA if lacks else Mark.LEFT)
        if Mark.LEFT in marks:
            marks.discard(Mark.NOT)  # 还有几页没看
        return marks

    def _times(self, start: int, end: int | None) -> Words:
        clause, found = self._clause, set()
        for index in self._free:
            if start <= index < (len(clause) if end is None else end):
                if clause[index].text in WORDS["time"]:
                    found.add(clause[index].text)
                elif clause[index].quantity is not None:  # 第二天
                    found.add(clause.text(index, index + 2))
        return frozenset(found)

    def _names(self, start: int, end: int) -> list[str]:
        """The names from `start` on, as in 哥哥和妹妹, up to the first verb or other grammar."""
        clause, names = self._clause, [""]
        for index in range(start, end):
            word = clause[index]
            if index not in self._free or index in self._verbs or word.text in WORDS["than"]:
                if any(names) or index in self._verbs or word.text in WORDS["than"]:
                    break
            elif word.quantity is not None and not any(names):
                names[-1] += "" if clause.at(index + 1).tag == "TIME" else word.text
            elif clause.at(index - 1).quantity is not None and word.tag == "TIME":
                continue
            elif word.text in WORDS["and"]:
                names.append("")
            elif in_name(word):
                names[-1] += word.text
            elif word.text in WORDS["from"] | WORDS["object_first"] | WORDS["passive"]:
                break
            elif any(names) and word.text not in WORDS["joining"] | WORDS["time"] | WORDS["and"]:
                break
        return [bare(name) for name in names if name]

    def _read_subject(self) -> None:
        frame, context = self._frame, self._context
        first = self._mentions[0].start if self._mentions else len(self._clause)
        names = self._names(0, first)
        if len(names) == 1 and names[0][-1] in WORDS["inside"] and len(names[0]) > 1:
            frame.place = frozenset([names[0][:-1]])
        elif names and self._is_topic(names):
            self._topic = "|".join(names)
            frame.who = NONE if self._action_at(first) in ("have", "other") else context.frame.who
        elif names:
            frame.who = self._resolved(names, NONE)
            if any(name.endswith(tuple(WORDS["plural_pronouns"])) for name in names):
                frame.marks.add(Mark.GROUP)
            context.subjects = [name for name in context.subjects if name not in frame.who] + sorted(
                frame.who
            )
        elif self._than is not None:
            frame.who, self._topic = context.frame.who, context.topic
        elif not (self._asks and (Mark.TOTAL in frame.marks or self._action_at(first) == "have")):
            frame.who = context.frame.who
            if self._action_at(first) != "have" and context.subjects and context.frame.action == "give":
                frame.guesses = 1
        frame.action = self._action_at(first)
        context.topic = self._topic or context.topic * (not names)
        if not self._mentions:  # 平均分给小朋友，每人…
            frame.verb = self._clause[self._verbs[-1]].text if self._verbs else ""
            context.frame = frame

    def _is_topic(self, names: list[str]) -> bool:
        """Whether the subject is what is counted, as in 红球有5颗, or priced, rather than who has it."""
        thing = self._mentions[0].tags.thing if self._mentions else Thing()
        name = names[-1]
        if thing.object == LEXICON.person:
            return LEXICON.includes(LEXICON.person, name) and name not in WORDS["plural_pronouns"]
        if thing.object:
            return False
        last = next(
            (word for word in reversed(self._clause) if name.endswith(word.text) and in_name(word)), None
        )
        if last and last.tag in ("PERSON", "ANIMAL"):
            return last.tag == "ANIMAL" and thing.classifier in WORDS["animals"]
        is_listed = last is not None and (last.tag == "NOUN" or last.text in LEXICON.kinds())
        return (
            is_listed and last is not None and last.text not in WORDS["holders"]
        ) or name in self._context.nouns

    def _resolved(self, names: list[str], besides: Words) -> Words:
        found = set()
        others = [name for name in self._context.subjects if name not in besides]
        for name in names:
            if name in WORDS["pronouns"]:
                self._frame.guesses += len(others) > 1
                found.update(others[-1:])
            elif plural := next((word for word in WORDS["plural_pronouns"] if name.endswith(word)), ""):
                found.update({name.removesuffix(plural)} - {""} - WORDS["plural_pronouns"])
            else:
                found.add(name[1:] if name[0] in WORDS["pronouns"] else name)
        return frozenset(found)

    def _verb_at(self, position: int) -> int | None:
        """The verb of the amount at `position`: the last before it, but the 飞走 of 有5只飞走了."""
        before = [index for index in self._verbs if index < position]
        after = [index for index in self._verbs if index > position]
        is_last = all(mention.start <= position for mention in self._mentions)
        if after and (
            not before
            or (
                is_last
                and self._clause[before[-1]].text in WORDS["introducing"]
                and Mark.LEFT not in self._frame.marks
                and self._clause[after[0]].text not in WORDS["introducing"]
            )
        ):
            return after[0]
        if (
            len(before) > 1
            and self._clause[before[-1]].text in WORDS["completing"]
            and before[-2] == before[-1] - 1
        ):
            return before[-2]
        return before[-1] if before else None

    def _action_at(self, position: int) -> str:
        verb = self._verb_at(position)
        return "have" if verb is None else LEXICON.actions[self._clause[verb].text]

    def amounts(self) -> list[tuple[Mention, Tags]]:
        found = [(mention, self._tags_of(mention)) for mention in self._mentions]
        if found:
            self._context.frame = found[-1][1]
        singles = [each for each in self._eaches if self._is_bought(each)]
        for each in singles:
            tags = replace(self._frame, thing=each.tags.thing, marks={Mark.SINGLE}, action="buy")
            found.append((each, replace(tags, verb=self._clause[self._verb_at(each.start) or 0].text)))
        return found

    def _is_bought(self, each: Mention) -> bool:
        is_priced = any(LEXICON.is_money(mention.tags.thing.unit) for mention in self._mentions)
        return Mark.MAYBE_RATE in each.tags.marks and self._action_at(each.start) == "buy" and not is_priced

    def _tags_of(self, mention: Mention) -> Tags:
        clause, frame, own = self._clause, self._frame, mention.tags
        tags = replace(
            frame, quantity=own.quantity, thing=own.thing, marks=frame.marks | own.marks, per=own.per
        )
        tags.marks.discard(Mark.MAYBE_RATE)
        place = self._mentions.index(mention)
        start = self._mentions[place - 1].end if place else 0
        verb = self._verb_at(mention.start)
        self._read_verb(tags, verb, mention)
        if place:
            tags.time = self._times(start, mention.start) or self._times(0, self._mentions[0].start)
        elif len(self._mentions) > 1:
            tags.time = self._times(0, mention.start)
        self._read_object(
            tags, mention, max(start, verb + 1 if verb is not None and verb < mention.start else 0)
        )
        self._read_rate(tags, mention)
        self._read_comparison(tags, mention)
        if Mark.PART in tags.marks and tags.action == "have":
            tags.who = tags.who - self._context.frame.who
        if clause.at(mention.end).text in WORDS["and"] and mention.asks:
            tags.thing = replace(
                tags.thing, object="|".join([tags.thing.object, *self._names(mention.end + 1, len(clause))])
            )
        return tags

    def _read_verb(self, tags: Tags, verb: int | None, mention: Mention) -> None:
        clause, before = self._clause, self._context.frame
        if verb is None:
            goes_on = before.verb and before.action != "cost" and not self._eaches and not mention.asks
            tags.verb, tags.action = (before.verb, before.action) if goes_on else ("", "have")
            if mention.asks and Mark.TOTAL in tags.marks:
                tags.action = "other"
            return
        tags.verb = clause[verb].text
        tags.action = LEXICON.actions[tags.verb]
        wants = any(LEXICON.actions[clause[index].text] == "need" for index in self._verbs if index < verb)
        if wants and not mention.asks and tags.action in ("make", "other"):
            tags.action = "need"
        if verb > mention.start and mention is self._mentions[-1]:
            tags.marks.add(Mark.ACTS)
            if tags.verb in WORDS["introducing"] and (
                kind := self._names(verb + 1, len(clause))
            ):  # 5颗是红球
                tags.thing = replace(tags.thing, object=kind[0])
                tags.marks.add(Mark.PART)
        if tags.action in ("remove", "add") and Mark.ACTS in tags.marks:
            tags.who = NONE
        for index in self._free:
            if clause[index].text in WORDS["from"] and index < verb:
                tags.party = self._resolved(self._names(index + 1, verb), tags.who)
            elif clause[index].text in WORDS["passive"] and index < verb:
                tags.party, tags.who = tags.who, frozenset(self._names(index + 1, verb))
            elif (
                index in self._verbs
                and index >= mention.end
                and LEXICON.actions[clause[index].text] == "give"
            ):
                tags.party = self._resolved(self._names(index + 1, len(clause)), tags.who)
                if tags.action in ("other", "take", "remove"):  # 分5颗给他
                    tags.verb, tags.action = clause[index].text, "give"

    def _read_object(self, tags: Tags, mention: Mention, start: int) -> None:
        """The noun may come before the number: 运来西瓜26千克. After "give" it names who receives."""
        names = (
            self._names(start, mention.start)
            if start and self._than is None and not mention.is_factor
            else []
        )
        takes_party = tags.action == "give" or tags.verb.endswith(tuple(WORDS["coverbs"]))
        if names and takes_party:
            tags.party = self._resolved(names, tags.who)
        noun = ("|".join(names) if not takes_party else "") or self._topic
        if LEXICON.is_money(tags.thing.unit):
            if self._topic and tags.action in ("have", "sell", "need", "cost"):
                tags.action = "cost"
            tags.place |= {*noun.split("|")} - {""}
        elif (
            noun
            and tags.thing.object in ("", LEXICON.person)
            and tags.thing.unit not in LEXICON.units_of("?time")
        ):
            tags.thing = replace(tags.thing, object=noun)
        elif noun:
            tags.place |= {noun}

    def _read_rate(self, tags: Tags, mention: Mention) -> None:
        """每盒12枝, 一枝笔15元, 8个装一盒."""
        later = [other.start for other in self._mentions if other.start > mention.start]
        before = [each for each in self._eaches if each.end <= mention.start and not self._is_bought(each)]
        after = [
            each for each in self._eaches if mention.end <= each.start < min(later, default=len(self._clause))
        ]
        firm = [each for each in before if Mark.MAYBE_RATE not in each.tags.marks]
        each = next(iter(firm[-1:] or after[:1] or before[-1:]), None)
        if tags.per is not None or each is None or self._is_bought(each):
            return
        if len(firm) > 1:
            tags.thing = Thing("?")  # 每人每天: a double rate is beyond these rules
        per = each.tags.thing
        is_money = LEXICON.is_money(tags.thing.unit)
        if is_money and not per.object and per.unit not in LEXICON.units_of("?time"):
            per = replace(per, object=self._topic or next(iter(self._names(0, each.start)), "") * (not firm))
        if (
            each in before
            and each.start > mention.start - 9
            and any(
                each.end <= o.start < mention.start and Mark.LISTED not in tags.marks for o in self._mentions
            )
        ):
            return  # 一辆车3小时行180千米
        tags.per = per
        if each in before and not firm:
            tags.marks.add(Mark.MAYBE_RATE)
        if is_money and tags.action in ("have", "sell", "need", "cost"):
            tags.action, tags.who = "cost", NONE
            tags.place |= {per.object} - {""}
        elif tags.action == "other" and each in after:
            tags.action = "have"

    def _read_comparison(self, tags: Tags, mention: Mention) -> None:
        clause = self._clause
        if self._than is not None and self._than < mention.start:
            start = self._than + 1
            signs = [
                i
                for i in self._free
                if start < i < mention.start
                and clause[i].text in WORDS["more"] | WORDS["longer"] | WORDS["less"]
            ]
            if mention.is_factor or not signs or mention is not self._mentions[0]:
                tags.thing = Thing("?")
                return
            end = signs[-1]
            tags.comparison = Comparison.LESS if clause[end].text in WORDS["less"] else Comparison.MORE
        elif mention.is_factor:
            links = [index for index in self._verbs if clause[index].text in WORDS["introducing"]]
            if not links or clause.at(mention.end).text:
                tags.thing = Thing("?")
                return
            start, end, tags.comparison = links[-1] + 1, mention.start, Comparison.TIMES
            if deeds := [index for index in self._verbs if index < links[-1]]:
                tags.verb = clause[deeds[-1]].text
                tags.action = LEXICON.actions[tags.verb]
        elif mention.asks and tags.verb in WORDS["lacking"] and Mark.EXTRA not in tags.marks:
            return self._read_gap(tags)
        else:
            return
        tags.than = than = Tags(marks=self._marks(start, end) - {Mark.ASKING}, time=self._times(start, end))
        names = self._names(start, end)
        if names and (self._topic or self._is_topic(names)) and not LEXICON.is_money(tags.thing.unit):
            than.thing = replace(tags.thing, object="|".join(names))
        elif names and self._topic:
            than.place = frozenset(names)
        elif names and names[0][-1] in WORDS["inside"]:
            than.place = frozenset([names[0][:-1]])
        else:
            than.who = self._resolved(names, tags.who)
        own = [index for index in self._verbs if index < start - 1]
        theirs = [index for index in self._verbs if start <= index < end]
        if own and theirs:  # 买的比卖的多
            tags.verb, than.verb = clause[own[-1]].text, clause[theirs[-1]].text
            tags.action, than.action = LEXICON.actions[tags.verb], LEXICON.actions[than.verb]
        elif not self._verbs and self._context.frame.action != "have":
            tags.verb, tags.action = self._context.frame.verb, self._context.frame.action

    def _read_gap(self, tags: Tags) -> None:
        """甲和乙相差多少."""
        tags.thing = Thing("?")
