"""Transcripts. `> words` is typed and `> [Label]` is tapped; `status: words` must be in the reply."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialogue.conversation import turn
from dialogue.state import State, Tapped, Typed

PENS = "Dad buys 3 books at $7 each and a pen for $5. How much does he pay?"
CLIPS = "Ana has 14 clips, 5 more than Bea. How many clips does Bea have?"
MELONS = "Each crate holds some melons. How many melons are in 7 crates?"
BAG = "A bag has 4 red and 6 blue. I pick 2, one after the other. Chance both are red?"
CARDS = "小美有48張卡片，又買了25張，現在有幾張卡片？"
IN_THE_BAG = "has(bag, 4, red). has(bag, 6, blue). property(colour, [red, blue])."
SCRIPT = {
    PENS: {"total(groups(3, 7), 5)": 0.9, "groups(3, 7)": 0.05},
    CLIPS: {"more_than(14, 5)": 0.5, "unrelated": 0.3, "less_than(14, 5)": 0.2},
    MELONS: {"groups(7, unknown)": 0.9},
    BAG: {f"{IN_THE_BAG} take_either(bag, two, 2). probability(all(two, red)).": 0.9},
    CARDS: {"gain(48, 25)": 0.9},
    "Tom has 5 apples. He buys 3 more. How many apples now? thanks": {"gain(5, 3)": 0.9},
}

TRANSCRIPTS = {
    "why goes deeper until there is no more": f"""
        > {PENS}
        answered: The answer is $26.
        > why step 2
        chat: 2.
        > why step 5
        chat: only steps 1 to 2
        > why?
        chat: That is all the working
        > another way
        chat: only this one way
    """,
    "an unsure reading is confirmed first": f"""
        > {CLIPS}
        clarify: Is that what the problem means?
        > why
        clarify: First I need a yes or a no.
        > [No]
        clarify: Then it may mean this
        > yes
        answered: The answer is 9 clips.
    """,
    "no to every reading still leaves a way forward": f"""
        > {CLIPS}
        clarify: not sure
        > no
        clarify: Then it may mean this
        > no
        declined: send your own sum
        > 14 - 5
        answered: The answer is 9.
    """,
    "an answer can be disputed": f"""
        > {PENS}
        answered: $26
        > [That's not what it means]
        clarify: $21
    """,
    "a story waits for its question": """
        > Tom has 5 apples.
        collecting: What should I find?
        > He buys 3 more.
        collecting: What should I find?
        > How many apples now? thanks
        answered: The answer is 8 apples.
    """,
    "a whole new problem ends the waiting": f"""
        > Tom has 5 apples.
        collecting: What should I find?
        > {PENS}
        answered: $26
    """,
    "a missing number is asked for": f"""
        > {MELONS}
        clarify: I need one more number
        > lots
        clarify: I need one more number
        > it's twelve
        answered: The answer is 84 melons.
    """,
    "it stays out": f"""
        > {BAG}
        clarify: Does the first one go back
        > [It stays out]
        answered: The probability is 2/15
        > another way
        chat: Here is another way
    """,
    "the problem does not say whether it goes back": f"""
        > {BAG}
        clarify: Does the first one go back
        > idk
        clarify: 4/25 if it goes back, and 2/15 if it stays out
        > it goes back
        answered: The probability is 4/25
    """,
    "old buttons are stale": f"""
        > {CLIPS}
        clarify: not sure
        > start over
        chat: a fresh start
        > [Yes]
        chat: an earlier message
        > why
        chat: not working on a problem yet
    """,
    "small talk and bad input keep the problem": f"""
        > hello
        chat: Hello!
        > [2x + 3 = 11]
        answered: The answer is x = 4.
        > thanks
        chat: You're welcome
        > {"1" * 2001}
        declined: too long
        > [Why?]
        chat: Subtract 3
    """,
    "the reply follows the student's language": f"""
        > 你好
        chat: 你好！
        > {CARDS}
        answered: 答案是 73 張卡片。
        > 為什麼第三步
        chat: 只有 1 個步驟
        > 3 + 4
        answered: 答案是 7。
        > {PENS}
        answered: The answer is
    """,
}


@pytest.mark.parametrize("name", TRANSCRIPTS)
def test_transcript(scripted, name):
    tutor, state, buttons = scripted(SCRIPT), State(), {}
    lines = [line.strip() for line in TRANSCRIPTS[name].strip().splitlines()]
    for said, expected in zip(lines[::2], lines[1::2], strict=True):
        said = said.removeprefix("> ")
        state, reply = turn(state, Tapped(buttons[said]) if said.startswith("[") else Typed(said), tutor)
        (bubble,) = reply.bubbles
        buttons |= {f"[{button.label}]": button.id for button in bubble.buttons}
        status, words = expected.split(": ", 1)
        assert (reply.status, words in bubble.text) == (status, True), bubble.text


def test_a_chosen_language_stays(scripted):
    tutor = scripted(SCRIPT)
    state, _ = turn(State(), Typed("hi", lang="zh-Hans"), tutor)
    _, reply = turn(state, Typed(PENS), tutor)
    assert reply.bubbles[0].text.startswith("答案是 $26。")


WORDS = [
    "why",
    "why step 2",
    "yes",
    "no",
    "another way",
    "idk",
    "12",
    "0",
    "-3",
    "1/2",
    "",
    "Tom has 5 apples.",
]


def test_any_sequence_of_messages_gets_replies(scripted):
    tutor = scripted(SCRIPT)

    @settings(derandomize=True, max_examples=40, deadline=None, database=None)
    @given(st.lists(st.sampled_from([*SCRIPT, *WORDS, 0, 1, 2]), min_size=4, max_size=10))
    def converse(moves):
        state, buttons = State(), ["none yet"]
        for move in moves:
            message = Typed(move) if isinstance(move, str) else Tapped(buttons[move % len(buttons)])
            state, reply = turn(state, message, tutor)
            assert reply.bubbles[0].text
            buttons = [button.id for button in reply.bubbles[0].buttons] or buttons

    converse()
