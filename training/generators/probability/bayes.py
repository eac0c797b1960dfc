"""Problems about a cause and its effect."""

from training.generators.english import plural
from training.generators.probability.terms import Event, an, attribute, require, signed, take, value_of
from training.generators.probability.trials import share_words
from training.generators.probability.vocabulary import CAUSES, ZH_CAUSES
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def member(w: Writer, subject: str, phrase: str, true: bool = True) -> tuple[str, str]:
    return f"{'all' if true else 'none'}(d, {value_of(phrase)})", subject + " " * (not w.zh) + w.verb(
        phrase, true=true
    )


def bayes(w: Writer) -> Problem:
    row = w.pick(ZH_CAUSES if w.zh else CAUSES)
    noun, m, relative = (row[1], row[0], "") if w.zh else (row[0], "", "who" if row[1] else "that")
    options, effect = row[2].split("/"), w.pick(row[3].split("/"))
    style = w.pick(("%", "%", "%", "decimal", "%" if w.zh else " percent"))
    if len(options) == 1:
        causes, priors = (
            [(options[0], True), (options[0], False)],
            [w.rate(w.pick((style, style, style, "fraction")), 1, 45)],
        )
    else:
        n = min(len(options), w.pick((2, 3)))
        causes = [(c, True) for c in (options[:n] if w.chance(0.6) else w.some(options, n))]
        shares = [5 * w.fresh_step(10, 80 if n == 2 else 45) for _ in range(n - 1)]
        require(100 - sum(shares) not in w.used)
        w.used.add(100 - sum(shares))
        priors = [w.hundredths(style, s) for s in (shares if w.chance(0.4) else [*shares, 100 - sum(shares)])]
    prior_facts = []
    for i, ((phrase, _), (rate, term)) in enumerate(zip(causes, priors, strict=False)):
        words = (
            share_words(w, style, rate, noun, phrase)
            if style == "decimal"
            else w.say(
                f"{rate} {f'of [the|all] {plural(noun)} ' * (i == 0)}{w.verb(phrase, True)}",
                f"{f'某批{noun}中，' * (i == 0)}{rate}{w.verb(phrase)}",
            )
        )
        prior_facts.append((words, f"share(g, {term}, {value_of(phrase)})"))
    if len(options) > 1 and len(priors) < len(causes):
        prior_facts.append(
            (
                w.say(
                    f"[the rest|all the other {plural(noun)}] {w.verb(causes[-1][0], True)}",
                    f"其余的{w.verb(causes[-1][0])}",
                ),
                "",
            )
        )
    form, effects = w.pick(range(4)), []
    for i, (phrase, true) in enumerate(causes):
        shown = w.chance(0.9) if len(options) == 1 else True
        high = (i == 0) == shown
        rate, term = (
            w.rate(style, *((55, 99) if high else (1, 35)))
            if len(options) == 1
            else w.rate(style, 1, w.pick((12, 30, 60)))
        )
        one, many, does = w.verb(phrase, true=true), w.verb(phrase, True, true), w.verb(effect, true=shown)
        if w.zh:
            words = (
                f"{one}的{noun}{does}的概率为{rate}"
                if style == "decimal" or form < 2
                else f"{one}的{noun}中有{rate}{does}"
            )
        elif form == 0 or (style == "decimal" and form == 1):
            words = f"if {an(noun)} {one}, the [probability|chance] that {'this ' + noun if relative == 'who' else 'it'} {does} is {rate}"
        elif style == "decimal":
            words = f"{an(noun)} {relative} {one} {does} with probability {rate}"
        else:
            those, do = "those" if i and w.chance(0.6) else f"the {plural(noun)}", w.verb(effect, True, shown)
            words = (
                f"[of|among] {those} {relative} {many}, {rate} {do}"
                if form == 1
                else f"{rate} of {those} {relative} {many} {do}"
            )
        effects.append(
            (words, f"share(g, {term}, {signed(effect, shown)}, {signed(phrase, true)})", rate, shown)
        )
    if len(options) > 1 and len(priors) == len(causes) and w.chance(0.3):
        rates = w.join([e[2] for e in effects])
        sentences = [
            w.clauses([f[0] for f in prior_facts]),
            w.say(
                f"for these groups, the probabilities that {an(noun)} {w.verb(effect)} are {rates} respectively",
                f"它们{w.verb(effect)}的概率分别为{rates}",
            ),
        ]
        facts = [*prior_facts, *(e[:2] for e in effects)]
    else:
        effects = (
            w.shuffled(effects) if not any("those" in e[0] for e in effects) and w.chance(0.2) else effects
        )
        blocks = [
            (prior_facts, w.clauses([f[0] for f in prior_facts])),
            ([e[:2] for e in effects], w.say("[. |. |; ]", "，").join(e[0] for e in effects)),
        ]
        blocks = blocks[::-1] if len(options) == 1 and w.chance(0.3) else blocks
        sentences, facts = [b[1] for b in blocks], [f for b in blocks for f in b[0]]
    chosen = w.chance(0.5)
    if chosen:
        sentences.append(
            w.say(
                f"[{an(noun)}|one {noun}] is [chosen|selected|picked] at random", f"[现|]随机抽取一{m}{noun}"
            )
        )
    again = w.say(f"[the|this] {noun}", f"该{noun}")
    subject = (
        again
        if chosen
        else w.say(f"a [randomly chosen|randomly selected|random] {noun}", f"随机抽取的一{m}{noun}")
    )
    seen, (cause, true), roll = w.chance(0.8), w.pick(causes), w.rng.random()
    if roll < 0.35:
        event = Event(*member(w, subject, effect, seen))
    elif roll < 0.45:
        event = Event(
            f"all(d, and({signed(cause, true)}, {signed(effect, seen)}))",
            member(w, subject, cause, true)[1] + w.say(" and ", "且") + w.verb(effect, true=seen),
        )
    else:
        event = Event(*member(w, again, cause, true), "", *member(w, subject, effect, seen))
    attributes = [[value_of(c) for c, _ in causes], [value_of(effect)]]
    return w.finish(
        sentences, [*(f[1] for f in facts), *map(attribute, "pq", attributes), take(1, False)], event
    )
