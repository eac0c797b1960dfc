"""Problems about independent trials."""

from training.generators.english import ORDINALS, plural
from training.generators.probability.terms import Event, an, attribute, nest, require, take, value_of
from training.generators.probability.vocabulary import (
    ATTEMPTS,
    FEATS,
    HAPPENINGS,
    MACHINES,
    NAMES,
    RARE,
    TRIALS,
    ZH_ATTEMPTS,
    ZH_FEATS,
    ZH_NAMES,
    ZH_TRIALS,
)
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def share_words(
    w: Writer, style: str, rate: str, noun: str, phrase: str, true: bool = True, who: str = ""
) -> str:
    """`rate` of the things called `noun` satisfy `phrase`; `who` is a verb phrase that narrows them."""
    if w.zh:
        return w.say(
            "",
            f"{noun}{w.verb(phrase, true=true)}的概率[为|是]{rate}"
            if style == "decimal" or w.chance(0.4)
            else f"{noun}中有{rate}{w.verb(phrase, true=true)}",
        )
    if style == "decimal" or w.chance(0.3):
        return (
            f"the [probability|probability|chance] that {an(noun)}{who} {w.verb(phrase, true=true)} is {rate}"
        )
    return (
        f"{rate} {'' if style == 'in' else 'of [|all |the ]'}{plural(noun)}{who} {w.verb(phrase, True, true)}"
    )


def binomial(w: Writer) -> Problem:
    n, style = w.pick((2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 10, 12, 15, 20)), w.rate_style()
    w.used.add(n)
    count, personal = w.num(n, True), w.chance(0.35)
    *_, noun, phrase = row = w.pick(
        (ZH_ATTEMPTS if personal else ZH_TRIALS) if w.zh else ATTEMPTS if personal else TRIALS
    )
    if style in ("%", "decimal") and w.chance(0.05):
        rate, term = w.hundredths(style, w.pick((0.5, 1.5, 2.5, 7.5, 12.5, 37.5)))
    else:
        rate, term = w.rate(style, *((1, 35) if value_of(phrase) in RARE else (10, 97)))
    if personal:
        m, he = "次", w.pronoun
        does, nouns = w.verb(phrase), plural(noun)
        on = "in" if noun in ("game", "match", "race", "round") else "on"
        fact = w.say(
            f"[the [probability|chance] that {w.name} {does} {on} [any|each|a single] {noun} is {rate}|{on} each {noun}, {w.name} {does} with probability {rate}]"
            if style == "decimal" or w.chance(0.5)
            else f"{w.name} {does} {on} {rate.replace(' in ', ' out of ')} {'' if style == 'in' else 'of his ' if he == 'he' else 'of her '}{nouns}",
            f"{w.name}每次{noun}{does}的概率[为|是]{rate}",
        )
        trial = w.say(
            f"[{he} has {count} {nouns} [today|coming up|this week]|consider {'his' if he == 'he' else 'her'} next {count} {nouns}][|, all independent|. The {nouns} are independent]",
            f"[各次互不影响，|每次结果相互独立，|]现{noun}{count}次",
        )
    else:
        m, nouns = row[0], plural(noun)
        fact = w.say(
            "[|||it is known that |records show that |suppose that |a study found that ]", "[|已知|据统计，]"
        ) + share_words(w, style, rate, noun, phrase)
        trial = w.say(
            f"[{count} {nouns} are [chosen|selected|picked] [at random|independently]|a random sample of {count} {nouns} is [taken|studied]|"
            f"{w.name} [looks at|follows|studies] {count} randomly chosen {nouns}|consider {count} independent {nouns}]",
            f"[现|]随机[抽取|选取|观察]{count}{m}{noun}",
        )
    value, true = value_of(phrase), w.chance(0.8)
    asked = value if true else f"not({value})"
    case = w.pick(("count",) * 7 + ("all", "none", "between", "first", "given"))

    def clause(amount: str, chinese: str, many: bool, true: bool = True) -> str:
        if personal and not w.zh:
            return f"{he} {w.verb(phrase) if true else 'fails to ' + w.verb(phrase, True)} {on} {amount} of [them|the {nouns}]"
        return w.say(
            f"{amount} [of them|of them|of these {nouns}] {w.verb(phrase, many, true)}",
            chinese + w.verb(phrase, true=true),
        )

    if case == "count":
        opening, words, many = w.quantity(n, 0, n)
        event = Event(f"{opening}d, {asked})", clause(words, words + m, many, true))
    elif case == "all":
        event = Event(
            f"all(d, {value})",
            clause("both" if n == 2 else w.pick(("all", f"all {count}")), f"[全部|{count}{m}都]", True),
        )
    elif case == "none":
        event = Event(f"none(d, {value})", clause("neither" if n == 2 else "none", f"没有一{m}", False))
    elif case == "between":
        low = w.fresh(1, n - 2)
        high = w.fresh(low + 1, n - 1)
        event = Event(
            f"and(atleast({low}, d, {value}), atmost({high}, d, {value}))",
            clause(
                f"[between {low} and {high} (inclusive)|at least {low} but no more than {high}]",
                f"至少{low}{m}且至多{high}{m}",
                True,
            ),
        )
    elif case == "first":
        require(n <= 8)
        event = Event(
            f"and(nth({n}, d, {value}), exactly(1, d, {value}))",
            f"{he} {w.verb(phrase)} for the first time {on} the {ORDINALS[n]} {noun}"
            if personal and not w.zh
            else w.say(
                f"only the [last|{ORDINALS[n]}] one {w.verb(phrase)}", f"只有第{n}{m}{w.verb(phrase)}"
            ),
        )
    else:
        k = w.fresh(2, n - 1)
        event = Event(
            f"exactly({k}, d, {value})",
            clause(f"exactly {k}", f"恰有{k}{m}", True),
            "",
            f"atleast(1, d, {value})",
            clause("at least one", f"至少有一{m}", False),
        )
    statements = [f"share(g, {term}, {value})", attribute("p", [value]), take(n, True)]
    if not w.zh and not personal and not event.known and w.chance(0.3):
        match w.pick(("trial first", "rate last", "sample last")):
            case "trial first":
                return w.finish([trial, fact], statements, event)
            case "rate last":
                tail = f", [if|assuming that] {share_words(w, style, rate, noun, phrase)}"
                return w.finish([trial], statements, event, question=w.ask(event, tail=tail))
        sample = f"[in a random sample of {count} {nouns}|out of {count} randomly chosen {nouns}]"
        return w.finish([fact], statements, event, question=f"{sample}, {w.ask(event)}")
    return w.finish([fact, trial], statements, event)


