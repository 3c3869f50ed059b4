"""The window and dependency measures, over a corpus of the user's. Both are computed in SQL."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from wordwalk.errors import NoScore, UnknownWord, WarehouseError
from wordwalk.explaining.evidence import SHARED, TOLD, Evidence, Shared
from wordwalk.io.database import literal
from wordwalk.lexicon.reading import MAX_TERM_LENGTH, REASONS, Reading
from wordwalk.lexicon.terms import Terms, unknown
from wordwalk.measures.measure import Candidates, Measure, Option, Places, Scorer, Scores, Search, Settings
from wordwalk.warehouse.snapshot import Part, named_parts
from wordwalk.warehouse.store import Store

PLACE = 4
_NOT_PARSED = "The corpus {} is not parsed. Add it as CoNLL-U, or with --parse."


def measures(parts: Mapping[str, Part]) -> list[Measure]:
    corpora = named_parts(parts, "corpus")
    # Among several corpora none is the default: a guess would give wrong scores silently.
    first = next(iter(corpora), "")
    corpus = Option(first if len(corpora) == 1 else "", "The corpus of window and dependency.", choices=tuple(corpora))
    weightings = ("ppmi", "pmi", "frequency", "binary")
    unparsed = [name for name, part in corpora.items() if not part.facts["triples"]]

    def row(name: str, range: str, description: str, checks: Mapping[str, str], **options: Option) -> Measure:
        weighting = "weighting" if options else "'ppmi'"
        formula = f"walks.corpus_scores('_pairs', '{name}', corpus, {weighting})"
        return Measure(
            name, range, description, f"corpus-{first}", CorpusScorer, "measures/corpus", formula,
            {"corpus": corpus} | options, gap="a word has no context in the corpus", reads_lexicon=False,
            sql_values={"weighting": weighting}, sql_checks=checks,
        )  # fmt: skip

    return [
        row(
            "window", "0 to 1; from -1 with pmi", "Cosine of the words nearby in your corpus", {},
            weighting=Option("ppmi", f"For window: {', '.join(weightings)}.", choices=weightings),
        ),
        row(
            "dependency", "0 to 1", "Lin's measure over the dependency triples of your corpus",
            {f"corpus != {literal(name)}": _NOT_PARSED.format(name) for name in unparsed},
        ),
    ]  # fmt: skip


class CorpusScorer(Scorer):
    def __init__(self, store: Store, measure: Measure, settings: Settings) -> None:
        super().__init__(store, measure, settings)
        part = f"corpus-{settings['corpus']}"
        if measure.name == "dependency" and not store.snapshot.part(part).facts["triples"]:
            raise WarehouseError(_NOT_PARSED.format(settings["corpus"]))
        forms = store.read("forms", part)
        self._ids = dict(zip(forms["form"].to_pylist(), forms["id"].to_pylist(), strict=True))
        self._terms = store.shared(Terms)
        # The macros for neighbours and for shared contexts both take these.
        self._arguments = [settings["corpus"], measure.name, settings.get("weighting", "ppmi")]

    def _id(self, reading: Reading) -> int | None:
        if len(reading.term) > MAX_TERM_LENGTH:
            return None
        return self._ids.get(self._terms.corpus_key(reading.term))

    def refusal(self, reading: Reading) -> NoScore | None:
        if self._id(reading) is not None:
            return None
        if not reading.term.strip() or len(reading.term) > MAX_TERM_LENGTH:
            return unknown(reading)
        return UnknownWord(REASONS["uncounted"].format(reading.term), "Add more text, or lower --min-count.")

    def scores(self, readings: Sequence[Reading], firsts: Places, seconds: Places) -> Scores:
        ids = np.array([self._id(reading) for reading in readings], np.int64)
        return self.tiled_scores(ids[firsts], ids[seconds])

    def candidates(self, terms: Sequence[Reading], search: Search) -> Candidates:
        query = (
            "select word, coalesce(token, -1), list(score order by place) from corpus_ranking('_asked', ?, ?, ?) "
            "join _asked using (term) left join tokens using (word) group by word, token having count(*) = ?"
        )
        asked = pa.table({"term": [term.term for term in terms], "place": range(len(terms))})
        words, tokens, scores = self.store.database.arrow(query, [*self._arguments, len(terms)], _asked=asked).columns
        rows = scores.combine_chunks().flatten().to_numpy(zero_copy_only=False).reshape(-1, len(terms))
        return Candidates(tokens.to_numpy(), rows.T, words.to_pylist())

    def explain(self, terms: Sequence[Reading], into: Evidence) -> None:
        into.read_as, into.shared_kind = (into.word1, into.word2), "Shared contexts, by their share of the score"
        query = f"from shared_contexts(?, ?, ?, measure := ?, weighting := ?) limit {SHARED}"
        into.shared = [Shared(*row) for row in self.store.database.rows(query, [*into.read_as, *self._arguments])]
        told = into.quoted([item.name for item in into.shared[:TOLD]]) if into.shared else None
        place = "near" if self.measure.name == "window" else "in the roles"
        corpus = f"In the corpus {self.settings['corpus']},"
        into.findings.append(
            f"{corpus} both words occur {place} {told}." if told else f"{corpus} they share no context."
        )
