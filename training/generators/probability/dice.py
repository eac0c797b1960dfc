"""Problems about dice, coins and spinners."""

import re

from training.generators.english import plural
from training.generators.probability.drawing import experiment
from training.generators.probability.events import many_draws, one_draw
from training.generators.probability.number_events import aggregate, combine, number_kind
from training.generators.probability.terms import (
    Event,
    Kind,
    Pool,
    an,
    attribute,
    counted,
    require,
    take,
    zh_kind,
)
from training.generators.probability.vocabulary import COLOURS, ZH_COLOURS
from training.generators.probability.writer import Writer, times, with_s
from training.generators.problem import Problem


def die_words(w: Writer, sides: int, many: bool = False) -> str:
    noun = "dice" if many else w.pick(("die", "die", "die", "dice"))
    if sides == 6:
        return w.say(
            f"[|fair |fair |standard |ordinary |six-sided |fair 6-sided |unbiased ]{noun}",
            "[|质地均匀的|均匀的]骰子",
        )
    return w.say(
        f"[|fair ]{w.num(sides, True)}-sided {noun}[|| numbered 1 to {sides}]",
        f"[均匀的{sides}面骰子|标有1到{sides}的{sides}面骰子]",
    )


def dice(w: Writer) -> Problem:
    sides, n = w.pick((6,) * 10 + (4, 4, 5, 8, 8, 10, 12, 20)), w.pick((1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5))
    require(sides * n <= 40)
    spinner, together = w.chance(0.15), n > 1 and w.chance(0.55)
    verb, done = w.pick((("roll", "rolled"), ("roll", "rolled"), ("throw", "thrown"), ("toss", "tossed")))
    if spinner:
        together, verb = False, "spin"
        action = w.say(
            f"a [fair |]spinner with [|{sides} ]equal [sections|sectors] numbered 1 [to|through] {sides} is spun {times(w, n)}",
            f"[转动|自由转动]一个等分成{sides}份、分别标有1到{sides}的转盘{w.num(n, True)}次",
        )
    else:
        what = f"{w.num(n, True)} {die_words(w, sides, True)}" if together else an(die_words(w, sides))
        what = what.replace("two ", "a pair of ", 1) if together and n == 2 and w.chance(0.3) else what
        repeat = "" if together or (n == 1 and w.chance(0.6)) else " " + times(w, n)
        action = w.say(
            f"[{what} {'are' if together else 'is'} {done}|{w.name} {with_s(verb)} {what}|[you|I|we] {verb} {what}]{repeat}",
            f"[|{w.name}]"
            + (
                f"同时[掷|抛掷]{w.num(n, True)}[枚|颗]{die_words(w, sides)}"
                if together
                else f"[掷|抛掷]一[枚|颗]{die_words(w, sides)}{w.num(n, True)}次"
            ),
        )
    thing, roll = "spin" if spinner else "number" if together else w.pick((verb, "result")), w.rng.random()
    if n == 1:
        event = combine(
            w,
            number_kind(w, 1, sides),
            number_kind(w, 1, sides),
            w.say("the [number|result|score|outcome]", "[得到的数|结果]"),
            sides,
        )
    elif roll < 0.5:
        event = aggregate(w, 1, sides, n)
    elif roll < 0.6:
        require(n <= sides)
        event = w.pick(
            (
                Event(
                    "all_same(d, number)",
                    w.say(
                        "[both numbers are the same|the numbers match]"
                        if n == 2
                        else "all the numbers are the same",
                        "得到的数[都相同|相同]",
                    ),
                    "[doubles|a double|the same number twice]"
                    if n == 2
                    else "the same number every time" * (not together),
                ),
                Event(
                    "all_diff(d, number)",
                    w.say(
                        "the numbers are different"
                        if n == 2
                        else "[all the numbers are different|no number is repeated]",
                        "得到的数各不相同",
                    ),
                    f"{w.num(n, True)} different numbers",
                ),
            )
        )
    elif roll < 0.7:
        require(n == 2)
        x, y = w.rng.sample(range(1, sides + 1), 2)
        total = (
            f"aggcmp(d, number, sum, =:=, {x + y})",
            w.say(f"the [sum|total] is {x + y}", f"两数之和为{x + y}"),
        )
        shown = w.pick(
            (
                (
                    f"atleast(1, d, {x})",
                    w.say(f"at least one of the numbers is {an(str(x))}", f"至少有一个数是{x}"),
                ),
                (
                    f"nth(1, d, {x})",
                    w.say(
                        f"the first {'die shows' if together else thing + ' is'} {an(str(x))}",
                        f"第一个数是{x}",
                    ),
                ),
            )
        )
        differ = ("all_diff(d, number)", w.say("the two numbers are different", "两数不同"))
        link, words = w.pick((("and", "且"), ("or", "或")))
        event = w.pick(
            (
                Event(*total, "", *shown),
                Event(*shown, "", *total),
                Event(*total, "", *differ),
                Event(
                    f"{link}({shown[0]}, {total[0]})",
                    w.say(f"{shown[1]} {link} {total[1]}", shown[1] + words + total[1]),
                ),
            )
        )
    else:
        a = number_kind(w, 1, sides)
        b = number_kind(w, 1, sides)
        kinds = [counted(k) for k in ((a,) if a.size & b.size else (a, b))]
        event = many_draws(w, Pool(kinds, sides, thing, "个" if together else "次"), n, True, not together)
    facts = [f"numbered(g, 1, {sides})" if spinner else f"die(g, {sides})", take(n, True)]
    return experiment(w, action, facts, event, f"[getting|obtaining|{'spinning' if spinner else 'rolling'}]")


