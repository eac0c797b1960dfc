"""What a Chinese clause says of all its amounts. Word order gives the roles."""

from __future__ import annotations

from dataclasses import dataclass, field

from reader.rules.chinese_amounts import NOUNS, Mention, bare, in_name, is_verb
from reader.rules.chinese_words import LEXICON, WORDS, Clause
from reader.rules.tags import NONE, Mark, Tags, Thing, Words


@dataclass(slots=True)
class Context:
    """What a clause may leave out because another has said it."""

    nouns: set[str]  # those that follow a number anywhere in the story
    before: Tags = field(default_factory=Tags)
    topic: str = ""  # the last subject, if it was a thing
    meant: str = ""  # by the last pronoun
    subjects: list[str] = field(default_factory=list)  # the latest last


class Frame:
    """`tags` are shared by the clause's amounts. `topic` is its subject, where that is what is counted."""

    def __init__(self, clause: Clause, mentions: list[Mention], context: Context) -> None:
        self.clause, self.context = clause, context
        self.mentions = [mention for mention in mentions if not (mention.is_each or mention.is_them)]
        self.mentions = self.mentions or [
            mention for mention in mentions if mention.tags.quantity is not None
        ]
        self.eaches = [mention for mention in mentions if mention.is_each and mention not in self.mentions]
        self.free = [i for i in range(len(clause)) if not any(m.start <= i < m.end for m in mentions)]
        self.asks = any(mention.asks for mention in mentions)
        self.than = next((index for index in self.free if clause[index].text in WORDS["than"]), len(clause))
        self.verbs = [index for index in self.free if self._is_verb(index)]
        self.tags = Tags(marks=self.marks(0, self.than), time=self.times(0, self.than))
        self.topic = ""
        self._read_subject(self.mentions[0].start if self.mentions else len(clause))

    def _is_verb(self, index: int) -> bool:
        """Not the 花 of 红花有, the 长 of 比它长 or the 包 of 包子店; but any unlisted word before 了."""
        clause = self.clause
        word, after = clause[index], clause.at(index + 1)
        if not is_verb(word):
            return (
                word.tag == "OPEN" and in_name(word) and after.text in WORDS["aspects"] and index < self.than
            )
        if index > self.than and word.text in WORDS["longer"]:
            return False
        if word.tag in NOUNS and (is_verb(after) or after.text in WORDS["than"] | WORDS["and"]):
            return False
        if index or len(word.text) > 1 or word.text in WORDS["coverbs"] | WORDS["introducing"]:
            return True
        opens_name = after.tag in (*NOUNS, "OPEN") and not is_verb(after) and is_verb(clause.at(2))
        return not opens_name or LEXICON.actions[word.text] in ("buy", "sell")

    def marks(self, start: int, end: int) -> set[Mark]:
        texts = [self.clause[index].text for index in self.free if start <= index < end]
        marks = {Mark(name) for name, listed in LEXICON.marks.items() if listed.intersection(texts)}
        if self.asks:
            marks.add(Mark.ASKING)
        if self.asks and WORDS["lacking"].intersection(texts):
            marks = marks - {Mark.NOT} | {Mark.EXTRA}
        elif self.asks and WORDS["still"].intersection(texts):
            marks.add(Mark.EXTRA if any(LEXICON.actions.get(text) == "need" for text in texts) else Mark.LEFT)
        elif WORDS["still"].intersection(texts) and any(
            LEXICON.actions.get(text) == "have" for text in texts
        ):
            marks.add(Mark.STILL)
        return marks - {Mark.NOT} if Mark.LEFT in marks else marks  # 还有几页没看

    def times(self, start: int, end: int) -> Words:
        clause, inside = self.clause, [index for index in self.free if start <= index < end]
        named = {clause[index].text for index in inside} & WORDS["time"]
        return frozenset(named | {clause.text(i, i + 2) for i in inside if self._is_numbered_time(i)})

    def _is_numbered_time(self, index: int) -> bool:
        """第二天, 第三次."""
        return (
            self.clause.at(index).quantity is not None
            and self.clause.at(index + 1).text in WORDS["occasions"]
        )

    def names(self, start: int, end: int) -> list[str]:
        """The names from `start` on, as in 哥哥和妹妹, up to the first verb or other grammar."""
        names = [""]
        for index in range(start, end):
            word = self.clause[index]
            if (
                index in self.verbs
                or word.text in WORDS["than"] | WORDS["from"] | WORDS["object_first"] | WORDS["passive"]
            ):
                break
            if self._is_numbered_time(index) or (index in self.free and self._is_numbered_time(index - 1)):
                continue
            if word.text in WORDS["and"]:
                names.append("")
            elif index in self.free and (in_name(word) or word.quantity is not None):
                names[-1] += word.text
            elif any(names) and word.text not in WORDS["joining"] | WORDS["time"]:
                break
        return [bare(name) for name in names if name and name not in WORDS["inside"]]

    def resolved(self, names: list[str], besides: Words) -> Words:
        """With each pronoun replaced by who it means. 他们 is nobody in particular, and so everybody."""
        found: set[str] = set()
        others = [name for name in self.context.subjects if name not in besides]
        others.sort(key=lambda name: name == self.context.meant)
        for name in names:
            plural = next((word for word in WORDS["plural_pronouns"] if name.endswith(word)), "")
            if name in WORDS["pronouns"]:
                self.tags.guesses += len(others) > 1
                found.update(others[-1:] or [name])
                self.context.meant = others[-1] if others else ""
            elif plural:
                found |= {name.removesuffix(plural)} - {""}
            else:
                found.add(name[1:] if name[0] in WORDS["pronouns"] else name)
        return frozenset(found)

    def _read_subject(self, first: int) -> None:
        tags, context = self.tags, self.context
        names, tags.action = self.names(0, first), self.action_at(first)
        if not names and self.verbs[:1] == [0] and self.than < len(self.clause):  # 运进的苹果比桔子多
            names = self.names(1, self.than)
        if len(names) == 1 and (owner := self.owner_in(names[0])):
            names = [owner]
        if len(names) == 1 and names[0][-1] in WORDS["inside"]:
            tags.place = frozenset([names[0][:-1]])
        elif names and self.is_topic(names):
            self.topic = "|".join(names)
            tags.who = NONE if tags.action in ("have", "other") else context.before.who
        elif names:
            tags.who = self.resolved(names, NONE)
            if any(name.endswith(tuple(WORDS["plural_pronouns"])) for name in names):
                tags.marks.add(Mark.GROUP)
            context.subjects = [name for name in context.subjects if name not in tags.who] + sorted(tags.who)
        elif self.than < len(self.clause):
            tags.who, self.topic = context.before.who, context.topic
        elif not (self.asks and (Mark.TOTAL in tags.marks or tags.action == "have")):
            tags.who = context.before.who
            if context.before.action == "give" and context.before.party & set(context.subjects):
                tags.guesses += 1  # 妈妈给他5元，花了3元: who spent it?
        context.topic = self.topic or ("" if names else context.topic)

    def owner_in(self, name: str) -> str:
        """The 小武 of 小武的邮票是…, where stamps are what the story counts."""
        is_compared = self.than < len(self.clause) or any(mention.is_factor for mention in self.mentions)
        owners = (name.removesuffix(noun) for noun in self.context.nouns if name.endswith(noun))
        return max((owner for owner in owners if is_compared and len(owner) > 1), key=len, default="")

    def is_topic(self, names: list[str]) -> bool:
        """Whether the subject is what is counted (红球有5颗) or priced, rather than who has it."""
        thing, name = self.mentions[0].tags.thing if self.mentions else Thing(), names[-1]
        if thing.object == LEXICON.person:
            return LEXICON.includes(LEXICON.person, name) and not name.endswith(
                tuple(WORDS["plural_pronouns"])
            )
        heads = [word for word in self.clause if name.endswith(word.text) and in_name(word)]
        head = max(heads, key=lambda word: len(word.text), default=None)
        if (
            thing.object
            or head is None
            or head.tag == "PERSON"
            or head.text in WORDS["holders"] | WORDS["pronouns"]
        ):
            return False
        is_thing = head.tag == "NOUN" or (head.text in LEXICON.kinds() and head.tag != "ANIMAL")
        if LEXICON.is_money(thing.unit):
            return is_thing or name in self.context.nouns or bool(self.context.topic and not self.verbs)
        if head.tag == "ANIMAL" and thing.classifier in WORDS["animals"]:
            is_thing = True
        # Where no number has a noun, the subjects only label the amounts, and serve as well for `who`.
        is_counted = any(
            LEXICON.includes(noun, name) or LEXICON.includes(name, noun) for noun in self.context.nouns
        )
        follows_one = bool(self.context.topic) and self.tags.action == "have"
        return is_counted or (bool(self.context.nouns) and (is_thing or follows_one))

    def verb_at(self, position: int) -> int | None:
        """The verb of the amount at `position`: the last before it, but the 飞走 of 有5只飞走了."""
        clause = self.clause
        before = [index for index in self.verbs if index < position]
        after = [index for index in self.verbs if index > position]
        if not before:
            return after[0] if after else None
        is_last = all(mention.start <= position for mention in self.mentions)
        only_introduces = clause[before[-1]].text in WORDS["introducing"] and Mark.LEFT not in self.tags.marks
        if after and is_last and only_introduces and not any(each.start > position for each in self.eaches):
            return after[0]
        if (
            self.asks
            and self.action_of(before[-1]) == "have"
            and clause.at(before[0] + 1).text in WORDS["joining"]
        ):
            return before[0]  # 运来的面粉重多少
        if before[-1] - 1 in before and clause[before[-1]].text in WORDS["completing"]:
            return before[-2]
        return before[-1]

    def action_at(self, position: int) -> str:
        verb = self.verb_at(position)
        return "have" if verb is None else self.action_of(verb)

    def action_of(self, verb: int) -> str:
        if self.clause.at(verb + 1).text in WORDS["using_up"]:
            return "use"
        return LEXICON.actions.get(self.clause[verb].text, "other")
