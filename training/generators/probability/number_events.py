"""What may be asked about numbered outcomes."""

import math
from collections.abc import Callable, Sequence

from training.generators.english import SMALL_NUMBERS
from training.generators.probability.terms import Event, Kind, adjective_kind, an, noun_kind, require, zh_kind
from training.generators.probability.writer import Writer

Property = tuple[str, Callable[[int], object] | None, str, str]  # term, test, English, Chinese
FOLDS: dict[str, Callable[[list[int]], int]] = {"sum": sum, "product": math.prod, "max": max, "min": min}


def number_kind(w: Writer, low: int, high: int, plain: bool = True) -> Kind:
    k, step, whole = (
        w.pick(range(low + 1, high)),
        w.pick(range(2, max(4, min(10, high // 2 + 1)))),
        w.pick((6, 8, 10, 12, 18, 20, 24, 30, 36)),
    )
    properties: Sequence[Property] = (
        ("is_even", lambda v: v % 2 == 0, "even", "偶数"),
        ("is_odd", lambda v: v % 2, "odd", "奇数"),
        (
            "is_prime",
            lambda v: v > 1 and all(v % d for d in range(2, math.isqrt(v) + 1)),
            "prime",
            "[质数|素数]",
        ),
        (
            "is_square",
            lambda v: math.isqrt(v) ** 2 == v,
            "[perfect square|square number]",
            "[完全平方数|平方数]",
        ),
        *[
            (
                f"multiple_of({step})",
                lambda v: v % step == 0,
                f"[multiple of|multiple of|number divisible by] {step}",
                f"[{step}的倍数|能被{step}整除的数]",
            )
        ]
        * 2,
        (
            f"factor_of({whole})",
            lambda v: whole % v == 0,
            f"[factor|divisor] of {whole}",
            f"{whole}的[因数|约数]",
        ),
        (
            f"above({k})",
            lambda v: v > k,
            f"number [greater than|more than|above|larger than|higher than|over] {k}",
            f"[大于{k}|比{k}大]的数",
        ),
        (
            f"below({k})",
            lambda v: v < k,
            f"number [less than|below|smaller than|lower than|under] {k}",
            f"[小于{k}|比{k}小]的数",
        ),
        (
            f"at_least({k})",
            lambda v: v >= k,
            f"number greater than or equal to {k}",
            f"[不小于|大于或等于]{k}的数",
        ),
        (
            f"at_most({k})",
            lambda v: v <= k,
            f"number less than or equal to {k}",
            f"[不大于|不超过]{k}的数",
        ),
        *[("", None, "", "")] * (4 if plain else 0),
    )
    value, test, english, chinese = w.pick(properties)
    if test is None:
        k = w.pick(range(low, high + 1))
        word = SMALL_NUMBERS[k] if k <= 6 and w.chance(0.3) else str(k)
        return (
            zh_kind(str(k), str(k), 1 << k)
            if w.zh
            else noun_kind(str(k), word, 1 << k, "sixes" if word == "six" else word + "s")
        )
    members = sum(1 << v for v in range(low, high + 1) if test(v))
    require(0 < members.bit_count() <= high - low)
    words = w.say(english, chinese)
    head, _, tail = words.partition(" ")
    if w.zh:
        return zh_kind(value, words, members)
    if not tail:
        return adjective_kind(words, "number", members, value)
    if head == "number":
        state = (
            tail.replace("greater than or equal to", "at least").replace("less than or equal to", "at most")
            if w.chance(0.6)
            else tail
        )
        return Kind(value, words, "numbers " + tail, state, state, members)
    return noun_kind(value, words, members, "" if value == "is_square" else f"{head}s {tail}")


def combine(w: Writer, a: Kind, b: Kind, it: str, total: int) -> Event:
    """One member against two properties that may overlap. Each `size` is a bit set of the members that have it."""
    case = w.pick(("is", "is", "is", "is", "not", "or", "or", "and", "but", "nor", "given"))
    x, y = a.value, b.value
    if case == "is":
        return Event(
            f"all(d, {x})",
            w.say(f"{it} is {a.after_is}", f"{it}是{a.one}"),
            a.after_is if a.after_is[:2] in ("a ", "an") else an(a.one),
        )
    if case == "not":
        return Event(f"none(d, {x})", w.say(f"{it} is not {a.after_is}", f"{it}不是{a.one}"))
    require(
        (a.size & ~b.size and (case == "given" or b.size & ~a.size) and (a.size | b.size).bit_count() < total)
        or (case == "given" and b.size & ~a.size)
    )
    if case == "or":
        return Event(
            f"all(d, or({x}, {y}))",
            w.say(f"{it} is [either |]{a.after_is} or {b.after_is}", f"{it}是{a.one}或者是{b.one}"),
            f"{an(a.one)} or {an(b.one)}",
        )
    if case == "nor":
        return Event(
            f"none(d, or({x}, {y}))",
            w.say(f"{it} is neither {a.after_is} nor {b.after_is}", f"{it}既不是{a.one}也不是{b.one}"),
        )
    require(a.size & b.size)
    if case == "and":
        return Event(
            f"all(d, and({x}, {y}))",
            w.say(f"{it} is [both |]{a.after_is} and {b.after_is}", f"{it}既是{a.one}又是{b.one}"),
        )
    if case == "but":
        return Event(
            f"all(d, and({x}, not({y})))",
            w.say(f"{it} is {a.after_is} but not {b.after_is}", f"{it}是{a.one}但不是{b.one}"),
        )
    require(b.size & ~a.size)
    return Event(
        f"all(d, {x})",
        w.say(f"{it} is {a.after_is}", f"它是{a.one}"),
        "",
        f"all(d, {y})",
        w.say(f"{it} is {b.after_is}", f"{it}是{b.one}"),
    )


def aggregate(w: Writer, low: int, high: int, n: int, distinct: bool = False, how: str = "") -> Event:
    how = how or w.pick(("sum",) * 7 + ("product", "product", "max", "min"))
    require(how != "product" or high**n <= 500)
    sample = (
        w.rng.sample(range(low + 1, high), n)
        if distinct and high - low > n
        else [w.pick(range(low, high + 1)) for _ in range(n)]
    )
    fold = FOLDS[how]
    k = fold(sample)
    require(fold([low + i * distinct for i in range(n)]) < k < fold([high - i * distinct for i in range(n)]))
    noun = {
        "sum": "[sum|sum|total]",
        "product": "product",
        "max": "[largest|highest] number" if n > 2 else "[maximum|highest number]",
        "min": "[smallest|lowest] number",
    }[how]
    noun = w.say(
        noun,
        {
            "sum": "[数字之和|所得数的和]",
            "product": "[数字之积|所得数的乘积]",
            "max": "最大的数",
            "min": "最小的数",
        }[how],
    )
    test, english, chinese = w.pick(
        (
            *[(f"=:=, {k}", f"[||exactly |equal to ]{k}", f"[为|等于|是]{k}")] * 4,
            (f">, {k}", f"[greater than|more than|above|over] {k}", f"[大于|超过]{k}"),
            (f"<, {k}", f"[less than|below|under|smaller than] {k}", f"小于{k}"),
            (f">=, {k}", f"[at least {k}|{k} or more|no less than {k}]", f"[不小于|至少为]{k}"),
            (f"=<, {k}", f"[at most {k}|{k} or less|no more than {k}]", f"[不大于|不超过]{k}"),
            w.pick(
                (
                    ("is_even", "even", "为偶数"),
                    ("is_odd", "odd", "为奇数"),
                    ("is_prime", "[prime|a prime number]", "是质数"),
                    (f"=\\=, {k}", f"not {k}", f"不等于{k}"),
                )
            ),
        )
    )
    words, logic = w.say(english, chinese), f"aggcmp(d, number, {how}, {test})"
    if how == "sum" and test[:3] == "=:=" and k < n * high - 1 and w.chance(0.15):
        j = w.pick(range(k + 1, n * high))
        logic, words = f"or({logic}, aggcmp(d, number, sum, =:=, {j}))", w.say(f"{k} or {j}", f"为{k}或{j}")
    subject = f"the {noun}" + w.pick(("", " of the numbers")) * (how in ("sum", "product"))
    clause = (
        f"the numbers add up to {words}"
        if how == "sum" and words[0].isdigit() and w.chance(0.3)
        else f"{subject} is {words}"
    )
    outcome = (
        f"a {noun} of {words}"
        if words[0].isdigit() or words[:3] == "at "
        else an(f"{words} {noun}")
        if words in ("odd", "even")
        else ""
    )
    return Event(logic, noun + words if w.zh else clause, outcome if how in ("sum", "product") else "")