def coins(w: Writer) -> Problem:
    n, together = w.pick((1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 7, 8, 10, 12)), w.chance(0.35)
    together = together and n > 1
    verb, done = w.pick((("toss", "tossed"), ("flip", "flipped")))
    coin = w.say("[|fair |fair |unbiased ][coin|coin|coin|penny]", "硬币")
    what, repeat = (f"{w.num(n, True)} {plural(coin)}", "") if together else (an(coin), " " + times(w, n))
    action = w.say(
        f"[{what} {'are' if together else 'is'} {done}|{w.name} {with_s(verb)} {what}|[you|I] {verb} {what}]{repeat}",
        f"同时[抛|抛掷]{w.num(n, True)}枚[均匀的|]硬币"
        if together
        else f"[将|把|{w.name}把]一枚[质地均匀的|]硬币[抛|抛掷]{w.num(n, True)}次",
    )
    kinds = [
        zh_kind(v, c, 1) if w.zh else Kind(v, v[:-1], v, w.pick((v, "a " + v[:-1])), v, 1)
        for v, c in (("heads", "正面"), ("tails", "反面"))
    ]
    pool = Pool(kinds, 2, "coin" if together else verb, "枚" if together else "次")
    if n == 1:
        a = w.pick(kinds)
        event = Event(
            f"all(d, {a.value})", w.say(f"it [lands on|shows|comes up] {a.many}", f"{a.one}朝上"), a.after_is
        )
    elif w.chance(0.07):
        event = Event(
            "all_same(d, side)",
            w.say("[all the results are the same|the same side comes up throughout]", "朝上的面都相同"),
        )
    else:
        event = many_draws(w, pool, n, True, not together)
        if w.chance(0.5):
            event = event._replace(
                clause=re.sub(
                    r"\b(is|are) (?=heads|tails)",
                    lambda m: "lands on " if m[1] == "is" else "land on ",
                    event.clause,
                )
            )
    return experiment(w, action, ["coin(g)", take(n, True)], event, "[getting|getting|obtaining]")


