"""Problems in which amounts change over time."""

from training.generators.arithmetic.amounts import Amount, gap, op
from training.generators.arithmetic.ledger import Event, Ledger, backward, forward
from training.generators.arithmetic.story import IN_ALL, Draft, Story
from training.generators.arithmetic.vocabulary import GOODS, TIMES
from training.generators.english import listed

Stock = tuple[str, str]  # who holds it, and of what kind


def _plot(s: Story, book: Ledger) -> tuple[str, list[Event], list[Stock]]:
    """What will be asked, what happens, and the amounts that the story follows."""
    kind, who = book.kinds[0], "@0"
    partners = [] if book.place else ["@1", "@2"][: s.pick((0, 1, 1, 2))]
    mode = s.pick(("end",) * 6 + ("start",) * 3 + ("change",) * 4 + ("between",) * 3 + ("both",) * 2)
    events, unmet = [], list(partners)
    for _ in range(s.pick((2, 2, 3)) if mode == "between" else s.pick((1, 1, 1, 2, 2, 3))):
        partner = unmet.pop(0) if unmet and s.chance(0.7) else ""
        events.append(book.event(who, kind, s.pick((1, -1)), s.number(), partner))
    stocks = [(who, kind)]
    if (
        len(events) < 3
        and s.chance(0.8 if len(book.kinds) > 1 else 0.3)
        and (len(book.kinds) > 1 or partners)
    ):
        side = (who, book.kinds[1]) if len(book.kinds) > 1 else (partners[0], kind)
        partner = "@2" if side[0] == "@1" and len(partners) > 1 else ""
        events.insert(s.between(0, len(events)), book.event(*side, s.pick((1, -1)), s.number(), partner))
    others = [(p, kind) for p in partners[:1]] + [(who, k) for k in book.kinds[1:]]
    if others and (mode == "both" or (len(events) < 4 - (mode == "change") and s.chance(0.55))):
        stocks.append(s.pick(others))
    return mode, events, stocks


def _ask_between_events(
    s: Story, book: Ledger, events: list[Event], opening: list[str], clauses: list[str]
) -> Draft:
    small, large = sorted(s.mixed(events)[:2], key=lambda e: e.amount.value)
    word, a, b = s.pick((("more", large, small), ("more", large, small), ("fewer", small, large)))
    if s.chance(0.3):
        clauses = (
            clauses[len(opening) :]
            if all(
                e.kind in c and " of the " not in c
                for e, c in zip(events, clauses[len(opening) :], strict=False)
            )
            else clauses
        )
    if s.chance(0.08):
        return Draft(clauses, f"how many {a.kind} {a.asked}", a.amount)
    if a.kind == b.kind:
        return Draft(clauses, f"how many {word} {a.kind} {a.asked} than {b.than}", gap(a.amount, b.amount))
    return Draft(
        clauses,
        f"how many {word} {a.kind} {a.asked} than {b.kind} {b.than}"
        if book.place
        else f"what is the difference between the number of {a.kind} {a.than} and the number of {b.kind} {b.than}",
        gap(a.amount, b.amount),
    )


def _ask_about_both(
    s: Story, book: Ledger, events: list[Event], ends: dict[Stock, Amount], clauses: list[str]
) -> Draft | None:
    small, large = sorted(ends, key=lambda key: ends[key].value)
    s.slots |= {
        "w": large[0],
        "x": small[0],
        "k": large[1],
        "j": small[1],
        "p": book.place,
        "c": book.category,
    }
    if s.chance(0.5):
        question = s.say(
            "how many more <k> does <w>N have than <x>N {now|in the end}"
            if small[0] != large[0]
            else "how many more <k> than <j> are <p> now"
            if book.place
            else "how many more <k> than <j> does <w> have now"
        )
        return Draft(clauses, question, op("difference", ends[large], ends[small]))
    if all(len(e.signs.keys() & {w for w, _ in ends}) < 2 for e in events):
        question = s.say(
            "how many <k> do @0N and @1N have {together|in all|altogether} now"
            if small[0] != large[0]
            else "how many {<c>|<k> and <j>} are <p> now"
            if book.place
            else "how many {<c>|<k> and <j>} does <w> have {in all |}now"
        )
        return Draft(clauses, question, op("total", *ends.values()))
    return None


