"""Draws an explanation as SVG. Colours are attributes, which the explorer's style sheet overrides by class."""

from collections.abc import Iterator, Sequence

from wordwalk.explaining.evidence import Evidence
from wordwalk.explaining.graph import PADDING, Box, Layout, Line, laid_out
from wordwalk.explaining.lettering import Style, escaped, wrapped

_WIDTH, _MARGIN, _GAP = 960, 24, 16
_ACCENT, _RULE = "#2463ab", "#98a3b3"
# The fill and the outline of a box in each role.
_COLOURS = {
    "term": ("#e3eefa", _ACCENT),
    "ancestor": ("#fdf0d9", "#a86400"),
    "main": ("#ffffff", _ACCENT),
    "side": ("#ffffff", _RULE),
}
_HEADING, _BODY, _CAPTION, _ITEM = Style(18, True), Style(14), Style(13, True), Style(13)
_NAME_ROOM, _BAR = 230, 130


def whole_picture(evidence: Evidence, heading: str, story: Sequence[str]) -> str:
    room, shapes, top = _WIDTH - 2 * _MARGIN, [], float(_MARGIN)
    for text, style in [(heading, _HEADING), *((sentence, _BODY) for sentence in story)]:
        paragraph = wrapped(text, style, room)
        shapes.append(paragraph.drawn(_MARGIN, top))
        top += paragraph.height + (_GAP / 2 if style is _HEADING else 3)
    layout = laid_out(evidence, room)
    width = max(_WIDTH, layout.width + 2 * _MARGIN)
    shapes.append(_graph(layout, (width - layout.width) / 2, top := top + _GAP))
    top += layout.height + _GAP
    if evidence.shared:
        caption = wrapped(evidence.shared_kind, _CAPTION, room)
        rows = (len(evidence.shared) + 1) // 2
        shapes += [caption.drawn(_MARGIN, top), *_shared(evidence, top := top + caption.height + 6, rows)]
        top += rows * (_ITEM.line_height + 4)
    paper = '<rect width="100%" height="100%" fill="#ffffff"/>'
    return _svg(width, top + _MARGIN, heading, paper + "".join(shapes))


def graph_picture(evidence: Evidence, description: str, width: int) -> str:
    layout = laid_out(evidence, width - 4)
    return _svg(layout.width + 4, layout.height + 4, description, _graph(layout, 2, 2))


def _svg(width: float, height: float, description: str, shapes: str) -> str:
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="system-ui, sans-serif" role="group" '
        f'aria-label="{escaped(description)}">{shapes}</svg>\n'
    )


def _graph(layout: Layout, left: float, top: float) -> str:
    shapes = "".join([*map(_line, layout.lines), *map(_box, layout.boxes)])
    return f'<g transform="translate({left:.0f} {top:.0f})">{shapes}</g>'


def _line(line: Line) -> str:
    role, colour, width = ("main", _ACCENT, 2) if line.is_main else ("side", _RULE, 1.2)
    start, *controls = (f"{x:.1f} {y:.1f}" for x, y in line.curve)
    shape = f'<path d="M{start}C{" ".join(controls)}" fill="none"/>'
    if line.tip:
        (tip_x, tip_y), (x, y) = line.tip, line.curve[-1 if line.head == "lower" else 0]
        across, down = (tip_y - y) * 0.4, (x - tip_x) * 0.4
        base = f"{x + across:.1f} {y + down:.1f} {x - across:.1f} {y - down:.1f}"
        shape += f'<path d="M{tip_x:.1f} {tip_y:.1f}L{base}z" stroke="none"/>'
    return f'<g class="line {role}" stroke="{colour}" fill="{colour}" stroke-width="{width}">{shape}</g>'


def _box(box: Box) -> str:
    (x, y), (width, height) = box.centre, box.size
    if box.role == "label":
        return box.paragraphs[0].drawn(x, y - box.paragraphs[0].height / 2, "middle")
    fill, outline = _COLOURS[box.role]
    frame = f'x="{x - width / 2:.0f}" y="{y - height / 2:.0f}" width="{width:.0f}" height="{height:.0f}" rx="8"'
    shapes, top = [f'<rect {frame} fill="{fill}" stroke="{outline}"/>'], y - height / 2 + PADDING
    for paragraph in box.paragraphs:
        shapes.append(paragraph.drawn(x, top, "middle"))
        top += paragraph.height
    term = f' data-term="{escaped(box.term)}"' if box.term else ""
    return f'<g class="box {box.role}"{term}><title>{escaped(box.tooltip)}</title>{"".join(shapes)}</g>'


def _shared(evidence: Evidence, top: float, rows: int) -> Iterator[str]:
    """In two columns, with a bar for each share."""
    greatest = max(abs(item.share or 0) for item in evidence.shared) or 1
    for place, item in enumerate(evidence.shared):
        left, y = _MARGIN + place // rows * (_WIDTH / 2 - _MARGIN), top + place % rows * (_ITEM.line_height + 4)
        words = ", ".join([evidence.meaning(item.name).word, *evidence.words.get(item.name, ())])
        name = wrapped(words, _ITEM, _NAME_ROOM + _BAR * (item.share is None), 1)
        yield f"<g><title>{escaped(evidence.shown(item.name))}</title>{name.drawn(left, y)}</g>"
        if item.share is not None:
            left, length = left + _NAME_ROOM + PADDING, _BAR * abs(item.share) / greatest
            yield f'<rect x="{left:.0f}" y="{y + 2:.0f}" width="{length:.1f}" height="13" rx="2" fill="{_ACCENT}"/>'
            yield wrapped(f"{item.share:.1%}", Style(12, is_faint=True), _BAR).drawn(left + length + 6, y + 1)
