"""What may be asked about one draw or several."""

from training.generators.chinese import HAN
from training.generators.english import ORDINALS, plural
from training.generators.probability.terms import Event, Fact, Kind, Pool, an, nest, require
from training.generators.probability.writer import Writer
from training.generators.problem import Retry


def one_draw(w: Writer, pool: Pool) -> Event:
    a, b = w.some(pool.kinds, 2) if len(pool.kinds) > 1 else (pool.kinds[0],) * 2
    it = w.say(
        f"[it|the {pool.thing}|the chosen {pool.thing}|the {pool.thing} selected]"
        if pool.measure != "who"
        else f"the [{pool.thing} chosen|selected {pool.thing}|{pool.thing} picked]",
        "[抽到的|选出的|结果]",
    )
    case = w.pick(
        ("is", "is", "not", "or", "or", "nor", "given")
        if a != b and a.size + b.size < pool.total
        else ("is", "is", "not")
    )
    if case == "is":
        return Event(
            f"all(d, {a.value})",
            w.say(f"{it} [is|is|will be] {a.after_is}", f"{it}是{a.one}"),
            "" if w.zh else an(a.one),
        )
    if case == "not":
        return Event(
            f"none(d, {a.value})", w.say(f"{it} [is not|isn't|will not be] {a.after_is}", f"{it}不是{a.one}")
        )
    if case == "or":
        return Event(
            f"all(d, or({a.value}, {b.value}))",
            w.say(f"{it} is [either |]{a.after_is} or {b.after_is}", f"{it}是{a.one}或{b.one}"),
            f"{an(a.one)} or {an(b.one)}",
        )
    if case == "nor":
        return Event(
            f"none(d, or({a.value}, {b.value}))",
            w.say(f"{it} is neither {a.after_is} nor {b.after_is}", f"{it}既不是{a.one}也不是{b.one}"),
        )
    return Event(
        f"all(d, {a.value})",
        w.say(f"{it} is {a.after_is}", f"它是{a.one}" if pool.measure not in "名位" else f"此人是{a.one}"),
        "",
        f"none(d, {b.value})",
        w.say(f"{it} is not {b.after_is}", f"{it}不是{b.one}"),
    )


def many_draws(w: Writer, pool: Pool, n: int, replaced: bool, ordered: bool) -> Event:
    for _ in range(8):
        try:
            return try_many_draws(w, pool, n, replaced, ordered)
        except Retry:
            continue
    raise Retry


