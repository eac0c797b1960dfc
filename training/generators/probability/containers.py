"""Problems about drawing from bags, boxes and groups of people."""

from collections.abc import Sequence

from training.generators.english import plural
from training.generators.probability.drawing import drawing_problem
from training.generators.probability.terms import (
    Event,
    Kind,
    Pool,
    adjective_kind,
    an,
    attribute,
    noun_kind,
    require,
    union_for,
    zh_kind,
)
from training.generators.probability.vocabulary import (
    ADJECTIVE_KINDS,
    COLOURS,
    HOLDERS,
    NAMES,
    NOUN_KINDS,
    PEOPLE,
    QUALITY,
    THINGS,
    ZH_COLOURS,
    ZH_HOLDERS,
    ZH_KINDS,
    ZH_PEOPLE,
    ZH_THINGS,
)
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def choose_pool(w: Writer, size: int, people: bool) -> tuple[Pool, str]:
    top = w.pick((9, 12, 12, 15, 20, 30, 60))
    counts = [w.fresh(1 if w.chance(0.1) else 2, top) for _ in range(size)]
    holder, measure, word, name = w.pick(ZH_HOLDERS if w.zh else HOLDERS), "", "kind", "kind"
    roll = w.rng.random()
    if w.zh:
        word = "种类"
        if people:
            thing, holders, values = w.pick(ZH_PEOPLE)
            holder, measure = w.pick(holders.split()), w.pick("名名位")
        elif roll < 0.3:
            measure, thing, values = w.pick(ZH_KINDS)
        else:
            (measure, thing), values, word, name = w.pick(ZH_THINGS), " ".join(ZH_COLOURS), "颜色", "colour"
        suffix = "" if name == "kind" else thing if thing == "球" else "色" + thing
        kinds = [
            zh_kind(v, v + suffix, c) for v, c in zip(w.some(values.split(), size), counts, strict=False)
        ]
    elif people:
        thing, holders, values = w.pick(PEOPLE)
        holder, measure = w.pick(holders.split()), "who"
        kinds = [noun_kind(v, v, c) for v, c in zip(w.some(values.split(), size), counts, strict=False)]
    elif roll < 0.18:
        thing, word, values = w.pick(NOUN_KINDS)
        kinds = [noun_kind(v, v, c) for v, c in zip(w.some(values.split(), size), counts, strict=False)]
    else:
        if roll < 0.36:
            thing, word, values = w.pick(ADJECTIVE_KINDS)
        elif roll < 0.6 and size == 2:
            thing, *pair = w.pick(QUALITY)
            values, word = " ".join(pair), ""
        else:
            thing, values, word, name = (
                w.pick(THINGS),
                " ".join(COLOURS),
                w.pick(("colour", "color")),
                "colour",
            )
        kinds = [
            adjective_kind(v, thing, c) for v, c in zip(w.some(values.split(), size), counts, strict=False)
        ]
    return Pool(kinds, sum(counts), thing, measure, "" if people or not word else name, word), holder


def listing(w: Writer, pool: Pool, kinds: Sequence[Kind]) -> str:
    if w.zh:
        after = w.chance(0.3)
        return w.join(
            [f"{k.one}{k.size}{pool.measure}" if after else f"{k.size}{pool.measure}{k.one}" for k in kinds]
        )
    short = " " in kinds[0].one and kinds[-1].size > 1 and w.chance(0.5)
    return w.join(
        [
            f"{w.num(k.size)} {k.after_are if short and k != kinds[-1] else k.one if k.size == 1 else k.many}"
            for k in kinds
        ]
    )


def holding(w: Writer, holder: str, contents: str, people: bool = False) -> str:
    if people:
        return w.say(
            f"[{an(holder)} [has|consists of|is made up of] {contents}|there are {contents} in {an(holder)}|{w.name}'s {holder} has {contents}]",
            f"{holder}[有|共有]{contents}",
        )
    there = "there is" if contents.startswith(("1 ", "one ")) else "there are"
    return w.say(
        w.pick(
            (
                f"{an(holder)} [contains|contains|holds|has|is filled with] {contents}",
                f"{an(holder)} contains {contents}",
                f"[{there} {contents} in {an(holder)}|in {an(holder)} {there} {contents}]",
                f"{w.name} [has|keeps|puts|places] {contents} in {an(holder)}",
                f"[{w.name}'s|my|the] {holder} [contains|has|holds] {contents}",
            )
        ),
        f"[一个|一个不透明的|]{holder}[里|中][有|装有|放着|装着]{contents}",
    )


