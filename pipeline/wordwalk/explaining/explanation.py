"""An explanation as users get it: as text, as JSON and as a picture."""

import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from wordwalk.explaining.evidence import Evidence, Step
from wordwalk.io.files import replacing


@dataclass
class Explanation(Evidence):
    # The sentences that every way of showing it opens with.
    story: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"{self.measure}({self.word1.strip()}, {self.word2.strip()}) = {self.score:.3f}"

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        sections = [self.heading], self.story, self._sense_lines(), self._path_lines(), self._shared_lines()
        return "\n\n".join(filter(None, map("\n".join, sections)))

    def _sense_lines(self) -> Iterator[str]:
        if self.senses:
            yield "Senses that carry the score"
        for pair in self.senses:
            yield f"  {pair.share:4.0%}  {self.shown(pair.synsets[0])}: {pair.glosses[0]}"
            if pair.synsets[0] != pair.synsets[1]:
                yield f"        {self.shown(pair.synsets[1])}: {pair.glosses[1]}"

    def _path_lines(self) -> Iterator[str]:
        if self.path:
            yield f"Path through the common ancestor, {self.shown(self.ancestor)}" if self.ancestor else "Path"
            yield f"  {self.shown(self.path[0].source)}"
            yield from (f"  -> {self.shown(step.target)}  ({_label(step)})" for step in self.path)

    def _shared_lines(self) -> Iterator[str]:
        if self.shared:
            yield self.shared_kind
        for item in self.shared:
            yield f"  {'' if item.share is None else f'{item.share:6.1%}  '}{self.shown(item.name)}"

    def svg(self) -> str:
        """The heading, the story, the graph and what is shared, as one picture."""
        from wordwalk.explaining.picture import whole_picture

        return whole_picture(self, self.heading, self.story)

    def graph_svg(self, width: int) -> str:
        """The graph alone, laid out to fit so many pixels."""
        from wordwalk.explaining.picture import graph_picture

        return graph_picture(self, " ".join(self.story), width)

    def _repr_svg_(self) -> str:
        return self.svg()

    def save_svg(self, path: str | os.PathLike[str]) -> None:
        with replacing(Path(path)) as draft:
            draft.write_text(self.svg(), encoding="utf-8")


def _label(step: Step) -> str:
    kind = step.kind.replace("_", " ")
    return kind if step.probability is None else f"{kind}, {step.probability:.2g}"