def independent(w: Writer) -> Problem:
    n, style, roll = w.pick((2, 2, 3)), w.rate_style(), w.rng.random()
    if w.zh:
        actors = [
            (name, phrase)
            for phrase in [w.pick(ZH_FEATS)]
            for name in (list("甲乙丙")[:n] if roll < 0.6 else w.some(ZH_NAMES, n))
        ]
    elif roll < 0.5:
        actors = [(name, phrase) for phrase in [w.pick(FEATS)] for name, _ in w.some(NAMES, n)]
    elif roll < 0.75:
        noun, phrase, labels = w.pick(MACHINES)
        actors = [(f"the {label} {noun}", phrase) for label in labels.split()[:n]]
    else:
        actors = [(subject, phrase) for subject, phrase in w.rng.sample(HAPPENINGS, n)]
    alike, rates = actors[0][1] == actors[1][1], [w.rate(style, 5, 95) for _ in actors]
    values, sets = [value_of(phrase) for _, phrase in actors], "def"[:n]

    def happens(i: int, true: bool = True) -> str:
        return actors[i][0] + " " * (not w.zh) + w.verb(actors[i][1], true=true)

    each = w.pick(("the probability that {} is {}", "the chance that {} is {}", "{} with probability {}"))
    fact = w.clauses(
        [
            (f"{happens(i)}的概率为{r}" if w.zh else each.format(happens(i), r))
            for i, (r, _) in enumerate(rates)
        ]
    )
    if alike and w.chance(0.4):
        who, shares = w.join([a for a, _ in actors]), w.join([r for r, _ in rates])
        fact = w.say(
            f"the probabilities that {who} {w.verb(actors[0][1], True)} are {shares}[,|] respectively",
            f"{who}{w.verb(actors[0][1])}的概率分别[为|是]{shares}",
        )
    fact += w.say(
        "[. These events are independent|. Assume independence|, independently of each other|. The outcomes do not affect one another]",
        "，[且相互独立|结果互不影响]",
    )
    case = w.pick(("all", "none", "pattern", "pattern", "or") + ("count",) * 4 * alike)
    phrase, union = actors[0][1], ""
    if case == "count":
        opening, words, many = w.quantity(n, 0, n)
        event = Event(
            f"{opening}u, {values[0]})",
            w.say(f"{words} of them {w.verb(phrase, many)}", f"{words}人{w.verb(phrase)}"),
        )
        union = f"union(u, [{', '.join(sets)}])"
        if opening == "exactly(1, " and w.chance(0.3):
            i = w.pick(range(n))
            event = Event(f"all({sets[i]}, {values[i]})", happens(i), "", event.logic, event.clause)
    elif case == "or":
        event = Event(
            nest("or", [f"all({s}, {v})" for s, v in zip(sets, values, strict=False)]),
            "或".join(map(happens, range(n)))
            if w.zh
            else w.pick(
                (
                    w.join([happens(i) for i in range(n)], "or") + " (or both)" * (n == 2),
                    "at least one of these events happens",
                )
            ),
        )
    else:
        order = w.shuffled(range(n)) if case == "pattern" and w.chance(0.4) else range(n)
        truth = [case == "all"] * n if case != "pattern" else w.shuffled([True, False, w.chance(0.5)][:n])
        clause = w.clauses([happens(i, truth[i]) for i in order])
        if case == "all" and w.chance(0.8):
            clause = w.say(
                f"{'both' if n == 2 else 'all three'} {w.verb(phrase, True) if alike else '[happen|events occur]'}",
                f"{'两' if n == 2 else '三'}人都{w.verb(phrase)}",
            )
        elif case == "none" and w.chance(0.8):
            clause = w.say(
                f"{'neither' if n == 2 else 'none'} of them {w.verb(phrase) if alike else 'happens'}",
                f"{'两' if n == 2 else '三'}人都{w.verb(phrase, true=False)}",
            )
        elif case == "pattern" and alike and sum(truth) == 1 and w.chance(0.4):
            order = sorted(range(n), key=lambda i: not truth[i])
            clause = w.say("only ", "只有") + happens(order[0])
        event = Event(
            nest("and", [f"{'all' if truth[i] else 'none'}({sets[i]}, {values[i]})" for i in order]), clause
        )
    return w.finish(
        [fact],
        [
            *(f"share({g}, {t}, {v})" for g, (_, t), v in zip("ghi", rates, values, strict=False)),
            *(attribute(p, [v]) for p, v in zip("pqr", dict.fromkeys(values), strict=False)),
            *(f"take({g}, {s}, 1)" for g, s in zip("ghi", sets, strict=False)),
            union,
        ],
        event,
    )
