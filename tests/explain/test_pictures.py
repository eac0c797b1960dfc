import subprocess
import sys
from fractions import Fraction
from functools import cache
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from docs.gallery.generate import FOLDER, Example, examples
from explain.locales import languages
from explain.pictures import picture_of
from explain.pictures.lettering import SMALLEST, clipped
from explain.pictures.raster import _font, _for_the_font
from explain.pictures.shapes import WIDTH, Box, Dot, Text, Tone
from explain.voice import voice_for
from solver.operations import OPERATIONS, Kind
from solver.solve import solve
from solver.steps import Solution, Step, Unsolvable
from solver.syntax import parse
from solver.terms import Call, Number


def picture(program, lang="en"):
    return picture_of(solve(parse(program)), None, voice_for(lang))


def shapes(drawn, kind):
    return [shape for shape in drawn.drawing.shapes if isinstance(shape, kind)]


def texts(drawn):
    return [text.text for text in shapes(drawn, Text)]


def boxes(drawn, tone):
    """Not counting the small swatches of the key."""
    return [
        box for box in shapes(drawn, Box) if box.fill == tone.fill and (box.width, box.height) != (13, 13)
    ]


@cache
def gallery():
    return list(examples())


def assert_legible(drawn):
    """Measured in the real font: all text is inside the picture, and none touches other text."""
    extents = []
    for text in shapes(drawn, Text):
        assert text.size >= SMALLEST
        width = _font(100, 3).getlength(_for_the_font(text.text, drawn.lang)) * text.size / 100
        left = text.x - width * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        assert 0 <= left <= WIDTH - width, text
        assert text.size * 0.8 <= text.baseline <= drawn.drawing.height, text
        extents.append((left, left + width, text.baseline - 0.8 * text.size, text.baseline + 0.1 * text.size))
    for a, b in combinations(extents, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2], texts(drawn)


@pytest.mark.parametrize("lang", languages())
def test_every_example_of_the_gallery_is_legible(lang):
    for example in gallery():
        drawn = picture_of(example.solution, example.story, voice_for(lang, example.story.lang))
        assert_legible(drawn)
        assert ElementTree.fromstring(drawn.svg())[0].text == drawn.alt
        assert not any(leak in drawn.alt for leak in ("Shown", "Fraction", "_", "\n"))


def test_the_gallery_has_every_solution_type():
    types = {operation.solution_type for operation in OPERATIONS.values()} | {"Algebra", "Probability"}
    assert {example.solution.solution_type for example in gallery()} == types
    assert len(list(FOLDER.glob("*.svg"))) == len(gallery())


sizes = st.one_of(
    st.integers(0, 30), st.integers(-9, 10**7), st.integers(0, 10**40), st.fractions(0, 3, max_denominator=12)
)


@pytest.mark.parametrize(
    "name", [name for name, each in OPERATIONS.items() if set(each.kinds) <= {Kind.WHOLE}]
)
@settings(max_examples=6, derandomize=True, deadline=None, database=None)
@given(values=st.lists(sizes.map(Fraction), min_size=5, max_size=5), more=st.integers(0, 2))
def test_any_numbers_give_a_legible_picture_or_none(name, values, more):
    operation = OPERATIONS[name]
    count = len(operation.roles) + operation.repeats * more
    try:
        solution = solve(Call(name, tuple(map(Number, values[:count]))))
    except Unsolvable:
        return
    if drawn := picture_of(solution, None, voice_for("en")):
        assert_legible(drawn)


def test_bars_are_to_scale():
    drawn = picture("rest(100, 25)")
    (known,), (found,) = boxes(drawn, Tone.GIVEN), boxes(drawn, Tone.FOUND)
    assert found.width == pytest.approx(3 * known.width)


def test_a_tiny_part_is_still_drawn_and_labelled():
    drawn = picture("total(1234567890, 3)")
    assert {"1,234,567,890", "3"} <= set(texts(drawn))
    assert boxes(drawn, Tone.OTHER)[0].width >= 2


