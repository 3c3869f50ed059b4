"""The measures of a route through a common ancestor: path, wup, lch, res, lin and jcn."""

import math
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from wordwalk.errors import InputError
from wordwalk.explaining.evidence import VIRTUAL_ROOT, Evidence, Step
from wordwalk.io.database import Database, literal, unglob
from wordwalk.io.files import open_text
from wordwalk.lexicon.reading import Reading
from wordwalk.measures.measure import Measure, Option, Settings
from wordwalk.measures.sense_scorer import BestSenses, SenseScorer
from wordwalk.warehouse.overlay import own_part
from wordwalk.warehouse.snapshot import Part
from wordwalk.warehouse.store import Store, as_numpy, stamp

PLACE = 2
_SEMCOR = "semcor"
_VIRTUAL_ROOT = -1
# This maps each ancestor of a term to the term's senses below it, as (synset, edges up, information content).
_Climbs = dict[int, list[tuple[int, int, float]]]
# These are the Python form of the `taxonomy_formula` macro, which says what the arguments stand for.
_FORMULAS: dict[str, Callable[[int, int, int, float, float], float]] = {
    "path": lambda distance, depth, height, shared, total: 1 / (distance + 1),
    "wup": lambda distance, depth, height, shared, total: 2 * depth / (2 * depth + distance),
    "lch": lambda distance, depth, height, shared, total: math.log(2 * max(height, 1) / (distance + 1)),
    "res": lambda distance, depth, height, shared, total: shared,
    "lin": lambda distance, depth, height, shared, total: 1 - (total - 2 * shared) / max(total, 1e-12),
    "jcn": lambda distance, depth, height, shared, total: 1 / max(total - 2 * shared, 1e-6),
}
_FINDINGS = dict.fromkeys(
    ["path", "lch"], "The score falls with the number of steps between the senses, which is {}."
) | {
    "wup": "The score rises with the depth at which the senses meet, and falls with the steps between them, here {}.",
    "res": "The score says how specific the sense is at which they meet: the rarer it is, the higher.",
    "lin": "The score says how specific the sense is at which they meet, against how specific the two are themselves.",
    "jcn": "The score falls with how much more specific the two are than the sense at which they meet.",
}
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    def row(name: str, range: str, description: str, **options: Option) -> Measure:
        formula = f"walks.taxonomy_scores('_pairs', '_senses', '{name}', {'ic' if options else literal(_SEMCOR)})"
        gap = "the terms are not both nouns or both verbs" + ", or an own term is no kind of one" * bool(
            own_part(parts)
        )
        return Measure(
            name, range, description, "taxonomy", TaxonomyScorer, "measures/taxonomy", formula, options, gap=gap
        )

    ic = Option(_SEMCOR, "For res, lin and jcn: an ic-*.dat file, or a text.", names_file=True)
    return [
        row("path", "0 to 1", "One over the nodes on the shortest route through a common ancestor"),
        row("wup", "0 to 1", "Wu and Palmer: the common ancestor's depth, against the senses' own"),
        row("lch", "0 to 3.64", "Leacock and Chodorow: the route's length against the taxonomy's height"),
        row("res", "0 or more", "Resnik: the information content of the best common ancestor", ic=ic),
        row("lin", "0 to 1", "Lin: shared information content over the senses' own", ic=ic),
        row("jcn", "0 to 1,000,000", "Jiang and Conrath: one over the information not shared", ic=ic),
    ]


class _Meeting(NamedTuple):
    senses: BestSenses
    ancestor: int


