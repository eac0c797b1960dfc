"""Problems about a group whose members have two properties."""

from collections.abc import Sequence

from training.generators.english import plural
from training.generators.probability.bayes import member
from training.generators.probability.terms import Event, an, attribute, require, signed, take, value_of
from training.generators.probability.vocabulary import (
    HABITS,
    PEOPLE,
    PREFERENCES,
    SOCIETIES,
    ZH_HABITS,
    ZH_PREFERENCES,
    ZH_SURVEYED,
)
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def two_properties(w: Writer, a: str, b: str, subject: str, again: str, cases: Sequence[str]) -> Event:
    x, y, does_a, does_b, case = value_of(a), value_of(b), w.verb(a), w.verb(b), w.pick(cases)
    lead, start = a.partition("*")[0], subject + " " * (not w.zh)
    short = (
        b.split("*")[1]
        if lead and b.startswith(lead) and b.endswith("*") and a.endswith("*") and w.chance(0.6)
        else ""
    )
    second = (lead.partition(" ")[2] + short if short else does_b) if not w.zh else does_b
    if case == "given":
        return Event(*member(w, again, a, w.chance(0.85)), "", *member(w, subject, b, w.chance(0.8)))
    if case == "single":
        return Event(*member(w, subject, a, w.chance(0.7)))
    logic, english, chinese = {
        "or": (f"or({x}, {y})", f"{does_a} or {second}[||, or both]", f"{does_a}或{does_b}"),
        "and": (f"and({x}, {y})", f"{does_a} and {second}", f"{does_a}且{does_b}"),
        "neither": (
            f"and(not({x}), not({y}))",
            f"neither {does_a} nor {does_b}",
            f"既{w.verb(a, true=False)}也{w.verb(b, true=False)}",
        ),
        "only": (
            f"and({x}, not({y}))",
            f"{does_a} but {'not ' + second if short else w.verb(b, true=False)}",
            f"{does_a}但{w.verb(b, true=False)}",
        ),
        "one": (
            f"or(and({x}, not({y})), and({y}, not({x})))",
            f"{does_a} or {second}, but not both",
            "恰好只符合其中一项",
        ),
    }[case]
    return Event(f"all(d, {logic})", start + w.say(english, chinese))


def survey_problem(
    w: Writer,
    sentences: list[str],
    statements: list[str],
    noun: str,
    phrases: Sequence[str],
    cases: Sequence[str],
) -> Problem:
    again = w.say(f"[the|this] {noun}", "[此人|这个人]")
    subject = w.say(
        f"[a randomly chosen {noun}|{an(noun)} picked at random|a randomly selected {noun}]", "随机选出的一人"
    )
    if w.chance(0.6):
        sentences, subject = (
            [
                *sentences,
                w.say(
                    f"[one {noun}|{an(noun)}|one of them] is [chosen|selected|picked] at random",
                    "从中[随机选|任选]一人",
                ),
            ],
            again,
        )
    return w.finish(
        sentences,
        [*statements, take(1, False)],
        two_properties(w, phrases[0], phrases[1], subject, again, cases),
    )


