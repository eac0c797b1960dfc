"""Problems about a fraction or percent of an amount."""

from fractions import Fraction

from training.generators.arithmetic.amounts import Amount, op
from training.generators.arithmetic.story import IN_ALL, Draft, Story
from training.generators.arithmetic.vocabulary import GOODS, SPOTS, WARES
from training.generators.problem import Retry


def portion(s: Story, percent: bool) -> Amount:
    if percent:
        value = s.pick((5, 10, 10, 15, 20, 20, 25, 25, 30, 35, 40, 45, 50, 60, 70, 75, 80))
        return s.given(Fraction(value, 100), f"{value}/100")
    text = s.pick(
        [
            "1/2",
            "1/2",
            "1/3",
            "1/3",
            "2/3",
            "1/4",
            "1/4",
            "3/4",
            "1/5",
            "2/5",
            "3/5",
            "4/5",
            "1/6",
            "5/6",
            "3/8",
            "5/8",
            "3/10",
            "7/10",
        ]
    )
    return s.given(Fraction(*map(int, text.split("/"))), text)


def fractions(s: Story) -> Draft:
    percent, goods = s.chance(0.45), s.pick(GOODS)
    f = portion(s, percent)
    whole = s.given(f.value.denominator * s.between(2, 15) * s.pick((1, 1, 2, 5)))
    part, roll = op("part_of", f, whole), s.draw()
    s.slots |= {"f": f, "t": whole, "k": s.pick(goods.kinds), "W": "percent" if percent else "fraction"}
    if s.chance(0.55):
        s.slots["v"], s.slots["v2"] = s.rng.sample(goods.losses, 2)
        if s.chance(0.2):
            s.slots |= {"k": "dollars", "v": "spend", "v2": "donate"}
        s.slots["K"] = "money" if s.slots["k"] == "dollars" else s.slots["k"]
        have, does, number = (
            "<a> {[have]|[have]|[start] with} <t> <k>",
            "<a> [<v>] <f> of {the|<a>h} <K>",
            "<a> [<v>] <p> <k>",
        )
        second, asked, others = (
            "<a> [<v2>] <g> of the original {amount|total}",
            "[do] <a> <v>",
            "{[do] <a> have left|[do] <a> still have}",
        )
        asked_whole, share, remainder = (
            "[do] <a> {have at first|start with}",
            "what <W> of {the|<a>h} <K> [do] <a> <v>",
            "loss",
        )
    else:
        if s.chance(0.5):
            s.slots["x"], s.slots["y"] = s.rng.sample(
                ["red", "blue", "green", "yellow", "white", "black"]
                if "pink" in goods.adjectives
                else ["small", "large"],
                2,
            )
            s.slots["p0"] = s.pick(SPOTS)
        else:
            s.slots["k"], s.slots["p0"] = (
                s.pick(["students", "children", "campers", "members", "players"]),
                s.pick(["in the club", "at the camp", "on the trip", "in the hall"]),
            )
            s.slots["x"], s.slots["y"] = s.mixed(
                s.pick((("boys", "girls"), ("beginners", "experts"), ("in red shirts", "in blue shirts")))
            )
        have, does, number = (
            "there [be.P] <t> <k> <p0>",
            "<f> of the <k> [be.P] <x>",
            "<p> of the <k> [be.P] <x>",
        )
        second, asked, others = "<g> of the <k> [be.P] <y>", "[be.P] <x>", "[be.P] not <x>"
        asked_whole, share, remainder = "[be.P] there" + IN_ALL, "what <W> of the <k> [be.P] <x>", "rest"
    if roll < 0.15:
        known = s.given(part.value)
        return Draft(
            s.facts(does + "{; that [be]|, which [be]} <p> <k>", p=known),
            s.say("how many <k> " + asked_whole),
            op("whole_from", known, f),
        )
    if roll < 0.3:
        known = s.given(part.value)
        return Draft(
            s.facts(have + "; " + number, p=known),
            s.say(share),
            op("percent_of" if percent else "fraction_of", known, whole),
        )
    clauses = s.facts(have + "; " + does)
    if roll < 0.42 and remainder == "loss":
        more = s.number(2, max(3, int(whole.value - part.value) - 1))
        return Draft(
            clauses + s.facts("then <a> [<v2>] <m> <k>", m=more),
            s.say("how many <k> " + others),
            op("loss", whole, part, more),
        )
    if s.chance(0.3):
        g = portion(s, percent)
        other = op("part_of", g, whole)
        if (
            other.value % 1
            or f.value + g.value > 1
            or (remainder == "rest" and f.value + g.value < 1 and s.slots["x"] in ("boys", "girls"))
        ):
            raise Retry
        clauses += s.facts(second, g=g)
        if remainder == "loss" and s.chance(0.5):
            return Draft(clauses, s.say("how many <k> " + others), op("loss", whole, part, other))
        return Draft(clauses, s.say("how many <k> " + asked), part)
    if s.chance(0.2):
        clauses.append(
            s.say(
                "@1 [be] <m> years old" if remainder == "rest" else "@1 [have] <m> <k> of @1h own",
                m=s.number(6, 60),
            )
        )
    if s.chance(0.55):
        return Draft(clauses, s.say("how many <k> " + asked), part)
    return Draft(clauses, s.say("how many <k> " + others), op(remainder, whole, part))


def price_changes(s: Story) -> Draft:
    f, up = portion(s, True), s.chance(0.4)
    price = s.given(f.value.denominator * s.between(2, 12))
    s.slots |= {"f": f, "t": price, "u": s.pick(WARES)}
    change = (
        "{the price {[go] up|[increase]} by <f>|the shop [raise] the price by <f>}"
        if up
        else "{it [be] on sale for <f> off|the price [be] {cut|reduced} by <f>|there [be] a discount of <f> on it}"
    )
    new, roll = op("raised" if up else "reduced", price, f), s.draw()
    if roll < 0.2:
        known = s.given(new.value)
        return Draft(
            s.facts(
                "a <u> [cost] <p> dollars after a <f> <w>", p=known, w="price increase" if up else "discount"
            ),
            s.say("{what was the original price|how much did it cost before}"),
            op("before_raise" if up else "before_cut", known, f),
        )
    clauses = s.facts(
        "{a <u> {usually |normally |}[cost]|the regular price of a <u> [be]} <t> dollars; " + change
    )
    if roll < 0.5:
        return Draft(
            clauses,
            s.say(
                "{by how many dollars [do] the price rise|how much [be] the increase in dollars}"
                if up
                else "how many dollars {would be taken off the price|[do] a buyer save}"
            ),
            op("part_of", f, price),
        )
    return Draft(clauses, s.say("{what [be] the {new|final} price|how much does the <u> cost now}"), new)
