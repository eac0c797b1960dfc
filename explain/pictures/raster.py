"""A drawing as PNG, in a font that is installed with the package."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from io import BytesIO

from noto_cjk_sans_otc import FONT_PATH
from PIL import Image, ImageDraw, ImageFont

from explain.pictures.shapes import PAPER, WIDTH, Area, Box, Dot, Drawing, Line, Point, Shape, Text

_SCALE = 4  # Pillow does not smooth edges, so the drawing is made large and then halved
_COLOURS = 128
_FACES = {"zh-Hans": 2, "zh-Hant": 3}  # in the font collection
_ANCHORS = {"start": "ls", "middle": "ms", "end": "rs"}
# What the font lacks.
_RAISED = re.compile("[⁰¹²³⁴-⁹⁻]*[⁰⁵-⁹⁻][⁰¹²³⁴-⁹⁻]*")
_RUPEE = str.maketrans({"₹": "Rs"})
_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")  # its curly ones are as wide as a Chinese character


def as_png(drawing: Drawing, lang: str) -> bytes:
    image = Image.new("RGB", (WIDTH * _SCALE, drawing.height * _SCALE), PAPER)
    pen = ImageDraw.Draw(image)
    for shape in drawing.shapes:
        _draw(pen, shape, lang)
    file = BytesIO()
    image.reduce(2).quantize(_COLOURS, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _draw(pen: ImageDraw.ImageDraw, shape: Shape, lang: str) -> None:
    match shape:
        case Box(x, y, width, height, fill, edge, radius):
            # As in SVG, the edge lies half inside and half outside.
            corners = _scaled([(x - 0.5, y - 0.5), (x + width + 0.5, y + height + 0.5)])
            pen.rounded_rectangle(corners, radius * _SCALE, fill, edge, _SCALE)
        case Dot((x, y), radius, fill):
            pen.circle((x * _SCALE, y * _SCALE), radius * _SCALE, fill)
        case Line(points, colour, thickness):
            pen.line(_scaled(points), colour, round(thickness * _SCALE))
        case Area(points, fill):
            pen.polygon(_scaled(points), fill)
        case Text(x, baseline, text, size, colour, anchor):
            font = _font(round(size * _SCALE), _FACES.get(lang, _FACES["zh-Hant"]))
            pen.text(
                (x * _SCALE, baseline * _SCALE), _for_the_font(text, lang), colour, font, _ANCHORS[anchor]
            )


def _for_the_font(text: str, lang: str) -> str:
    text = _RAISED.sub(lambda power: "^" + unicodedata.normalize("NFKC", power[0]), text).translate(_RUPEE)
    return text if lang in _FACES else text.translate(_STRAIGHT_QUOTES)


def _scaled(points: Sequence[Point]) -> list[Point]:
    return [(round(x * _SCALE), round(y * _SCALE)) for x, y in points]


@cache
def _font(size: int, face: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(FONT_PATH), size, index=face, layout_engine=ImageFont.Layout.BASIC)
