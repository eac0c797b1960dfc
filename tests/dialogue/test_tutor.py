import pytest

from dialogue.confidences import number_roles
from dialogue.outcomes import Answered, Declined, NeedsClarifying
from dialogue.tutor import Tutor
from dialogue.wording import explanation
from reader.calibration import Calibration
from solver.steps import Reason, Unsolvable

CLIPS = "Ana is 9. She has 14 clips, 5 more than Bea. How many clips does Bea have?"


@pytest.fixture
def read_as(scripted):
    return lambda readings, text=CLIPS: scripted({text: readings}).solve(text)


def test_a_confident_reading_is_answered(read_as):
    outcome = read_as({"less_than(14, 5)": 0.9, "more_than(14, 5)": 0.1})
    assert isinstance(outcome, Answered)
    first, step = explanation(outcome, "en").splitlines()[:2]
    assert first == "Bea has 9 clips."
    assert step.startswith("1. ")


@pytest.mark.parametrize(
    ("second", "reason"),
    [
        ("more_than(14, 5)", "solution_type"),
        ("less_than(9, 5)", "number_role"),
        ("total(14, 9)", "number_role"),
    ],
)
def test_doubt_names_what_the_best_two_readings_disagree_on(read_as, second, reason):
    outcome = read_as({"less_than(14, 5)": 0.5, second: 0.4})
    assert isinstance(outcome, NeedsClarifying)
    assert (outcome.reason, outcome.best.solution.answer) == (reason, 9)
    assert explanation(outcome, "en").startswith("I am not sure")


@pytest.mark.parametrize(
    ("readings", "kind", "reason", "answer"),
    [
        ({"unrelated": 0.9, "total(14, 5)": 0.1}, Declined, "unrelated", None),
        ({"unrelated": 0.5, "total(14, 5)": 0.3}, NeedsClarifying, "unrelated", 19),
        ({"impossible": 0.3}, Declined, "contradiction", None),
        ({"total(14, unknown)": 0.9, "total(14, 5)": 0.1}, NeedsClarifying, "missing_number", 19),
        ({"total(14, unknown)": 0.9}, NeedsClarifying, "missing_number", None),
        ({}, Declined, "not_understood", None),
    ],
)
def test_a_refusal_that_wins_is_never_answered(read_as, readings, kind, reason, answer):
    outcome = read_as(readings)
    best = getattr(outcome, "best", None)
    assert (type(outcome), outcome.reason, best and best.solution.answer) == (kind, reason, answer)


def test_a_role_is_as_sure_as_the_readings_that_share_it(read_as):
    outcome = read_as({"less_than(14, 5)": 0.5, "more_than(14, 5)": 0.25, "less_than(9, 5)": 0.125})
    roles = [
        (n.quantity.text, n.role, n.confidence) for n in number_roles(outcome.problem, outcome.best.reading)
    ]
    curve = Calibration.load().role
    assert roles == [
        ("9", "irrelevant", curve(0.75)),
        ("14", "base", curve(0.75)),
        ("5", "gap", curve(0.875)),
    ]


@pytest.mark.parametrize(
    ("text", "program", "first", "last"),
    [
        (
            "Dad is 41. He buys 3 pens at $1.50 each. How much does he pay?",
            "groups(3, 1.5)",
            "Dad pays $4.50.",
            "I did not need “Dad is 41”: what is asked can be found without it.",
        ),
        (
            "Six cooks bake 3 dozen rolls. How many rolls is that?",
            "convert(3, dozen, item)",
            "That is 36 rolls.",
            "I did not need the 6 cooks: what is asked can be found without that number.",
        ),
        ("Of 20 pupils, 5 walk. What percent walk?", "fraction_of(5, 20)", "25% walk.", None),
        ("Of 20 pupils, 5 walk. What percent walk?", "percent_of(5, 20)", "25% walk.", None),
        (
            "I use 1 1/4 cups a day for 2 days. How many cups is that?",
            "groups(2, 5/4)",
            "That is 2 1/2 cups.",
            None,
        ),
        (
            "The two boys in 3rd grade have 5 and 7 cards. How many cards in all?",
            "total(5, 7)",
            "The answer is 12 cards.",
            None,
        ),
        ("I have $9 and a book costs $7. Do I have enough?", "enough(9, 7)", "Yes, that is enough.", None),
        (
            "一艘船每小時行駛75公里，2.5小時行駛多少公里？",
            "groups(2.5, 75)",
            "2.5小時行駛 187.5 公里。",
            None,
        ),
        ("我有9元，一本书7元，够不够？", "enough(9, 7)", "够。", None),
        (
            "A die has faces 1, 2, 3, 4, 5 and 6. What is the chance of a 5?",
            "die(d, 6). take_wr(d, r, 1). probability(all(r, 5)).",
            "The probability is 1/6 (about 0.167, or 16.7%).",
            None,
        ),
    ],
)
def test_the_answer_comes_first_and_unneeded_numbers_last(read_as, text, program, first, last):
    outcome = read_as({program: 1.0}, text)
    lines = explanation(outcome, outcome.problem.story.lang).splitlines()
    assert lines[0] == first
    assert lines[-1] == last if last else lines[-1][0].isdigit()


class Unreachable:
    def read(self, story):
        raise AssertionError("the model was asked")


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n\u200b", "empty_text"),
        ("Tom has 5 apples. " * 112, "too_long"),
        ("У Маши 5 яблок. Сколько останется?", "unsupported_language"),
        ("Tom has 5 apples. He buys 3 more.", "no_question"),
        ("9^9^9^9", "too_large"),
        ("5 / (3 - 3)", "division_by_zero"),
    ],
)
def test_bad_input_is_declined_without_the_model(text, reason):
    assert Tutor(Unreachable()).solve(text).reason == reason


def test_bare_mathematics_is_certain_without_the_model():
    outcome = Tutor(Unreachable()).solve("x^2 = 9")
    assert (set(outcome.best.solution.answer), outcome.best.reading.probability) == ({3, -3}, 1)


def test_a_refusal_while_reading_is_declined():
    class Full:
        def read(self, story):
            raise Unsolvable(Reason.TOO_LARGE)

    assert Tutor(Full()).solve(CLIPS).reason == "too_large"
