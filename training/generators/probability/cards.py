"""Problems about playing cards, numbered tickets and letter tiles."""

from training.generators.probability.drawing import drawing_problem, experiment
from training.generators.probability.events import many_draws
from training.generators.probability.number_events import aggregate, combine, number_kind
from training.generators.probability.terms import (
    Event,
    Kind,
    Pool,
    adjective_kind,
    an,
    counted,
    noun_kind,
    require,
    take,
    zh_kind,
)
from training.generators.probability.vocabulary import HOLDERS, SPELLINGS
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def card_kinds(w: Writer) -> tuple[list[Kind], list[Kind], list[Kind]]:
    def kind(value: str, chinese: str, members: int) -> Kind:
        if w.zh:
            return zh_kind(value, chinese, members)
        return (
            adjective_kind(value, "card", members)
            if value in ("red", "black")
            else noun_kind(value, "face card" if value == "face" else value, members)
        )

    suit, rank, k = (1 << 13) - 1, sum(1 << 13 * i for i in range(4)), w.pick(range(2, 11))
    return (
        [
            kind(v, c, suit << 13 * i)
            for i, (v, c) in enumerate(
                (("heart", "红桃"), ("diamond", "方块"), ("club", "梅花"), ("spade", "黑桃"))
            )
        ],
        [
            kind(v, c, rank << i)
            for v, c, i in (
                ("ace", "A", 0),
                (str(k), str(k), k - 1),
                ("jack", "J", 10),
                ("queen", "Q", 11),
                ("king", "K", 12),
            )
        ],
        [
            kind("red", "红色牌", (1 << 26) - 1),
            kind("black", "黑色牌", (1 << 26) - 1 << 26),
            kind("face", "人头牌", rank * 7 << 10),
        ],
    )


def cards(w: Writer) -> Problem:
    suits, ranks, others = card_kinds(w)
    holder = w.pick(("deck", "deck", "pack"))
    source = w.say(
        f"[a standard {holder} of [|52 |52 playing ]cards|a well-shuffled {holder}[| of cards| of 52 cards]|a standard 52-card {holder}|an ordinary {holder} of playing cards]",
        "一副[去掉大小王的|不含大小王的52张]扑克牌",
    )
    if w.chance(0.45):
        a, b = w.some(suits + ranks + others, 2)
        event = combine(w, a, b, w.say("[it|the card]", "[这张牌|抽到的牌]"), 52)
        if w.chance(0.2):
            a, b = w.pick(ranks), w.pick(suits + others[:2])
            words = w.say(
                f"the {a.one} of {b.many}" if b in suits else f"a {b.value} {a.one}",
                f"{b.one.rstrip('牌')}{a.one}",
            )
            first, second = (a, b) if b in suits and not w.zh else (b, a)
            event = Event(
                f"all(d, and({first.value}, {second.value}))", w.say(f"it is {words}", f"抽到{words}"), words
            )
        action = w.say(
            f"[[a|one] card is [drawn|picked|dealt|selected]|{w.name} [draws|picks] a card|you [draw|pick] one card] [at random |]from {source}",
            f"从{source}中[随机|任意]抽[一|1]张",
        )
        return experiment(w, action, ["deck(g)", take(1, False)], event, "[getting|drawing|picking]")
    kinds = w.pick((suits, suits, ranks, ranks, others[:2], others[2:]))
    pool = Pool(
        [counted(k) for k in kinds],
        52,
        "card",
        "张" * w.zh,
        "suit" if kinds is suits else "",
        w.say("suit", "花色"),
    )
    return drawing_problem(
        w,
        pool,
        holder,
        w.say(f"[we start with|there is|consider] {source}", f"有{source}"),
        ["deck(g)"],
        source,
    )


