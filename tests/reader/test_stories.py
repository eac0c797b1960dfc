import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reader.stories import read_story, untagged_story
from solver.story import Asked


@pytest.mark.parametrize(
    ("text", "tags"),  # unit|noun|per of each quantity
    [
        ("Dad bought 3 storybooks at $329 each. He is 41.", ["|storybooks|", "$||storybook", "||"]),
        ("She sold 186 lilies in the morning and 234 in the afternoon.", ["|lilies|", "|lilies|"]),
        ("Ana has 14 clips, 5 more than Bea.", ["|clips|", "|clips|"]),
        ("Ben had 9 pears. He ate 1.", ["|pears|", "|pear|"]),
        ("Ben had 9 pears and 4 plums. He ate 2.", ["|pears|", "|plums|", "||"]),
        ("It is 25km away. We drive 60 km/h for 2 hrs.", ["km||", "km||h", "hrs||"]),
        ("A train does 50 mph.", ["miles||hour"]),
        ("The rope is 5 m. Boxes are heavy.", ["m||"]),
        ("Mix 3 kg of rice with 3/4 of a cup of milk.", ["kg|rice|", "cup|milk|"]),
        ("There are 6 bags of red apples.", ["bags|red apples|"]),
        ("Each of the 4 boxes holds 12 pencils.", ["|boxes|", "|pencils|box"]),
        ("Put 6 eggs in each carton at $2 a carton.", ["|eggs|carton", "$||carton"]),
        ("A bag has 1 red and 6 blue marbles.", ["|red marble|", "|blue marbles|"]),
        ("Of 30 children, 12 play games and 5 walked dogs.", ["|children|", "||", "||"]),
        ("Room 12 chairs are 20% off on a 5 mile run.", ["||", "||", "||"]),
        ("A card is 5 in by 3 in wide, with 2 in the box.", ["in||", "in||", "||"]),
        ("i got 12 pokemon cards n 40$ my bro took 5", ["|pokemon cards|", "$||", "||"]),
        ("小安有62張貼紙，送給弟弟 5 張。", ["張|貼紙|", "張||"]),
        ("买了3盒红笔，每盒12支，一支5元。", ["盒|红笔|", "支||盒", "元||支"]),
        ("运来西瓜260千克，给小狗3根。", ["千克|西瓜|", "根||"]),
        ("每個花瓶插9枝百合，2個水壺裝了水", ["枝|百合|個", "個||"]),
        ("8個學生掃地，3小時加工零件", ["個|學生|", "小時||"]),
        ("速度是60千米/时，2020年", ["千米||时", "||"]),
        ("投资3万元，还剩多少万元？", ["万元||"]),
    ],
)
def test_tags(text, tags):
    assert [f"{q.unit}|{q.noun}|{q.per}" for q in read_story(text).quantities] == tags


@pytest.mark.parametrize(
    ("text", "unit", "noun"),
    [
        ("Mia has 9 stickers. How many more gold stickers does she need?", "", "gold stickers"),
        ("Mia has 9 stickers and loses 2. How many are left?", "", "stickers"),
        ("Mia has 9 stickers and 2 pens. How many are left?", "", ""),
        ("Mia has 9 dolls. Find the total number of toys.", "", "toys"),
        ("How many litres of milk are left?", "litres", "milk"),
        ("A pen is $2. How much does he pay for 3?", "$", ""),
        ("A pen is 2 dollars. What is the total cost?", "dollars", ""),
        ("A pen is $2 and a clip 30 cents. How much does he pay?", "", ""),
        ("A $5 bag holds 2 kg of rice. How much rice is in 3 bags?", "kg", "rice"),
        ("A $5 pen has 40 cents of tax. What is the tax rate?", "", ""),
        ("9 of 12 passed. What percent passed?", "%", ""),
        ("We walk 4 km and then 3 km. How far is that?", "km", ""),
        ("We walk 4 km and then 300 m. How far is that?", "", ""),
        ("We walk 4 km at 2 km per hour. How long does it take?", "", ""),
        ("It starts at 9:15 and ends at 10:40. How long is it in minutes?", "minutes", ""),
        ("Ann is 9. How old is Tom?", "years", ""),
        ("How many cats? How many dogs?", "", ""),
        ("小安有62張貼紙。他還剩幾張貼紙？", "張", "貼紙"),
        ("照这样计算，5小时行多少千米。", "千米", ""),
        ("一枝筆15元，3枝多少錢", "元", ""),
        ("缸里有80升水，还剩多少水？", "升", "水"),
        ("男生是女生的百分之几？", "%", ""),
        ("50个零件有2个不合格，求合格率。", "%", ""),
        ("抽到紅球的機率是多少？", "", ""),
        ("原价80元，现价是原价的几分之几？", "", ""),
    ],
)
def test_what_is_asked_for(text, unit, noun):
    asked = read_story(text).asked
    assert (asked.unit, asked.noun) == (unit, noun)


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Mrs. Lee pays $4.50. What does Mr. Wu pay? Show your work.", "What does Mr. Wu pay?"),
        ("A die is rolled. State the chance of a six.", "State the chance of a six."),
        ("i had 30 cards n lost 4 how many now", "how many now"),
        ("有3.5公斤米，吃了1公斤，還剩幾公斤？", "還剩幾公斤？"),
        ("Ann has 5 pens.", ""),
    ],
)
def test_the_question(text, question):
    assert read_story(text).asked.text == question


PIECES = (
    "3 1/2 12 one a $ % . , ? - / ' each of the pens km red and how many much more per Mr. İ million "
    "每 一 個 幾 多少 蘋果 小 元 萬 平方 ， 。 ？ 😀"
)


@settings(derandomize=True, deadline=None, max_examples=250)
@given(st.lists(st.sampled_from([*PIECES.split(), *" " * 20]), max_size=16).map("".join))
def test_tagging_adds_tags_and_changes_nothing_else(text):
    story = read_story(text)
    untagged = tuple(replace(quantity, unit="", noun="", per="") for quantity in story.quantities)
    assert replace(story, quantities=untagged, asked=Asked()) == untagged_story(text)
    assert story.asked.text in story.text


def test_threads_may_read_at_once():
    texts = ["Ann has 5 pens. How many pens?", "小安有62張貼紙。有幾張？"] * 10
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(read_story, texts)) == list(map(read_story, texts))


def test_bare_sums_and_refusals_do_not_wait_for_spacy():
    script = (
        "import sys, reader.bare, reader.questions, reader.stories;"
        "reader.bare.bare_program(reader.stories.untagged_story('1+2'));"
        "sys.exit('spacy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
