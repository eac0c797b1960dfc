"""The wording of a draw from a pool, and the problem built around it."""

from training.generators.english import plural
from training.generators.probability.events import many_draws, one_draw
from training.generators.probability.terms import Event, Pool, an, require, take
from training.generators.probability.writer import Writer
from training.generators.problem import Problem


def draw_from(
    w: Writer, pool: Pool, holder: str, people: bool = False, most: int = 5
) -> tuple[int, bool, str, Event]:
    """The number drawn, whether with replacement, the sentence that says so, and an event."""
    n = w.pick((1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 5))
    require(n <= most and n < pool.total - 1 and (n < 3 or n not in w.used))
    thing, things, m, count = pool.thing, plural(pool.thing), pool.measure, w.num(n, True)
    verb, done = w.pick(
        [("choose", "chosen"), ("select", "selected"), ("pick", "picked")]
        + (
            []
            if people
            else [
                ("draw", "drawn"),
                ("draw", "drawn"),
                ("take", "taken"),
                ("pull", "pulled"),
                ("remove", "removed"),
            ]
        )
    )
    who, s = w.pick(((w.name, "s"), (w.name, "s"), ("you", ""), ("I", ""), ("we", ""), ("someone", "s")))
    blind = "[at random|at random|by lot]" if people else "[at random|at random|at random|without looking]"
    source = f" from the {holder}" if verb in ("pull", "remove") or w.chance(0.4) else ""
    take = "[随机选|任选|随机抽取|随机选出]" if people else "[随机取出|任取|随机抽取|任意摸出|随机拿出]"
    actor = f"[|现|{w.name}]从中"
    if n == 1:
        one = w.pick((an(thing), f"one {thing}"))
        return (
            1,
            False,
            w.say(
                f"[{one} is {done}{source} {blind}|{who} {verb}{s} {one}{source} {blind}|{one} is randomly {done}{source}]",
                f"{actor}{take}[一|1]{m}",
            ),
            one_draw(w, pool),
        )
    replaced = w.chance(0.07 if people else 0.38)
    ordered = replaced or w.chance(0.5)
    base = w.pick(
        (
            f"{count} {things} are {done}{source} {blind}",
            f"{who} {verb}{s} {count} {things}{source} {blind}",
            f"{who} randomly {verb}{s} {count} {things}{source}",
        )
    )
    first = f"{who} {verb}{s} {an(thing)}{source} {blind}"
    if people and replaced:
        text = w.say(
            f"on each of {count} days one {thing} is {done} at random, and [the same {thing} may be {done} again|repeats are allowed]",
            f"每天从中随机选一{m}，可以重复，共选{count}天",
        )
    elif people:
        text = w.say(
            f"{base}, one after [another|the other], and nobody can be {done} twice"
            if ordered
            else f"[{base}[| to form a committee| for an interview| to go on a trip| to give a talk]|a [committee|subgroup|panel|sample] of {count} is {done} from them at random]",
            f"从中不重复地依次选出{count}{m}" if ordered else f"从中{take}{count}{m}[|参加活动|担任志愿者]",
        )
    elif replaced and n == 2 and w.chance(0.5):
        text = w.say(
            f"[{first}, [put{s} it back|replace{s} it|return{s} it] and [then |]{verb}{s} [another|a second one|again]|"
            f"{an(thing)} is {done} at random and [replaced|put back|returned]. [Then a second one|Another|A second {thing}] is {done}]",
            f"{actor}{take}一{m}，[记录后放回|放回并混匀|看后放回]，再取一{m}",
        )
    elif replaced:
        text = w.say(
            f"[{base}[ with replacement|, with replacement|, one at a time, with replacement|, and each is [put back|replaced|returned] before the next is {done}]|"
            f"{first} and put{s} it back. This is done {count} times in all]",
            f"{actor}[有放回地依次抽取{count}{m}|每次{take}一{m}，取后放回，[共|连续]取{count}次]",
        )
    elif ordered and n == 2 and w.chance(0.5):
        text = w.say(
            f"[{first}, [keep{s} it|set{s} it aside|do{'es' * len(s)} not put it back] and [then |]{verb}{s} [another|a second one]|"
            f"{an(thing)} is {done} at random and [not replaced|not put back|kept out|left on the table]. [Then a second one|Another] is {done}]",
            f"{actor}{take}一{m}，不放回，再取一{m}",
        )
    elif ordered:
        text = w.say(
            f"{base}[, one after the other,|, one at a time,| in succession|, one by one,|] without [replacement|replacement|putting any back|replacing them]",
            f"{actor}[不放回地依次抽取{count}{m}|每次{take}一{m}，取后不放回，共取{count}次]",
        )
    else:
        text = w.say(
            f"{base}[|| without replacement|, all at once|, at the same time|, in one go]",
            f"{actor}[一次|同时|]{take}{count}{m}",
        )
    return n, replaced, text, many_draws(w, pool, n, replaced, ordered)


def drawing_problem(
    w: Writer, pool: Pool, holder: str, setting: str, facts: list[str], source: str = "", people: bool = False
) -> Problem:
    """`source` is the setting as a noun phrase, which lets the question come first."""
    n, replaced, action, event = draw_from(w, pool, holder, people)
    getting = "[choosing|selecting|picking]" if people else "[getting|drawing|picking|selecting]"
    statements = [*facts, take(n, replaced)]
    if source and not w.zh and not event.known and not (people and replaced) and w.chance(0.25):
        how = (
            ""
            if n == 1
            else " with replacement"
            if replaced
            else " without replacement"
            if "nth" in event.logic or w.chance(0.5)
            else ""
        )
        drawn = f"{an(pool.thing)} is" if n == 1 else f"{w.num(n, True)} {plural(pool.thing)} are"
        action = f"{drawn} [chosen|picked|selected] at random{how} from {source}"
        if event.outcome and w.chance(0.6):
            return w.finish(
                [],
                statements,
                event,
                question=f"[what is|what's] the [probability|chance] of {getting} {event.outcome} [when|if] {action}?",
            )
        return w.finish([action], statements, event, getting)
    if not w.zh and not event.known and ". " not in action and w.chance(0.15):
        return w.finish([setting], statements, event, question=f"if {action}, {w.ask(event, getting)}")
    return w.finish([setting, action], statements, event, getting)


def experiment(w: Writer, action: str, statements: list[str], event: Event, getting: str) -> Problem:
    if not w.zh and not event.known and w.chance(0.35):
        if event.outcome and w.chance(0.6):
            return w.finish(
                [],
                statements,
                event,
                question=f"[what is|what's] the [probability|chance] of {getting} {event.outcome} [when|if] {action}?",
            )
        return w.finish([], statements, event, question=f"[if|when] {action}, {w.ask(event, getting)}")
    return w.finish([action], statements, event, getting)
