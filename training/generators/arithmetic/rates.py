"""The wording of count × each = total."""

from typing import NamedTuple

from training.generators.arithmetic.story import IN_ALL, Story
from training.generators.arithmetic.vocabulary import ACTIVITIES, GOODS, PEOPLE, PRODUCTS, WARES
from training.generators.english import plural


class Rate(NamedTuple):
    """Wordings of count x each = total. Slots: n count, e each, T the total with its noun, u and us the unit, k the thing."""

    each: str
    count_each: str
    total_count: str
    total_each: str
    ask_total: str
    ask_each: str
    ask_count: str


HOLDS = "{{each|every} <u> {[hold]|[have]|[contain]} <e> <k>|there [be.P] <e> <k> in {each|every} <u>|<e> <k> [go.P] in each <u>|a <u> [hold] <e> <k>}"


PACKS = "{[put]|[pack]|[sort]|[divide]|[place]}"


COSTS = "{{each|a|one} <u> [cost] <e> dollars|<us> [cost.P] <e> dollars {each|apiece}|the price of a <u> [be] <e> dollars|<us> [sell.P] for <e> dollars each}"


PACE = "<a> [<v>] <e> <k> {a|per|each|every} <u>"


USES = "{each <u> {[need]|[take]|[use]} <e> <k>|it [take] <e> <k> to make {a|one} <u>|<a> [use] <e> <k> {for each|per|for every} <u>}"


RATES = {
    "container": Rate(
        HOLDS,
        "{<a> {[have]|[buy]|[fill]|[bring]} <n> <us> {of <k>; "
        + HOLDS
        + "|with <e> <k> in each{| <u>| one}}|<a> {[have]|[buy]|[get]} <n> <us> of <e> <k>{| each}|"
        + HOLDS
        + "; <a> {[have]|[buy]} <n> {<us>|full <us>|<us> of <k>}|<a> [put] <e> <k> {in|into} each of <n> <us>}",
        "{<a> "
        + PACKS
        + " <T> {equally|evenly} into <n> <us>|<a> [put] <T> into <n> <us>, with the same number in each|<a> [use] <T> to fill <n> <us> equally}",
        "{<a> "
        + PACKS
        + " <T> into <us>{ of <e>| of <e> each|, <e> to a <u>|, with <e> in each <u>}|<a> [put] <T> into <us>; "
        + HOLDS
        + "}",
        "how many <k> {[be.P] in {<a>s|all the|the} <us>|[do.P] the <us> {hold|contain}}" + IN_ALL,
        "how many <k> {[be.P] {there |}in {each|one} <u>|[go.P] {in|into} each <u>|[do] each <u> {hold|get|contain}}",
        "how many <us> {[do] <a> {fill|need|use}|[be.P] {needed|filled}}",
    ),
    "row": Rate(
        "{each <u> [have] <e> <k>|there [be.P] <e> <k> in {each|every} <u>}",
        "{<a> {[arrange]|[place]} <k> in <n> <us> {of <e>|with <e> in each <u>}|there [be.P] <n> <us> of <k>; each <u> [have] <e> <k>}",
        "<a> {[arrange]|[place]|[put]} <T> in <n> {equal <us>|<us> of the same size}",
        "<a> {[arrange]|[place]} <T> in <us>{ of <e>|, with <e> in each <u>|, <e> per <u>}",
        "how many <k> [be.P] {there |}in {the|all the} <us>" + IN_ALL,
        "how many <k> [be.P] {there |}in {each|one|a} <u>",
        "how many <us> {[be.P] there|[do] <a> make}",
    ),
    "share": Rate(
        "<a> [give] each <u> <e> <k>",
        "{<a> [give] <e> <k> to each of {<a>h |}<n> <us>|<a> [have] <n> <us>; <a> [give] {each <u> <e> <k>|<e> <k> to every <u>}|<n> <us> each {[get.P]|[receive.P]} <e> <k> from <a>o}",
        "{<a> {[share]|[divide]|[split]|[distribute]} <T> {equally|evenly} among <n> <us>|<a> [give] <T> to <n> <us>, the same number to each}",
        "{<a> {[hand out]|[give out]|[share out]} <T>{, <e> to each <u>|, giving each <u> <e>| so that every <u> [get] <e>}|<a> [give] <T> to some <us>; each <u> {[get]|[receive]} <e> <k>}",
        "how many <k> {[do] <a> {give|hand out} to the <us>|[do.P] the <us> {get|receive}} {in all|altogether|in total}",
        "how many <k> [do] {each|every|one} <u> {get|receive}",
        "how many <us> {[get.P]|[receive.P]} <k>",
    ),
    "time": Rate(
        PACE,
        "{"
        + PACE
        + " for <n> <us>|"
        + PACE
        + "; <a> [keep] this up for <n> <us>|for <n> <us>, <a> [<v>] <e> <k> {a|each} <u>}",
        "{<a> [<v>] <T> {in|over} <n> <us>{, the same number each <u>| at a steady rate}|it [take] <a>o <n> <us> to <v> <T> at a steady {pace|rate}}",
        "{<a> {[want]|[need]|[plan]} to <v> <T>; " + PACE + "|" + PACE + "; <a> [have] to <v> <T>}",
        "how many <k> [do] <a> <v> {in all|altogether|in total|in that time}",
        "how many <k> [do] <a> <v> {each|per|in one|in a} <u>",
        "how many <us> {[do] it take <a>o|[do] <a> need} to {<v> that many <k>|reach that total}",
    ),
    "price": Rate(
        COSTS,
        "{<a> {[buy]|[order]} <n> <us> {at|for} <e> dollars {each|apiece}|<a> {[buy]|[order]} <n> <us>; "
        + COSTS
        + "|"
        + COSTS
        + "; <a> [buy] <n> <us>}",
        "{<a> {[pay] <T> for|[spend] <T> on} <n> {identical <us>|<us> of the same price|<us>}|<n> <us> [cost.P] {<T> in all|a total of <T>}}",
        "{<a> [spend] <T> on <us>; "
        + COSTS
        + "|"
        + COSTS
        + "; <a> [pay] <T> for some <us>|<a> [spend] <T> on <us> that [cost.P] <e> dollars each}",
        "{how much [do] <a> {pay for|spend on} the <us>|what [be] the total cost of the <us>|how many dollars [do] <a> spend on <us>}",
        "{how much [do] {each|one|a single} <u> cost|what [be] the {price|cost} {of one|per|of each} <u>}",
        "how many <us> [do] <a> {buy|get}",
    ),
    "make": Rate(
        USES,
        "{<a> [make] <n> <us>; " + USES + "|" + USES + "; <a> [make] <n> <us>}",
        "<a> [use] <T> to make <n> {identical <us>|<us>, with the same number in each}",
        "{<a> [have] <T>; " + USES + "|" + USES + "; <a> [have] <T>}",
        "how many <k> [do] <a> {need|use} {for the <us>|for all the <us>}",
        "how many <k> [do] {each <u> take|<a> use {for each|per} <u>}",
        "how many <us> {can|could} <a> make{| with the <k>}",
    ),
}


