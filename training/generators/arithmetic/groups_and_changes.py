"""Problems that join equal groups with gains and losses, shopping among them."""

import math

from training.generators.arithmetic.amounts import gap, op
from training.generators.arithmetic.ledger import Ledger, forward
from training.generators.arithmetic.rates import HOLDS, RATES
from training.generators.arithmetic.story import IN_ALL, Draft, Story
from training.generators.arithmetic.vocabulary import GOODS, PEOPLE, WARES
from training.generators.english import listed, plural


def change_then_groups(s: Story) -> Draft:
    style = s.pick(("container", "container", "share", "row", "price"))
    goods = s.pick(GOODS)
    kind = "dollars" if style == "price" else s.pick(goods.kinds)
    book, rate = Ledger(s, goods, kind), RATES[style]
    if style == "price":
        book.gains, book.losses = ["earn", "find", "win"], ["lose", "donate", "spend"]
    unit = s.pick(
        {
            "container": goods.containers,
            "share": PEOPLE[2:4] + PEOPLE[6:],
            "row": ["row", "pile", "group"],
            "price": WARES,
        }[style]
    )
    count, each = s.between(2, 12), s.between(2, 12)
    events = [
        book.event("@0", kind, s.pick((1, -1, -1)), s.number(2, 30), s.pick(("", "", partner)))
        for partner in ("@1", "@2")[: s.pick((1, 1, 2))]
    ]
    start = s.given(count * each - sum(e.signs["@0"] * e.amount.value for e in events))
    amount = forward(start, events, "@0")
    whole = s.say(
        "{the rest|the remaining <k>|the rest of the <k>|what [be] left}"
        if events[-1].signs["@0"] < 0
        else "{all <a>h <k>|all of <a>h <k>}",
        k=kind,
    )
    s.slots |= {"u": unit, "us": plural(unit), "k": kind, "T": whole.replace("dollars", "money")}
    clauses = [book.start("@0", f"{start} {kind}"), *book.narrate(events)]
    if style != "price" and s.chance(0.5):
        clauses += s.facts(rate.total_count, n=(known := s.given(count)))
        question, answer = s.say(rate.ask_each), op("share", amount, known)
    else:
        clauses += s.facts(rate.total_each, e=(known := s.given(each)))
        question, answer = s.say(rate.ask_count), op("fit", amount, known)
    return Draft(clauses, question, answer)


def groups_then_change(s: Story) -> Draft:
    goods = s.pick(GOODS)
    book, unit = Ledger(s, goods, kind := s.pick(goods.kinds)), s.pick(goods.containers)
    count, each = s.number(2, 12), s.number(3, 24)
    s.slots |= {"u": unit, "us": plural(unit), "k": kind, "n": count, "e": each}
    stock, roll = op("groups", count, each), s.draw()
    clauses = s.facts("<a> [have] <n> <us> of {<e> <k> each|<k>, with <e> in each <u>|<k>; " + HOLDS + "}")
    if roll < 0.45:
        events = [
            book.event("@0", kind, s.pick((1, -1, -1)), s.number(2, stock.value - 1), s.pick(("", "", p)))
            for p in ("@1", "@2")[: s.pick((1, 1, 2))]
        ]
        book.kinds = [kind, unit]  # a bare number could be a number of containers
        return Draft(
            clauses + book.narrate(events),
            book.ask_end("@0", kind, events[-1].signs["@0"] < 0),
            forward(stock, events, "@0"),
        )
    if roll < 0.55:
        gone = s.number(2, max(2, count.value - 1))
        clauses.append(s.say("<a> {[sell]|[give away]|[donate]} <m> {of the|whole|full} <us>", m=gone))
        return Draft(clauses, book.ask_end("@0", kind, True), op("groups", op("loss", count, gone), each))
    if roll < 0.65:
        clauses.append(s.say("<a> also [have] <m> {loose|extra|single} <k>", m=(loose := s.number())))
        return Draft(clauses, s.say("how many <k> [do] <a> have" + IN_ALL), op("total", stock, loose))
    if roll < 0.75:
        among = s.given(s.pick([d for d in range(2, 16) if stock.value % d == 0 and d not in s.used] or [0]))
        s.slots |= {"u": (person := s.pick(PEOPLE)), "us": plural(person)}
        return Draft(
            clauses + s.facts(RATES["share"].total_count, T=f"all the {kind}", n=among),
            s.say(RATES["share"].ask_each),
            op("share", stock, among),
        )
    if roll < 0.85:
        start = s.number(stock.value + 2)
        s.slots |= {"u": (person := s.pick(PEOPLE)), "us": plural(person)}
        if s.chance(0.35):
            left = s.given(start.value - stock.value)
            return Draft(
                [*s.facts(RATES["share"].count_each), book.end("@0", kind, left, True)],
                book.ask_start("@0", kind),
                op("before_loss", left, stock),
            )
        return Draft(
            [book.start("@0", f"{start} {kind}"), *s.facts(RATES["share"].count_each)],
            book.ask_end("@0", kind, True),
            op("loss", start, stock),
        )
    start, verb = s.number(), s.pick(("buy", "get", "receive"))
    clauses = [
        book.start("@0", f"{start} {kind}"),
        *s.facts("<a> [<v>] <n> <us> of {<e> <k> each|<k>; " + HOLDS + "}", v=verb),
    ]
    return Draft(clauses, book.ask_end("@0", kind, False), op("gain", start, stock))