def coin_and_die(w: Writer) -> Problem:
    sides = w.pick((6, 6, 6, 6, 4, 8, 10, 12))
    side, chinese = w.pick((("heads", "正面"), ("tails", "反面")))
    a, die = number_kind(w, 1, sides), die_words(w, sides)
    parts = w.shuffled(
        [
            (
                "coin({})",
                "[tosses|flips] a [|fair ]coin",
                "a coin is [tossed|flipped]",
                "抛一枚硬币",
                side,
                w.say(f"the coin [shows|lands on|comes up] {side}", f"硬币{chinese}朝上"),
                w.pick((side, "a " + side[:-1])),
            ),
            (
                f"die({{}}, {sides})",
                f"[rolls|throws] {an(die)}",
                f"{an(die)} is [rolled|thrown]",
                f"掷一枚{die}",
                a.value,
                w.say(f"the die shows {an(a.one)}", f"骰子的点数是{a.one}"),
                an(a.one),
            ),
        ]
    )
    x, y = parts
    action = w.say(
        f"[{w.name} {x[1]} and [|then ]{y[1]}|{x[2]} and {y[2]}]", f"[|{w.name}]{x[3]}，[再|同时]{y[3]}"
    )
    (p, d), (q, e) = ((x, "d"), (y, "e"))[:: w.pick((1, 1, -1))]
    link, joint = w.pick((("and", "且"), ("and", "并且"), ("and", "且"), ("or", "或")))
    event = Event(
        f"{link}(all({d}, {p[4]}), all({e}, {q[4]}))",
        w.say(f"{p[5]} {link} {q[5]}", p[5] + joint + q[5]),
        f"{p[6]} {link} {q[6]}",
    )
    return experiment(
        w, action, [x[0].format("g"), y[0].format("h"), "take(g, d, 1)", "take(h, e, 1)"], event, "getting"
    )


def spinners(w: Writer) -> Problem:
    n = w.pick((1, 1, 2, 2, 3, 4))
    w.used.add(n)
    colours = w.some(ZH_COLOURS if w.zh else COLOURS, w.pick((2, 3, 3, 4)))
    counts = [w.fresh(1, 9) for _ in colours]
    total, rest, part = sum(counts), w.chance(0.3), w.pick(("sections", "sectors", "parts", "slices"))
    parts = [
        w.say(f"{w.num(k)} {'is' if k == 1 else 'are'} {c}", f"{k}份是{c}色")
        for c, k in zip(colours, counts, strict=False)
    ]
    facts = [f"size(g, {total})", *(f"has(g, {k}, {c})" for c, k in zip(colours, counts, strict=False))]
    if rest:
        parts[-1] = w.say(f"the [rest|others] are {colours[-1]}", f"其余是{colours[-1]}色")
        facts.pop()
    setting = w.say(
        f"a [spinner|spinner|wheel|prize wheel] [has|is divided into|is split into] {w.num(total)} equal {part}[: |. Of these, |, of which ]{w.clauses(parts)}",
        f"一个转盘被[平均分成|等分成]{total}份，其中{w.clauses(parts)}",
    )
    kinds = [
        zh_kind(c, c + "色", k) if w.zh else Kind(c, c, c + "s", c, c, k)
        for c, k in zip(colours, counts, strict=False)
    ]
    pool = Pool(
        kinds, total, "result" if n == 1 else "spin", "次" * w.zh, "colour", w.say("[colour|color]", "颜色")
    )
    event = one_draw(w, pool) if n == 1 else many_draws(w, pool, n, True, True)
    if n == 1 and not w.zh:

        def landed(clause: str) -> str:
            return re.sub(
                r"^.*? (is not|isn't|will not be|is|will be) ",
                lambda m: "it does not land on " if "n" in m[1] else "it [lands|stops] on ",
                clause,
            )

        event = event._replace(clause=landed(event.clause), known=landed(event.known))
    elif w.zh:
        event = event._replace(
            clause=re.sub("抽到的|选出的", "指针所指的", event.clause),
            known=re.sub("抽到的|选出的", "指针所指的", event.known),
        )
    action = w.say(f"[it is spun|{w.name} spins it|you spin it] {times(w, n)}", f"转动转盘{w.num(n, True)}次")
    return w.finish(
        [setting, action], [*facts, attribute("colour", colours), take(n, True)], event, "[getting|spinning]"
    )
