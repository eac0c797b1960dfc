"""On our own stories that were set aside from training: are the reasons, roles and types right?

python -m benchmarks.reasons [--limit N]
"""

from __future__ import annotations

import argparse
import random
from statistics import mean

from benchmarks.reading import Result, calibration_error
from dialogue.outcomes import Answered, NeedsClarifying
from dialogue.tutor import Tutor
from explain.meanings import Meanings
from explain.voice import voice_for
from reader.calibration import Calibration
from solver.solve import solve
from solver.steps import in_order
from solver.syntax import parse
from training.answers import agrees, judge_roles_and_type
from training.corpora import STORIES, read_rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=300)
    rows = [row for row in read_rows(STORIES / "arithmetic.jsonl") if row.is_set_aside and row.answer]
    tutor, curves = Tutor(), Calibration.load()
    roles: list[Result] = []
    types: list[Result] = []
    named: list[list[bool]] = []
    steps = 0
    for row in random.Random(1).sample(rows, min(len(rows), parser.parse_args().limit)):
        outcome = tutor.solve(row.text)
        if not isinstance(outcome, Answered | NeedsClarifying) or not outcome.best or outcome.problem.bare:
            continue
        story, root = outcome.problem.story, outcome.best.solution.root
        of_roles, of_type = judge_roles_and_type(outcome.problem.readings, row, story)
        roles += [Result(right, curves.role(mass)) for mass, right in of_roles]
        types += [Result(right, curves.solution_type(mass)) for mass, right in of_type]
        if agrees(outcome.best.solution.answer, row.answer) and not row.label.startswith("solve"):
            labelled = {step.value: step.method for step in in_order(solve(parse(row.label)).root)}
            meanings = Meanings(root, story, voice_for(story.lang))
            told = [(meanings.told_as(step)[0], labelled.get(step.value)) for step in in_order(root)]
            named.append([name == wanted for name, wanted in told if name[0].isalpha()])
            steps += len(told)
    verdicts = [right for story in named for right in story]
    print(
        f"{len(named)} rightly read stories; every named reason is the label's in {mean(map(all, named)):.1%}"
    )
    print(f"{len(verdicts)} of their {steps} steps name a reason, {mean(verdicts):.1%} the label's")
    for name, results in (("roles", roles), ("types", types)):
        share = mean(result.right for result in results)
        print(f"{len(results)} {name}: {share:.1%} right, calibration error {calibration_error(results):.3f}")


if __name__ == "__main__":
    main()
