"""Building a probability model: picks from one collection, some of which are of the kind that is wanted."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from dialogue.building.drafts import Ask, Drawing, Finished, Next
from explain.voice import Voice
from solver.terms import Call, Name, Number, Statements, Term

_TOPIC = "building"
_COLLECTION, _PICKS = Name("s0"), Name("s1")
_TARGETS = ("all", "some", "none")
MOST_MEMBERS = 1_000_000
MOST_PICKS = 1_000


def drawing(draft: Drawing, voice: Voice) -> Ask:
    if draft.size is None or draft.wanted is None or draft.picks is None:
        macro = "size" if draft.size is None else "wanted" if draft.wanted is None else "picks"
        return Ask(voice.say(_TOPIC, macro, *_bounds(draft)))
    if draft.put_back is None:
        options = (
            (
                voice.say("clarify", "put_back_option", claim, None),
                replace(draft, put_back=claim == "put_back"),
            )
            for claim in ("put_back", "kept_out")
        )
        return Ask(voice.say("clarify", "put_back", None), tuple(options))
    targets = ((voice.say(_TOPIC, "target_option", each), _finished(draft, each, voice)) for each in _TARGETS)
    return Ask(voice.say(_TOPIC, "target", draft.picks), tuple(targets))


def takes_a_number(draft: Drawing) -> bool:
    return draft.picks is None or draft.put_back is not None


def with_count(draft: Drawing, value: Fraction, voice: Voice) -> Next:
    """The same draft again where the number cannot be right."""
    least, most = _bounds(draft)
    if value.denominator != 1 or not least <= value <= most:
        return draft
    count = int(value)
    if draft.size is None:
        return replace(draft, size=count)
    if draft.wanted is None:
        return replace(draft, wanted=count)
    if draft.picks is not None:
        return _finished(draft, "exactly", voice, _number(count))
    draft = replace(draft, picks=count, put_back=True if count > draft.size else None)
    return _finished(draft, "all", voice) if count == 1 else draft


def _bounds(draft: Drawing) -> tuple[int, int]:
    if draft.size is None:
        return 1, MOST_MEMBERS
    if draft.wanted is None:
        return 0, draft.size
    return (1, MOST_PICKS) if draft.picks is None else (0, draft.picks)


def _finished(draft: Drawing, target: str, voice: Voice, *count: Term) -> Finished:
    kind = Name(voice.say(_TOPIC, "wanted_kind"))
    statements = (
        Call("size", (_COLLECTION, _number(draft.size))),
        Call("has", (_COLLECTION, _number(draft.wanted), kind)),
        Call("take_wr" if draft.put_back else "take", (_COLLECTION, _PICKS, _number(draft.picks))),
        Call("probability", (Call(target, (*count, _PICKS, kind)),)),
    )
    return Finished(Statements(statements))


def _number(count: int | None) -> Number:
    return Number(Fraction(count or 0))
