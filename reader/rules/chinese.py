"""The tags of a Chinese story, clause by clause."""

from __future__ import annotations

from dataclasses import replace

from reader.rules.chinese_amounts import Mention, in_name, mentions_in
from reader.rules.chinese_frames import Context, Frame
from reader.rules.chinese_words import LEXICON, WORDS, Clause, clauses_of
from reader.rules.tags import NONE, UNREAD, Analysis, Comparison, Mark, Tags
from solver.story import Story

_PRICING = ("have", "sell", "need", "cost")


def analyse(story: Story) -> Analysis:
    clauses = [(clause, mentions_in(clause, story)) for clause in clauses_of(story)]
    nouns = {mention.tags.thing.object for _, mentions in clauses for mention in mentions}
    analysis, context = Analysis(), Context(nouns - {"", LEXICON.person})
    for number, (clause, mentions) in enumerate(clauses):
        frame = Frame(clause, mentions, context)
        frame.tags.clause = number
        found = [(mention, _AmountReading(frame, mention).tags) for mention in frame.mentions]
        for mention, tags in found:
            (analysis.questions if mention.asks else analysis.amounts).append(tags)
        for each in filter(lambda each: _is_bought(frame, each), frame.eaches):
            verb = clause[frame.verb_at(each.start) or 0].text
            single = replace(frame.tags, thing=each.tags.thing, marks={Mark.SINGLE}, verb=verb, action="buy")
            analysis.amounts.append(single)
        context.before = found[-1][1] if found else frame.tags
        if not found:
            analysis.unread_clauses += any(word.text in WORDS["vague"] for word in clause)
    if any(_opens_with_the_rest(clause) for clause, _ in clauses):
        for question in analysis.questions:
            question.marks.add(Mark.REST)
    return analysis


def _opens_with_the_rest(clause: Clause) -> bool:
    """剩下的每20人坐一辆车."""
    return clause[0].text in LEXICON.marks["left"] and clause.at(1).text in WORDS["joining"]


def _is_bought(frame: Frame, each: Mention) -> bool:
    """买了一本书, with its price in another clause."""
    is_priced = any(LEXICON.is_money(mention.tags.thing.unit) for mention in frame.mentions)
    return Mark.MAYBE_RATE in each.tags.marks and frame.action_at(each.start) == "buy" and not is_priced