def container(w: Writer) -> Problem:
    people = w.chance(0.25)
    pool, holder = choose_pool(w, w.pick((2, 2, 2, 3, 3, 3, 4, 5)), people)
    form = w.pick(("list", "list", "list", "list", "sized", "rest", "rest", "some"))
    kinds, m = list(pool.kinds), pool.measure
    stated = kinds[:-1] if form in ("rest", "some") else kinds
    facts = [f"has(g, {k.size}, {k.value})" for k in stated]
    name = pool.attribute or "kind"
    if form == "list":
        contents = listing(w, pool, kinds)
        setting, source = (
            holding(w, holder, contents, people),
            f"{an(holder)} {'of' if people else '[containing|with|that holds]'} {contents}",
        )
        if len(kinds) > 2 and not w.zh and w.chance(0.15):
            setting = f"{holding(w, holder, listing(w, pool, kinds[:-1]), people).replace('consists of', 'has').replace('is made up of', 'has')}. The {holder} also has {listing(w, pool, kinds[-1:])}"
        elif w.chance(0.1):
            setting += w.say(
                f". There were {w.fresh(21, 90)} [visitors|spectators] at the last event"
                if people
                else f"[. They are well mixed|. The {holder} weighs {w.fresh(100, 900)} grams|. The {holder} cost ${w.fresh(6, 40)}]",
                "" if people else "，[它们的大小和质地都相同|已经混合均匀]",
            )
    else:
        require(pool.total not in w.used)
        whole = w.say(f"{w.num(pool.total)} {plural(pool.thing)}", f"{pool.total}{m}{pool.thing}")
        states = [
            (w.num(k.size), "is " + k.after_is if k.size == 1 else "are " + k.after_are) for k in stated
        ]
        parts = [
            f"{k.size}{m}是{k.one}" if w.zh else " ".join(s) for k, s in zip(stated, states, strict=False)
        ]
        if form == "rest":
            parts.append(
                w.say(
                    f"[the rest|the rest|the others|all the others|the remainder] are {kinds[-1].after_are}",
                    f"[其余|剩下的|其余的都]是{kinds[-1].one}",
                )
            )
        detail = w.clauses(parts)
        which = w.clauses([f"{states[0][0]} of {'whom' if people else 'which'} {states[0][1]}", *parts[1:]])
        source = f"{an(holder)} of {whole}, {which}"
        opening = holding(w, holder, whole, people)
        setting = w.say(
            w.pick(
                (
                    f"{opening}. [Of these, |Of them, |Among them, |]{detail}",
                    f"{an(holder)} has {whole}, {which}",
                    f"[of|out of] the {whole} in {an(holder)}, {detail}",
                    f"{an(holder)} has {whole}, of {'whom' if people else 'which'} {detail}",
                    f"{opening}: {listing(w, pool, kinds) if form == 'sized' else detail}",
                )
            ),
            f"{opening}，其中{detail}",
        )
        if form != "rest" and not w.zh and w.chance(0.2):
            source = ""
            setting = (
                f"{states[0][0]} of the {whole} in {an(holder)} {states[0][1]}"
                if len(stated) == 1
                else f"in {an(holder)}, {listing(w, pool, stated)} are among the {whole}"
                if form == "some"
                else f"{holding(w, holder, listing(w, pool, stated), people)}, [making|which makes] {whole} [in all|altogether]"
            )
            facts.append(f"size(g, {pool.total})")
        else:
            facts.insert(0, f"size(g, {pool.total})")
        if form == "some":
            pool = pool._replace(kinds=stated, attribute="")
    return drawing_problem(
        w, pool, holder, setting, [*facts, attribute(name, (k.value for k in pool.kinds))], source, people
    )


