"""The cast and numbers of one problem, and the prose that tells it.

Besides choices and slots, a template has `;` between clauses, `[give]` for a verb in the story's tense,
`~12~` for a number, `^` before a capital, and `@0` for a person (`o` object, `s` possessive, `N` by name,
`e` he or she, `h` his or her).
"""

import random
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple, TypeVar

from training.generators.arithmetic.amounts import Amount
from training.generators.arithmetic.vocabulary import MEN, WOMEN, Goods
from training.generators.english import DENOMINATORS, SMALL_NUMBERS, in_tense, in_words
from training.generators.problem import Retry
from training.generators.template import expand

T = TypeVar("T")
IN_ALL = "{ in all| altogether| in total| all together|}"


class Draft(NamedTuple):
    clauses: list[str]
    question: str
    answer: Amount


class Story:
    """The cast, tense and numbers of a problem, and the telling of it."""

    def __init__(self, rng: random.Random) -> None:
        self.rng, self.draw = rng, rng.random
        self.past = self.chance(0.65)
        self.used: set[int | Fraction] = set()
        self.slots: dict[str, object] = {"a": "@0", "b": "@1"}
        self.scale = self.pick((12, 20, 20, 40, 40, 90, 90, 400))
        self.female = [self.chance(0.5) for _ in range(3)]
        self.names = [self.pick(WOMEN if female else MEN) for female in self.female]
        if len(set(self.names)) < 3:
            raise Retry

    def chance(self, p: float) -> bool:
        return self.draw() < p

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.draw() * len(options))]

    def between(self, low: int | Fraction, high: int | Fraction) -> int:
        return int(low) + int(self.draw() * (high - low + 1))

    def mixed(self, parts: Sequence[T], p: float = 1) -> list[T]:
        return sorted(parts, key=lambda _: self.draw()) if self.chance(p) else list(parts)

    def given(self, value: int | Fraction, program: str = "") -> Amount:
        if value in self.used or (not program and (value < 2 or value % 1)):
            raise Retry
        self.used.add(value)
        return Amount(value, program or str(value))

    def number(self, low: int | Fraction = 2, high: int | Fraction = 0) -> Amount:
        for _ in range(6):
            if (value := self.between(low, high or low + self.scale)) not in self.used:
                break
        return self.given(value)

    def price(self) -> Amount:
        if self.chance(0.8):
            return self.number(2, 25)
        cents = 100 * self.between(0, 12) + self.pick((25, 50, 75, 20, 40, 95, 99, 60))
        return self.given(Fraction(cents, 100), f"{cents / 100:.2f}")

    def say(self, template: str, **slots: object) -> str:
        return expand(
            template, lambda name: str(slots[name] if name in slots else self.slots[name]), self.rng
        )

    def facts(self, template: str, **slots: object) -> list[str]:
        return self.say(template, **slots).split("; ")

    def kinds(self, goods: Goods, count: int) -> tuple[str, list[str]]:
        """A category and some kinds within it."""
        if count > 1 and count <= len(goods.adjectives) and self.chance(0.4):
            noun = self.pick(goods.kinds)
            colours = [a for a in goods.adjectives if a not in ("small", "large", "striped")]
            pool = colours if len(colours) >= count else goods.adjectives
            return noun, [f"{a} {noun}" for a in self.rng.sample(pool, count)]
        return goods.category, self.rng.sample(goods.kinds, count)

    def join(self, clauses: list[str]) -> list[str]:
        """Clauses into sentences, now and then joined, with a shared subject or verb left out."""
        sentences: list[str] = []
        free = False
        for clause in clauses:
            if not (free and self.chance(0.33)) or "," in clause or " and " in clause or " than " in clause:
                sentences.append(clause)
                free = not re.search(r",| and | than | as many", clause)
                continue
            head = re.match(r"(@\d )(\[[^]]+\] )?", clause)
            if (
                head
                and sentences[-1].startswith(head[1])
                and sentences[-1].count("@") == 1
                and self.chance(0.8)
            ):
                plain = re.compile(r"@\d \[[^]]+\] ~\d+~ (?!.*\b(each|every|per|an?|as|for)\b)[a-z -]+$")
                gapped = (
                    sentences[-1].startswith(head[0]) and plain.match(clause) and plain.match(sentences[-1])
                )
                if gapped and len(clause.split()) == len(sentences[-1].split()):
                    clause = clause[head.end() :]
                elif head[2]:
                    clause = clause[3:]
                sentences[-1] += " and " + clause
            else:
                sentences[-1] += self.pick((" and ", ", and ")) + clause
            free = False
        return sentences

    def tell(self, draft: Draft) -> str:
        clauses, question, roll = list(draft.clauses), draft.question, self.draw()
        clauses[0] = re.sub(r"^(then|later|after that|next),? ", "", clauses[0])
        movable = not re.search(r"[,^]|\b(then|later|that|next|also|if|some|several)\b", clauses[-1])
        lead = ""
        if roll < 0.2 and movable and len(clauses) > 1 and not re.search(r"\bif\b|,", question):
            fact = clauses.pop()
            question = f"if {fact}, {question}" if roll < 0.12 else f"{question} if {fact}"
        elif 0.2 < roll < 0.25 and not re.search(
            r"\b(they|them|th[eo]se|rest|it|then|that|if|(from|to|\] ?) ?the)\b|~", question
        ):
            lead = question
        elif roll > 0.92 and question.startswith("how") and not re.search(r"\bif\b", question):
            question = self.say("{so|so,|question:|tell me,|work this out:} ") + question
        mark = "." if re.match(r"(if [^,]*, )?(find|work out|calculate) ", question) else "?"
        body = [sentence + "." for sentence in self.join(clauses)]
        parts = [lead + mark, *body] if lead else [*body, question + mark]
        return " ".join("^" + part for part in parts)

    def finish(self, text: str) -> str:
        """Resolve verbs, people, money, numbers and capitals."""
        text = self._write_numbers(self._write_money(self._write_people(text)))
        text = re.sub(r" (?=[.,?])", "", re.sub(r"\ba (?=[aeio]|hour|8|1[18]\b)", "an ", text))
        return re.sub(r"\^ ?(.)", lambda m: m[1].upper(), text)

    def _write_people(self, text: str) -> str:
        """Names, pronouns or "I", and the verbs that go with them."""
        me = (
            self.past
            and self.chance(0.07)
            and not re.search(r"@0\w?(,| and @)|and @0|@0[Ne]? (needs|wants)", text)
        )
        text = in_tense(text, self.past)
        seen: list[int] = []
        eager = self.pick((0.2, 0.6, 0.9, 0.9))

        def refer(m: re.Match[str]) -> str:
            who, case = int(m[1]), m[2]
            clear = who in seen and all(
                o == who or self.female[o] != self.female[who] or (me and o == 0) for o in seen
            )
            seen.append(who)
            if me and who == 0:
                return {"o": "me", "s": "my", "h": "my"}.get(case, "I")
            if case in ("e", "h") or (case != "N" and clear and self.chance(eager)):
                return {"o": ("him", "her"), "s": ("his", "her"), "h": ("his", "her")}.get(
                    case, ("he", "she")
                )[self.female[who]]
            return self.names[who] + ("'s" if case == "s" else "")

        me = me and not re.search(r"\b(they|them|everyone)\b|and (now |still )?has", text)
        text = re.sub(r"@(\d)([osNeh]?)", refer, text)
        if me:
            text = (
                re.sub(r"\bI( now| still|) has\b", r"I\1 have", text)
                .replace("does I ", "do I ")
                .replace("has I ", "have I ")
            )
        return text

    def _write_money(self, text: str) -> str:
        if "dollars" not in text or not self.chance(0.8):
            return text
        text = re.sub(r"~([\d.]+)~ (more |fewer |)dollars", lambda m: f"${m[1]} {m[2]}".strip(), text)
        text = re.sub(r"\bmany( more| fewer|) dollars", r"much\1 money", text)
        text = re.sub(r"(\$[\d.]+|much) fewer", r"\1 less", text)
        return text.replace("number of dollars", "amount of money")

    def _write_numbers(self, text: str) -> str:
        wordy = self.pick((0, 0, 0, 0, 0, 0, 0.4, 1))

        def number(m: re.Match[str]) -> str:
            top, _, bottom = m[1].partition("/")
            if bottom == "100":
                return top + self.pick(("%", "%", "%", " percent"))
            if bottom and self.chance(0.4):
                if m[1] == "1/2":
                    return "half"
                count = (
                    self.pick(("a ", "one ", "one-"))
                    if top == "1"
                    else SMALL_NUMBERS[int(top)] + self.pick(" -")
                )
                return count + DENOMINATORS[int(bottom)] + "s" * (top != "1")
            if m[1].isdigit() and int(top) < 100 and self.chance(wordy):
                return in_words(int(top))
            return f"{int(top):,}" if m[1].isdigit() and self.chance(0.5) else m[1]

        if self.chance(0.8):
            text = text.replace("~2~ times as", "twice as")
        return " ".join(re.sub(r"~([\d./]+)~", number, text).split())
