"""The reason to give for a step: the reader's, checked against the story's words, or one that they show.

Only the telling is chosen here. Every choice has the sign and the value of the step itself.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from explain.passage import Passage
from solver.notation import FRACTIONS, PERCENTS
from solver.operations import OPERATIONS
from solver.story import Form, Quantity

# What these say does not depend on how the story is worded.
_FORMULAS = frozenset({"area", "side_from_area", "pairings", "fraction_of", "gained"})
_SHARES = FRACTIONS | PERCENTS
TIMES = ("second", "minute", "hour", "day", "week", "month", "year")


@dataclass(frozen=True, slots=True)
class Telling:
    """The operation to explain a step as, and whether it takes the two inputs the other way round."""

    name: str
    swapped: bool = False


@dataclass(frozen=True, slots=True)
class Given:
    """An input of a step. Its words are in a standard spelling, so that they can be compared."""

    quantity: Quantity | None  # none for a computed amount or a constant
    is_constant: bool
    form: Form
    word: str
    noun: str
    per: str
    is_money: bool
    is_asked_for_each: bool  # the question is about one of what it counts

    @property
    def is_share(self) -> bool:
        return self.form in _SHARES and not self.word

    def is_rate_for(self, count: Given) -> bool:
        return bool(self.per) and self.per in (count.word, count.noun)


@dataclass(frozen=True, slots=True)
class Reasoning:
    """Chooses for one step. `wanted` is what the question counts, if this step is the last."""

    method: str
    passage: Passage
    is_last: bool
    wanted: str

    def telling(self, given: Sequence[Given]) -> Telling:
        operation = OPERATIONS.get(self.method)
        if not (operation and operation.sign) or len(given) != 2 or self.method in _FORMULAS:
            return Telling(self.method)
        choose: dict[str, Callable[[Given, Given], Telling]] = {
            "+": self._adding,
            "-": self._subtracting,
            "*": self._multiplying,
            "/": self._dividing,
        }
        return choose[operation.sign](*given)

    def _adding(self, a: Given, b: Given) -> Telling:
        if self._says(a, "gap") or self._says(b, "gap"):
            swapped = not self._says(b, "gap")
            base = b if swapped else a
            # A total plus a gap, or two gaps, is nobody's amount.
            is_base = not (self._says(base, "total") or self._says(base, "gap") or base.is_constant)
            return Telling("more_than", swapped) if is_base else Telling("+", swapped and base.is_constant)
        if self._asks("start") or self.method == "before_loss":
            for swapped, end, removed in ((False, a, b), (True, b, a)):
                went = self._says(removed, "loss") and not self._says(end, "loss")
                if went or (self._says(end, "left") and not self._says(removed, "left")):
                    return Telling("before_loss", swapped)
        if (a.is_constant and not a.word) or (b.is_constant and not b.word):
            return Telling("gain") if self.method == "gain" and a.is_constant else Telling("+", a.is_share)
        if self.method == "more_than" and not self.passage.mentions("comparison"):
            return Telling("+")
        if self.method == "gain" and self._says(a, "gain") and not self._says(b, "gain"):
            return Telling("total")
        if self.method != "+":
            return Telling(self.method)
        if self._says(b, "gain") and not (self._says(a, "loss") or self._says(b, "loss")):
            return Telling("gain")
        is_other = self._asks("start") or any(self._says(each, "compared") for each in (a, b))
        went = self._says(a, "loss") or self._says(b, "loss")  # what went and what stayed make the whole
        is_other |= self._says(a, "left") != self._says(b, "left") and self.is_last and not went
        return Telling("total" if (a.word or b.word or self.wanted) and not is_other else "+")

    def _subtracting(self, a: Given, b: Given) -> Telling:
        if self._says(b, "gap"):
            is_base = not (self._says(a, "total") or self._says(a, "gap") or a.is_constant)
            return Telling("less_than" if is_base else "-")
        if self._asks("compare"):
            return Telling("difference")
        if self._asks("start") and self._says(b, "gain"):
            return Telling("before_gain")
        if (
            self._asks("overlap")
            or (self._says(b, "overlap") and not a.quantity)
            or (b.is_constant and not b.word)
        ):
            return Telling("-")
        if self.method == "less_than" and not self.passage.mentions("comparison"):
            return Telling("-")
        went, stayed = self._says(b, "loss"), self._says(b, "left")
        is_start = not (a.is_constant or self._says(a, "loss"))
        if self.method in ("-", "loss", "lost") and went != stayed and is_start:
            return Telling("loss" if went else "lost")
        if self.method == "loss" and not went and self.passage.mentions("split"):
            return Telling("rest")
        leaves_rest = self.passage.mentions("remainder") and not self.passage.mentions("comparison")
        if self.method == "lost" and not (stayed or self.passage.mentions("remainder")):
            return Telling("rest")
        if self.method == "-" and ((a.is_constant and b.is_share) or self._asks("rest") or leaves_rest):
            return Telling("rest")
        return Telling(self.method)

    def _multiplying(self, a: Given, b: Given) -> Telling:
        if self.method == "*" and self._asks("pairings"):
            return Telling("pairings")
        if self.passage.mentions("interest") and not (a.is_share or b.is_share or a.per or b.per):
            return Telling("*")  # a sum times its years is no amount of the story
        orders = ((False, a, b), (True, b, a))
        for swapped, count, each in orders:
            if each.is_rate_for(count):
                return Telling("groups", swapped)
        for swapped, _, factor in orders:
            if self._is_factor(factor):
                return Telling("times", swapped)
        for swapped, share, whole in orders:
            if self._is_part(share) and whole.word in TIMES and self._says(share, "each"):
                return Telling("groups", not swapped)  # 2/7 of the book each day, for 3 days
            is_computed_part = self.method == "*" and share.is_share and not share.quantity and whole.word
            if (self._is_part(share) or is_computed_part) and not self._is_part(whole):
                return Telling("part_of", swapped)
        if self.method in ("*", "groups"):
            for swapped, count, each in orders:
                if self._is_size_of_group(each, count) and not self._is_size_of_group(count, each):
                    return Telling("groups", swapped)
        are_sides = self._says(a, "side") and self._says(b, "side") and a.word == b.word
        if self.method == "*" and are_sides and self.passage.mentions("area"):
            return Telling("area")
        if self.method == "*" and self._asks("area") and a.word and a.word == b.word:
            return Telling("area" if self.passage.mentions("rectangle") else "*")
        if self.method == "part_of" and a.form is Form.WHOLE:
            return Telling("*")
        if self.method == "times" and not self.passage.mentions("comparison"):
            return Telling("*")
        return Telling(self.method)

    def _dividing(self, total: Given, divisor: Given) -> Telling:
        if self._is_factor(divisor):
            return Telling("times_fewer")
        if self._asks("times"):
            return Telling("how_many_times")
        if self.method == "/" and self._asks("share") and total.word == divisor.word:
            return Telling("fraction_of")
        if self.method == "/" and not (divisor.quantity or divisor.is_constant or divisor.word):
            if divisor.is_share and total.word:
                return Telling("whole_from")
            if total.quantity and not total.word and self.passage.mentions("ratio"):
                return Telling("fraction_of")
        if self.method in ("/", "share", "fit"):
            if self._is_part(divisor) and not self._says(divisor, "each") and not total.is_share:
                return Telling("whole_from")
            is_size = divisor.per or self._says(divisor, "each")
            if is_size and total.word and total.word == divisor.word:
                return Telling("fit")
            if self.wanted and self.wanted == divisor.per:
                return Telling("fit")
            if self.is_last and divisor.is_asked_for_each and total.word != divisor.word:
                return Telling("share")
            alike = (total.word, total.noun) == (divisor.word, divisor.noun)
            is_count = divisor.word and not (alike or is_size or divisor.is_money or total.per)
            unlike = total.word and (total.noun or total.word) != (divisor.noun or divisor.word)
            if is_count and (self._asks("each") or (unlike and self.wanted in ("", total.word))):
                return Telling("share")
            counts_groups = total.quantity and self.wanted not in ("", total.word) and not self._asks("each")
            if self.method == "share" and (is_size or counts_groups):
                return Telling("/")
        if self.method == "times_fewer" and not self.passage.mentions("comparison"):
            return Telling("/")
        return Telling(self.method)

    def _is_part(self, given: Given) -> bool:
        is_number = given.form is not Form.WHOLE and not given.word
        return given.form in PERCENTS or (is_number and self._says(given, "part"))

    def _is_factor(self, given: Given) -> bool:
        return bool(given.quantity and given.quantity.form is Form.MULTIPLE) or self._says(given, "factor")

    def _is_size_of_group(self, each: Given, count: Given) -> bool:
        if not count.word or count.is_money or count.is_share:
            return False
        is_wanted = bool(self.wanted) and self.wanted == each.word != count.word
        return each.is_money or is_wanted or (self._says(each, "each") and not each.per)

    def _says(self, given: Given, cue: str) -> bool:
        return self.passage.says(given.quantity, cue)

    def _asks(self, cue: str) -> bool:
        return self.is_last and self.passage.asks(cue)
