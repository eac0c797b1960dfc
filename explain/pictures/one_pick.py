"""One pick from one group: a Venn diagram where two traits overlap, else a bar."""

from __future__ import annotations

from fractions import Fraction

from explain.pictures.amounts import say
from explain.pictures.bar_models import MAX_CELLS
from explain.pictures.canvas import Panel, Tag
from explain.pictures.chance_key import Key
from explain.pictures.figures.bars import Bars, Row, Segment
from explain.pictures.figures.venn import Venn
from explain.pictures.shapes import Tone
from solver.probability.events import Count, feature, is_met
from solver.probability.logic import all_of, leaves, negation
from solver.probability.sets import Draw, Group, Pick
from solver.probability.traits import Exact, Is, Member, Trait, fits


def only_group(key: Key) -> Group | None:
    """The group, if the whole question is about one member picked from it."""
    match key.draws:
        case [Draw(source=Group() as group, size=1)] if all(
            isinstance(each.of, Draw | Pick) for each in key.constraints
        ):
            return group
    return None


def region(key: Key, group: Group, trait: Trait) -> tuple[Tone, Exact] | None:
    """The colour and amount of the members with a trait; None if they differ in colour or it is not known."""
    amount = group.amount(trait)
    present = (
        member
        for member, *amounts in zip(group.members, group.amounts, group.other_amounts, strict=True)
        if any(amounts)
    )
    tones = {_tone(key, member) for member in present if fits(trait, member)} or {Tone.EMPTY}
    return (tones.pop(), amount) if len(tones) == 1 and amount is not None else None


def venn_diagram(key: Key) -> Panel | None:
    if (group := only_group(key)) is None:
        return None
    asked: list[Trait] = [
        leaf for each in key.constraints if isinstance(each, Count) for leaf in leaves(each.trait)
    ]
    stated = [] if group.built_in else [Is(label) for fact in group.facts for label in fact.labels]
    traits = list(dict.fromkeys(asked if len(set(asked)) > 1 else [*stated, *asked]))
    if len(traits) != 2 or not group.amount(all_of(traits)):
        return None
    a, b = traits
    corners = ([a, negation(b)], [a, b], [negation(a), b], [negation(a), negation(b)])
    regions = [found for corner in corners if (found := region(key, group, all_of(corner)))]
    if len(regions) < len(corners):
        return None
    names = key.words.phrase(a).name, key.words.phrase(b).name
    tags = [Tag(key.number(amount), "", tone) for tone, amount in regions]
    return key.panel(
        Venn(names, *tags), say(key.voice, "venn", *names, [tag.number for tag in tags]), regions
    )


def share_bar(key: Key) -> Panel | None:
    if (group := only_group(key)) is None:
        return None
    tones = [_tone(key, member) for member in group.members]
    sizes, others = (
        {
            tone: sum(amount for own, amount in zip(tones, amounts, strict=True) if own is tone)
            for tone in (Tone.FOUND, Tone.GIVEN, Tone.RULED_OUT)
        }
        for amounts in (group.amounts, group.other_amounts)
    )
    if sizes != others:
        return None
    is_counted = (
        group.size is not None
        and group.size <= 2 * MAX_CELLS
        and all(size.denominator == 1 for size in sizes.values())
    )
    segments = [
        Segment(Fraction(size), tone, Tag(key.number(size), "", tone), int(size) if is_counted else 1)
        for tone, size in sizes.items()
        if size
    ]
    total = key.number(group.total)
    alt = say(key.voice, "share_bar", key.number(sizes[Tone.FOUND]), total)
    return key.panel(Bars([Row(segments, whole=Tag(total))]), alt, sizes.items())


def _tone(key: Key, member: Member) -> Tone:
    return key.tone(lambda constraint: is_met(constraint, [feature(constraint, member)]))
