"""The LaTeX of school arithmetic as plain text. A command that is not known here is left as it is."""

from __future__ import annotations

import re

_SYMBOLS = {
    **{"times": " × ", "div": " ÷ ", "cdot": " · ", "le": "≤", "leq": "≤", "ge": "≥", "geq": "≥"},
    **{"lt": "<", "gt": ">", "square": "□", "Box": "□", "%": "%", "$": "$", "\\": "; "},
    **dict.fromkeys(("left", "right", "big", "Big", "bigl", "bigr", "displaystyle", "!"), ""),
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **{"{": "(", "}": ")"},
}
# As in Pandoc, a dollar sign opens before a non-space and closes before a non-digit, so prices are safe.
_DOLLARS = re.compile(
    r"(?<![\\0-9$])(\$\$?)(?=[^\s$]|(?<=\$\$))((?:[^$\\]|\\.)+?)(?:(?<!\s)|(?=\$\$))\1(?![0-9])"
)
_PROSE = re.compile(r"(?<![\\a-zA-Z{])[a-zA-Z]{3}|[\u3400-\u9fff]")
_DELIMITERS = re.compile(r"\\[][()]|\\(?:begin|end)\{(?:cases|aligned|align\*?|equation\*?)\}")
_COMMAND = re.compile(r"\\([a-zA-Z]+|.)")
_ARGUMENT = r"\s*(?:\{([^{}]*)\}|([0-9a-z]))"
_FRACTION = re.compile(rf"\\[dt]?frac{_ARGUMENT}{_ARGUMENT}(?=(\s*\^)?)")
_ROOT = re.compile(rf"\\sqrt\s*(?:\[([0-9]+)\])?{_ARGUMENT}")
_POWER = re.compile(r"\^\s*\{([^{}]*)\}")
_TEXT = re.compile(r"\\(?:text|mathrm|textbf|mathbf)\s*\{([^{}]*)\}")


def without_latex(text: str) -> str:
    r"""$\frac{3}{4} \times 2^{3}$ is 3/4 × 2^3."""
    text = _DOLLARS.sub(lambda found: found[0] if _PROSE.search(found[2]) else found[2], text)
    if "\\" not in text and "^{" not in text:
        return text
    text = _DELIMITERS.sub(" ", text.replace("{,}", ","))
    text = _COMMAND.sub(lambda found: _SYMBOLS.get(found[1], found[0]), text)
    before = None
    while text != before:  # innermost braces first
        before = text
        text = _POWER.sub(lambda found: f"^{_bracketed(found[1])}", _TEXT.sub(r"\1", text))
        text = _FRACTION.sub(_fraction, _ROOT.sub(_root, text))
    return text


def _bracketed(inside: str) -> str:
    inside = inside.strip()
    return inside if inside.isdecimal() else f"({inside})"


def _fraction(found: re.Match[str]) -> str:
    top, bottom = (_bracketed(found[at] or found[at + 1] or "") for at in (1, 3))
    if (top + bottom).isdecimal() and not found[5]:
        return f" {top}/{bottom} "  # so that 2\frac{1}{2} is a mixed number
    return f"({top}/{bottom})"


def _root(found: re.Match[str]) -> str:
    inside = _bracketed(found[2] or found[3] or "")
    return f"({inside}^(1/{found[1]}))" if found[1] else f"√{inside}"
