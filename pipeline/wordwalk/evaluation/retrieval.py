"""Whether expansion and the synonym file make a BM25 search better, on a judged collection."""

import tempfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordwalk.build.corpus import count_corpus
from wordwalk.build.recipe import CorpusSettings
from wordwalk.errors import InputError
from wordwalk.evaluation.beir import Judged, read_judged
from wordwalk.evaluation.statistics import interval, p_value, resample_counts
from wordwalk.io.progress import progress_bar
from wordwalk.lexicon.stems import analyzed_words, stems
from wordwalk.search.collection import Collection, bm25_idf, collection_of
from wordwalk.search.expansion import DEFAULT_K, Expander, Expansion
from wordwalk.search.synonyms import mappings_of, synonym_table
from wordwalk.text.dictionary import Dictionary
from wordwalk.warehouse.snapshot import LEXICON
from wordwalk.warehouse.store import Store, StoredFile

type Scores = NDArray[np.floating]
# Our name for each of trec_eval's measures.
METRICS = {"ndcg": "ndcg_cut_10", "map": "map", "recall": "recall_100"}
_DEPTH = 1000
# Resamples of fewer queries would claim a certainty that they cannot have.
_LEAST_QUERIES = 10


def evaluate_retrieval(store: Store, folder: Path, corpus: str | None, threshold: float) -> list[dict[str, Any]]:
    """A row for each way to search, tested against BM25 alone. Unless one is named, a corpus is made for the run."""
    try:
        import bm25s  # noqa: F401
        import pytrec_eval  # noqa: F401
    except ImportError:
        raise InputError(
            "This needs the extra `retrieval`. In wordwalk's checkout, run: pip install '.[retrieval]'"
        ) from None
    judged, expander = read_judged(folder), store.shared(Expander)
    collection = _collection(store, judged) if corpus is None else collection_of(store, corpus)
    engine = Engine(judged.documents.values())
    searches: dict[str, Callable[[str], Scores]] = {"bm25": engine.plain}
    for suffix, known in {"": None, " --corpus": collection}.items():

        def expanded(query: str, known: Collection | None = known) -> Scores:
            return engine.weighted(expander.expand(query, DEFAULT_K, known, None).terms())

        searches[f"expand{suffix}"] = expanded
        searches[f"synonyms{suffix}"] = partial(
            engine.with_synonyms, _analyzed(mappings_of(synonym_table(store, threshold, None, known)))
        )
    with progress_bar("Searching", "queries", len(searches) * len(judged.queries)) as bar:
        figures = {name: query_figures(judged, search, bar.update) for name, search in searches.items()}
    about = {"collection": folder.resolve().name, "queries": len(judged.queries)}
    return [
        about | {"search": name} | _summary(figures[name], None if name == "bm25" else figures["bm25"])
        for name in figures
    ]


def _collection(store: Store, judged: Judged) -> Collection:
    with tempfile.TemporaryDirectory(prefix="wordwalk-") as name:
        count_corpus(store.folder(LEXICON), [judged.corpus], CorpusSettings(1, None, None), Path(name))
        return Collection(store.shared(Dictionary), lambda table: StoredFile(Path(name, f"{table}.parquet")).read())


def _analyzed(mappings: Mapping[str, list[str]]) -> dict[tuple[str, ...], list[str]]:
    return {tuple(analyzed_words(word)): [word, *synonyms] for word, synonyms in mappings.items()}