class TaxonomyScorer(SenseScorer):
    """Batches go to SQL. Single pairs are scored here, by the array form of the `taxonomy_scores` macro."""

    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        ancestors = store.read("ancestors", measure.part)
        if own := store.own_file("own_ancestors"):
            ancestors = pa.concat_tables([ancestors, own.read()], promote_options="default")
        self._synsets, self._ancestors, self._ups = map(as_numpy, ancestors.columns)
        concepts = store.read("concepts", measure.part, ["synset", "depth", "height", "information"])
        information = concepts["information"]
        if settings.get("ic", _SEMCOR) != _SEMCOR:
            path = Path(str(settings["ic"])).expanduser()
            store.watched[path] = stamp(path)
            table = _load_information(store.database, path)
            self.settings = {**settings, "ic": table}
            information = store.database.arrow(f"select information from {table} order by synset")[0]
        # These are indexed by synset, so the virtual root's -1 finds the spare place at the end.
        depth, height, informed = (np.zeros(store.own_nodes.end + 1, kind) for kind in (int, int, float))
        synsets = as_numpy(concepts["synset"])
        depth[synsets], height[synsets], informed[synsets] = map(
            as_numpy, (concepts["depth"], concepts["height"], information)
        )
        if own := store.own_file("own_concepts"):
            synsets, own_depth, own_height, footings, added = map(as_numpy, own.read().columns)
            depth[synsets], height[synsets] = own_depth, own_height
            np.maximum.at(informed, synsets, informed[footings] + added)
        self._depth, self._height, self._information = depth.data, height.data, informed.data
        self._formula = _FORMULAS[measure.name]
        self._climbs = lru_cache(maxsize=20_000)(self._find_climbs)

    def best(self, first: Reading, second: Reading) -> BestSenses | None:
        meeting = self._meeting(first, second)
        return meeting and meeting.senses

    def _meeting(self, first: Reading, second: Reading) -> _Meeting | None:
        """The best pair of senses, and the common ancestor by which they score."""
        climbs, other_climbs = self._climbs(first), self._climbs(second)
        chosen: dict[tuple[int, int], tuple[int, float, int, int]] = {}
        for ancestor in climbs.keys() & other_climbs.keys():
            depth, height, shared = self._depth[ancestor], self._height[ancestor], self._information[ancestor]
            precedence = depth if self.measure.name == "wup" else 0
            for synset, up, information in climbs[ancestor]:
                for other, other_up, other_information in other_climbs[ancestor]:
                    score = self._formula(up + other_up, depth, height, shared, information + other_information)
                    candidate = precedence, score, depth, ancestor
                    if (synset, other) not in chosen or candidate > chosen[synset, other]:
                        chosen[synset, other] = candidate
        if not chosen:
            return None
        pair = max(chosen, key=lambda pair: chosen[pair][1])
        return _Meeting(BestSenses(chosen[pair][1], *pair), chosen[pair][3])

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        if meeting := self._meeting(*terms):
            _, first, second = meeting.senses
            into.add_senses(self.store, (first, second), [term.names for term in terms])
            up, down = (
                [VIRTUAL_ROOT if node == _VIRTUAL_ROOT else into.name(self.store, node) for node in route]
                for route in (self._route(first, meeting.ancestor), self._route(second, meeting.ancestor))
            )
            into.ancestor = up[-1]
            into.path = [Step(a, "hypernym", b) for a, b in pairwise(up)]
            into.path += [Step(a, "hyponym", b) for a, b in pairwise(reversed(down))]
            into.findings.append(_FINDINGS[self.measure.name].format(len(into.path)))

    def _route(self, synset: int, ancestor: int) -> list[int]:
        """The synsets on a shortest route up, both ends included."""
        route = [synset]
        while route[-1] != ancestor:
            above = self._edges_up(route[-1])
            parents = (parent for parent, up in above.items() if up == 1)
            left = above[ancestor] - 1
            on_route = (node for node in parents if node == ancestor or self._edges_up(node).get(ancestor) == left)
            route.append(next(on_route))
        return route

    def _edges_up(self, synset: int) -> dict[int, int]:
        """The fewest edges up to each ancestor."""
        key = np.int32(synset)
        rows = slice(self._synsets.searchsorted(key), self._synsets.searchsorted(key, "right"))
        return dict(zip(self._ancestors[rows].tolist(), self._ups[rows].tolist(), strict=True))

    def _find_climbs(self, reading: Reading) -> _Climbs:
        climbs: _Climbs = {}
        for synset in self.senses.of(reading):
            for ancestor, up in self._edges_up(synset).items():
                climbs.setdefault(ancestor, []).append((synset, up, self._information[synset]))
        if self.measure.name == "wup":
            return climbs
        # The other measures only fall as a sense lies further below an ancestor, so the nearest sense will do.
        nearness = itemgetter(2 if "ic" in self.settings else 1)
        return {ancestor: [min(below, key=nearness)] for ancestor, below in climbs.items()}


def _load_information(database: Database, path: Path) -> str:
    """Make a table (synset, information), and return its name."""
    name = f"information_{os.urandom(8).hex()}"
    with open_text(path) as text:
        first = next((line for line in text if line.strip()), "")
        lines = chain([first], text)
        if first.lstrip().startswith("wnver::") or path.name.lower().endswith((".dat", ".dat.gz")):
            _load_ic_file(database, name, path, lines)
            return name
        # macOS stores an accent apart from its letter, where it would end the word.
        counts = Counter(word for line in lines for word in _WORD.findall(unicodedata.normalize("NFC", line).lower()))
    words = pa.table({"term": pa.array(counts, pa.string()), "count": pa.array(counts.values(), pa.int64())})
    if not database.rows("from read_terms('_words') limit 1", _words=words):
        raise InputError(f"{path} has no word that WordNet knows. Give --ic English text, or an ic-*.dat file.")
    database.execute(f"create table {name} as from text_information('_words')", _words=words)
    return name


def _load_ic_file(database: Database, name: str, path: Path, lines: Iterable[str]) -> None:
    import tempfile

    import duckdb

    try:
        # The macro reads only UTF-8, with single spaces and LF.
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "ic.dat")
            copy.write_bytes("\n".join(" ".join(line.split()) for line in lines).encode())
            database.execute(f"create table {name} as from file_information({literal(unglob(copy))})")
    except (duckdb.InvalidInputException, duckdb.ConversionException, duckdb.OutOfRangeException) as error:
        problem = str(error).partition(": ")[2].splitlines()[0]
        raise InputError(
            f"Cannot use {path}: {problem}. The stock files fit WordNet 3.0 alone. "
            "Build with the --wordnet that it was made for, or give --ic a text."
        ) from None
