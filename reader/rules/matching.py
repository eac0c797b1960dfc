"""Semantic matching: which amounts a description picks out.

A description's tags are conditions, and an amount's are only facts: "pens" picks out red pens, but
"red pens" neither blue pens nor pens of no colour. A word that no amount has sets no condition.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from reader.rules.lexicon import Lexicon, convertible
from reader.rules.tags import Mark, Tags, Thing, Words

Units = tuple[str, str]
SAME: Units = ("same", "same")


class Matching:
    def __init__(self, amounts: Sequence[Tags], lexicon: Lexicon) -> None:
        self._amounts, self._lexicon = amounts, lexicon

    def counted_alike(self, general: Thing, thing: Thing) -> Units | None:
        """The units to convert from and to, if `thing` is counted as `general` is."""
        includes = self._lexicon.includes
        if not general.counted or not thing.counted:
            return None
        if general.unit and thing.unit:
            if general.unit == thing.unit:
                return SAME
            return (thing.unit, general.unit) if convertible(thing.unit, general.unit) else None
        if (
            general.classifier
            and general.classifier == thing.classifier
            and not (general.object and thing.object)
        ):
            return SAME
        if general.counted in self._lexicon.words["anything"] and not thing.unit:
            return SAME
        if general.counted in self._lexicon.dimensions or thing.counted in self._lexicon.dimensions:
            return None
        return (
            SAME if includes(general.counted, thing.counted) or general.counted == thing.classifier else None
        )

    def about(self, description: Tags, amount: Tags) -> Units | None:
        units = self.counted_alike(description.thing, amount.thing)
        if units is None:
            return None
        missing = self._missing(description.thing.qualities, description, amount)
        if not missing:
            return units
        if amount.thing.qualities:  # red ones are among "red and blue"
            return None if self._strange(amount.thing.qualities, description) else units
        return None if amount.action == "have" or amount.thing.unit else units  # "ate 3" may be of any kind

    def agrees(self, description: Tags, amount: Tags) -> bool:
        return not any(
            self._missing(getattr(description, slot), description, amount)
            and self._strange(getattr(amount, slot), description)
            for slot in ("place", "time", "party")
        )

    def side(self, holder: Tags, amount: Tags) -> str:
        """How the one who holds what `holder` describes takes part in `amount`. Empty if not at all."""
        who = self._holders(holder)
        if self._among(who, amount.who):
            return "agent"
        if self._among(who, amount.party):
            return "party"
        if not amount.who or (amount.action == "have" and self._among(who, amount.place)):
            return "scene" if not who or not self._owners(holder) or amount.action != "have" else ""
        if not who:
            return "agent" if self._among(self._owners(holder), amount.who) else "scene"
        if not any(self._among(who, other.who) for other in self._amounts):
            return "scene" if self._among(who, self._everything_said()) else "outsider"
        has_own = self._among(self._owners(holder), amount.who)
        return "" if has_own or (amount.party and amount.action == "give") else "outsider"

    def unmatched(self, description: Tags) -> Words:
        """The conditions that no amount's tags meet."""
        said = self._everything_said()
        return frozenset(
            word for word in description.words - {description.thing.object} if not self.has(word, said)
        )

    def has(self, word: str, words: Iterable[str]) -> bool:
        return any(self._lexicon.mentions(word, other) for other in words)

    def _holders(self, description: Tags) -> Words:
        """A group that no amount names, such as "the two girls", stands for everybody."""
        who = description.who
        if Mark.GROUP in description.marks and not any(self._among(who, tags.who) for tags in self._amounts):
            return frozenset()
        return who

    def _owners(self, description: Tags) -> Words:
        """Those who hold some of this thing."""
        return frozenset(
            name
            for amount in self._amounts
            if amount.action == "have"
            and amount.per is None
            and self.counted_alike(description.thing, amount.thing)
            for name in amount.who
        )

    def _among(self, names: Words, others: Iterable[str]) -> bool:
        return any(self.has(name, others) for name in names)

    def _everything_said(self) -> Words:
        return frozenset(word for amount in self._amounts for word in amount.words)

    def _missing(self, conditions: Words, description: Tags, amount: Tags) -> bool:
        """Whether `amount` lacks a word by which the description tells other amounts from it."""
        rivals = [
            other.words
            for other in self._amounts
            if other is not description and self.counted_alike(description.thing, other.thing)
        ]
        rivals += [other.words for other in self._amounts if amount.per and other.per]
        return any(
            not self._meets(word, amount.words) and any(self._meets(word, words) for words in rivals)
            for word in conditions
        )

    def _meets(self, condition: str, words: Words) -> bool:
        return self.has(condition, words) or any(self._lexicon.includes(condition, word) for word in words)

    def _strange(self, words: Words, description: Tags) -> bool:
        return any(not self.has(word, description.words) for word in words)
