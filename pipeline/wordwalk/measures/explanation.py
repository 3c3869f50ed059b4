"""What an explanation holds, as text and as a picture. Each family fills the sections that apply to it."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wordwalk.io.files import replacing
from wordwalk.warehouse.store import Store

# An explanation lists at most this many pairs of senses, and this many shared items.
SENSE_PAIRS, SHARED = 3, 10
_WIDTH, _MARGIN, _RIGHT_COLUMN = 800, 24, 420
_LINE, _STEP, _BOX, _BAR = 20, 58, 28, 130
_INK, _FAINT, _ACCENT, _TINT = "#1c2430", "#5d6878", "#2f6db5", "#e6eff9"


@dataclass(frozen=True)
class SensePair:
    synsets: tuple[str, str]
    glosses: tuple[str, str]
    share: float


@dataclass(frozen=True)
class Shared:
    name: str
    share: float | None


@dataclass(frozen=True)
class Step:
    source: str
    kind: str
    target: str
    probability: float | None = None


@dataclass
class Explanation:
    word1: str
    word2: str
    measure: str
    score: float
    read_as: tuple[str, str]
    source: str | None = None
    senses: list[SensePair] = field(default_factory=list)
    ancestor: str | None = None
    # This heading says what `shared` lists, and what its shares are shares of.
    shared_kind: str = ""
    shared: list[Shared] = field(default_factory=list)
    path: list[Step] = field(default_factory=list)
    # For foreign terms, their languages' words for each synset or English word that is named above.
    words: dict[str, list[str]] = field(default_factory=dict)

    def names(self) -> list[str]:
        """Every synset and word that it names."""
        steps = (name for step in self.path for name in (step.source, step.target))
        senses = (synset for pair in self.senses for synset in pair.synsets)
        return list(
            dict.fromkeys([*senses, *filter(None, [self.ancestor]), *(item.name for item in self.shared), *steps])
        )

    def shown(self, name: str) -> str:
        return f"{name} [{', '.join(self.words[name])}]" if name in self.words else name

    @property
    def heading(self) -> str:
        return f"{self.measure}({self.read_as[0]}, {self.read_as[1]}) = {self.score:.3f}"

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        lines = [self.heading, *([f"Source: {self.source}"] if self.source else [])]
        if self.senses:
            lines += ["", "Senses that carry the score"]
        for pair in self.senses:
            lines.append(f"  {pair.share:4.0%}  {self.shown(pair.synsets[0])}: {pair.glosses[0]}")
            lines.append(f"        {self.shown(pair.synsets[1])}: {pair.glosses[1]}")
        if self.ancestor:
            lines += ["", f"Common ancestor: {self.shown(self.ancestor)}"]
        if self.shared:
            lines += ["", self.shared_kind]
            lines += [
                f"  {'' if item.share is None else f'{item.share:6.1%}  '}{self.shown(item.name)}"
                for item in self.shared
            ]
        if self.path:
            lines += ["", _path_heading(self), f"  {self.shown(self.path[0].source)}"]
            lines += [f"  -> {self.shown(step.target)}  ({_label(step)})" for step in self.path]
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        return _drawing(self)

    def save_svg(self, path: str | os.PathLike[str]) -> None:
        with replacing(Path(path)) as draft:
            draft.write_text(_drawing(self), encoding="utf-8")


def node_name(store: Store, node: int) -> str:
    return str(store.table("nodes", "node").rows(node)[0]["name"])


def sense_pair(store: Store, first: int, second: int, share: float = 1.0) -> SensePair:
    a, b = (store.table("synsets", "synset").rows(synset)[0] for synset in (first, second))
    return SensePair((a["name"], b["name"]), (a["definition"], b["definition"]), share)


def _path_heading(explanation: Explanation) -> str:
    return "Path" if explanation.ancestor else "Most probable path"


def _label(step: Step) -> str:
    kind = step.kind.replace("_", " ")
    return kind if step.probability is None else f"{kind}, {step.probability:.2g}"


def _drawing(explanation: Explanation) -> str:
    """The senses stand on top, the path runs down the left, and what is shared stands on the right."""
    shapes = [_text(_MARGIN, 36, explanation.heading, 80, size=18, weight="bold")]
    top = 66
    for pair in explanation.senses[:1]:
        for synset, gloss in zip(pair.synsets, pair.glosses, strict=True):
            shapes.append(_text(_MARGIN, top, f"{explanation.shown(synset)}: {gloss}", 115, fill=_FAINT))
            top += _LINE
    top += _LINE
    shapes += [
        *_path_shapes(explanation, top),
        *_shared_shapes(explanation, top, _RIGHT_COLUMN if explanation.path else _MARGIN),
    ]
    height = top + max(len(explanation.path) * _STEP + _BOX, len(explanation.shared) * (_LINE + 4)) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{height}" viewBox="0 0 {_WIDTH} {height}" '
        f'font-family="sans-serif" role="img"><rect width="100%" height="100%" fill="white"/>{"".join(shapes)}</svg>\n'
    )


def _path_shapes(explanation: Explanation, top: int) -> Iterator[str]:
    if not (steps := explanation.path):
        return
    yield _text(_MARGIN, top, _path_heading(explanation), weight="bold")
    for place, name in enumerate([steps[0].source, *(step.target for step in steps)]):
        y = top + 14 + place * _STEP
        fill = _TINT if place in (0, len(steps)) or name == explanation.ancestor else "white"
        yield f'<rect x="{_MARGIN}" y="{y}" width="330" height="{_BOX}" rx="6" fill="{fill}" stroke="{_ACCENT}"/>'
        yield _text(_MARGIN + 12, y + 19, explanation.shown(name), 44)
        if place < len(steps):
            yield f'<path d="M{_MARGIN + 30} {y + _BOX}v{_STEP - _BOX}m-4 -7l4 7l4 -7" fill="none" stroke="{_ACCENT}"/>'
            yield _text(_MARGIN + 44, y + _BOX + 19, _label(steps[place]), fill=_FAINT, size=12)


def _shared_shapes(explanation: Explanation, top: int, left: int) -> Iterator[str]:
    if explanation.shared:
        yield _text(left, top, explanation.shared_kind, weight="bold")
    greatest = max((abs(item.share or 0) for item in explanation.shared), default=0) or 1
    for place, item in enumerate(explanation.shared, 1):
        y = top + 6 + place * (_LINE + 4)
        yield _text(left, y, explanation.shown(item.name), 24)
        if item.share is not None:
            width = _BAR * abs(item.share) / greatest
            yield f'<rect x="{left + 180}" y="{y - 12}" width="{width:.1f}" height="14" fill="{_ACCENT}"/>'
            yield _text(round(left + 186 + width), y, f"{item.share:.1%}", fill=_FAINT, size=12)


def _text(
    x: int, y: int, text: str, room: int = 60, *, size: int = 13, fill: str = _INK, weight: str = "normal"
) -> str:
    # Every look-up imports this module, and only a drawing needs these.
    import html
    import textwrap

    # XML cannot hold control characters, even escaped.
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    shown = textwrap.shorten(shown, room, placeholder="…") if " " in shown else shown[:room]
    return f'<text x="{x}" y="{y}" font-size="{size}" font-weight="{weight}" fill="{fill}">{html.escape(shown)}</text>'
