"""The wording of gains, losses and transfers."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from training.generators.arithmetic.amounts import Amount, op
from training.generators.arithmetic.story import Story
from training.generators.arithmetic.vocabulary import GOODS, SCENES, TRANSFERS, WARES, Goods
from training.generators.problem import Retry


class Event(NamedTuple):
    kind: str
    signs: dict[str, int]  # who gains (+1) and who loses (-1)
    amount: Amount
    told: str  # the clause, with `#` for the amount
    asked: str  # follows "how many things"
    than: str  # follows "than"


class Ledger:
    """People, or a place, whose amounts change."""

    def __init__(self, s: Story, goods: Goods | None = None, kind: str = "") -> None:
        self.s = s
        self.taken: set[str | tuple[str, int]] = set()  # verbs and moves already told
        self.place = ""
        if goods is None and s.chance(0.25):
            self.category, kinds, places, self.gains, self.losses = s.pick(SCENES)
            self.place = s.pick(places)
            self.kinds = s.mixed(kinds)[:2] if s.chance(0.7) else [self.category]
        elif goods is None and s.chance(0.15):
            self.category, self.kinds = "", ["dollars"]
            self.gains, self.losses = ["earn", "find", "win"], ["spend", "lose", "donate", "spend"]
        else:
            goods = goods or s.pick(GOODS)
            self.category, self.kinds = s.kinds(goods, 2) if not kind else ("", [kind])
            self.gains, self.losses = goods.gains, goods.losses

    def fresh(self, options: Sequence[str]) -> str:
        options = [o for o in options if o not in self.taken]
        if not options:
            raise Retry
        self.taken.add(word := self.s.pick(options))
        return word

    def event(self, who: str, kind: str, sign: int, amount: Amount, partner: str = "") -> Event:
        s = self.s
        if self.place:
            if (kind, sign) in self.taken:
                raise Retry
            self.taken.add((kind, sign))
            verb = f"[{s.pick(self.gains if sign > 0 else self.losses)}.P]"
            return Event(
                kind, {who: sign}, amount, f"# {s.pick(('more ', '')) * (sign > 0)}{kind} {verb}", verb, verb
            )
        if (
            not partner
            and s.chance(0.7)
            and not self.taken.issuperset(self.gains if sign > 0 else self.losses)
        ):
            verb = self.fresh(self.gains if sign > 0 else self.losses)
            told = s.say(
                "<w> [<v>] {# <k>|# <k>|# more <k>}"
                if sign > 0
                else "<w> [<v>] {# <k>|# <k>|# <k>|# of {the|<w>h} <k>}",
                w=who,
                v=verb,
                k=kind,
            )
            if kind == "dollars":
                told = f"{who} [{verb}] # dollars" + (
                    f" on a {s.pick(WARES)}" if verb == "spend" and s.chance(0.7) else ""
                )
            return Event(kind, {who: sign}, amount, told, f"[do] {who} {verb}", f"{who} [{verb}]")
        outsider = not partner
        partner = partner or self.fresh(("friend", "neighbor", "cousin", "classmate", "teacher", "coach"))
        options = [
            p for p in TRANSFERS if not self.taken & set(p) and not (kind == "dollars" and p[0] == "sell")
        ]
        give, get = s.pick(options)
        if give == "sell":
            self.taken |= {give, get}
        other = f"the {partner}" if outsider else partner
        giver, taker = (other, who) if sign > 0 else (who, other)
        slots = {
            "g": giver,
            "t": taker,
            "go": giver + "o" * (giver[0] == "@"),
            "to": taker + "o" * (taker[0] == "@"),
            "k": kind,
            "v": give,
            "r": get,
        }
        told = s.say(
            "{<g> [<v>] <to> # <k>|<g> [<v>] # <k> to <to>|<t> [<r>] # <k> from <go>|<g> [<v>] # <k> to <to>}",
            **slots,
        )
        asked, than = s.say(
            "{[do] <g> <v> to <to>; <g> [<v>] to <to>|[do] <t> <r> from <go>; <t> [<r>] from <go>}", **slots
        ).split("; ")
        return Event(
            kind,
            {who: sign, other: -sign},
            amount,
            told.replace(other, f"a {partner}") if outsider else told,
            asked,
            than,
        )

    def start(self, who: str, phrase: str, late: bool = False) -> str:
        if late:
            return self.s.say(
                "{at first|at the start|to begin with|originally}, <w> <x> <p>",
                w="there were" if self.place else f"{who} had",
                x=phrase,
                p=self.place,
            )
        return self.s.say(
            "{there [be.P] <x> <p>|there [be.P] <x> <p>|<x> [be.P] <p>|{at first|at the start}, there [be.P] <x> <p>}"
            if self.place
            else "{<w> [have] <x>|<w> [have] <x>|<w> [have] <x>|<w> [start] {with|out with|the day with} <x>|{at first|to begin with|initially}, <w> [have] <x>}",
            w=who,
            x=phrase,
            p=self.place,
        )

    def end(self, who: str, kind: str, amount: Amount, down: bool) -> str:
        return self.s.say(
            "{now there are <n> <k> <l><p>|there are now <n> <k> <p>|in the end there [be.P] <n> <k> <l><p>|that [leave] <n> <k> <p>}"
            if self.place
            else "{now <w> has <n> <k> <l>|<w> now has <n> <k> <l>|<w> has <n> <k> <l>now|<w> [end] up with <n> <k>|in the end <w> [have] <n> <k> <l>|that [leave] <w>o with <n> <k>}",
            w=who,
            n=amount,
            k=kind,
            p=self.place,
            l="left " * (down and self.s.chance(0.6)),
        )

    def ask_end(self, who: str, kind: str, down: bool) -> str:
        left = down and self.s.chance(0.6)
        if self.place:
            return self.s.say(
                "how many <k> {[be.P] left <p>|[be.P] still <p>|[remain.P] <p>}"
                if left
                else "how many <k> {are <p> now|are there <p> now|[be.P] <p> {in the end|after that}}",
                k=kind,
                p=self.place,
            )
        return self.s.say(
            "how many <k> {does <w> have left|[do] <w> have left|does <w> still have|[be] <w> left with}"
            if left
            else "{how many <k> {does <w> have now|does <w> have now|[do] <w> end up with|[do] <w> have {in the end|after that|then}}"
            "|how many <k> does <w> have now|{find|work out} the number of <k> <w> has now}",
            k=kind,
            w=who,
        )

    def ask_start(self, who: str, kind: str) -> str:
        return self.s.say(
            "how many <k> were {there |}<p> {at first|to begin with|at the start|originally|in the beginning}"
            if self.place
            else "how many <k> did <w> {have {at first|to begin with|at the start|originally|initially|in the beginning}|start with|begin with}",
            k=kind,
            w=who,
            p=self.place,
        )

    def narrate(self, events: list[Event], hidden: Event | None = None) -> list[str]:
        s, clauses = self.s, []
        for i, event in enumerate(events):
            clause = event.told.replace(
                "#", s.pick(("some", "some", "several")) if event is hidden else str(event.amount)
            )
            clause = re.sub(r"(some|several) dollars", "some money", clause)
            if (
                len({e.kind for e in events}) == 1 == len(self.kinds)
                and event.kind != "dollars"
                and s.chance(0.3)
            ):
                clause = re.sub(rf"( of \S+)? {event.kind}", "", clause)
            clauses.append(
                s.say("{then |later |later, |after that, |next, }" if i else "{then |later }")
                * s.chance(0.5 if i else 0.25)
                + clause
            )
        return clauses


def forward(
    start: Amount, events: Sequence[Event], who: str, names: tuple[str, str] = ("gain", "loss")
) -> Amount:
    for sign, run in itertools.groupby(events, lambda e: e.signs[who]):
        start = op(names[sign < 0], start, *[e.amount for e in run])
    return start


def backward(end: Amount, events: Sequence[Event], who: str) -> Amount:
    for event in reversed(events):
        end = op("before_gain" if event.signs[who] > 0 else "before_loss", end, event.amount)
    return end
