"""Problems told from scene files: English in `en/`, Taiwanese Chinese in `zh/`."""

import random
from contextlib import suppress

from training.generators.chinese import for_mainland
from training.generators.problem import Problem, Retry
from training.generators.scenes.draft import Stage
from training.generators.scenes.numerals import ChineseNotation, EnglishNotation
from training.generators.scenes.script import Question, Scene, Script, load
from training.generators.scenes.telling import tell_in_chinese, tell_in_english

ATTEMPTS = 400
TAIWANESE_SHARE = 0.6


def perform(script: Script, scene: Scene, question: Question, rng: random.Random) -> Problem:
    """One telling of a scene that ends in the given question; `Retry` if no sensible one turns up."""
    english = script.language == "en"
    for _ in range(ATTEMPTS):
        stage = Stage(script, EnglishNotation(rng) if english else ChineseNotation(rng), rng)
        with suppress(Retry):
            draft = stage.draft(scene, question)
            break
    else:
        raise Retry
    if english:
        return Problem("en", tell_in_english(draft, stage.say, rng), draft.program)
    taiwanese = Problem("zh-Hant", tell_in_chinese(draft, stage.say, rng), draft.program)
    return taiwanese if rng.random() < TAIWANESE_SHARE else for_mainland(taiwanese)


def problem(language: str, subject: str, rng: random.Random) -> Problem:
    script = load(language, subject)
    while True:
        [scene] = rng.choices(script.scenes, [scene.weight for scene in script.scenes])
        with suppress(Retry):
            return perform(script, scene, rng.choice(scene.questions), rng)
