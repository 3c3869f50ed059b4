"""Ranks senses again with an embedding's help: by each word in its sentence against each sense's definition."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from wordwalk.embedding.stored import Embedding
from wordwalk.text.dictionary import Ranking, ranking_of
from wordwalk.text.mentions import Mention, Passage
from wordwalk.vectors.dense import Dense, unit_rows
from wordwalk.warehouse.store import Store

type Ranked = tuple[Mention, Ranking]
# The weights of the walks' log probability, and of a sense's cosine with its word in the sentence.
WALKS, IN_SENTENCE = 0.75, 9.0
# This much of a word's vector out of any sentence is taken away, so that what the sentence adds counts for more.
ALONE = 0.3
_PASSAGES_AT_ONCE = 512


def reranked(store: Store, ranked: Iterable[Ranked], passages: Iterable[Passage]) -> Iterator[Ranked]:
    """Streams, a few hundred sentences at a time. Each word's senses come with the walks' probabilities."""
    embedding, ranked, passages = store.shared(Embedding), iter(ranked), iter(passages)
    embedding.require_definitions()
    ahead = next(ranked, None)
    while ahead and (chunk := list(islice(passages, _PASSAGES_AT_ONCE))):
        held = []
        while ahead and ahead[0].start < chunk[-1].ends[-1]:
            held.append(ahead)
            ahead = next(ranked, None)
        if held:
            yield from _reranked(embedding, held, _in_sentences(embedding, [mention for mention, _ in held], chunk))


def _in_sentences(embedding: Embedding, mentions: Sequence[Mention], passages: Sequence[Passage]) -> Dense:
    words = np.concatenate(embedding.in_context([passage.words for passage in passages]))
    ends = [end for passage in passages for end in passage.ends]
    spans = (slice(bisect_right(ends, mention.start), bisect_left(ends, mention.end) + 1) for mention in mentions)
    texts, places = np.unique([mention.text.replace("_", " ") for mention in mentions], return_inverse=True)
    alone = embedding.of_words(texts.tolist())[places]
    return unit_rows(np.array([words[span].sum(axis=0) for span in spans])) - np.float32(ALONE) * alone


def _reranked(embedding: Embedding, ranked: Sequence[Ranked], contexts: Dense) -> Iterator[Ranked]:
    synsets, places = np.unique([entry.synset for _, senses in ranked for entry, _ in senses], return_inverse=True)
    vectors, first = embedding.of_senses(synsets), 0
    for (mention, senses), context in zip(ranked, contexts, strict=True):
        entries, chances = zip(*senses, strict=True)
        cosines = vectors[places[first : (first := first + len(entries))]] @ context
        yield mention, ranking_of(entries, (WALKS * np.log(np.array(chances) + 1e-12) + IN_SENTENCE * cosines).tolist())
