"""Problems about equal groups."""

from training.generators.arithmetic.amounts import gap, op
from training.generators.arithmetic.rates import COSTS, HOLDS, RATES, USES, rate_world
from training.generators.arithmetic.story import IN_ALL, Draft, Story
from training.generators.arithmetic.vocabulary import ACTIVITIES, GOODS, PEOPLE, PRODUCTS, WARES
from training.generators.english import plural
from training.generators.problem import Retry


def equal_groups(s: Story) -> Draft:
    style = s.pick(
        (
            "container",
            "container",
            "container",
            "row",
            "share",
            "share",
            "time",
            "time",
            "time",
            "price",
            "price",
            "make",
        )
    )
    rate, (slots, rival) = RATES[style], rate_world(s, style)
    s.slots |= slots
    mode = s.pick(("total", "total", "total", "each", "each", "count", "count", "pair", "scale"))
    count = s.number(2, s.pick((9, 12, 25)))
    each = s.price() if style == "price" and mode in ("total", "pair") else s.number(2, s.pick((9, 12, 40)))
    s.slots |= {"n": count, "e": each}
    if mode == "pair" and style in ("container", "time", "price", "share"):
        count2, each2 = s.number(2, 12), s.number(2, 20)
        first, second = s.mixed(
            [s.facts(rate.count_each), s.facts(rate.count_each, **rival, n=count2, e=each2)]
        )
        clauses = first + second
        one, two = op("groups", count, each), op("groups", count2, each2)
        large, small = (slots, rival) if one.value > two.value else (rival, slots)
        s.slots |= {
            "x": large["us"],
            "y": small["us"],
            "k1": large["k"],
            "k2": small["k"],
            "a1": large["a"],
            "a2": small["a"],
        }
        both, more = {
            "container": (
                "how many <c> [be.P] there {in all|altogether}",
                "how many more <k> [be.P] in the <x> than in the <y>"
                if large["k"] == small["k"]
                else "how many more <k1> than <k2> [be.P] there",
            ),
            "share": (
                "how many <c> [do] <a> give out {in all|altogether}",
                "how many more <k1> than <k2> [do] <a> give out",
            ),
            "price": (
                "{how much [do] <a> {spend|pay} {in all|altogether|in total}|what [be] the total {cost|bill}}",
                "how much more [do] <a> spend on <x> than on <y>",
            ),
            "time": (
                "how many <k> [do.P] @0N and @1N <v> {in all|altogether}",
                "how many more <k> [do] <a1>N <v> than <a2>N {in all|in total}",
            )
            if rival["a"] == "@1"
            else (
                "how many <c> [do] <a> <v> {in all|altogether}",
                "in all, how many more <k1> than <k2> [do] <a> <v>",
            ),
        }[style]
        roll = s.draw()
        if roll < 0.25:
            return Draft(clauses, s.say(rate.ask_total).replace("in that time", "in all"), one)
        return (
            Draft(clauses, s.say(both), op("total", one, two))
            if roll < 0.72
            else Draft(clauses, s.say(more), gap(one, two))
        )
    if mode in ("each", "count", "scale"):
        total = s.given(count.value * each.value)
        s.slots["T"] = f"{total} {slots['k']}"
    if mode == "scale" and style in ("time", "price", "make", "container"):
        new = s.number(2, 20)
        question = s.say(
            {
                "time": "at {that|this|the same} rate, how many <k> would <a> <v> in <m> <us>",
                "price": "how much would <m> {of these |}<us> cost",
                "make": "how many <k> would <a> need for <m> <us>",
                "container": "how many <k> would <m> such <us> hold",
            }[style],
            m=new,
        )
        return Draft(s.facts(rate.total_count), question, op("proportion", count, total, new))
    if mode in ("each", "scale"):
        clauses, question, answer = s.facts(rate.total_count), s.say(rate.ask_each), op("share", total, count)
    elif mode == "count":
        clauses, question, answer = s.facts(rate.total_each), s.say(rate.ask_count), op("fit", total, each)
    elif style in ("time", "price", "make", "container") and s.chance(0.35):
        clauses, answer = s.facts(rate.each), op("groups", count, each)
        question = s.say(
            {
                "time": "how many <k> {[do]|would} <a> <v> in <n> <us>",
                "price": "{how much {[do.P]|would} <n> <us> cost|what [be] the cost of <n> <us>}",
                "make": "how many <k> [be.P] needed {for|to make} <n> <us>",
                "container": "how many <k> [be.P] {there |}in <n> <us>",
            }[style]
        )
    else:
        clauses, question, answer = s.facts(rate.count_each), s.say(rate.ask_total), op("groups", count, each)
    if s.chance(0.4) and not (style == "make" and mode == "count"):
        extra = s.say(rate.each, **rival, e=s.number(2, 20))
        if style != "time" and rival["k"] != slots["k"] and s.chance(0.3):
            extra = s.say("{<a> also [have] <m> <j>|@1 [have] <m> <j>}", m=s.number(), j=rival["k"])
        clauses = [*clauses, extra] if " also " in extra or s.chance(0.5) else [extra, *clauses]
    return Draft(clauses, question, answer)