class Engine:
    """BM25 as Lucene has it, over Snowball's stems and without stop words. A phrase matches all its words, anywhere."""

    def __init__(self, documents: Iterable[str]) -> None:
        import bm25s
        from bm25s.stopwords import STOPWORDS_EN_PLUS

        self._stop_words = set(STOPWORDS_EN_PLUS)
        numbers: dict[str, int] = {}
        numbered = [[numbers.setdefault(term, len(numbers)) for term in self._terms(text)] for text in documents]
        if not numbers:
            raise InputError("The documents have only stop words, or no text. Give each record its `text`.")
        self._numbers, self._count = dict(numbers), len(numbered)
        self._bm25 = bm25s.BM25(k1=1.2, b=0.75, method="lucene")
        self._bm25.index((numbered, numbers), show_progress=False)

    def _terms(self, text: str) -> list[str]:
        return stems([word for word in analyzed_words(text) if word not in self._stop_words])

    def _scores(self, terms: Sequence[str]) -> Scores:
        numbers = [self._numbers[term] for term in terms if term in self._numbers]
        return np.asarray(self._bm25.get_scores(numbers)) if numbers else np.zeros(self._count, np.float32)

    def plain(self, text: str) -> Scores:
        return self._scores(self._terms(text))

    def _phrase(self, text: str) -> Scores:
        each = np.array([self._scores([term]) for term in self._terms(text)]).reshape(-1, self._count)
        return np.asarray(each.sum(axis=0) * each.all(axis=0))

    def weighted(self, terms: Sequence[Expansion]) -> Scores:
        scores = (weight * (self._phrase if source else self.plain)(term) for term, weight, source, _ in terms)
        return sum(scores, np.zeros(self._count))

    def with_synonyms(self, mappings: Mapping[tuple[str, ...], list[str]], query: str) -> Scores:
        """As a synonym filter does, this takes the longest mapping that fits at each place."""
        words, total, at = analyzed_words(query), np.zeros(self._count), 0
        while at < len(words):
            end = next(
                (end for end in range(min(at + 5, len(words)), at, -1) if tuple(words[at:end]) in mappings), at + 1
            )
            total += self._any_of(mappings.get(tuple(words[at:end]), words[at:end]))
            at = end
        return total

    def _any_of(self, terms: Sequence[str]) -> Scores:
        """Lucene scores single words as one that is as common as the commonest. With a phrase it sums them."""
        each = np.array(list(map(self._phrase, terms)))
        if any(len(self._terms(term)) > 1 for term in terms):
            return np.asarray(each.sum(axis=0))
        idf = bm25_idf(np.count_nonzero(each, axis=1), self._count)
        return np.asarray((each * (idf.min() / idf)[:, None]).max(axis=0))


def query_figures(
    judged: Judged, search: Callable[[str], Scores], advance: Callable[[], object]
) -> NDArray[np.float64]:
    """A row for each metric, and a column for each query. A query that finds nothing has zeros."""
    import pytrec_eval

    names, run = list(judged.documents), {}
    for query, text in judged.queries.items():
        scores = search(text)
        best = np.argpartition(-scores, _DEPTH)[:_DEPTH] if len(scores) > _DEPTH else np.arange(len(scores))
        if found := {names[at]: float(scores[at]) for at in best.tolist() if scores[at] > 0}:
            run[query] = found
        advance()
    results = pytrec_eval.RelevanceEvaluator(judged.grades, set(METRICS.values())).evaluate(run)
    return np.array(
        [[results.get(query, {}).get(metric, 0) for query in judged.queries] for metric in METRICS.values()], float
    )


def _summary(figures: NDArray[np.float64], baseline: NDArray[np.float64] | None) -> dict[str, float | None]:
    """Each metric's mean and its lead over the baseline, with their 95% intervals and the paired test's p."""
    queries = figures.shape[1]
    both = np.vstack([figures, figures - (np.nan if baseline is None else baseline)])
    resampled = np.hstack([both @ counts / queries for counts in resample_counts(queries)])
    if queries < _LEAST_QUERIES:
        resampled[:] = np.nan
    summary: dict[str, float | None] = {}
    for place, metric in enumerate(METRICS):
        for name, row in {metric: place, f"{metric}_difference": place + len(METRICS)}.items():
            mean, (low, high) = float(both[row].mean()), interval(resampled[row])
            summary |= {name: None if np.isnan(mean) else mean, f"{name}_low": low, f"{name}_high": high}
        summary[f"{metric}_p"] = p_value(resampled[place + len(METRICS)])
    return summary
