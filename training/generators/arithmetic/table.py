"""The wording of amounts that differ by owner, kind, and time or place."""

import itertools

from training.generators.arithmetic.amounts import Amount
from training.generators.arithmetic.story import Story
from training.generators.arithmetic.vocabulary import ACTIVITIES, GOODS, HOLDERS, SCENES, SPOTS, TIMES
from training.generators.english import listed

Cell = tuple[str, str, str]  # owner, kind, time or place


class Table:
    """Amounts by owner, kind and time or place."""

    def __init__(self, s: Story) -> None:
        self.s = s
        goods, style = (
            s.pick(GOODS),
            s.pick(("have", "have", "act", "act", "act", "gather", "gather", "there", "hold")),
        )
        owners, times = ["@0", "@1", "@2"], [""]
        self.category, kinds = s.kinds(goods, 3)
        self.verb = s.pick(("have", "have", "have", "own")) if "eat" not in goods.losses else "have"
        if style in ("act", "gather"):
            self.verb, pool = s.pick(goods.gains + goods.losses[:2]), s.pick(TIMES)
            times = [pool[i] for i in sorted(s.rng.sample(range(len(pool)), min(3, len(pool))))]
            if style == "act":
                self.verb, self.category, nouns = s.pick(ACTIVITIES)
                kinds = s.mixed(nouns)[: 3 if self.category else 1]
        elif style == "there":
            owners, self.verb, times = ["there"], "be.P", s.rng.sample(SPOTS, 3)
            if s.chance(0.3):
                self.category, nouns, places, _, _ = s.pick(SCENES)
                kinds, times = s.mixed(nouns)[:3], s.mixed(places)[:3]
        elif style == "hold":
            owners, self.verb = s.pick(HOLDERS), "have"
        pools = [owners, kinds, times]
        self.varying = s.mixed([i for i in range(3) if len(pools[i]) > 1])[: s.pick((1, 1, 2, 2, 2, 3))]
        size = s.pick((2, 3, 3)) if len(self.varying) == 1 else 2
        self.axes = [pool[:size] if i in self.varying else pool[:1] for i, pool in enumerate(pools)]
        if 2 not in self.varying and style != "there" and s.chance(0.8):
            self.axes[2] = [""]
        if self.axes[2][0] and style != "there":
            s.past = True
        grid = list(itertools.product(self.axes[0], self.axes[1], self.axes[2]))
        keep = len(grid) if len(self.varying) == 1 else s.pick((3, 4, 4))
        self.cells: list[Cell] = [grid[i] for i in sorted(s.rng.sample(range(len(grid)), keep))]
        self.axes = [list(dict.fromkeys(c[i] for c in self.cells)) for i in range(3)]

    def state(self, cell: Cell, amount: object, bare: bool = False) -> str:
        owner, kind, time = cell
        core = f"{owner} [{self.verb}] {amount} {'' if bare else kind}".strip()
        if not time:
            return core
        if owner == "there" and not bare and self.s.chance(0.25):
            return f"{amount} {kind} [be.P] {time}"
        return f"{time}{self.s.pick(('', ','))} {core}" if self.s.chance(0.3) else f"{core} {time}"

    def predicate(self, owner: str, time: str, many: bool = False) -> str:
        if owner == "there":
            return f"[be.P] {self.s.pick(('there ', ''))}{time}"
        return f"[do{'.P' * many}] {owner} {self.verb} {time}"

    def count_of(self, cell: Cell) -> str:
        owner, kind, time = cell
        return (
            f"the number of {kind} {time}"
            if owner == "there"
            else f"the number of {kind} {owner} [{self.verb}] {time}"
        )

    def other(self, a: Cell, b: Cell) -> str | None:
        """What follows `than` when a is compared with b."""
        name = b[0] + "N" if b[0][0] == "@" else b[0]
        match [i for i in range(3) if a[i] != b[i]]:
            case [0]:
                return name + self.s.pick(("", "", " [do]", f" [{self.verb}]"))
            case [1]:
                return b[1]
            case [2]:
                return self.s.pick((b[2], b[2], f"{b[0]}{'e' * (b[0][0] == '@')} [{self.verb}] {b[2]}"))
            case [0, 2]:
                return f"{name} [{self.s.pick(('do', self.verb))}] {b[2]}"
        return None

    def compare(self, a: Cell, b: Cell, amount: Amount, word: str) -> str:
        other, scaled = self.other(a, b), word in ("times", "")
        if other is None or self.s.chance(0.1):
            link = (
                word or "of"
                if scaled
                else {"more": self.s.say("{more|greater} than"), "fewer": "less than"}[word]
            )
            return f"{self.count_of(a)} [be] {amount} {link} {self.count_of(b)}"
        head = f"{amount} {word} as many {a[1]}" if scaled else f"{amount} {word} {a[1]}"
        if not scaled and a[1] == b[1] and a[1] != "dollars" and self.s.chance(0.15):
            head = f"{amount} {a[1]} {word}"
        link = "as" if scaled else "than"
        if a[2] and a[2] == b[2]:
            return f"{a[2]}, {a[0]} [{self.verb}] {head} {link} {other}"
        return f"{a[0]} [{self.verb}] {head} {a[2]} {link} {other}"

    def line(self) -> list[Cell]:
        """Cells that differ along a single axis, or all of them."""
        s, anchor, axis = self.s, self.s.pick(self.cells), self.s.pick(self.varying)
        cells = [c for c in self.cells if all(c[i] == anchor[i] for i in range(3) if i != axis)]
        if len(cells) < 2 or s.chance(0.12):
            return self.cells
        return s.mixed(cells)[:2] if s.chance(0.4) else cells

    def span(self, cells: list[Cell]) -> tuple[str, str, str, bool]:
        """Owner, kind and time phrases that cover just these cells."""
        s, (owners, kinds, times) = self.s, [list(dict.fromkeys(c[i] for c in cells)) for i in range(3)]
        whole = [
            len(part) > 1 and len(part) == len(axis)
            for part, axis in zip((owners, kinds, times), self.axes, strict=False)
        ]
        owner = owners[0] if len(owners) == 1 else listed([o + "N" * (o[0] == "@") for o in owners])
        if whole[0] and s.chance(0.45):
            owner = "they"
        kind = self.category if whole[1] and s.chance(0.65) else listed(kinds)
        time = "" if whole[2] and s.chance(0.5) else listed(times)
        return owner, kind, time, len(owners) > 1

    def ask_total(self, cells: list[Cell]) -> str:
        s, (owner, kind, time, many) = self.s, self.span(cells)
        if s.chance(0.15):
            tail = "" if owner == "there" else f"{owner} [{self.verb}{'.P' * many}]"
            return s.say(
                "{what [be]|find|work out|calculate} the {total|total|combined} number of <k> <r> <t>",
                k=kind,
                r=tail,
                t=time,
            )
        ending = s.say("{together|combined|in all|altogether}" if many else "{in all|altogether|in total}")
        ending = "" if (time or owner != "there") and s.chance(0.25) else ending
        return s.say(
            "{how many <k> <p> <e>|how many <k> <p> <e>|how many <k> <p> <e>|{in all|altogether}, how many <k> <p>}",
            k=kind,
            p=self.predicate(owner, time, many) if time or owner != "there" else "[be.P] there",
            e=ending,
        )

    def ask_one(self, cell: Cell) -> str:
        if self.s.chance(0.1):
            return self.s.say("{find|what [be]|work out} ") + self.count_of(cell)
        return f"how many {cell[1]} {self.predicate(cell[0], cell[2])}"

    def ask_gap(self, large: Cell, small: Cell) -> str:
        word, a, b = self.s.pick((("more", large, small), ("more", large, small), ("fewer", small, large)))
        other = self.other(a, b)
        if other is None or self.s.chance(0.1):
            return self.s.say(
                "{what [be] the difference between <x> and <y>|how much {greater|larger} [be] <l> than <m>}",
                x=self.count_of(a),
                y=self.count_of(b),
                l=self.count_of(large),
                m=self.count_of(small),
            )
        if other == b[1] and (a[2] or self.s.chance(0.7)):
            return f"how many {word} {a[1]} than {other} {self.predicate(a[0], a[2])}"
        return f"how many {word} {a[1]} {self.predicate(a[0], a[2])} than {other}"

    def state_all(self, known: dict[Cell, Amount]) -> list[str]:
        s, clauses = self.s, []
        cells = s.mixed(list(known), 0.4)
        while cells:
            first = cells.pop(0)
            axis = s.pick(self.varying)
            mates = [c for c in cells if all(c[i] == first[i] for i in range(3) if i != axis)]
            if not mates or s.chance(0.35):
                clauses.append(self.state(first, known[first]))
                continue
            cells, run = [c for c in cells if c not in mates], [first, *mates]
            noun = s.pick(("", f" {first[1]}")) if first[1] != "dollars" else " dollars"
            if axis == 1:
                clauses.append(self.state(first, listed([f"{known[c]} {c[1]}" for c in run]), bare=True))
            elif axis == 2:
                parts = [f"{known[c]}{noun if c != first else ' ' + c[1]} {c[2]}" for c in run]
                clauses.append(f"{first[0]} [{self.verb}] {listed(parts)}")
            else:
                parts = [f"{c[0]} [{self.verb}] {known[c]}{noun if c != first else ' ' + c[1]}" for c in run]
                text = (
                    listed(parts)
                    if len(parts) > 2
                    else s.pick((" and ", ", while ", ", but ", ", and ")).join(parts)
                )
                clauses.append(f"{first[2]}, {text}" if first[2] else text)
        return clauses