def two_containers(w: Writer) -> Problem:
    pool, holder = choose_pool(w, w.pick((2, 2, 3)), False)
    other = [
        k._replace(size=w.fresh(2, 16)) for k in (w.shuffled(pool.kinds) if w.chance(0.3) else pool.kinds)
    ]
    thing, m, word, name = pool.thing, pool.measure, pool.attribute_word, pool.attribute or "kind"
    friend = w.pick(NAMES)[0]
    require(friend != w.name)
    x, y = (
        (f"甲{holder}", f"乙{holder}")
        if w.zh
        else w.pick(
            (
                (f"{holder} A", f"{holder} B"),
                (f"the first {holder}", f"the second {holder}"),
                (f"{holder} X", f"{holder} Y"),
                (f"{w.name}'s {holder}", f"{friend}'s {holder}"),
                (f"the left {holder}", f"the right {holder}"),
                (f"{holder} I", f"{holder} II"),
            )
        )
    )
    one, two = listing(w, pool, pool.kinds), listing(w, pool, other)
    setting = w.say(
        f"{x} [contains|holds|has] {one}[. |; |, while |, and ]{y} [contains|holds|has] {two}",
        f"{x}中有{one}，{y}中有{two}",
    )
    facts = [
        f"has({g}, {k.size}, {k.value})" for g, kinds in (("g", pool.kinds), ("h", other)) for k in kinds
    ]
    facts.append(attribute(name, (k.value for k in pool.kinds)))
    a, b = w.some(pool.kinds, 2)
    if w.chance(0.25):
        (start, g), (end, h) = ((x, "g"), (y, "h")) if w.chance(0.75) else ((y, "h"), (x, "g"))
        n = w.pick((1, 1, 1, 2))
        action = w.say(
            f"{f'one {thing} is' if n == 1 else f'two {plural(thing)} are'} [moved|transferred] at random from {start} to {end}[. Then|, and then] {an(thing)} is [drawn|taken] at random from {end}",
            f"先从{start}中随机取{n}{m}放入{end}，再从{end}中随机取一{m}",
        )
        final = (
            f"all(e, {a.value})",
            w.say(f"the {thing} drawn from {end} is {a.after_is}", f"从{end}中取出的是{a.one}"),
        )
        c = w.pick((a, b))
        moved = (
            f"all(d, {c.value})",
            w.say(f"the {thing} that was moved is {c.after_is}", f"放入{end}的是{c.one}"),
        )
        event = (
            Event(*final)
            if n > 1 or w.chance(0.55)
            else w.pick((Event(*moved, "", *final), Event(*final, "", *moved)))
        )
        return w.finish(
            [setting, action], [*facts, f"take({g}, d, {n})", f"union(u, [d, {h}])", "take(u, e, 1)"], event
        )
    action = w.say(
        f"[one {thing} is [drawn|taken|picked|chosen] at random from each[| {holder}]|[you take|{w.name} takes|I pick] {an(thing)} at random from each {holder}]",
        f"从两个{holder}中各[随机取出|任取]一{m}",
    )
    v = a.value
    options = [
        (f"and(all(d, {v}), all(e, {v}))", f"both [|{plural(thing)} ]are {a.after_are}", f"两{m}都是{a.one}"),
        (f"and(none(d, {v}), none(e, {v}))", f"neither is {a.after_is}", f"两{m}都不是{a.one}"),
        (
            f"and(all(d, {v}), all(e, {b.value}))",
            f"the {thing} from {x} is {a.after_is} and the one from {y} is {b.after_is}",
            f"从{x}取出{a.one}且从{y}取出{b.one}",
        ),
        (
            f"and(all(e, {v}), all(d, {b.value}))",
            f"the {thing} from {y} is {a.after_is} and the one from {x} is {b.after_is}",
            f"从{y}取出{a.one}且从{x}取出{b.one}",
        ),
        (f"atleast(1, u, {v})", f"at least one [|of them ]is {a.after_is}", f"至少有一{m}是{a.one}"),
        (f"exactly(1, u, {v})", f"[exactly|only] one [|of them ]is {a.after_is}", f"恰有一{m}是{a.one}"),
        (
            f"and(exactly(1, u, {v}), exactly(1, u, {b.value}))",
            f"one is {a.after_is} and the other is {b.after_is}",
            f"一{m}是{a.one}，另一{m}是{b.one}",
        ),
    ]
    if pool.attribute:
        options += [
            (
                f"all_same(u, {name})",
                f"[they|the two {plural(thing)}] are of the same {word}",
                f"两{m}{word}相同",
            ),
            (
                f"all_diff(u, {name})",
                f"[they|the two {plural(thing)}] are of different {word}s",
                f"两{m}{word}不同",
            ),
        ]
    logic, *words = w.pick(options)
    return w.finish(
        [setting, action],
        [*facts, "take(g, d, 1)", "take(h, e, 1)", union_for(logic, "d, e")],
        Event(logic, w.say(*words)),
    )
