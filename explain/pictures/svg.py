"""A drawing as SVG that stands alone or sits inside a page. ElementTree escapes all text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from explain.pictures.shapes import PAPER, WIDTH, Area, Box, Dot, Drawing, Line, Point, Shape, Text

_FONTS = "'Noto Sans', Roboto, Helvetica, Arial, sans-serif"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_svg(drawing: Drawing, alt: str, lang: str) -> str:
    size = {"width": str(WIDTH), "height": str(drawing.height)}
    svg = Element(
        "svg",
        {"xmlns": "http://www.w3.org/2000/svg", "viewBox": f"0 0 {WIDTH} {drawing.height}", **size},
        role="img",
        lang=lang,
    )
    svg.attrib |= {"font-family": _FONTS, "stroke-linejoin": "round"}
    SubElement(svg, "title").text = alt
    SubElement(svg, "rect", size, fill=PAPER)
    svg.extend(map(_element, drawing.shapes))
    return _NOT_XML.sub("", tostring(svg, encoding="unicode"))


def _element(shape: Shape) -> Element:
    match shape:
        case Box(x, y, width, height, fill, edge, radius):
            return _tag("rect", x=x, y=y, width=width, height=height, rx=radius, fill=fill, stroke=edge)
        case Dot((x, y), radius, fill):
            return _tag("circle", cx=x, cy=y, r=radius, fill=fill)
        case Line(points, colour, thickness):
            return _tag("polyline", points=_path(points), fill="none", stroke=colour, stroke_width=thickness)
        case Area(points, fill):
            return _tag("polygon", points=_path(points), fill=fill)
        case Text(x, baseline, text, size, colour, anchor):
            element = _tag("text", x=x, y=baseline, font_size=size, fill=colour, text_anchor=anchor)
            element.text = text
            return element


def _tag(name: str, **attributes: str | float) -> Element:
    written = {
        key.replace("_", "-"): value if isinstance(value, str) else _length(value)
        for key, value in attributes.items()
    }
    return Element(name, written)


def _path(points: Sequence[Point]) -> str:
    return " ".join(f"{_length(x)},{_length(y)}" for x, y in points)


def _length(value: float) -> str:
    return f"{round(value, 1):g}"
