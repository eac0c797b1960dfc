"""Problems told from scene files: English in `en/`, Taiwanese Chinese in `zh/`."""

import random
from contextlib import suppress

from training.generators.problem import Problem, Retry
from training.generators.scenes.draft import Stage
from training.generators.scenes.numerals import ChineseNotation, EnglishNotation
from training.generators.scenes.script import Question, Scene, load
from training.generators.scenes.telling import for_mainland, tell_in_chinese, tell_in_english

ATTEMPTS = 200
TAIWANESE_SHARE = 0.6


def perform(folder: str, scene: Scene, question: Question, rng: random.Random) -> Problem:
    """One telling of a scene that ends in the given question; `Retry` if no sensible one turns up."""
    for _ in range(ATTEMPTS):
        stage = Stage(load(folder), (EnglishNotation if folder == "en" else ChineseNotation)(rng), rng)
        with suppress(Retry):
            draft = stage.draft(scene, question)
            break
    else:
        raise Retry
    if folder == "en":
        return Problem("en", tell_in_english(draft, stage.say, rng), draft.program)
    text = tell_in_chinese(draft, stage.say, rng)
    if rng.random() < TAIWANESE_SHARE:
        return Problem("zh-Hant", text, draft.program)
    return Problem("zh-Hans", for_mainland(text), for_mainland(draft.program))


def problem(folder: str, rng: random.Random) -> Problem:
    scenes = load(folder).scenes
    while True:
        [scene] = rng.choices(scenes, [scene.weight for scene in scenes])
        with suppress(Retry):
            return perform(folder, scene, rng.choice(scene.questions), rng)
