"""Problems about totals, differences, comparisons and missing parts."""

import re
from fractions import Fraction

from training.generators.arithmetic.amounts import Amount, gap, op
from training.generators.arithmetic.story import Draft, Story
from training.generators.arithmetic.table import Cell, Table
from training.generators.arithmetic.vocabulary import ACTIVITIES, GOODS, TIMES
from training.generators.english import listed
from training.generators.problem import Retry


def table_question(t: Table, values: dict[Cell, Amount], focus: Cell | None) -> tuple[str, Amount]:
    s, roll = t.s, t.s.draw()
    if roll < (0.55 if focus else 0.03):
        cell = focus if focus and s.chance(0.96) else s.pick(t.cells)
        return t.ask_one(cell), values[cell]
    if roll < (0.88 if focus else 0.55):
        cells = t.line()
        return t.ask_total(cells), op("total", *[values[c] for c in cells])
    pair = s.mixed(t.line() if s.chance(0.8) else t.cells)[:2]
    small, large = sorted(pair, key=lambda c: values[c].value)
    answer = op("difference", values[large], values[small])
    numbers = re.findall(r"[\d/]+", answer.program)
    if len(set(numbers)) < len(numbers) and not re.search("times|/", answer.program):
        raise Retry  # the shared amount cancels, so a shorter program would do
    return t.ask_gap(large, small), answer


def amounts(s: Story) -> Draft:
    t = Table(s)
    values = {cell: s.number() for cell in t.cells}
    return Draft(t.state_all(values), *table_question(t, values, None))


