"""What an explanation holds, and its text. Each family of measures fills the sections that apply to it."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any

# The most rows of a section.
SENSE_PAIRS, SHARED = 3, 10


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
    # What `shared` lists, and what its shares are shares of.
    shared_kind: str = ""
    shared: list[Shared] = field(default_factory=list)
    path: list[Step] = field(default_factory=list)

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
            lines.append(f"  {pair.share:4.0%}  {pair.synsets[0]}: {pair.glosses[0]}")
            lines.append(f"        {pair.synsets[1]}: {pair.glosses[1]}")
        if self.ancestor:
            lines += ["", f"Common ancestor: {self.ancestor}"]
        if self.shared:
            lines += ["", self.shared_kind]
            lines += [f"  {'' if own.share is None else f'{own.share:6.1%}  '}{own.name}" for own in self.shared]
        if self.path:
            lines += ["", "Path" if self.ancestor else "Most probable path", f"  {self.path[0].source}"]
            lines += [f"  -> {step.target}  ({label(step)})" for step in self.path]
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from wordwalk.explain.drawing import draw

        return draw(self)


def label(step: Step) -> str:
    kind = step.kind.replace("_", " ")
    return kind if step.probability is None else f"{kind}, {step.probability:.2g}"