def rate_world(s: Story, style: str) -> tuple[dict[str, str], dict[str, str]]:
    """Slots for a rate, and for a second rate that could be confused with it."""
    goods = s.pick(GOODS)
    category, kinds = s.kinds(goods, 2)
    first = {"a": "@0", "k": kinds[0], "c": category}
    if style == "time":
        verb, group, nouns = s.pick(ACTIVITIES) if s.chance(0.7) else (s.pick(goods.gains), category, kinds)
        nouns, short = s.mixed(nouns), s.scale < 40
        first |= {
            "v": verb,
            "k": nouns[0],
            "c": group,
            "u": s.pick(("day", "day", "week", "hour" if short else "month")),
        }
        second = first | ({"k": nouns[1]} if group and s.chance(0.4) else {"a": "@1"})
    else:
        product, parts = s.pick(PRODUCTS)
        units = s.rng.sample(
            {
                "container": goods.containers,
                "row": ["row", "pile", "group", "line"],
                "share": PEOPLE,
                "price": WARES,
                "make": [product, product],
            }[style],
            2,
        )
        if style in ("price", "make"):
            kinds = ["dollars"] * 2 if style == "price" else s.mixed(parts)
        first |= {"u": units[0], "k": kinds[0]}
        second = first | {"u": units[1], "k": kinds[1]}
        if style == "container" and s.chance(0.4):
            second["k"] = first["c"] = kinds[0]
    return first | {"us": plural(first["u"])}, second | {"us": plural(second["u"])}