def two_levels(s: Story) -> Draft:
    goods = s.pick(GOODS)
    outer, middle, inner = s.number(2, 9), s.number(2, 12), s.number(2, 20)
    unit, big = s.pick(goods.containers), s.pick(("cart", "trunk", "van", "cabinet", "wagon", "locker"))
    s.slots |= {
        "u": unit,
        "us": plural(unit),
        "B": big,
        "Bs": plural(big),
        "k": s.pick(goods.kinds),
        "n": outer,
        "m": middle,
        "e": inner,
    }
    units, per, everything = (
        op("groups", outer, middle),
        op("groups", middle, inner),
        op("groups", op("groups", outer, middle), inner),
    )
    roll = s.draw()
    if roll < 0.4:
        clauses = s.facts("{there [be.P] <n> <Bs>|<a> [load] <n> <Bs>}") + s.mixed(
            s.facts(
                "{each <B> {[hold]|[have]|[contain]} <m> <us>|there [be.P] <m> <us> in {each|every} <B>}; "
                + HOLDS
            ),
            0.3,
        )
        options = [("how many <k> [be.P] there" + IN_ALL, everything)] * 3 + [
            ("how many <us> [be.P] there" + IN_ALL, units),
            ("how many <k> [be.P] in {each|one} <B>", per),
        ]
        if s.chance(0.3):
            total = s.given(everything.value)
            s.slots["t"] = total
            if s.chance(0.5):
                return Draft(
                    s.facts(
                        "<a> [pack] <t> <k> into <us>; "
                        + HOLDS
                        + "; {each <B> [hold] <m> <us>|<a> [load] the <us> into <Bs>, <m> to a <B>}"
                    ),
                    *s.pick(
                        [
                            (
                                s.say("how many <Bs> [do] <a> {fill|need}"),
                                op("fit", op("fit", total, inner), middle),
                            )
                        ]
                        * 2
                        + [(s.say("how many <us> [do] <a> fill"), op("fit", total, inner))]
                    ),
                )
            return Draft(
                s.facts(
                    "<n> <Bs> [hold.P] <t> <k> in all; each <B> [have] <m> <us>; every <u> [hold] the same number of <k>"
                ),
                s.say("how many <k> [be.P] in each <u>"),
                op("share", total, units),
            )
    elif roll < 0.65:
        clauses = s.mixed(
            s.facts("<a> [buy] <n> <us> of <k>; " + HOLDS + "; {each|a|one} <u> [cost] <m> dollars"), 0.3
        )
        options = [
            ("how much [do] <a> {spend|pay}" + IN_ALL, units),
            ("how many <k> [do] <a> {buy|get}" + IN_ALL, op("groups", outer, inner)),
        ]
    elif roll < 0.82:
        clauses = s.facts(
            "<a> [have] <n> <us> of <k>; "
            + HOLDS
            + "; <a> [sell] all the <k> {for|at} <m> dollars {each|apiece}"
        )
        options = [
            (
                "how many dollars [do] <a> {make|earn|take in}",
                op("groups", op("groups", outer, inner), middle),
            )
        ] * 3 + [("how many <k> [do] <a> sell", op("groups", outer, inner))]
    else:
        if middle.value > 7:
            raise Retry
        verb, _, nouns = s.pick(ACTIVITIES)
        s.slots |= {"v": verb, "k": s.pick(nouns)}
        clauses = s.facts(
            "<a> [<v>] <e> <k> {a|per} day{, <m> days a week|; <a> [do] this <m> days {a|each} week}"
        )
        options = [("how many <k> [do] <a> <v> in <n> weeks", op("groups", outer, per))] * 2 + [
            ("how many <k> [do] <a> <v> {in a|each|per} week", per)
        ]
    question, answer = s.pick(options)
    return Draft(clauses, s.say(question), answer)


