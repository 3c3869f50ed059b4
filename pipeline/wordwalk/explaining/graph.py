"""Which boxes and arrows show an explanation's evidence, and where Graphviz puts them."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from pygraphviz import AGraph

from wordwalk.explaining.evidence import TOLD, VIRTUAL_ROOT, Evidence
from wordwalk.explaining.lettering import Paragraph, Style, wrapped
from wordwalk.explaining.story import Link, branches, links, route

PADDING = 8
_TITLE, _SIDE_TITLE, _GLOSS, _SMALL = Style(14, True), Style(13), Style(12), Style(11, is_faint=True)
# The text of a box is at most this wide, and that on an arrow this wide.
_BOX_ROOM, _LABEL_ROOM = 160, 84
# Besides the main route, so many shared nodes are drawn if there is room, each at most two links from either sense.
_MEETINGS, _MEETING_LINKS = 4, 2
_POINTS_PER_INCH = 72
# Graphviz keeps its state in globals.
_LAYING_OUT = threading.Lock()
type Point = tuple[float, float]


@dataclass
class Box:
    # A box is a "term" that was typed, the "ancestor", another stop on the "main" route, or on a "side" one.
    # An arrow's words are a box too, a "label", so that the layout keeps room for them.
    role: str
    paragraphs: list[Paragraph]
    tooltip: str = ""
    # The term to look up for more about it.
    term: str | None = None
    centre: Point = (0, 0)

    @property
    def size(self) -> Point:
        padding = 2 if self.role == "label" else PADDING
        width, height = max(text.width for text in self.paragraphs), sum(text.height for text in self.paragraphs)
        return width + 2 * padding, height + 2 * padding


@dataclass
class Line:
    # The layout puts `upper` before `lower`. A head is at the "lower" or the "upper" end, or at neither.
    upper: Box
    lower: Box
    head: str | None
    is_main: bool
    # These are the control points of Bézier curves, and the tip of the head.
    curve: list[Point] = field(default_factory=list)
    tip: Point | None = None


class Layout(NamedTuple):
    boxes: list[Box]
    lines: list[Line]
    width: float
    height: float


def laid_out(evidence: Evidence, width: float) -> Layout:
    """The fullest drawing that fits. A taxonomy grows upwards, and a route runs across where it can."""
    directions = ["BT"] if evidence.ancestor else ["LR", "TB"]
    room = min(_BOX_ROOM, width / 2 - 3 * PADDING) if evidence.ancestor else _BOX_ROOM
    for sides in range(_MEETINGS, -1, -1):
        sketch = _Sketch(evidence, sides, room)
        for direction in directions:
            if (layout := _placed(sketch, direction)).width <= width:
                return layout
    return layout


class _Sketch:
    """The boxes and lines, not yet placed, with at most so many side routes."""

    def __init__(self, evidence: Evidence, sides: int, room: float) -> None:
        self._evidence, self._room = evidence, room
        self.boxes: list[Box] = []
        self.lines: list[Line] = []
        self._named: dict[str, Box] = {}
        self._joined: set[frozenset[int]] = set()
        first, second = self._ends()
        if evidence.ancestor:
            for branch in branches(evidence):
                self._follow([Link(a, "falls under", b) for a, b in pairwise(branch)], "main")
        elif evidence.path and evidence.senses:
            self._follow(route(evidence), "main")
            for outward, back in list(self._side_routes())[:sides]:
                self._follow(outward, "side")
                self._follow(back, "side", is_backwards=True)
        elif first is not second and not evidence.shared:
            gap = self._add(Box("label", [wrapped("no link found", _SMALL, _LABEL_ROOM)]))
            self.lines += [Line(first, gap, None, False), Line(gap, second, None, False)]
        elif first is not second:
            for item in evidence.shared[: min(sides + 1, TOLD)]:
                between = self._add(
                    Box("main", [wrapped(evidence.meaning(item.name).word, _SIDE_TITLE, room, 3)], item.name)
                )
                self.lines += [Line(first, between, "lower", True), Line(between, second, "upper", True)]

    def _ends(self) -> tuple[Box, Box]:
        """The two terms, each in one box with its sense. Where they share the sense, that has a box of its own."""
        evidence, typed = self._evidence, (self._evidence.word1, self._evidence.word2)
        synsets = evidence.senses[0].synsets if evidence.senses else None
        if synsets and synsets[0] != synsets[1]:
            return self._node(synsets[0], "term", typed[0]), self._node(synsets[1], "term", typed[1])
        first, second = (self._add(Box("term", [wrapped(term, _TITLE, self._room, 3)], term, term)) for term in typed)
        if not synsets:
            return first, second
        sense = self._node(synsets[0], "ancestor")
        self._join(first, "means", sense, True)
        self._join(second, "means", sense, True, is_backwards=not evidence.ancestor)
        return sense, sense

    def _side_routes(self) -> Iterator[tuple[list[Link], list[Link]]]:
        """The short ways to shared nodes that the main route does not show. A word stands as the sense it names."""
        seen, terms = set(self._named), {*self._evidence.senses[0].synsets}
        for meeting in self._evidence.meetings:
            ways = meeting.first, meeting.second
            senses = {way[-1].target: way[-1].source for way in ways if way and way[-1].kind == "lemma"}
            outward, back = (
                [link._replace(target=senses.get(link.target, link.target)) for link in links(way)] for way in ways
            )
            outward, back = ([link for link in way if link.source != link.target] for way in (outward, back))
            ends = {way[-1].target for way in (outward, back) if way}
            stops, are_short = (
                {link.target for link in (*outward, *back)},
                max(map(len, (outward, back))) <= _MEETING_LINKS,
            )
            if outward and back and are_short and len(ends) == 1 and not ends & seen and not stops & terms:
                seen |= stops
                yield outward, back

    def _follow(self, way: Sequence[Link], role: str, *, is_backwards: bool = False) -> None:
        for source, phrase, target in way:
            self._join(self._node(source, role), phrase, self._node(target, role), role == "main", is_backwards)

    def _join(self, source: Box, phrase: str, target: Box, is_main: bool, is_backwards: bool = False) -> None:
        if (ends := frozenset([id(source), id(target)])) in self._joined:
            return
        self._joined.add(ends)
        label = self._add(Box("label", [wrapped(phrase, _SMALL, _LABEL_ROOM)]))
        if is_backwards:
            self.lines += [Line(target, label, "upper", is_main), Line(label, source, None, is_main)]
        else:
            self.lines += [Line(source, label, None, is_main), Line(label, target, "lower", is_main)]

    def _node(self, name: str, role: str, title: str | None = None) -> Box:
        """A box with a node's word, and on the main route also its gloss and its name."""
        if name in self._named:
            return self._named[name]
        evidence, room = self._evidence, self._room
        meaning, is_side = evidence.meaning(name), role == "side"
        role = "ancestor" if name == evidence.ancestor and role != "term" else role
        paragraphs = [wrapped(title or meaning.word, _SIDE_TITLE if is_side else _TITLE, room, 3)]
        if meaning.gloss and not is_side:
            paragraphs.append(wrapped(meaning.gloss, _GLOSS, room, 2 if role == "main" else 5))
            paragraphs.append(wrapped(evidence.shown(name), _SMALL, room, 3))
        tooltip = (
            f"{title or meaning.word}: {meaning.gloss} ({evidence.shown(name)})" if meaning.gloss else meaning.word
        )
        term = None if name == VIRTUAL_ROOT else name if meaning.gloss else meaning.word
        return self._named.setdefault(name, self._add(Box(role, paragraphs, tooltip, term)))

    def _add(self, box: Box) -> Box:
        self.boxes.append(box)
        return box


