"""Fits text into a picture. SVG wraps nothing itself, and the reader's font is unknown."""

import html
import unicodedata
from typing import NamedTuple

INK, FAINT = "#1c2430", "#566172"
# These widths, in ems, are those of DejaVu Sans, which is among the widest fonts that a reader may have.
_NARROW, _BROAD = "ijlI.,:;'’!| ", "mwMW@%…—"
_SLIM = 'frt()[]-/“”"'
_BOLD = 1.14
_LEADING = 1.35


class Style(NamedTuple):
    size: int
    is_bold: bool = False
    is_faint: bool = False

    @property
    def line_height(self) -> float:
        return self.size * _LEADING

    def width(self, text: str) -> float:
        return sum(map(_ems, text)) * self.size * (_BOLD if self.is_bold else 1)


class Paragraph(NamedTuple):
    lines: list[str]
    style: Style

    @property
    def width(self) -> float:
        return max(map(self.style.width, self.lines), default=0)

    @property
    def height(self) -> float:
        return len(self.lines) * self.style.line_height

    def drawn(self, x: float, top: float, anchor: str = "start") -> str:
        size, is_bold, is_faint = self.style
        colour = f'class="faint" fill="{FAINT}"' if is_faint else f'class="ink" fill="{INK}"'
        # A space ends each line but the last, so that words stay apart when the text is copied or searched.
        spans = " ".join(
            f'<tspan x="{x:.0f}" y="{top + size + place * self.style.line_height:.0f}">{escaped(line)}</tspan>'
            for place, line in enumerate(self.lines)
        )
        weight = ' font-weight="bold"' * is_bold
        return f'<text font-size="{size}" text-anchor="{anchor}" {colour}{weight}>{spans}</text>'


def escaped(text: str) -> str:
    """XML cannot hold control characters, even escaped."""
    return html.escape("".join(letter if letter.isprintable() else " " for letter in text))


def wrapped(text: str, style: Style, room: float, most_lines: int | None = None) -> Paragraph:
    """A word is broken only if no line can hold it. Text past `most_lines` is cut, with a mark."""
    lines: list[str] = []
    for word in text.split():
        if lines and style.width(f"{lines[-1]} {word}") <= room:
            lines[-1] += f" {word}"
            continue
        while word:
            lines.append(start := _start(word, style, room))
            word = word[len(start) :]
    if most_lines and len(lines) > most_lines:
        lines[most_lines - 1 :] = [_start(lines[most_lines - 1], style, room - style.width("…")) + "…"]
    return Paragraph(lines, style)


def _start(text: str, style: Style, room: float) -> str:
    """As much of a text as fits, but at least one letter. A name that does not fit is broken after an underscore."""
    taken = 0.0
    for place, letter in enumerate(text):
        if (taken := taken + style.width(letter)) > room and place:
            return text[: text.rfind("_", 0, place) + 1 or place]
    return text


def _ems(letter: str) -> float:
    if letter in _BROAD or unicodedata.east_asian_width(letter) in "WF":
        return 1.02
    if letter in _NARROW or letter in _SLIM:
        return 0.32 if letter in _NARROW else 0.44
    return (0.74 if letter.isupper() else 0.63) * (1 if letter.isascii() else 1.2)