def try_many_draws(w: Writer, pool: Pool, n: int, replaced: bool, ordered: bool) -> Event:
    kinds, m, things = pool.kinds, pool.measure, plural(pool.thing)
    a, b = w.rng.sample(kinds, 2) if len(kinds) > 1 else (kinds[0],) * 2
    scale = n if replaced else 1
    low, high = max(0, n - (pool.total - a.size) * scale), min(n, a.size * scale)
    third = a != b and a.size + b.size < pool.total
    them = w.pick(("them", "them", f"the {things}"))
    every = w.say(
        f"[both|both {things}|both of them|the two {things}]"
        if n == 2
        else f"[all|all of them|all the {things}|all {w.num(n, True)}|all {w.num(n, True)} {things}]",
        f"[|{w.num(n, True)}{m}][都|全都|全]",
    )
    case = w.pick(
        (
            "all",
            "all",
            "none",
            "count",
            "count",
            "count",
            "count",
            "negated",
            "mix",
            "mix",
            "same",
            "different",
            "or",
            "given",
        )
        + ("sequence", "sequence", "sequence", "nth", "first", "given_nth", "given_nth") * ordered
    )

    def nth(i: int, kind: Kind, true: bool = True) -> Fact:
        place = "last" if i == n > 2 and w.chance(0.4) else ORDINALS[i]
        return (
            w.say(
                f"the {place}[| {pool.thing}| one] is {'' if true else 'not '}{kind.after_is}",
                f"第{HAN[i]}{m}{'' if true else '不'}是{kind.one}",
            ),
            f"nth({i}, d, {kind.value if true else f'not({kind.value})'})",
        )

    if case == "all":
        require(high == n)
        return Event(
            f"all(d, {a.value})",
            w.say(f"{every} [are|are|will be] {a.after_are}", f"{every}是{a.one}"),
            f"{w.pick((w.num(n, True), 'only'))} {a.many}",
        )
    if case == "none":
        require(low == 0)
        if third and w.chance(0.25):
            require((pool.total - a.size - b.size) * scale >= n)
            return Event(
                f"none(d, or({a.value}, {b.value}))",
                w.say(f"none of {them} is {a.after_is} or {b.after_is}", f"既没有{a.one}也没有{b.one}"),
            )
        nobody = "neither" if n == 2 and w.chance(0.7) else "none"
        return Event(
            f"none(d, {a.value})",
            w.say(
                f"[{nobody} of {them} is {a.after_is}|{nobody} is {a.after_is}|there are no {a.many} among them]",
                f"[其中没有|都不是|一{m}都不是]{a.one}",
            ),
            f"no {a.many}",
        )
    if case in ("count", "negated"):
        true = case == "count"
        term, words, many = w.quantity(n, *((low, high) if true else (n - high, n - low)))
        state = ("are " if many else "is ") + ("" if true else "not ") + (a.after_are if many else a.after_is)
        return Event(
            f"{term}d, {a.value if true else f'not({a.value})'})",
            w.say(
                f"{words} [of {them} |of {them} |]{state}",
                f"[其中|]{words}{m}{'' if true else '不'}是{a.one}",
            ),
            f"{words} {a.many if many else a.one}" if true else "",
        )
    if case == "mix":
        require(a != b)
        if third and n > 2 and w.chance(0.3):
            require(a.size > 0 and b.size > 0)
            return Event(
                f"and(atleast(1, d, {a.value}), atleast(1, d, {b.value}))",
                w.say(
                    f"at least one is {a.after_is} and at least one is {b.after_is}",
                    f"既有{a.one}又有{b.one}",
                ),
                f"at least one {a.one} and at least one {b.one}",
            )
        chosen = w.rng.sample(kinds, 3 if min(n, len(kinds)) > 2 and w.chance(0.4) else 2)
        cuts = [0, *sorted(w.rng.sample(range(1, n), len(chosen) - 1)), n]
        parts = [(y - x, kind) for x, y, kind in zip(cuts, cuts[1:], chosen, strict=False)]
        require(all(k <= kind.size * scale for k, kind in parts))
        order = w.pick((" in any order", ", in any order")) if ordered else ""
        clause = (
            "恰好是" + w.join([f"{k}{m}{x.one}" for k, x in parts]) + "（不计顺序）" * ordered
            if w.zh
            else w.join(
                [
                    f"{w.num(k, True)} {'is ' + x.after_is if k == 1 else 'are ' + x.after_are}"
                    for k, x in parts
                ]
            )
            + order
        )
        return Event(
            nest("and", [f"exactly({k}, d, {x.value})" for k, x in parts]),
            clause,
            w.join([f"{w.num(k, True)} {x.one if k == 1 else x.many}" for k, x in parts]) + order,
        )
    if case in ("same", "different"):
        word = pool.attribute_word
        require(pool.attribute and max(k.size for k in kinds) * scale >= n)
        if case == "same":
            return Event(
                f"all_same(d, {pool.attribute})",
                w.say(
                    f"[{every} {'are of' if word in ('kind', 'type') else 'have'} the same {word}|they are all of one {word}]",
                    f"{word}[相同|都相同|完全一样]",
                ),
                f"{things} of the same {word}",
            )
        if n > len(kinds) or (n > 2 and w.chance(0.2)):
            return Event(
                f"not(all_same(d, {pool.attribute}))",
                w.say(f"they are not all of the same {word}", f"{word}不全相同"),
            )
        if n == len(kinds) and w.chance(0.65):
            return Event(
                f"all_diff(d, {pool.attribute})",
                w.say(f"there is one of each {word}", f"每种各有一{m}"),
                f"one of each {word}",
            )
        return Event(
            f"all_diff(d, {pool.attribute})",
            w.say(
                f"they are of different {word}s"
                if n == 2
                else f"[they are all of different {word}s|no two are of the same {word}]",
                f"{word}{'不同' if n == 2 else '各不相同'}",
            ),
            f"{w.num(n, True)} different {word}s",
        )
    if case == "or":
        require(a != b and min(a.size, b.size) * scale >= n)
        if third and w.chance(0.4):
            return Event(
                f"all(d, or({a.value}, {b.value}))",
                w.say(
                    f"each of {them} is either {a.after_is} or {b.after_is}",
                    f"每一{m}都是{a.one}或者是{b.one}",
                ),
            )
        return Event(
            f"or(all(d, {a.value}), all(d, {b.value}))",
            w.say(f"{every} are {a.after_are} or {every} are {b.after_are}", f"全是{a.one}或者全是{b.one}"),
            f"{w.num(n, True)} {a.many} or {w.num(n, True)} {b.many}",
        )
    if case == "given":
        require(high == n and low == 0)
        known = (
            f"atleast(1, d, {a.value})",
            w.say(f"at least one of {them} is {a.after_is}", f"至少有一{m}是{a.one}"),
        )
        if pool.attribute and b.size * scale >= n and w.chance(0.3):
            known = (
                f"all_same(d, {pool.attribute})",
                w.say(f"{every} are of the same {pool.attribute_word}", f"{pool.attribute_word}相同"),
            )
        elif w.chance(0.45):
            k = w.pick(range(1, n))
            return Event(
                f"exactly({k}, d, {a.value})",
                w.say(
                    f"exactly {w.num(k, True)} {'is ' + a.after_is if k == 1 else 'are ' + a.after_are}",
                    f"恰有{k}{m}是{a.one}",
                ),
                "",
                *known,
            )
        return Event(
            f"all(d, {a.value})", w.say(f"{every} are {a.after_are}", f"{every}是{a.one}"), "", *known
        )
    require(n <= 6)
    if case == "sequence":
        places = range(1, n + 1) if n <= 4 and w.chance(0.85) else (1, n)
        run = [w.pick(kinds) for _ in places]
        require(
            all(run.count(k) <= k.size * scale for k in run)
            and (len(kinds) == 1 or len(set(run)) > 1 or w.chance(0.2))
        )
        negated = len(run) == 2 and w.chance(0.8 if len(kinds) == 1 else 0.1)
        steps = [nth(i, k, not (negated and i > 1)) for i, k in zip(places, run, strict=False)]
        names = [an(k.one) for k in run]
        outcome = w.pick(
            (
                " and then ".join(names),
                ", then ".join(names),
                " followed by ".join(names),
                w.join(names) + ", in that order",
            )
        )
        return Event(
            nest("and", [s[1] for s in steps]),
            w.clauses([s[0] for s in steps]),
            outcome if len(run) == n and not negated else "",
        )
    if case == "nth":
        return Event(*nth(w.pick(range(1, n + 1)), a)[::-1])
    if case == "first":
        require(low <= 1)
        i = w.pick((1, n, n))
        return Event(
            f"and(nth({i}, d, {a.value}), exactly(1, d, {a.value}))",
            w.say(f"only {nth(i, a)[0]}", f"只有第{HAN[i]}{m}是{a.one}"),
        )
    other = w.pick((a, b))
    require(a.size * scale > 1)
    i, j = (1, 2) if w.chance(0.65) else w.rng.sample(range(1, n + 1), 2)
    return Event(*nth(j, a)[::-1], "", *nth(i, other)[::-1])