class _AmountReading:
    """The tags of one mention: its own, the clause's, and those of the words around it."""

    def __init__(self, frame: Frame, mention: Mention) -> None:
        self._frame, self._clause, self._mention = frame, frame.clause, mention
        own, place = mention.tags, frame.mentions.index(mention)
        self.tags = tags = replace(frame.tags, quantity=own.quantity, thing=own.thing, per=own.per)
        tags.marks = (frame.tags.marks | own.marks) - {Mark.MAYBE_RATE}
        start, verb = frame.mentions[place - 1].end if place else 0, frame.verb_at(mention.start)
        if len(frame.mentions) > 1:
            tags.time = frame.times(start, mention.start) or frame.times(0, frame.mentions[0].start)
        if verb is None:
            self._carry_verb()
        else:
            self._read_verb(verb)
            self._read_parties(verb)
        self._read_object(max(start, verb + 1 if verb is not None and verb < mention.start else 0))
        self._read_rate()
        self._read_comparison()
        if mention.asks:
            self._read_rest_of_question()
        has_sign = any(self._clause[index].text in WORDS["vague"] for index in frame.free if index >= start)
        is_bare = tags.quantity is not None and not own.thing.counted
        if (tags.than is None and (has_sign or is_bare)) or (tags.than and tags.per):
            tags.thing = UNREAD

    def _carry_verb(self) -> None:
        """上午卖出5朵，下午3朵."""
        frame, tags, before = self._frame, self.tags, self._frame.context.before
        tags.action = "other" if self._mention.asks and Mark.TOTAL in tags.marks else "have"
        is_state = frame.eaches or tags.place or frame.topic or self._mention.asks
        if before.verb and before.action != "cost" and (not is_state or frame.than < len(self._clause)):
            tags.verb, tags.action = before.verb, before.action

    def _read_verb(self, verb: int) -> None:
        frame, tags, mention = self._frame, self.tags, self._mention
        tags.verb, tags.action = self._clause[verb].text, frame.action_of(verb)
        is_a_plan = any(frame.action_of(index) == "need" for index in frame.verbs if index < verb)
        if is_a_plan and not mention.asks and tags.action in ("make", "other"):
            tags.action = "need"
        if tags.verb in LEXICON.marks["end"]:  # 从45片变成18片
            is_before = self._clause.at(mention.start - 1).text in WORDS["from"]
            tags.marks = tags.marks - {Mark.END} | {Mark.START} if is_before else tags.marks
        elif verb > mention.start and mention is frame.mentions[-1] and not frame.eaches:
            tags.marks.add(Mark.ACTS)
            tags.who = tags.who if frame.names(0, mention.start) else NONE
            if tags.verb in WORDS["introducing"] and (kind := frame.names(verb + 1, len(self._clause))):
                tags.thing = replace(tags.thing, object=kind[0])  # 5颗是红球
                tags.marks |= set() if mention.asks else {Mark.PART}

    def _read_parties(self, verb: int) -> None:
        frame, clause, tags = self._frame, self._clause, self.tags
        for index in frame.free:
            if clause[index].text in WORDS["from"] and index < verb:
                tags.party = frame.resolved(frame.names(index + 1, verb), tags.who)
            elif clause[index].text in WORDS["passive"] and index < verb:
                tags.party, tags.who = tags.who, frozenset(frame.names(index + 1, verb))
            elif index in frame.verbs and index >= self._mention.end and frame.action_of(index) == "give":
                tags.party = frame.resolved(frame.names(index + 1, len(clause)), tags.who)
                if tags.action in ("other", "take", "remove"):  # 分5颗给他
                    tags.verb, tags.action = clause[index].text, "give"

    def _read_object(self, start: int) -> None:
        """The noun may come before the number: 运来西瓜26千克. After "give" it names who receives."""
        frame, tags, mention = self._frame, self.tags, self._mention
        is_plain = start and frame.than == len(self._clause) and not mention.is_factor
        names = frame.names(start, mention.start) if is_plain else []
        if names and (tags.action == "give" or tags.verb.endswith(tuple(WORDS["coverbs"]))):
            tags.party, names = frame.resolved(names, tags.who), []
        noun = "|".join(names) or frame.topic
        is_money = LEXICON.is_money(tags.thing.unit)
        if is_money and frame.topic and tags.action in _PRICING and Mark.LEFT not in tags.marks:
            tags.action = "cost"
        is_open = tags.thing.object in ("", LEXICON.person) and tags.thing.unit not in LEXICON.units_of(
            "?time"
        )
        if noun and is_open and not is_money and (frame.topic or frame.context.nouns or len(noun) > 1):
            tags.thing = replace(tags.thing, object=noun)
        elif noun:
            tags.place |= set(noun.split("|"))

    def _read_rate(self) -> None:
        """每盒12枝, 一枝笔15元, 8个装一盒."""
        frame, tags, mention = self._frame, self.tags, self._mention
        eaches = [each for each in frame.eaches if not _is_bought(frame, each)]
        following = min(
            (m.start for m in frame.mentions if m.start > mention.start), default=len(self._clause)
        )
        before = [each for each in eaches if each.end <= mention.start]
        after = [each for each in eaches if mention.end <= each.start < following]
        firm = [each for each in before if Mark.MAYBE_RATE not in each.tags.marks]
        each = next(iter(firm[-1:] or after[:1] or before[-1:]), None)
        if tags.per or each is None:
            return
        is_paired = any(each.end <= other.start < mention.start for other in frame.mentions)
        if len(firm) > 1 or (firm and is_paired and Mark.LISTED not in tags.marks):
            tags.thing = UNREAD  # 每人每天
        if is_paired and Mark.LISTED not in tags.marks:  # 一辆车3小时行180千米
            return
        tags.per = each.tags.thing
        if each in before and not firm and not any(word.text in WORDS["sharing"] for word in self._clause):
            tags.marks.add(Mark.MAYBE_RATE)
        if LEXICON.is_money(tags.thing.unit) and tags.action in _PRICING:
            if not tags.per.object and tags.per.unit not in LEXICON.units_of("?time"):  # 铅笔一枝5元
                tags.per = replace(tags.per, object=frame.topic or "".join(frame.names(0, each.start)[:1]))
            tags.action, tags.who, tags.place = "cost", NONE, tags.place | {tags.per.object} - {""}
        elif tags.action == "other" and each in after:
            tags.action = "have"

    def _read_comparison(self) -> None:
        frame, clause, tags, mention = self._frame, self._clause, self.tags, self._mention
        if frame.than < mention.start:
            signs = WORDS["more"] | WORDS["longer"] | WORDS["less"]
            ends = [i for i in frame.free if frame.than + 1 < i < mention.start and clause[i].text in signs]
            if mention.is_factor or not ends or mention is not frame.mentions[0]:
                tags.thing = UNREAD
                return
            tags.comparison = Comparison.LESS if clause[ends[-1]].text in WORDS["less"] else Comparison.MORE
            tags.than = self._reference(frame.than + 1, ends[-1])
        elif mention.is_factor:  # 是乙的3倍
            links = [index for index in frame.verbs if clause[index].text in WORDS["introducing"]]
            if not links or mention.end < len(clause):
                tags.thing = UNREAD
                return
            tags.comparison, tags.than = Comparison.TIMES, self._reference(links[-1] + 1, mention.start)

    def _reference(self, start: int, end: int) -> Tags:
        frame, tags = self._frame, self.tags
        than = Tags(marks=frame.marks(start, end) - {Mark.ASKING}, time=frame.times(start, end))
        names = [frame.owner_in(name) or name for name in frame.names(start, end)]
        if names and (frame.topic or frame.is_topic(names)) and not LEXICON.is_money(tags.thing.unit):
            than.thing = replace(tags.thing, object="|".join(names))
        elif names and (frame.topic or names[0][-1] in WORDS["inside"]):
            than.place = frozenset(names if frame.topic else [names[0][:-1]])
        else:
            than.who = frame.resolved(names, tags.who)
        own = [index for index in frame.verbs if index < start - 1]
        theirs = [index for index in frame.verbs if start <= index < end]
        if own:  # 买的比卖的多
            tags.verb, tags.action = self._clause[own[-1]].text, frame.action_of(own[-1])
        if own and theirs:
            than.verb, than.action = self._clause[theirs[-1]].text, frame.action_of(theirs[-1])
        return than

    def _read_rest_of_question(self) -> None:
        """Any other word of the question is a condition too, so that none is passed over."""
        frame, clause, tags = self._frame, self._clause, self.tags
        if clause.at(self._mention.end).text in WORDS["and"]:
            others = frame.names(self._mention.end + 1, len(clause))
            tags.thing = replace(tags.thing, object="|".join([tags.thing.object, *others]))
        if tags.per is None and any(word.text in WORDS["sharing"] for word in clause):
            tags.thing = UNREAD  # a mean
        read = "".join([*tags.words, *(tags.than.words if tags.than else ())])
        others = [
            clause[i].text
            for i in frame.free
            if i not in frame.verbs and in_name(clause[i]) and i < frame.than
        ]
        known = WORDS["pronouns"] | WORDS["plural_pronouns"] | WORDS["inside"] | WORDS["lacking"]
        tags.place |= {text for text in others if text not in read and text not in known}
