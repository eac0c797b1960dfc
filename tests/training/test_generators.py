import os
import random
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import pytest

from reader.quantities import find_quantities
from reader.text import normalise
from solver.solve import answer
from solver.syntax import parse
from solver.terms import Name, Number, Statements, walk
from training.generators import GENERATORS, scenes
from training.generators.chinese import for_mainland, for_taiwan, in_han
from training.generators.problem import Problem
from training.generators.scenes.script import load

REFUSAL = re.compile(r"\b(unknown|unrelated|take_either)\b")
IMPLIED_BY_CHANCE_WORDS = {1, 2, 6, Fraction(1, 2)}  # "a card", "both", "a die", "boy or girl"
SCRIPTS = [(language, subject) for language in ("en", "zh") for subject in ("arithmetic", "probability")]


def sample(name, size=200):
    rng = random.Random(0)
    return [GENERATORS[name](rng) for _ in range(size)]


def is_stated(problem):
    program = parse(problem.program)
    stated = {quantity.value for quantity in find_quantities(normalise(problem.text))}
    if isinstance(program, Statements):
        stated |= IMPLIED_BY_CHANCE_WORDS
        stated |= {part / whole for part in stated for whole in stated if 0 < part < whole}  # "2 in 15"
    return all(term.known or term.value in stated for term in walk(program) if isinstance(term, Number))


@pytest.mark.parametrize("name", GENERATORS)
def test_programs_have_answers(name):
    for problem in sample(name):
        if not REFUSAL.search(problem.program):
            assert answer(parse(problem.program)) is not None, problem


@pytest.mark.parametrize("name", GENERATORS)
def test_nearly_all_programs_use_only_numbers_that_the_reader_finds(name):
    assert len([problem for problem in sample(name) if not is_stated(problem)]) <= 2


@pytest.mark.parametrize("name", GENERATORS)
def test_texts_differ_and_hold_no_template_marks(name):
    texts = [problem.text for problem in sample(name)]
    assert len(set(texts)) == len(texts)
    assert not [text for text in texts if re.search(r"[{}<>|\[\]@~^*]", text)]


@pytest.mark.parametrize(("language", "subject"), SCRIPTS)
def test_every_question_of_every_scene_can_be_told(language, subject):
    script, rng = load(language, subject), random.Random(0)
    for scene in script.scenes:
        for question in scene.questions:
            assert scenes.perform(script, scene, question, rng).lang.startswith(language)


@pytest.mark.parametrize("name", ["chinese", "probability"])
def test_chinese_names_in_a_program_are_words_of_its_text(name):
    problems = sample(name, 400)
    assert {problem.lang for problem in problems} >= {"zh-Hant", "zh-Hans"}
    for problem in problems:
        names = [term.text for term in walk(parse(problem.program)) if isinstance(term, Name)]
        assert all(word in problem.text for word in names if not word.isascii()), problem


def test_a_seed_gives_the_same_problems_whatever_the_hash_seed():
    code = (
        "import random; from training.generators import GENERATORS as G; rng = random.Random(0);"
        "print(ascii([g(rng) for g in G.values() for _ in range(60)]))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code],
            cwd=Path(__file__).parents[2],
            env=os.environ | {"PYTHONHASHSEED": seed},
        )
        for seed in ("1", "2")
    )
    assert first == second


@pytest.mark.parametrize(
    ("number", "words"),
    [(7, "七"), (12, "十二"), (40, "四十"), (110, "一百一十"), (305, "三百零五"), (2008, "二千零八")],
)
def test_han_numerals(number, words):
    assert in_han(number) == words


def test_regional_terms_change_in_text_and_program_alike():
    assert for_mainland(Problem("zh-Hant", "鳳梨重3公斤", 'most("鳳梨", 3)')) == Problem(
        "zh-Hans", "菠萝重3千克", 'most("菠萝", 3)'
    )
    assert for_taiwan(Problem("zh-Hans", "次品的概率", "all(d, 次品)")) == Problem(
        "zh-Hant", "不良品的機率", "all(d, 不良品)"
    )