def remainders(s: Story) -> Draft:
    size = s.number(3, 12)
    total = s.given(size.value * s.between(2, 14) + s.between(1, size.value - 1))
    goods, style = s.pick(GOODS), s.pick(("pack", "pack", "ride", "buy", "share", "time", "make"))
    unit, kind = s.pick(goods.containers), s.pick(goods.kinds)
    if style == "pack":
        facts = "<a> {[have]|[need] to pack|[want] to pack} <t> <k>; {each|a|one} <u> {[hold]|can hold|[have] room for} <e> <k>"
        asks = {
            "groups_needed": "{how many <us> [do] <a> need {to hold|for|to pack} all the <k>|what is the {least|smallest} number of <us> that will hold all the <k>}",
            "full_groups": "how many {<us> can <a> fill completely|full <us> can <a> {make|pack}}",
            "left_over": "{after <a> [fill] as many <us> as possible, how many <k> [be.P] left over|how many <k> [be.P] left over once <a> [fill] all the <us> <a>e can}",
        }
    elif style == "ride":
        unit, kind = (
            s.pick(["van", "boat", "table", "tent", "cabin", "minibus", "raft", "bench", "cable car"]),
            plural(s.pick(PEOPLE[2:])),
        )
        facts = "{there [be.P] <t> <k>|<t> <k> [be.P] on a trip|<t> <k> [come.P] to a camp}; {each|a|one} <u> {[hold]|can take|[have] room for} {|up to }<e> <k>"
        asks = {
            "groups_needed": "how many <us> {[be.P] needed{| for everyone| so that nobody is left out}|[do.P] they need}",
            "full_groups": "how many <us> can be completely filled",
            "left_over": "if they [fill.P] the <us> in turn, how many <k> [be.P] in the <u> that [be] not full",
        }
    elif style == "buy":
        unit, kind, facts = s.pick(WARES), "dollars", "<a> [have] <t> dollars{| to spend}; " + COSTS
        asks = {
            "full_groups": "{how many <us> can <a> {buy|afford}|what is the greatest number of <us> <a> can buy}",
            "left_over": "how much money [be] left {if|after} <a> [buy] as many <us> as possible",
        }
    elif style == "share":
        unit, facts = (
            s.pick(PEOPLE),
            "<a> {[share]|[divide]} <t> <k> equally among <e> <us>, giving out as many whole <k> as possible",
        )
        asks = {
            "full_share": "how many <k> [do] each <u> {get|receive}",
            "left_over": "how many <k> {[be.P] left over|[remain.P]}",
        }
    elif style == "make":
        unit, parts = s.pick(PRODUCTS)
        kind, facts = s.pick(parts), "<a> [have] <t> <k>; " + USES
        asks = {
            "full_groups": "how many {complete |whole |}<us> can <a> make",
            "left_over": "how many <k> [be.P] left after <a> [make] as many <us> as possible",
        }
    else:
        facts = "<a> [need] <t> <k>; <k> {[come.P]|[be.P] sold} only in <us> of <e>"
        asks = {"groups_needed": "how many <us> {must <a>|[do] <a> have to|should <a>} buy"}
    s.slots |= {"t": total, "e": size, "u": unit, "us": plural(unit), "k": kind}
    name, clauses = s.pick(list(asks)), s.mixed(s.facts(facts), 0.25)
    if style == "ride" and s.chance(0.35):
        adults = s.number(2, 9)
        clauses = s.facts("<t> <k> and <m> teachers [go.P] on a trip; each <u> [hold] <e> people", m=adults)
        name, total = "groups_needed", op("total", total, adults)
        asks[name] = "how many <us> [be.P] needed for everyone"
    elif style != "buy" and s.chance(0.25):
        clauses.append(
            s.say(
                "{each|a} <u> [cost] <m> dollars" if style in ("pack", "time") else "@1 [be] <m> years old",
                m=s.number(6, 30),
            )
        )
    return Draft(clauses, s.say(asks[name]), op(name, total, size))