def comparisons(s: Story) -> Draft:
    t = Table(s)
    cells = s.mixed(t.cells)
    values = {cells[0]: s.given(s.between(2, 4 + s.scale // 4) * s.pick((2, 3, 4, 5, 6)))}
    stated, clauses, focus = dict(values), [], None
    if s.chance(0.07):
        other = t.other(cells[1], cells[0])
        stated[cells[1]] = s.given(values[cells[0]].value * s.between(2, 9))
        stated |= {c: s.number() for c in cells[2:]}
        owner, kind, time = cells[1]
        question = (
            f"how many times as many {kind} {t.predicate(owner, time)} as {other}"
            if other and other != cells[0][1]
            else f"{t.count_of(cells[1])} [be] how many times {t.count_of(cells[0])}"
        )
        return Draft(t.state_all(stated), question, op("how_many_times", stated[cells[1]], stated[cells[0]]))
    for cell in cells[1:]:
        if focus and s.chance(0.5):
            values[cell] = stated[cell] = s.number()
            continue
        near = [c for c in values if t.other(cell, c)] or list(values)
        source = focus if focus and focus in near and s.chance(0.6) else s.pick(near)
        base, forward, word = (
            values[source],
            s.chance(0.55),
            s.pick(("more",) * 4 + ("fewer",) * 4 + ("times",) * 3 + ("",)),
        )
        if word == "times":
            factors = [f for f in range(2, 9) if f not in s.used and (forward or base.value % f == 0)] or [2]
            amount, name = s.given(s.pick(factors)), "times" if forward else "times_fewer"
            values[cell] = op(name, base, amount)
        elif not word:
            bottom = s.pick([f for f in (2, 2, 2, 3, 4) if not forward or base.value % f == 0] or [0])
            if not bottom:
                raise Retry
            amount = s.given(Fraction(1, bottom), f"1/{bottom}")
            values[cell] = op("part_of", amount, base) if forward else op("whole_from", base, amount)
        else:
            amount = s.number(2, max(3, int(base.value) - 2))
            values[cell] = op("more_than" if (word == "more") == forward else "less_than", base, amount)
        other = t.other(source, cell)
        if not forward and source in stated and other and source[1] == cell[1] and word and s.chance(0.4):
            link = "times as many as" if word == "times" else f"{word} than"
            unit = "dollars" if cell[1] == "dollars" and word != "times" else ""
            link = f"{word} dollars than" if unit else link
            clauses.append(
                s.say(
                    "<x>{, which [be]|. ^that [be]|,} <n> <l> <o>",
                    n=amount,
                    l=link,
                    o=other,
                    x=f"{source[0]} [{t.verb}] {stated.pop(source)} {source[1]} {source[2]}",
                )
            )
        else:
            subject, other_cell = (cell, source) if forward else (source, cell)
            clauses.append(t.compare(subject, other_cell, amount, word))
        focus = cell
    return Draft(s.mixed(t.state_all(stated) + clauses, 0.45), *table_question(t, values, focus))


def missing_part(s: Story) -> Draft:
    t = Table(s)
    cells = t.line()
    if sum(len({c[i] for c in cells}) > 1 for i in range(3)) > 1:
        raise Retry
    values = {cell: s.number() for cell in t.cells}
    hidden = s.pick(cells)
    whole = s.given(sum(values[c].value for c in cells))
    del values[hidden]
    owners, kinds, times = [list(dict.fromkeys(c[i] for c in cells)) for i in range(3)]
    owner = listed([o + "N" * (o[0] == "@" and len(owners) > 1) for o in owners])
    verb = t.verb + ".P" * (len(owners) > 1)
    fact = s.say(
        "{<o> [<v>] <n> <k> <t> {in all|altogether|in total}|<o> [<v>] a total of <n> <k> <t>|{altogether|in all}, <o> [<v>] <n> <k> <t>}",
        o=owner,
        v=verb,
        n=whole,
        k=listed(kinds),
        t=listed(times),
    )
    answer = op("rest", whole, *[values[c] for c in cells if c != hidden])
    clauses = [fact, *t.state_all(values)] if s.chance(0.6) else [*t.state_all(values), fact]
    if len(cells) == 2 and s.chance(0.2):
        known = next(c for c in cells if c != hidden)
        order = (hidden, known) if answer.value > values[known].value else (known, hidden)
        return Draft(clauses, t.ask_gap(*order), gap(answer, values[known]))
    return Draft(clauses, t.ask_one(hidden), answer)


def goal(s: Story) -> Draft:
    verb, _, nouns = s.pick(ACTIVITIES) if s.chance(0.7) else ((g := s.pick(GOODS)).gains[0], "", g.kinds)
    s.past = False
    s.slots |= {"v": verb, "k": s.pick(nouns)}
    times = s.pick(TIMES)[: s.between(1, 3)]
    done = [s.number() for _ in times]
    left = s.between(2, s.scale)
    target = s.given(sum(d.value for d in done) + left)
    aim = s.say("@0 {wants|needs|plans|has|hopes|is trying} to <v> <n> <k>{| in all}", n=target)
    progress = [
        s.say("{@0 [<v>.p] <n> <k> <t>|<t>, @0 [<v>.p] <n> <k>}", n=d, t=t)
        for d, t in zip(done, times, strict=False)
    ]
    if len(done) == 1 and s.chance(0.7):
        progress = [
            s.say(
                "{so far @0 has [<v>.n] <n> <k>|@0 has already [<v>.n] <n> <k>|@0 has [<v>.n] <n> <k> so far}",
                n=done[0],
            )
        ]
    extra = [s.say("@1 [<v>.p] <n> <k>", n=s.number())] if s.chance(0.25) else []
    goal_words = " to reach @0h own goal" if extra else s.pick(("", "", " to reach @0h goal"))
    if s.chance(0.25):
        s.used.discard(target.value)
        togo = s.given(left)
        return Draft(
            [
                *progress,
                s.say("@0 still {needs|has} to <v> <n> more <k> to {reach|meet} @0h {goal|target}", n=togo),
                *extra,
            ],
            s.say("how many <k> {is @0s goal|does @0 want to <v> in all}"),
            op("total", *done, togo),
        )
    question = s.say(
        "how many {more <k> {does @0 {need|have} to|must @0} <v><g>|<k> does @0 still {need|have} to <v><g>}",
        g=goal_words,
    )
    return Draft([aim, *progress, *extra], question, op("rest", target, *done))