def tickets(w: Writer) -> Problem:
    low = 1 if w.chance(0.8) else w.pick((2, 3, 5, 10, 11, 20, 21))
    high = low - 1 + w.pick((8, 9, 10, 10, 12, 15, 16, 18, 20, 20, 24, 25, 30, 35, 40, 50, 60, 100))
    size, holder = high - low + 1, w.pick(HOLDERS)
    measure, thing = (
        w.pick((("张", "卡片"), ("个", "小球"), ("张", "奖券")))
        if w.zh
        else ("", w.pick(["ticket", "ticket", "card", "ball", "tile", "disc", "counter", "token", "slip"]))
    )
    span = w.say(f"[{low} to {high}|from {low} to {high}|{low} through {high}]")
    setting = w.say(
        f"[{an(holder)} [contains|holds] [|{size} ]{thing}s numbered {span}|{thing}s numbered {span} are [placed|mixed up|put] in {an(holder)}|"
        f"the whole numbers {span} are written on {thing}s, one on each]",
        f"有{size}{measure}{thing}，[分别标有|编号分别为|分别写着]{low}[到|至]{high}",
    )
    facts, roll = [f"numbered(g, {low}, {high})"], w.rng.random()
    a = number_kind(w, low, high, False)
    if roll < 0.65:
        action = w.say(
            f"[one {thing} is [drawn|picked|chosen]|{w.name} [draws|picks|takes] one] at random",
            f"从中[随机抽取|任取]一{measure}",
        )
        sentences = (
            [setting, action]
            if w.chance(0.7)
            else [
                w.say(
                    f"[an integer|a whole number] from {low} to {high}[| inclusive] is [chosen|picked|selected] at random",
                    f"从{low}到{high}的整数中[随机取|任取]一个",
                )
            ]
        )
        return w.finish(
            sentences,
            [*facts, take(1, False)],
            combine(w, a, number_kind(w, low, high, False), w.say("the number", "[取到的数|这个数]"), size),
            "[getting|picking]",
        )
    n, replaced = w.pick((2, 2, 3)), w.chance(0.35)
    require(size <= 25)
    action = w.say(
        f"{w.num(n, True)} {thing}s are [drawn|picked|taken] at random {'with replacement' if replaced else '[without replacement|together|at the same time]'}",
        f"从中{'有放回地' if replaced else '[不放回地|同时]'}抽取{w.num(n, True)}{measure}",
    )
    event = (
        aggregate(w, low, high, n, not replaced)
        if roll < 0.82
        else many_draws(w, Pool([counted(a)], size, "number", measure), n, replaced, replaced)
    )
    return w.finish([setting, action], [*facts, take(n, replaced)], event, "getting")


def letters(w: Writer) -> Problem:
    word = w.pick(SPELLINGS)
    shown, vowels = (
        w.pick((word.upper(), word.upper(), f'"{word}"', f"'{word.upper()}'")),
        sum(c in "aeiou" for c in word),
    )
    if w.chance(0.5):
        require("y" not in word)
        kinds = [
            zh_kind(v, c, k) if w.zh else noun_kind(v, v, k)
            for v, c, k in (("vowel", "元音字母", vowels), ("consonant", "辅音字母", len(word) - vowels))
        ]
    else:
        kinds = [
            zh_kind(c, "字母" + c.upper(), word.count(c))
            if w.zh
            else Kind(
                c,
                f"letter {c.upper()}",
                f"{c.upper()}'s",
                w.pick((("an " if c in "aefhilmnorsx" else "a ") + c.upper(), f"the letter {c.upper()}")),
                f"{c.upper()}'s",
                word.count(c),
            )
            for c in w.some(word, 2)
        ]
    holder = w.pick(("bag", "hat", "box"))
    setting = w.say(
        f"[each letter of the word {shown} is written on its own [card|tile|slip] and put in a {holder}|the letters of [the word |]{shown} are [placed|mixed up] in a {holder}]",
        f"把单词{word.upper()}的每个字母分别写在一张卡片上",
    )
    return drawing_problem(
        w,
        Pool(kinds, len(word), "letter", "张" * w.zh),
        holder,
        setting,
        [f"letters(g, {word})"],
        f"[the word|the letters of the word] {shown}",
    )
