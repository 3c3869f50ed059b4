"""An explanation as SVG: senses on top, the path down the left, and what is shared on the right."""

from __future__ import annotations

import html
import textwrap
from collections.abc import Iterator

from wordwalk.explain.explanation import Explanation, label

_WIDTH, _MARGIN, _RIGHT = 800, 24, 420
_LINE, _STEP, _BOX, _BAR = 20, 58, 28, 130
_INK, _FAINT, _ACCENT, _TINT = "#1c2430", "#5d6878", "#2f6db5", "#e6eff9"


def draw(explanation: Explanation) -> str:
    shapes = [_text(_MARGIN, 36, explanation.heading, 80, size=18, weight="bold")]
    top = 66
    for pair in explanation.senses[:1]:
        for synset, gloss in zip(pair.synsets, pair.glosses, strict=True):
            shapes.append(_text(_MARGIN, top, f"{synset}: {gloss}", 115, fill=_FAINT))
            top += _LINE
    top += _LINE
    shapes += [*_path(explanation, top), *_shared(explanation, top, _RIGHT if explanation.path else _MARGIN)]
    height = top + max(len(explanation.path) * _STEP + _BOX, len(explanation.shared) * (_LINE + 4)) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        f'font-family="sans-serif" role="img"><rect width="100%" height="100%" fill="white"/>{"".join(shapes)}</svg>\n'
    )


def _path(explanation: Explanation, top: int) -> Iterator[str]:
    if not (steps := explanation.path):
        return
    yield _text(_MARGIN, top, "Path" if explanation.ancestor else "Most probable path", weight="bold")
    for place, name in enumerate([steps[0].source, *(step.target for step in steps)]):
        y = top + 14 + place * _STEP
        fill = _TINT if place in (0, len(steps)) or name == explanation.ancestor else "white"
        yield f'<rect x="{_MARGIN}" y="{y}" width="330" height="{_BOX}" rx="6" fill="{fill}" stroke="{_ACCENT}"/>'
        yield _text(_MARGIN + 12, y + 19, name, 44)
        if place < len(steps):
            yield f'<path d="M{_MARGIN + 30} {y + _BOX}v{_STEP - _BOX}m-4 -7l4 7l4 -7" fill="none" stroke="{_ACCENT}"/>'
            yield _text(_MARGIN + 44, y + _BOX + 19, label(steps[place]), fill=_FAINT, size=12)


def _shared(explanation: Explanation, top: int, left: int) -> Iterator[str]:
    if explanation.shared:
        yield _text(left, top, explanation.shared_kind, weight="bold")
    greatest = max((abs(own.share or 0) for own in explanation.shared), default=0) or 1
    for place, own in enumerate(explanation.shared, 1):
        y = top + 6 + place * (_LINE + 4)
        yield _text(left, y, own.name, 24)
        if own.share is not None:
            width = _BAR * abs(own.share) / greatest
            yield f'<rect x="{left + 180}" y="{y - 12}" width="{width:.1f}" height="14" fill="{_ACCENT}"/>'
            yield _text(round(left + 186 + width), y, f"{own.share:.1%}", fill=_FAINT, size=12)


def _text(
    x: int, y: int, text: str, room: int = 60, *, size: int = 13, fill: str = _INK, weight: str = "normal"
) -> str:
    # XML cannot hold control characters, even escaped.
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    shown = textwrap.shorten(shown, room, placeholder="…") if " " in shown else shown[:room]
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{fill}">{html.escape(shown)}</text>'
