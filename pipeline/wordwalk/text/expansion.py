"""Expands a search query with words for the senses that it means."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordwalk.errors import UsageError
from wordwalk.export.synonyms import withheld_senses
from wordwalk.query.terms import Reading
from wordwalk.session import Session
from wordwalk.text.dictionary import Entry
from wordwalk.text.reader import Reader
from wordwalk.text.senses import Ranking
from wordwalk.text.tokens import Mention, Token, any_words, is_content, phrases_at

MAX_QUERY = 10_000
MAX_EXPANSIONS = 50
MEASURE = "similarity"
# Added terms stay below the query's own, which weigh 1.
_TOP_WEIGHT = 0.8
_LEAST_WEIGHT = 0.2
_LEAST_CONFIDENCE = 0.2
_KIN = {"hyponym": 0.7, "similar_to": 0.7, "verb_group": 0.7, "also_see": 0.7, "derivation": 0.7, "hypernym": 0.6}
_RARE_WORD = 0.8
# A rare sense wrongly chosen floods a search, so a query needs more evidence for one than a text does.
_DOUBT = 0.8
_QUERY_TOKEN = re.compile(r'["“”][^"“”]*["“”]|\S+')
# A word may be wrapped in punctuation. Digits, or marks inside it or a sign before it, make it a code or an operator.
_WORD = re.compile(r"[(\[]*([^\W\d_]+(?:[-'’][^\W\d_]+)*)[)\],.;:!?]*")


class Expansion(NamedTuple):
    term: str
    weight: float
    # The part of the query that an added term stands for, and its sense there. None for the query's own tokens.
    source: str | None = None
    synset: str | None = None


class Expander:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._reader = reader = session.tool(Reader)
        self._scorer = session.scorers.get(MEASURE, False, {})
        store = session.store
        store.snapshot.part(f"neighbors-{MEASURE}")
        # For each withheld sense, this says whether all the word's other senses are withheld too.
        self._withheld = {
            (row["lemma"], row["synset"]): row["avoid_word"] for row in session.tool(withheld_senses).to_pylist()
        }
        self._lemmas = store.read("synsets", columns=["lemmas"])["lemmas"]
        self._alternatives = lru_cache(maxsize=50_000)(self._find_alternatives)

    def expand(self, query: str, k: int) -> list[Expansion]:
        if not isinstance(query, str) or len(query) > MAX_QUERY:
            raise UsageError(f"A query is text of at most {MAX_QUERY:,} characters. Use disambiguate for longer text.")
        if not isinstance(k, int) or not 0 <= k <= MAX_EXPANSIONS:
            raise UsageError(f"k must be a whole number from 0 to {MAX_EXPANSIONS}, not {k}.")
        tokens = [Token(found[0], *found.span()) for found in _QUERY_TOKEN.finditer(query)]
        words = [_bare(token) for token in tokens]
        ranked = list(self._reader.ranker.rank(self._mentions(query, words), _DOUBT))
        taken = {word.form for word in words} | {
            own.lemma.replace("_", " ") for mention, _ in ranked for own in mention.words
        }
        taken |= {mention.text.lower() for mention, _ in ranked}
        expansions = [Expansion(token.text, 1.0) for token in tokens]
        for mention, ranking in ranked:
            added = [own for own in self._added(mention, ranking) if own.term not in taken][:k]
            taken.update(own.term for own in added)
            expansions += added
        return expansions

    def _mentions(self, query: str, words: Sequence[Token]) -> Iterator[Mention]:
        """Queries have too little grammar to tag, so every part of speech competes."""
        dictionary = self._reader.dictionary
        # Capitals throughout mark an acronym or an operator, unless the whole query has them.
        content = [
            bool(word.text) and is_content(word, query, dictionary) and (query.isupper() or not word.text.isupper())
            for word in words
        ]
        place = 0
        while place < len(words):
            end, form = place + 1, words[place].form
            if content[place]:
                phrases = ((last, own) for last, own in phrases_at(words, place, dictionary) if content[last - 1])
                end, form = next(phrases, (end, form))
                if found := any_words(form, dictionary):
                    span = words[place].start, words[end - 1].end
                    yield Mention(query[slice(*span)], *span, tuple(sorted(found, key=lambda word: -word.frequency)))
            place = end

    def _added(self, mention: Mention, ranking: Ranking) -> list[Expansion]:
        """A rival sense adds terms too, by how nearly it won."""
        best: dict[str, Expansion] = {}
        for entry, confidence in ranking:
            if confidence < min(_LEAST_CONFIDENCE, ranking[0][1]):
                break
            synset = self._reader.dictionary.describe(entry).synset
            for term, fit in self._alternatives(entry):
                weight = round(_TOP_WEIGHT * fit * confidence / ranking[0][1], 3)
                if weight >= _LEAST_WEIGHT and (term not in best or weight > best[term].weight):
                    best[term] = Expansion(term, weight, mention.text, synset)
        return sorted(best.values(), key=lambda own: (-own.weight, own.term))

    def _find_alternatives(self, entry: Entry) -> list[tuple[str, float]]:
        """Synonyms and next of kin, by how similar each word as a whole is to this sense.

        So a synonym that mostly means something else drops out. Siblings are left out however similar
        they are: Tuesday is no answer to Monday.
        """
        dictionary = self._reader.dictionary
        lemma = dictionary.describe(entry).lemma
        sense = Reading.of_node(entry.synset, lemma)
        avoided = self._withheld.get((lemma, entry.synset))
        # An innocent word is not taken in its rude sense, so `screw` does not add `have sex`.
        if avoided is False or not self._scorer.holds(sense):
            return []
        # A slur's next of kin is the group that it insults, so a rude word gets only its polite synonyms.
        links = [] if avoided else self._session.store.table("relations", "source").rows(entry.synset)
        kin = {link["target"]: _KIN[link["relation"]] for link in links if link["relation"] in _KIN} | {entry.synset: 1}
        closeness = {
            word.lower().replace("_", " "): factor
            for synset, factor in sorted(kin.items(), key=lambda own: own[1])
            for word in self._lemmas[synset].as_py()
            if (word.lower(), synset) not in self._withheld
        }
        found = []
        for word, score, _ in self._session.neighbors.of(self._scorer, sense, MAX_EXPANSIONS, None, False, scan=False):
            if word in closeness and word not in dictionary.function_words and len(word) > 2:
                # A word that SemCor never met is seldom in a document either.
                common = any(own.frequency > 1 for own in any_words(word, dictionary))
                found.append((word, score * closeness[word] * (1 if common else _RARE_WORD)))
        return found


def _bare(token: Token) -> Token:
    """The word in a token, or empty text if it is none."""
    found = _WORD.fullmatch(token.text)
    return Token(found[1], token.start + found.start(1), token.start + found.end(1)) if found else Token("", 0, 0)


def lucene_query(expansions: Sequence[Expansion]) -> str:
    """Every term is quoted, so no text of the user's can be an operator, a field or a wildcard."""
    clauses = []
    for term, weight, source, _ in expansions:
        text = term[1:-1] if len(term) > 2 and term[0] in '"“”' and term[-1] in '"“”' else term
        quoted = '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split())) + '"'
        clauses.append(quoted if source is None else f"{quoted}^{weight}")
    return " OR ".join(clauses)
