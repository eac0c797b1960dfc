"""Where a Chinese clause speaks of an amount: 5枝红笔, 一些, 每盒, 几朵."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import pairwise

from reader.rules.chinese_words import LEXICON, WORDS, Clause, Word
from reader.rules.lexicon import MONEY
from reader.rules.tags import UNREAD, Mark, Tags, Thing
from reader.tagging import AMOUNTS
from reader.wordlists import load, phrases
from solver.story import Story

_FEW = 3
NOUNS = ("NOUN", "PERSON", "ANIMAL")
_QUALITIES = {
    w: unit for unit, listed in load("zh-Hans", "meanings")["qualities"].items() for w in phrases(listed)
}
_GRAMMAR = "than and from at object_first passive time still sharing ignored times aspects joining"
_FUNCTION_WORDS = frozenset().union(*(WORDS[name] for name in _GRAMMAR.split()), *LEXICON.marks.values())


@dataclass(slots=True)
class Mention:
    """The words from `start` to `end`, and the tags that they give by themselves."""

    tags: Tags
    start: int
    end: int
    asks: bool = False
    is_each: bool = False  # 每盒 or 一盒: no amount, but what another is for
    is_factor: bool = False  # 3倍
    is_them: bool = False  # 两人: no amount, but all those who have been named


def is_verb(word: Word) -> bool:
    return word.text in LEXICON.actions


def in_name(word: Word) -> bool:
    """Whether it may be part of a name or a noun."""
    return word.text not in _FUNCTION_WORDS and word.tag not in (
        "QUANTITY",
        "PUNCTUATION",
        "EACH",
        "HOW_MANY",
    )


def bare(noun: str) -> str:
    """红色的球 is 红球."""
    return LEXICON.usual("".join(character for character in noun if character not in WORDS["joining"]))


def mentions_in(clause: Clause, story: Story) -> list[Mention]:
    found: list[Mention] = []
    index = 0
    while index < len(clause):
        has_verb = any(
            is_verb(clause[i]) and not any(m.start <= i < m.end for m in found) for i in range(index)
        )
        mention = _mention(clause, index, story, has_verb)
        if mention:
            if found and any(word.text in WORDS["and"] for word in clause[found[-1].end : index]):
                mention.tags.marks.add(Mark.LISTED)
            found.append(mention)
        index = mention.end if mention else index + 1
    for count, price in pairwise(found):  # 3本329元的故事书
        is_price = count.end == price.start and LEXICON.is_money(price.tags.thing.unit)
        if is_price and clause.at(price.end).text in WORDS["joining"]:
            noun, price.end = _noun(clause, price.end, has_verb=True)
            count.tags.thing = replace(count.tags.thing, object=noun)
            price.tags.per = None if count.is_each else count.tags.thing
    return found


def _mention(clause: Clause, index: int, story: Story, has_verb: bool) -> Mention | None:
    word, after = clause[index], clause.at(index + 1)
    mention = Mention(Tags(word.quantity), index, index + 1)
    if word.quantity is not None:
        if story.quantities[word.quantity].form not in AMOUNTS:
            return None
        mention.is_each = word.text in WORDS["one"]
        if clause.at(index - 1).tag == "CURRENCY":
            mention.tags.thing = Thing(LEXICON.units[clause[index - 1].text])
            return mention
    elif word.tag == "HOW_MANY":
        mention.asks = True
    elif word.text in WORDS["how"] and after.text in _QUALITIES:
        return Mention(Tags(thing=Thing(_QUALITIES[after.text])), index, index + 2, asks=True)
    elif word.tag == "EACH" or word.text in WORDS["one"]:
        mention.is_each = True
        mention.end += word.tag == "EACH" and after.text in WORDS["one"]
        if not _is_measure(clause.at(mention.end)):
            return None
    elif word.text not in WORDS["some"]:
        return None
    if word.text in WORDS["one"]:
        mention.tags.marks.add(Mark.MAYBE_RATE)
    _read_thing(clause, mention, has_verb)
    is_total = any(later.text in LEXICON.marks["total"] for later in clause[mention.end :][:1])
    if is_total and word.quantity is not None and story.quantities[word.quantity].value <= _FEW and not index:
        return Mention(Tags(), index, mention.end, is_them=True)  # 两人共有
    is_bare_share = word.quantity is not None and story.quantities[word.quantity].value.denominator > 1
    if is_bare_share and not mention.tags.thing.counted and not mention.is_factor:
        return None
    return mention


def _is_measure(word: Word) -> bool:
    return (
        word.tag == "CLASSIFIER"
        or word.text in LEXICON.units
        or word.text in WORDS["containers"] | WORDS["classifiers"]
    )


def _read_thing(clause: Clause, mention: Mention, has_verb: bool) -> None:
    word = clause.at(mention.end)
    if word.text in WORDS["times"]:
        mention.is_factor, mention.end = True, mention.end + 1
        return
    if word.text in WORDS["dozen"]:
        mention.tags.thing = UNREAD
        return
    if word.text in _QUALITIES and mention.asks and _QUALITIES[word.text] in (MONEY, "?time"):
        mention.tags.thing, mention.end = Thing(_QUALITIES[word.text]), mention.end + 1
        return
    measure = word.text if _is_measure(word) else ""
    mention.end += bool(measure)
    unit = LEXICON.units.get(measure) or measure * (measure in WORDS["containers"])
    noun = ""
    if LEXICON.dimensions.get(unit) not in (MONEY, "?time") and measure not in WORDS["classifiers"]:
        noun, mention.end = _noun(clause, mention.end, has_verb=has_verb and not mention.is_each)
    elif clause.at(mention.end).text in WORDS["money"]:
        mention.end += 1
    if measure in WORDS["people"] or noun == LEXICON.person:
        mention.tags.thing = Thing(object=noun or LEXICON.person)
    elif not unit and noun in WORDS["vessels"]:  # 3个盒子 are 3盒
        mention.tags.thing = Thing(noun[0])
    elif unit or (mention.asks and not measure):
        mention.tags.thing = Thing(unit or "?", noun)
    else:
        mention.tags.thing = Thing(object=noun, classifier=measure)
    if clause.at(mention.end).tag == "PER":  # 千米/小时
        mention.tags.per = Thing(LEXICON.units.get(clause.at(mention.end + 1).text, "?"))
        mention.end += 2


def _noun(clause: Clause, start: int, *, has_verb: bool) -> tuple[str, int]:
    end = start
    while in_name(clause.at(end + (clause.at(end).text in WORDS["joining"]))):
        if _ends_noun(clause.at(end - 1) if end > start else Word(), clause[end], has_verb):
            break
        end += 1
    noun = clause.text(start, end)
    return bare(noun[:-1] if len(noun) > 1 and noun[-1] in WORDS["inside"] else noun), end


def _ends_noun(last: Word, word: Word, has_verb: bool) -> bool:
    """Once the clause has its verb, a character that could be one is taken as part of the noun."""
    if word.text in WORDS["one"] | (WORDS["more"] | WORDS["less"]) - WORDS["sizes"]:
        return True
    if not is_verb(word):
        return last.tag == "PERSON" or last.text == LEXICON.person
    if last.tag in NOUNS:
        return True
    return word.tag not in NOUNS and (len(word.text) > 1 or not has_verb or word.text in WORDS["coverbs"])