def overlap(w: Writer) -> Problem:
    noun, places = (w.pick(("学生", "员工", "居民")), "") if w.zh else w.pick(SOCIETIES)
    place = w.say(
        an(w.pick(places.split() or ["group"])),
        {"学生": "[某班|某校]", "员工": "某公司", "居民": "某小区"}.get(noun, ""),
    )
    a, b = w.some(w.pick(ZH_HABITS if w.zh else HABITS), 2)
    style = w.pick(("count", "count", "count", "%", "%", "decimal"))
    total = (
        w.pick((25, 28, 30, 32, 36, 40, 45, 50, 60, 75, 80, 100, 120, 150, 200, 500))
        if style == "count"
        else 100
    )
    both, only_a, only_b = (w.pick(range(2, total * 3 // 10)) for _ in range(3))
    x, y, do_a, do_b = value_of(a), value_of(b), w.verb(a, True), w.verb(b, True)
    third = w.pick(("and", "and", "and", "and", "neither", "or"))
    amount = {"and": both, "or": both + only_a + only_b, "neither": total - both - only_a - only_b}[third]
    require(len({total, amount, both + only_a, both + only_b}) == 4)
    short = not w.zh and style != "decimal" and "be " not in a + b and w.chance(0.6)
    facts = [f"size(g, {total})"] * (style == "count")
    parts: list[str] = []
    for k, logic, many, one in (
        (both + only_a, x, do_a, w.verb(a)),
        (both + only_b, y, do_b, w.verb(b)),
        (
            amount,
            *{
                "and": (
                    f"and({x}, {y})",
                    "do both" if short else w.say(f"{do_a} and {do_b}", f"既{do_a}又{do_b}"),
                    f"{w.verb(a)} and {w.verb(b)}",
                ),
                "or": (
                    f"or({x}, {y})",
                    "do at least one of these"
                    if short
                    else w.say(f"{do_a} or {do_b} or both", f"{do_a}或{do_b}"),
                    f"{w.verb(a)} or {w.verb(b)} (or both)",
                ),
                "neither": (
                    f"and(not({x}), not({y}))",
                    "do neither"
                    if short
                    else w.say(
                        f"neither {do_a} nor {do_b}", f"既{w.verb(a, true=False)}也{w.verb(b, true=False)}"
                    ),
                    f"neither {w.verb(a)} nor {w.verb(b)}",
                ),
            }[third],
        ),
    ):
        words, term = (w.num(k), str(k)) if style == "count" else w.hundredths(style, k)
        facts.append(f"{'has' if style == 'count' else 'share'}(g, {term}, {logic})")
        parts.append(
            w.say(f"the probability that {an(noun)} {one} is {words}", f"{many}的概率为{words}")
            if style == "decimal"
            else w.say(
                f"{words} {f'of the {plural(noun)} ' * (style == '%' and not parts)}{many}",
                f"{words}{'人' if style == 'count' else '的人'}{many}",
            )
        )
    whole, detail = f"{total} {plural(noun)}", w.clauses(parts)
    setting = (
        w.say(
            f"[in {place} of {whole}, |of the {whole} in {place}, |there are {whole} in {place}. Of these, |out of {whole}, ]{detail}",
            f"{place}有{total}名{noun}，其中{detail}",
        )
        if style == "count"
        else w.say(f"in {place}, {detail}", f"{place}的{noun}中，{detail}")
    )
    cases = [
        c
        for c in (
            "or",
            "or",
            "and",
            "and",
            "neither",
            "neither",
            "only",
            "only",
            "one",
            "given",
            "given",
            "given",
        )
        if c != third
    ]
    return survey_problem(
        w, [setting], [*facts, attribute("p", [x]), attribute("q", [y])], noun, w.shuffled((a, b)), cases
    )


def two_way(w: Writer) -> Problem:
    if w.zh:
        noun, *rows = w.pick(ZH_SURVEYED)
        columns = w.pick(ZH_PREFERENCES)
    else:
        noun, _, values = w.pick(PEOPLE)
        rows, columns = w.some(values.split(), 2), w.pick(PREFERENCES)
        require(noun not in rows)
    columns, top = w.some(columns, 3 if len(columns) > 2 and w.chance(0.2) else 2), w.pick((20, 40, 90))
    form, facts, sentences = w.pick(("rows", "rows", "columns", "totals")), [], []
    binary = form == "totals" or w.chance(0.25)
    sides = (
        [(c, t) for c in [w.pick(w.pick(ZH_HABITS if w.zh else HABITS))] for t in (True, False)]
        if binary
        else [(c, True) for c in columns]
    )
    cells = {(row, side): w.fresh(2, top) for row in rows for side in sides}

    def state(row: str, side: tuple[str, bool]) -> int:
        facts.append(f"has(g, {cells[row, side]}, and({row}, {signed(*side)}))")
        return cells[row, side]

    if form == "columns":
        for side in sides:
            who = w.join([w.say(f"{state(r, side)} {plural(r)}", f"{cells[r, side]}名{r}") for r in rows])
            sentences.append(who + " " * (not w.zh) + w.verb(side[0], True, side[1]))
    for row in rows if form != "columns" else ():
        if form == "totals":
            size = sum(cells[row, side] for side in sides)
            require(size not in w.used)
            w.used.add(size)
            facts.append(f"has(g, {size}, {row})")
            k, do = state(row, sides[0]), w.verb(sides[0][0], True)
            sentences.append(
                w.say(
                    f"[{'of' if len(sentences) else 'out of'} the {size} {plural(row)}, {k} {do}|there are {size} {plural(row)}, {k} of whom {do}]",
                    f"{row}有{size}人，其中{k}人{do}",
                )
            )
        else:
            detail = w.clauses(
                [f"{state(row, s)}{'人' if w.zh else ' '}{w.verb(s[0], True, s[1])}" for s in sides]
            )
            sentences.append(w.say(f"[of|among] the {plural(row)}, {detail}", f"{row}中有{detail}"))
    opening = w.say(
        f"[a group of {plural(rows[0])} and {plural(rows[1])} [was surveyed|answered a questionnaire]|{w.name} surveyed some {plural(rows[0])} and {plural(rows[1])}]",
        f"对一些{rows[0]}和{rows[1]}进行调查",
    )
    row = w.pick(rows)
    being = f"是*{row}*" if w.zh else f"be {an(row).split()[0]} *{row}*"
    statements = [*facts, attribute("p", rows), attribute("q", (value_of(s[0]) for s in sides))]
    return survey_problem(
        w,
        [opening, *sentences],
        statements,
        noun,
        w.shuffled((being, w.pick(sides)[0])),
        ("given", "given", "given", "and", "or", "single"),
    )