def test_there_is_a_dot_for_each_thing():
    drawn = picture("left_over(27, 6)")
    assert (len(shapes(drawn, Dot)), len(boxes(drawn, Tone.GIVEN)), len(boxes(drawn, Tone.FOUND))) == (
        27,
        4,
        1,
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("有50顆珠子，每8顆串成一條手鍊，最後剩下幾顆珠子？", "6 份，每份 8 顆"),
        ("50 beads are shared equally among 8 children. How many are left?", "8 children: 6 beads for each"),
    ],
)
def test_a_remainder_follows_the_way_the_story_divides(text, note):
    assert note in Example.of(text, "left_over(50, 8)").picture().alt


def test_panels_have_the_numbers_of_their_steps():
    drawn = picture("total(groups(3, 12), 2 ** 3)")
    assert [text for text in texts(drawn) if text.startswith("Step")] == ["Step 1", "Step 3"]


@pytest.mark.parametrize(
    "program",
    ["7", "choose(5, 2)", "area(1000, 1)", "solve(x, x**2 == 9)", "solve(x, x + 5 == 2)", "is_prime(7)"],
)
def test_there_is_no_picture_where_none_would_be_true_and_useful(program):
    assert picture(program) is None


def test_words_are_cut_short_but_numbers_are_not():
    assert clipped("about 1,234,567 things", 90, 14) == "about…"
    drawn = picture(f'most("{"非常" * 40}長的名字", 123456789012, "Bo", 9)', "zh-Hant")
    assert_legible(drawn)
    assert "123456789012" in texts(drawn)


def test_a_name_stays_text_in_svg():
    name = "</text><script>&\x01"
    svg = ElementTree.fromstring(picture(f'most({name!r}, 3, "Bo", 5)').svg())
    assert name[:-1] in [element.text for element in svg]
    assert not any("script" in element.tag for element in svg.iter())


def test_chinese_is_drawn_with_its_own_glyphs():
    first, second = (picture(f'most("{name}", 3, "Bo", 5)', "zh-Hant").png() for name in ("小明", "阿華"))
    assert Image.open(BytesIO(first)).width == 2 * WIDTH
    assert first != second  # a missing font would draw the same empty boxes for both


def test_asking_for_a_picture_does_not_load_pillow():
    code = (
        "import sys; from explain.pictures import picture_of; from explain.voice import voice_for;"
        "from solver.solve import solve; from solver.syntax import parse;"
        "assert picture_of(solve(parse('total(3, 4)')), None, voice_for('en')).svg();"
        "assert 'PIL' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_dice_grid_marks_the_outcomes_that_fit():
    drawn = picture(
        "die(d, 6). take_wr(d, r, 2). observe(some(r, 6)). probability(aggcmp(r, number, sum, >, 9))."
    )
    assert [len(boxes(drawn, tone)) for tone in (Tone.FOUND, Tone.GIVEN, Tone.RULED_OUT)] == [5, 6, 25]


def test_a_tree_follows_a_ball_from_one_urn_to_another():
    drawn = picture(
        "has(a, 3, white). has(a, 2, black). has(b, 1, white). has(b, 4, black). take(a, m, 1)."
        " union(u, [m, b]). take(u, d, 1). probability(all(d, white))."
    )
    assert [text for text in texts(drawn) if text.endswith("/6")] == ["2/6", "4/6", "1/6", "5/6"]


def test_columns_are_as_tall_as_their_chances():
    drawn = picture("coin(c). take_wr(c, t, 4). probability(atleast(3, t, heads)).")
    three, four = boxes(drawn, Tone.FOUND)
    assert three.height == pytest.approx(4 * four.height)


def test_a_figure_that_disagrees_with_the_answer_is_not_offered():
    root = solve(parse("coin(c). take_wr(c, t, 2). probability(all(t, heads)).")).root
    wrong = Solution(Step(root.method, Fraction(1, 3), details=root.details), "Probability")
    assert picture_of(wrong, None, voice_for("en")) is None