def shopping(s: Story) -> Draft:
    wares = s.rng.sample(WARES, s.pick((2, 3, 3)))
    prices = {ware: s.price() for ware in wares}
    tags = [
        s.say(
            "{a <u> [cost] <e> dollars|a <u> [be] <e> dollars|<us> [cost.P] <e> dollars each}",
            u=w,
            us=plural(w),
            e=p,
        )
        for w, p in prices.items()
    ]
    clauses, chosen, roll = (
        [listed(tags)] if s.chance(0.5) else tags,
        s.mixed(wares)[: s.pick((1, 2, 2, 2, 3))],
        s.draw(),
    )
    if roll < 0.15:
        cheap, dear = sorted(s.mixed(wares)[:2], key=lambda w: prices[w].value)
        return Draft(
            clauses,
            s.say(
                "how much {more [do] a <x> cost than a <y>|less [do] a <y> cost than a <x>|cheaper [be] a <y> than a <x>|more expensive [be] a <x> than a <y>}",
                x=dear,
                y=cheap,
            ),
            gap(prices[dear], prices[cheap]),
        )
    counts = {w: s.number(2, 9) for w in chosen[:1] if len(chosen) == 1 or s.chance(0.5)}
    costs = [op("groups", counts[w], prices[w]) if w in counts else prices[w] for w in chosen]
    bill = op("total", *costs) if len(costs) > 1 else costs[0]
    clauses.append(
        "@0 [buy] " + listed([f"{counts[w]} {plural(w)}" if w in counts else f"a {w}" for w in chosen])
    )
    if not counts and len(chosen) == len(wares) and s.chance(0.7):
        clauses = ["@0 [buy] " + listed([f"a {w} for {p} dollars" for w, p in prices.items()])]
    if roll < 0.55 or len(s.used) > 4:
        return Draft(
            clauses,
            s.say("{how much [do] @0 {spend|pay}" + IN_ALL + "|what [be] the total cost of @0s purchase}"),
            bill,
        )
    cash = s.given(10 * math.ceil((bill.value + 1) / 10) + s.pick((0, 0, 10)))
    if roll < 0.75:
        return Draft(
            [*clauses, s.say("@0 {[pay] with|[give] the cashier|[hand over]} <m> dollars", m=cash)],
            s.say("how much change {[do] @0 {get|receive|get back}|should @0 get}"),
            op("loss", cash, bill),
        )
    return Draft(
        [s.say("@0 {[have]|[go] shopping with} <m> dollars", m=cash), *clauses],
        s.say("how much money [do] @0 have left"),
        op("loss", cash, *costs),
    )
