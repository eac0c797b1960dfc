"""The rule reader: tags -> facts and a query -> proofs. docs/rules.md describes each stage."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from reader.rules.hidden_number import riddle_facts
from reader.rules.lexicon import lexicon_for
from reader.rules.omissions import fill_omissions
from reader.rules.query import Query
from reader.rules.story_facts import StoryFacts
from reader.rules.tags import UNREAD, Analysis
from reader.rules.trust import Audit
from reader.text import fold
from reader.wordlists import any_of, load
from solver.inference.facts import Fact
from solver.solve import answer
from solver.steps import Unsolvable, Value
from solver.story import Story
from solver.terms import Term

MOST_PROOFS = 4
MOST_QUANTITIES = 9
MOST_CHARACTERS = 600
_ENGLISH, _CHINESE = (any_of(load(lang, "meanings")["beyond_rules"]) for lang in ("en", "zh-Hans"))
_BEYOND_RULES = re.compile(rf"\b{_ENGLISH}\b|{_CHINESE}|[=+×÷*^%]")


@dataclass(frozen=True, slots=True)
class Proof:
    program: Term
    rules: tuple[str, ...]  # the query's own rule first
    evidence: dict[str, float]


@dataclass(frozen=True, slots=True)
class _LogicForm:
    analysis: Analysis = field(default_factory=Analysis)
    story: StoryFacts | None = None
    query: list[Fact] = field(default_factory=list)


def prove(story: Story) -> list[Proof]:
    """One proof for each answer that the rules reach, best first. Most often there is one, or none."""
    try:
        return list(_proofs(story, _logic_form(story)))[:MOST_PROOFS]
    except Exception:  # the trained reader can still answer
        logging.getLogger(__name__).debug("The rules failed", exc_info=True)
        return []


def trace(story: Story) -> list[str]:
    """The tags, facts and query of a story, as lines for a developer to read."""
    form = _logic_form(story)
    lines = []
    for tags in form.analysis.amounts:
        written = "-" if tags.quantity is None else story.quantities[tags.quantity].text
        lines.append(f"tags  {written}: {tags}")
    lines += [f"tags  ?: {question}" for question in form.analysis.questions]
    if form.story:
        lines.append("facts " + " ".join(map(str, form.story.facts)))
    return [*lines, "query " + (" ".join(map(str, form.query)) or "none")]


def _logic_form(story: Story) -> _LogicForm:
    fits = 0 < len(story.quantities) <= MOST_QUANTITIES and len(story.text) <= MOST_CHARACTERS
    if fits and (riddle := riddle_facts(story)):
        return _LogicForm(query=riddle)
    if not fits or _BEYOND_RULES.search(fold(story.text)):
        return _LogicForm()
    if story.lang == "en":
        from reader.rules.english import analyse
    else:
        from reader.rules.chinese import analyse
    analysis, lexicon = analyse(story), lexicon_for(story.lang)
    fill_omissions(analysis, lexicon)
    facts = StoryFacts(analysis.amounts, lexicon)
    is_read = len(analysis.questions) == 1 and all(tags.thing != UNREAD for tags in analysis.amounts)
    query = Query(analysis.questions[0], facts).facts if is_read else []
    return _LogicForm(analysis, facts, query)


def _proofs(story: Story, form: _LogicForm) -> Iterator[Proof]:
    if not form.query:
        return
    from solver.inference.engine import derive  # imports ProbLog

    values = [quantity.value for quantity in story.quantities]
    answers: set[Value] = set()
    for derivation in derive([*(form.story.facts if form.story else ()), *form.query]):
        program = derivation.program(values)
        try:
            value = answer(program)
        except Unsolvable:
            continue
        if value in answers or not isinstance(value, Fraction):
            continue
        evidence = {"rank": float(len(answers))}
        if form.story:
            audit = Audit(program, story, form.analysis, form.story)
            if not audit.passes(value, derivation.rules):
                continue
            evidence |= audit.evidence()
        answers.add(value)
        yield Proof(program, derivation.rules, evidence)