def _placed(sketch: _Sketch, direction: str) -> Layout:
    """Graphviz is given only numbers and sizes, never a user's text."""
    numbers = {id(box): str(number) for number, box in enumerate(sketch.boxes)}
    settings = {"rankdir": direction, "nodesep": 0.2, "ranksep": 0.24, "pad": 0}
    with _LAYING_OUT, closing(AGraph(directed=True, **settings)) as graph:
        for box in sketch.boxes:
            width, height = (length / _POINTS_PER_INCH for length in box.size)
            graph.add_node(numbers[id(box)], shape="box", fixedsize=True, label="", width=width, height=height)
        ends = [(numbers[id(line.upper)], numbers[id(line.lower)]) for line in sketch.lines]
        for line, pair in zip(sketch.lines, ends, strict=True):
            way = {"lower": "forward", "upper": "back", None: "none"}[line.head]
            graph.add_edge(*pair, dir=way, arrowsize=0.7, weight=20 if line.is_main else 1)
        graph.layout("dot")
        left, bottom, right, top = map(float, graph.graph_attr["bb"].split(","))

        def point(text: str) -> Point:
            """Graphviz's y grows upwards. The tip of a head has a letter before its two numbers."""
            x, y = map(float, text.split(",")[-2:])
            return x - left, top - y

        for box in sketch.boxes:
            box.centre = point(graph.get_node(numbers[id(box)]).attr["pos"])
        for line, pair in zip(sketch.lines, ends, strict=True):
            points = list(map(point, graph.get_edge(*pair).attr["pos"].split()))
            line.tip, line.curve = (points[0], points[1:]) if line.head else (None, points)
    return Layout(sketch.boxes, sketch.lines, right - left, top - bottom)
