"""Spoils a sound problem, so that the reader learns to refuse."""

import re

from training.generators.arithmetic.story import Draft, Story
from training.generators.arithmetic.vocabulary import ACTIVITIES, GOODS, SPOTS
from training.generators.problem import Retry

NOT_VAGUE = {"of", "all", "the", "only", "to", "for", "at", "in", "over", "with", "by", "a", "[be]", "each"}


def remove_number(s: Story, text: str, program: str) -> tuple[str, str]:
    """Make a needed number vague."""
    numbers = re.findall(r"[\d./]+", program)
    needed = {n for n in numbers if numbers.count(n) == 1 and n != program}
    spots = [
        m
        for m in re.finditer(
            r"(\S*?) ?(?<=[ ^])~(\d+)~ (?!fewer|less|greater|more than|times|in |to |on |each|per |and )(?=[a-z])",
            text,
        )
        if m[2] in needed
        and m[1] not in NOT_VAGUE
        and not m[1].endswith(("h", "^"))
        and not re.match(r"[^.?]*(\bthan\b|\?|in all|in total|altogether)", text[m.end() :])
    ]
    if not spots:
        raise Retry
    number = s.pick(spots)[2]
    text = text.replace(f"~{number}~ dollars", "some money").replace(
        f"~{number}~", s.pick(("some", "some", "several"))
    )
    return text, re.sub(rf"(?<![\d./]){number}(?![\d./])", "unknown", program)


def unrelated_question(s: Story, draft: Draft) -> str:
    story = " ".join(draft.clauses)
    goods, (verb, _, nouns) = s.pick(GOODS), s.pick(ACTIVITIES[:7])
    s.slots |= {"k": s.pick(goods.kinds), "v": verb, "j": s.pick(nouns), "p": s.pick(SPOTS)}
    if any(word.split()[-1] in story for word in (goods.category, *goods.kinds, *nouns, "years")):
        raise Retry
    if "@0" not in story:
        return s.say("how many <k> [be.P] {there|<p>}")
    return s.say(
        "{how many <k> [do] @0 {have|have left|buy|have in all}|how many <k> [be.P] <p>|how many <j> [do] @0 <v>|how {tall|old} [be] @0}"
    )
