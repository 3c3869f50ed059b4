"""The embedding of a term: the array form of the macro `embedded_terms`, which can also run the model."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from wordwalk.embedding.stored import Embedding
from wordwalk.io.hurry import may_wait
from wordwalk.lexicon.languages import split_language
from wordwalk.lexicon.reading import MAX_TERM_LENGTH, Reading
from wordwalk.lexicon.terms import Senses, Terms
from wordwalk.lexicon.tokens import Tokens
from wordwalk.vectors.dense import Dense, halved, side_by_side
from wordwalk.warehouse.store import Store

# A mistyped sense is an error to report, not a phrase to embed.
_EMBEDDABLE = re.compile(r"(?!.*(?:#\d+$|%\d:|\.[nvasr]\.\d+$)).*[^\W_].*")
# A language's code has at most three letters, while a term such as `folding@home` may end in more.
_CODE_LENGTH = 3
# A model takes `without sugar` for sugar, so a negation is left to it only in a description of at least so many words.
SENTENCE_WORDS = 5
_RECENT_TERMS = 20_000


class EmbeddedTerms:
    def __init__(self, store: Store) -> None:
        self._store, self.embedding, self._terms = store, store.shared(Embedding), store.shared(Terms)
        self._text = lru_cache(maxsize=200_000)(self._find_text)
        self._recent: dict[Reading, Dense] = {}

    def _find_text(self, reading: Reading) -> tuple[str, bool]:
        """What is embedded, and whether that is foreign.

        It is the word that a term is read as, or else the term as typed, whose other words the embedding may know.
        """
        text, tag = split_language(reading.term[: MAX_TERM_LENGTH + 1])
        if tag and (reading.language or (not reading.nodes and len(tag) <= _CODE_LENGTH)):
            # An English embedding has a foreign word only by its English sense.
            if self.embedding.is_multilingual:
                return re.sub("#[nvar]$", "", " ".join(text.replace("_", " ").split())), True
            if not reading.key:
                return "", False
        is_whole = reading.key and (reading.language or not (reading.note or "").startswith("left out"))
        word = reading.names[0].partition("#")[0] if is_whole else reading.term[: MAX_TERM_LENGTH + 1]
        return self._terms.corpus_key(word), False

    def text_of(self, reading: Reading) -> str:
        return self._text(reading)[0]

    def _stored(self, reading: Reading) -> Dense | None:
        text, is_foreign = self._text(reading)
        return None if is_foreign or reading.negated else self.embedding.stored(text)

    def _model_takes(self, reading: Reading) -> bool:
        is_denial = reading.negated and len(reading.term.split()) < SENTENCE_WORDS
        is_sound = self.embedding.has_model and not is_denial and len(reading.term) <= MAX_TERM_LENGTH
        return is_sound and _EMBEDDABLE.fullmatch(self._text(reading)[0]) is not None

    def has(self, reading: Reading) -> bool:
        return self._model_takes(reading) or self._stored(reading) is not None

    def is_description(self, reading: Reading) -> bool:
        """Whether a term is several words that are no entry, and can be set against the definitions."""
        text, is_foreign = self._text(reading)
        is_phrase = not reading.key and " " in text and not (is_foreign and self.embedding.is_bridged)
        return is_phrase and self.embedding.has_definitions and self._model_takes(reading)

    def is_guessed_foreign(self, reading: Reading) -> bool:
        return bool(reading.note or reading.composed) and self._text(reading)[1]

    def of(self, readings: Sequence[Reading]) -> Dense:
        """A row for each term, of NaN if it has no embedding. The model is loaded only if one is not stored."""
        may_wait()
        self.embedding.expect(len(readings))
        vectors, missing = np.full((len(readings), self.embedding.dimensions), np.nan, np.float32), []
        for place, reading in enumerate(readings):
            if (known := self._stored(reading)) is not None or (known := self._recent.get(reading)) is not None:
                vectors[place] = known
            elif self._model_takes(reading):
                missing.append(place)
        if missing:
            vectors[missing] = made = self._by_model([readings[place] for place in missing])
            if len(self._recent) > _RECENT_TERMS:
                self._recent = {}
            self._recent.update(zip((readings[place] for place in missing), made[:_RECENT_TERMS].copy(), strict=False))
        return vectors

    def _by_model(self, readings: Sequence[Reading]) -> Dense:
        """As a stored word is, a term is mixed with its senses, if it is read as any."""
        from wordwalk.embedding.definitions import with_senses

        texts, are_foreign = zip(*map(self._text, readings), strict=True)
        blocks = self.embedding.of_terms(texts, np.array(are_foreign))
        if self.embedding.has_definitions and any(reading.nodes for reading in readings):
            blocks[0] = with_senses(blocks[0], self._senses_of(readings))
        return halved(side_by_side(blocks))

    def _senses_of(self, readings: Sequence[Reading]) -> Dense:
        senses, owned = self._store.shared(Senses), []
        for place, reading in enumerate(readings):
            for node, share in zip(reading.nodes, reading.shares, strict=True):
                roots = np.sqrt(senses.chances(node))
                owned += [
                    (place, *sense) for sense in zip(senses.of_node(node), share * roots / roots.sum(), strict=True)
                ]
        owners, synsets, weights = map(np.array, zip(*owned, strict=True))
        return self.embedding.definitions.summed(owners, synsets, weights, len(readings))

    def readings_of(self, tokens: NDArray[np.integer]) -> list[Reading]:
        return list(map(Reading.of_node, tokens.tolist(), self._store.shared(Tokens).words(tokens), strict=True))

    def of_tokens(self, tokens: NDArray[np.integer]) -> Dense:
        """As `of`, and quicker once the stored vectors are in memory."""
        if not self.embedding.is_held:
            return self.of(self.readings_of(tokens))
        rows = self.token_rows[tokens - self._store.shared(Tokens).first]
        vectors = self.embedding.held[1][rows]
        if len(others := tokens[rows < 0]):
            vectors[rows < 0] = self.of(self.readings_of(others))
        return vectors

    @cached_property
    def token_rows(self) -> NDArray[np.intp]:
        """For each token in order, the row of the stored vector under its very spelling, or -1."""
        rows = self.embedding.held[0]
        return np.array([rows.get(word, -1) for word in self._store.read("tokens")["word"].to_pylist()])
