"""A measure's neighbours against a gold thesaurus: precision at k, and mean average precision."""

from collections.abc import Iterator, Mapping
from itertools import islice
from pathlib import Path
from statistics import fmean
from typing import Any

from wordwalk.errors import InputError, UsageError
from wordwalk.io.files import read_cells
from wordwalk.io.progress import note, progress_bar
from wordwalk.measures.measure import Scorer
from wordwalk.measures.neighbors import Question, closest_words
from wordwalk.session import Session
from wordwalk.tables.columns import header_rank

# Average precision is taken over this many neighbours, which is as many as are stored.
_DEPTH = 50
type Thesaurus = dict[str, set[str]]


def read_thesaurus(session: Session, source: str) -> Thesaurus:
    """WordNet's synonyms, commonest headword first, or a file with a headword and its synonyms on each line."""
    if source.lower() == "wordnet":
        note("WordNet is no fair judge of the measures that are built from it: they have seen its answers.")
        return {word: set(synonyms) for word, synonyms in session.store.database.rows("from synonym_sets")}
    rows = read_cells(Path(source))
    # A space parts words only where nothing else does.
    if all(len(cells) == 1 for cells in rows):
        rows = [cells[0].split() for cells in rows]
    rows = [cells for cells in rows if len(cells) > 1]
    has_header = bool(rows) and header_rank(rows[0], None) > 0
    thesaurus: Thesaurus = {}
    for cells in rows[has_header:]:
        headword, *synonyms = map(session.terms.key, cells)
        thesaurus.setdefault(headword, set()).update(set(synonyms) - {headword})
    if not thesaurus:
        raise InputError(f"{source} lists no synonyms. Write a word and its synonyms on each line, parted by commas.")
    return thesaurus


def evaluate_neighbors(
    session: Session, thesaurus: Thesaurus, scorers: Mapping[str, Scorer], k: int, words: int
) -> list[dict[str, Any]]:
    """A row for each measure, over the first `words` headwords that all of them have, so that they can be compared."""
    if not 1 <= k <= _DEPTH or words < 1:
        raise UsageError(f"k must be from 1 to {_DEPTH}, and the number of words at least 1.")
    scorable = (
        (reading, gold)
        for word, gold in thesaurus.items()
        if gold and (reading := session.terms.read(word))
        if not any(scorer.refusal(reading) for scorer in scorers.values())
    )
    cases = list(islice(scorable, words))
    if not cases:
        raise InputError("No headword of the thesaurus can be scored. Check that it suits the measure.")
    rows = []
    with progress_bar("Ranking", "words", len(cases) * len(scorers)) as bar:
        for name, scorer in scorers.items():
            figures = []
            for reading, gold in cases:
                hits = [
                    neighbor.word in gold
                    for neighbor in closest_words(scorer, Question([reading], _DEPTH, rank="score"))
                ]
                figures.append((sum(hits[:k]) / k, sum(_precisions(hits)) / min(len(gold), _DEPTH)))
                bar.update()
            precision, average = map(fmean, zip(*figures, strict=True))
            rows.append({"measure": name, "words": len(cases), "k": k, "precision_at_k": precision, "map": average})
    return rows


def _precisions(hits: list[bool]) -> Iterator[float]:
    """The precision at each hit."""
    return (sum(hits[:rank]) / rank for rank, hit in enumerate(hits, 1) if hit)