def changes(s: Story) -> Draft:
    book = Ledger(s)
    if s.chance(0.55):
        book.kinds = book.kinds[:1]
    mode, events, stocks = _plot(s, book)
    history = {(w, k): [e for e in events if e.kind == k and w in e.signs] for w, k in stocks}
    starts = {
        key: s.number(2 + sum(e.amount.value for e in run if e.signs[key[0]] < 0))
        for key, run in history.items()
    }
    ends = {key: forward(starts[key], run, key[0]) for key, run in history.items()}
    target = s.pick([key for key in stocks if history[key]])
    (who, kind), mine = target, history[target]
    down = all(e.signs[who] < 0 for e in mine)
    phrases = {key: f"{starts[key]} {key[1]}" for key in s.mixed(stocks)}
    if mode == "start":
        phrases[target] = "some money" if kind == "dollars" else s.say("{some|some|a number of} <k>", k=kind)
        if s.chance(0.35):
            del phrases[target]
            events = [e._replace(told=e.told.replace(" of the ", " ")) for e in events]
    if len(phrases) == 2 and stocks[0][0] == stocks[1][0]:
        opening = [book.start(who, listed(list(phrases.values())))]
    else:
        opening = [book.start(w, phrase) for (w, _), phrase in phrases.items()]
    if not opening:
        book.kinds = book.kinds * 2  # nothing has named the objects yet, so they cannot be left out
    hidden = s.pick(mine) if mode == "change" else None
    clauses = opening + book.narrate(events, hidden)
    if mode == "start":
        end = s.given(ends[target].value)
        return Draft(
            [*clauses, book.end(who, kind, end, down)], book.ask_start(who, kind), backward(end, mine, who)
        )
    if hidden:
        end, at = s.given(ends[target].value), mine.index(hidden)
        answer = op(
            "gained" if hidden.signs[who] > 0 else "lost",
            forward(starts[target], mine[:at], who),
            backward(end, mine[at + 1 :], who),
        )
        clauses.append(book.end(who, kind, end, down))
        if len(stocks) == 1 and s.past and s.chance(0.2):
            book.kinds = book.kinds * 2
            clauses = [
                *book.narrate(events, hidden),
                clauses[-1],
                book.start(who, phrases[target], late=True),
            ]
            clauses[0] = clauses[0].replace(" of the ", " ")
        return Draft(clauses, f"how many {kind} {hidden.asked}", answer)
    if mode == "between":
        return _ask_between_events(s, book, events, opening, clauses)
    if mode == "both" and len(stocks) == 2 and (draft := _ask_about_both(s, book, events, ends, clauses)):
        return draft
    return Draft(clauses, book.ask_end(who, kind, down), ends[target])


def repeated_changes(s: Story) -> Draft:
    """The same change at several times: the total change, or what it leaves."""
    goods, sign, s.past = s.pick(GOODS), s.pick((1, -1, -1)), True
    book = Ledger(s, goods, kind := s.pick(goods.kinds))
    verb, opposite = s.pick(goods.gains), s.pick(goods.losses)
    verb, opposite = (verb, opposite)[::sign]
    times = s.pick(TIMES)[: s.pick((2, 2, 3))]
    steps = [s.number() for _ in times]
    start = s.number(2 + sum(x.value for x in steps))
    clauses = [
        book.start("@0", f"{start} {kind}"),
        f"@0 [{verb}] "
        + listed(
            [
                f"{x} {kind * (not i or s.chance(0.4))} {t}"
                for i, (x, t) in enumerate(zip(steps, times, strict=False))
            ]
        ),
    ]
    end = op("gain" if sign > 0 else "loss", start, *steps)
    if len(steps) == 2 and s.chance(0.35):
        clauses.append(f"@0 also [{opposite}] {(extra := s.number(2, int(end.value)))} {kind}")
        end = op("loss" if sign > 0 else "gain", end, extra)
    roll = s.draw()
    if roll < 0.4:
        return Draft(clauses, s.say("how many <k> did @0 <v>" + IN_ALL, k=kind, v=verb), op("total", *steps))
    if roll < 0.65:
        (few, then), (many, when) = sorted(s.mixed(list(zip(steps, times, strict=False)))[:2])
        return Draft(
            clauses,
            s.say(
                "how many {more <k> did @0 <v> <x> than <y>|fewer <k> did @0 <v> <y> than <x>}",
                k=kind,
                v=verb,
                x=when,
                y=then,
            ),
            gap(many, few),
        )
    return Draft(clauses, book.ask_end("@0", kind, sign < 0), end)
