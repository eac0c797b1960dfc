"""The random choices and the wording that all families share. In a template, `[a|b]` is a choice."""

import math
import random
import re
from collections.abc import Sequence
from typing import TypeVar

from training.generators.chinese import HAN
from training.generators.english import ORDINALS, SMALL_NUMBERS, in_words
from training.generators.probability.terms import Event, require
from training.generators.probability.vocabulary import NAMES, ZH_NAMES
from training.generators.problem import Problem, Retry

T = TypeVar("T")


CHOICE = re.compile(r"\[([^\[\]]*)\]")


def with_s(word: str) -> str:
    if word.endswith(("s", "x", "ch", "sh")) or word == "go":
        return word + "es"
    return word[:-1] + "ies" if word[-1] == "y" and word[-2] not in "aeiou" else word + "s"


class Writer:
    def __init__(self, rng: random.Random, zh: bool) -> None:
        self.rng = rng
        self.zh = zh
        self.spelled = rng.random() < 0.15
        self.used: set[int] = set()
        self.name, self.pronoun = (self.pick(ZH_NAMES), "") if self.zh else self.pick(NAMES)

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.rng.random() * len(options))]

    def chance(self, p: float) -> bool:
        return self.rng.random() < p

    def some(self, options: Sequence[T], n: int) -> list[T]:
        chosen = list(dict.fromkeys(self.rng.sample(options, min(len(options), n + 2))))
        require(len(chosen) >= n)
        return chosen[:n]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return self.rng.sample(items, len(items))

    def fresh(self, low: int, high: int) -> int:
        """A number that the text does not hold yet."""
        require(low <= high)
        for _ in range(12):
            if (n := self.pick(range(low, high + 1))) not in self.used:
                self.used.add(n)
                return n
        raise Retry

    def num(self, n: int, small: bool = False) -> str:
        if self.zh:
            return ("两" if n == 2 else HAN[n]) if small and n <= 10 and self.chance(0.4) else str(n)
        return (
            in_words(n)
            if n <= 20 and (self.spelled or (small and n <= 10 and self.chance(0.8 if n < 3 else 0.45)))
            else str(n)
        )

    def say(self, english: str, chinese: str = "") -> str:
        text = chinese if self.zh else english
        while "[" in text:
            text = CHOICE.sub(lambda m: self.pick(m[1].split("|")), text)
        return text

    def join(self, items: Sequence[str], last: str = "and") -> str:
        if len(items) == 1:
            return items[0]
        if self.zh:
            return "、".join(items[:-1]) + self.pick("和、") + items[-1]
        return (
            ", ".join(items[:-1])
            + ("," if len(items) > 2 and self.chance(0.3) else "")
            + f" {last} {items[-1]}"
        )

    def clauses(self, items: Sequence[str]) -> str:
        return "，".join(items) if self.zh else self.join(items)

    def verb(self, phrase: str, many: bool = False, true: bool = True) -> str:
        phrase = phrase.replace("*", "")
        if self.zh:
            if true or phrase[0] == "有":
                return phrase if true else "没" + phrase
            if phrase.startswith("检测"):
                return "检测不" + phrase[2:]
            state = phrase.startswith(("是", "喜欢", "会", "爱", "合格", "近视", "来自", "及格"))
            return ("不" if state else "不是" if phrase[0] == "由" else "没有") + phrase
        head, space, tail = phrase.partition(" ")
        if head == "be":
            return ("are " if many else "is ") + ("" if true else "not ") + tail
        if not true:
            return ("do" if many else "does") + self.pick((" not ", " not ", "n't ")) + phrase
        return phrase if many else ("has" if head == "have" else with_s(head)) + space + tail

    def rate_style(self) -> str:
        return self.pick(
            ("%", "%", "%", "%" if self.zh else " percent", "decimal", "decimal", "fraction", "in")
        )

    def rate(self, style: str, low: int = 2, high: int = 97) -> tuple[str, str]:
        """A share between low and high percent, as words and as a term."""
        if style in ("fraction", "in"):
            bottom = self.pick((3, 4, 5, 5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 50, 100))
            top = 1 if style == "in" and self.chance(0.7) else self.pick(range(1, bottom))
            key = -1000 * bottom - top
            if math.gcd(top, bottom) > 1 or not low <= 100 * top / bottom <= high or key in self.used:
                return self.rate(style, low, high)
            self.used.add(key)
            words = term = f"{top}/{bottom}"
            if style == "in" and not self.zh:
                words = self.say(f"{self.num(top)} [in|in|out of] {self.num(bottom)}")
            elif bottom <= 10 and self.chance(0.15):
                part = "quarter" if bottom == 4 else ORDINALS[bottom]
                words = self.say(
                    f"{SMALL_NUMBERS[top]}[ |-]{part}{'s' * (top > 1)}", f"{HAN[bottom]}分之{HAN[top]}"
                )
            return words, term
        return self.hundredths(
            style,
            5 * self.fresh_step(low, high)
            if high - low > 30 and self.chance(0.55)
            else self.fresh(low, high),
        )

    def fresh_step(self, low: int, high: int) -> int:
        step = self.pick([s for s in range(-(-low // 5), high // 5 + 1) if 5 * s not in self.used])
        self.used.add(5 * step)
        return step

    @staticmethod
    def hundredths(style: str, n: float) -> tuple[str, str]:
        return (f"{n / 100:g}",) * 2 if style == "decimal" else (f"{n:g}{style}", f"{n:g}/100")

    def quantity(self, n: int, low: int, high: int) -> tuple[str, str, bool]:
        """A test of a count that lies in low..high: the opening of its term, its words, whether they are plural."""
        op = self.pick(
            (
                "exactly",
                "exactly",
                "exactly",
                "atleast",
                "atleast",
                "atleast",
                "atmost",
                "atmost",
                "more_than",
                "less_than",
            )
        )
        first = max(low + (op in ("atleast", "less_than")), 2 if op == "less_than" else 1)
        last = min(high - (op in ("atmost", "more_than")), n - 1)
        require(low < high and first <= last)
        k = 1 if first == 1 and op == "atleast" and self.chance(0.5) else self.pick(range(first, last + 1))
        require(k < 3 or k not in self.used)
        english, chinese = {
            "exactly": ("[exactly|exactly|exactly|precisely] #", "[恰好有|恰有|正好有|刚好有]#"),
            "atleast": (
                "[at least #|at least #|at least #|# or more"
                + ("|no fewer than #|a minimum of #]" if k > 1 else "]"),
                "[至少有|至少有|最少有]#",
            ),
            "atmost": (
                "[at most #|at most #|no more than #|not more than #"
                + ("|# or fewer|# or less]" if k > 1 else "]"),
                "[至多有|最多有|有不超过]#",
            ),
            "more_than": ("more than #", "有[超过|多于]#"),
            "less_than": ("[fewer|fewer|less] than #", "有[少于|不到]#"),
        }[op]
        words = self.say(english, chinese).replace("#", self.num(k, True))
        return f"{op}({k}, ", words, k > 1 or words.endswith("more")

    def ask(self, event: Event, getting: str = "", tail: str = "") -> str:
        clause, known = event.clause, event.known
        if self.zh:
            lead = (
                self.say("", f"[已知{known}，|如果{known}，那么|在{known}的条件下，|若{known}，则]")
                if known
                else ""
            )
            return lead + self.say(
                "",
                self.pick(
                    (f"{clause}的[概率|概率|可能性][是多少|为多少|有多大]？",) * 2
                    + (
                        f"{clause}的概率[是____。|为（ ）|是？|是多少]",
                        f"{clause}的概率是多少？" if known else f"[求|试求|请计算]{clause}的概率。",
                    )
                ),
            )
        of = getting and event.outcome and self.chance(0.45)
        what = f"of {getting} {event.outcome}" if of else f"that {clause}"
        lead = ""
        if known and self.chance(0.65):
            lead = self.pick(
                (
                    f"given that {known}, ",
                    f"if {known}, ",
                    f"[it turns out|you are told|it is known|suppose|we learn] that {known}. ",
                    f"knowing that {known}, ",
                )
            )
        elif known:
            tail += f"[, given that| given that| if|, if we know that] {known}"
        if not of and self.chance(0.07):
            return f"{lead}how likely is it {what}{tail}?"
        return lead + self.pick(
            (
                f"what is the probability {what}{tail}?",
                f"what is the probability {what}{tail}?",
                f"[what is the|what's the] [probability|chance|likelihood] {what}{tail}?",
                f"[find|find|calculate|determine|compute|work out] the [probability|probability|chance] {what}{tail}.",
                f"[what are the chances|can you find the probability|how do I work out the probability|what is the chance] {what}{tail}?",
            )
        )

    def finish(
        self,
        sentences: Sequence[str],
        statements: Sequence[str],
        event: Event,
        getting: str = "",
        question: str = "",
    ) -> Problem:
        stop = "。" if self.zh else ". "
        story = "".join(s + stop for s in sentences if s)
        text = story + (question or self.ask(event, getting))
        if self.chance(0.08):
            text += (
                self.pick(("（结果用分数表示）", ""))
                if self.zh
                else " [Give your answer as a fraction.|Round to 4 decimal places.|Show your working.|Thanks!|Explain.]"
            )
        text = self.say(text, text)
        if not self.zh:
            text = re.sub(
                r"(?<![\d./])\b(1?\d)(?= \d)", lambda m: SMALL_NUMBERS[int(m[1])], text
            )  # "two 6s", never "2 6s"
            text = re.sub(r"(?:^|(?<=[.?] ))[a-z]", lambda m: m[0].upper(), text)
            if self.chance(0.06):
                text = text.lower().rstrip(".?")
        lines = [
            *statements,
            *([f"observe({event.known_logic})"] if event.known_logic else []),
            f"probability({event.logic})",
        ]
        return Problem("zh-Hans" if self.zh else "en", text, "\n".join(s + "." for s in lines if s))


def times(w: Writer, n: int) -> str:
    return "once" if n == 1 else "twice" if n == 2 and w.chance(0.85) else f"{w.num(n, True)} times"
