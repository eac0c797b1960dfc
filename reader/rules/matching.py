"""Semantic matching: which amounts a description picks out.

A description's tags are conditions, and an amount's are only facts: "pens" picks out red pens, but
"red pens" neither blue pens nor a store of pens of no colour. A place or time that no amount has sets
no condition.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reader.rules.lexicon import Lexicon, convertible
from reader.rules.tags import NONE, Mark, Tags, Thing, Words

Units = tuple[str, str]
SAME: Units = ("same", "same")


class Matching:
    def __init__(self, amounts: Sequence[Tags], lexicon: Lexicon) -> None:
        self._amounts, self._lexicon = amounts, lexicon

    def counted_alike(self, general: Thing, thing: Thing) -> Units | None:
        """The units to convert from and to, if `thing` is counted as `general` is."""
        lexicon = self._lexicon
        if not general.counted or not thing.counted:
            return None
        if general.unit and thing.unit:
            if general.unit == thing.unit:
                return SAME
            return (thing.unit, general.unit) if convertible(thing.unit, general.unit) else None
        if general.counted in lexicon.dimensions or thing.counted in lexicon.dimensions:
            return None
        is_unnamed = general.classifier == thing.classifier != "" and not (general.object and thing.object)
        is_anything = general.counted in lexicon.words["anything"] and not thing.unit
        return SAME if is_unnamed or is_anything or lexicon.includes(general.counted, thing.counted) else None

    def about(self, description: Tags, amount: Tags) -> Units | None:
        """As `counted_alike`, where the amount is also of the described kind."""
        units = self.counted_alike(description.thing, amount.thing)
        wanted, own = description.thing.qualities, amount.thing.qualities - self._lexicon.words["neutral"]
        if units is None or all(self._meets(word, amount.words) for word in wanted):
            return units
        if own:  # red ones are among "red and blue"
            return None if self._strange(own, description) else units
        is_another = amount.action == "have" or bool(amount.thing.unit)  # but "ate 3" may be of any kind
        return None if is_another and self._lacks(wanted, description, amount) else units

    def agrees(self, description: Tags, amount: Tags) -> bool:
        """False where the amount lacks a place, time or receiver that is asked for, and has another."""
        return not any(
            self._strange(getattr(amount, slot), description)
            and self._lacks(getattr(description, slot), description, amount)
            for slot in ("place", "time", "party")
        )

    def side(self, holder: Tags, amount: Tags) -> str:
        """How the one who holds what `holder` describes takes part in `amount`. Empty if not at all."""
        who, owners = self._holders(holder), self._owners(holder)
        if self._among(who, amount.who):
            is_shared = any(not self.has(name, who) for name in amount.who)
            return "" if is_shared else "agent"
        if self._among(who, amount.party):
            return "party"
        if not who:
            return "agent" if self._among(owners, amount.who) else "scene"
        if amount.action == "have":
            if self._among(who, amount.words) or (not amount.who and not self._among(who, owners)):
                return "scene"
            return ""
        if not amount.who:
            return "" if amount.party and amount.action == "give" else "scene"
        if not any(self._among(who, other.who) for other in self._amounts):
            return "scene" if self._among(who, self._everything_said()) else "outsider"
        is_own_gain = amount.action in ("get", "make", "buy") and Mark.EXTRA not in amount.marks
        is_for_another = amount.party and amount.action == "give"
        return "" if self._among(owners, amount.who) or is_own_gain or is_for_another else "outsider"

    def unmatched(self, description: Tags) -> Words:
        """The conditions that no amount's tags meet."""
        said = self._everything_said()
        return frozenset(
            w for w in description.words - {description.thing.object} if not self._meets(w, said)
        )

    def has(self, word: str, words: Iterable[str]) -> bool:
        return any(self._lexicon.mentions(word, other) for other in words)

    def _holders(self, description: Tags) -> Words:
        """A group that no amount names, such as "the two girls", stands for everybody."""
        who = description.who
        if Mark.GROUP in description.marks and not any(self._among(who, tags.who) for tags in self._amounts):
            return NONE
        return who

    def _owners(self, description: Tags) -> Words:
        """Those who hold some of this thing."""
        held = (tags for tags in self._amounts if tags.action == "have" and tags.per is None)
        return frozenset(
            name for t in held if self.counted_alike(description.thing, t.thing) for name in t.who
        )

    def _among(self, names: Words, others: Iterable[str]) -> bool:
        return any(self.has(name, others) for name in names)

    def _everything_said(self) -> Words:
        return frozenset(word for amount in self._amounts for word in amount.words)

    def _lacks(self, conditions: Words, description: Tags, amount: Tags) -> bool:
        """Whether `amount` lacks a word by which the description picks out some other amount."""
        rivals = (other for other in self._amounts if other is not description)
        theirs = [
            other.words
            for other in rivals
            if self.counted_alike(amount.thing, other.thing)
            or self.counted_alike(description.thing, other.thing)
        ]
        return any(
            not self._meets(word, amount.words) and any(self.has(word, words) for words in theirs)
            for word in conditions
        )

    def _meets(self, condition: str, words: Words) -> bool:
        return self.has(condition, words) or any(self._lexicon.includes(condition, word) for word in words)

    def _strange(self, words: Words, description: Tags) -> bool:
        return any(not self.has(word, description.words) for word in words)
