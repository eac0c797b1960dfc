from fractions import Fraction

import pytest

from reader.candidates import propose
from reader.network import Network
from reader.passage import read_passage
from reader.programs import Written, build_program
from reader.stories import read_story
from reader.tokens import Given
from solver.syntax import show


@pytest.fixture(scope="module")
def network():
    return Network()


def passage_of(text, network):
    story = read_story(text)
    return story, read_passage(story.text, story.quantities, network.tokenizer)


def test_a_value_that_stands_twice_has_two_places(network):
    _, passage = passage_of("3 bags hold 3 pears and 1,240 plums. How many pears?", network)
    assert [passage.quantity_at[piece] for piece in passage.places[Given(Fraction(3))]] == [0, 1]
    assert len(passage.places[Given(Fraction(1240))]) == 1


def test_traditional_and_simplified_read_alike(network):
    traditional, simplified = (passage_of(text, network)[1] for text in ("買了3枝鉛筆", "买了3枝铅笔"))
    assert (traditional.pieces, traditional.features) == (simplified.pieces, simplified.features)


def test_a_text_longer_than_the_position_table_is_read_to_its_end(network):
    story, passage = passage_of("天氣很好，大家都出去玩。" * 90 + "有35人，又來了7人，共幾人？", network)
    assert len(passage.pieces) > 512
    assert Given(Fraction(7)) in passage.places
    assert network.encode(passage).text.shape[1] == len(passage.pieces)
    assert propose(network, story)


def test_times_100_for_a_percent_question_is_a_percent(network):
    story, passage = passage_of("3 of 12 are red. What percent are red?", network)
    numbers = [
        Written(token, passage.places[token][0]) for token in (Given(Fraction(3)), Given(Fraction(12)))
    ]
    written = [Written("*#2"), Written("/#2"), *numbers, Written("k:100")]
    assert show(build_program(written, story, passage, reasons=True)) == "as_percent(3 / 12)"
