"""Turns a draft's clauses into what a textbook prints or a child types."""

import random
import re
from collections.abc import Callable

from training.generators.english import in_tense
from training.generators.scenes.draft import Draft

Say = Callable[[str], str]
CHAT_CHANCE = 0.14
ENGLISH_COMMAND = re.compile(
    r"(if [^,]*, )?(find|work out|calculate|write|give|express|convert|simplify|determine) "
)
LEANS_BACK = re.compile(r"(then|later|after|but|also|now|so|next|it|they|that|this|the (rest|others?))\b")


def _joins_well(clause: str) -> bool:
    return not re.search(r"[,:]| and |\bif\b", clause) and not LEANS_BACK.match(clause)


def tell_in_english(draft: Draft, say: Say, rng: random.Random) -> str:
    facts, question, roll = list(draft.facts), draft.question, rng.random()
    open_ended = not re.search(r"\bif\b|[,:]", question)
    if roll < 0.2 and facts and open_ended and _joins_well(facts[-1]):
        given = facts.pop()
        if len(facts) == 1 and _joins_well(facts[0]):
            given = f"{facts.pop()} and {given}"
        question = rng.choice((f"if {given}, {question}", f"{question} {say('<given_that>')} {given}"))
    sentences: list[str] = []
    for fact in facts:
        if sentences and _joins_well(sentences[-1]) and _joins_well(fact) and rng.random() < 0.3:
            sentences[-1] += rng.choice((" and ", ", and ")) + fact
        else:
            sentences.append(fact)
    stands_alone = not re.search(r"\b(s?he|his|her|they|them|it|that|th[eo]se|this|then|rest)\b", question)
    place = 0 if roll > 0.9 and stands_alone else len(sentences)
    sentences = [sentence + "." for sentence in sentences]
    sentences.insert(place, question + ("." if ENGLISH_COMMAND.match(question) else "?"))
    past = rng.random() < 0.5
    text = " ".join(s[0].upper() + s[1:] for s in (in_tense(s.strip(), past) for s in sentences))
    text = re.sub(r" (?=[.,?](?!\d))|(?<=m\.)\.", "", " ".join(text.split()))
    text = re.sub(r"\b([Aa]) (?=[aeio]|um|hour|8|1[18]\b)", r"\1n ", text)
    if rng.random() < CHAT_CHANCE:
        bare = re.sub(r"(?<!\.m)[.?](?= |$)|'", "", text) if rng.random() < 0.6 else text
        return " ".join(f"{say('<chat_opening>')} {bare.lower()} {say('<chat_closing>')}".split())
    return text


def tell_in_chinese(draft: Draft, say: Say, rng: random.Random) -> str:
    stops = rng.choice(("，", "，，。", "，。"))
    text = "".join(fact + rng.choice(stops) for fact in draft.facts)
    question = draft.question
    if re.search("(^|，)(求|請|把.*化)", question):
        text += question + "。"
    elif rng.random() < 0.04 and len(re.findall("多少|幾", question)) == 1 and "幾分之" not in question:
        text += re.sub("多少|幾", "（　）", question) + "。"
    else:
        text += (say("<asking>") if text else "") + question + "？"
    roll = rng.random()
    if roll < CHAT_CHANCE:
        bare = re.sub("[，。？]", rng.choice((" ", " ", ",")), text).strip(" ,") if roll < 0.1 else text
        return f"{say('<chat_opening>')} {bare} {say('<chat_closing>')}".strip()
    if roll > 0.88:
        return re.sub(r"(?<=[一-鿿])(?=\d)|(?<=\d)(?=[一-鿿])", " ", text)
    return text
