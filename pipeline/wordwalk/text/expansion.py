"""Expands a search query with words for the senses that it means."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from typing import NamedTuple

from wordwalk.errors import UsageError
from wordwalk.lexicon.english import CONTRACTED_NOT, DENIES_NOUN
from wordwalk.lexicon.terms import Reading
from wordwalk.lexicon.tokens import written_word
from wordwalk.measures.families.cosines import cosine_scorer
from wordwalk.measures.neighbors import Question, closest_words
from wordwalk.text.dictionary import Entry, Word
from wordwalk.text.disambiguation import Disambiguator, Ranking
from wordwalk.text.mentions import PLAIN_MARKS, Mention
from wordwalk.warehouse.store import Store

_MAX_QUERY = 10_000
_MAX_EXPANSIONS = 50
_MEASURE = "similarity"
# Added terms stay below the query's own, which weigh 1.
_TOP_WEIGHT = 0.8
_LEAST_WEIGHT = 0.2
_LEAST_CONFIDENCE = 0.2
_KIN_FACTORS = dict.fromkeys(["hyponym", "similar_to", "verb_group", "also_see", "derivation"], 0.7) | {"hypernym": 0.6}
_RARE_WORD_FACTOR = 0.8
# A rare sense wrongly chosen floods a search, so a query needs more evidence for one than a text does.
_DOUBT = 0.8
_QUERY_TOKEN = re.compile(r'[(\[+]*(?:\w+:\(*)?["“”][^"“”]*["“”]|\S+')
# A word may be wrapped in punctuation. Digits, or marks inside it or a sign before it, make it a code or an operator.
_WORD = re.compile(r"[(\[]*([^\W\d_]+(?:[-'’][^\W\d_]+)*)[)\],.;:!?]*")
_PIECE = re.compile(r"[^\W_]+")
_EXCLUDER = re.compile(
    r"""
    (?:(?P<joint>AND|OR|&&|\|\|)\s+)?
    (?:\w+:(?=\())?[(\[]*
    (?:
        (?P<word>NOT(?:\s+|(?=[("“])))+(?=[^\s)])
        # A minus before a number is its sign, and a second minus makes an option, as in --force.
        | (?:!|[-−–](?!\d))(?=[\w"“(\[\#@*])
    )
    """,
    re.VERBOSE,
)
# A quote after a digit means inches. An unclosed one runs to the end of the query.
_OPERAND_STEP = re.compile(r'(?<!\d)["“”][^"“”]*["“”]?|.', re.DOTALL)
_OPERAND_TERM = re.compile(r'\w+:|[~^][\d.]*|\b(?:AND|OR|NOT)\b|(["“”][^"“”]*["“”]?|[^\s()\[\]"“”~^,]+)')


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Expansion(NamedTuple):
    term: str
    weight: float
    # These are the part of the query that an added term stands for, and its sense. The query's tokens have neither.
    source: str | None = None
    synset: str | None = None


class Exclusion(NamedTuple):
    """A part of a query that must not be searched for. The span includes its operator."""

    text: str
    start: int
    end: int


class Expander:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._disambiguator = store.shared(Disambiguator)
        self._scorer = cosine_scorer(store, _MEASURE)
        store.snapshot.part(f"neighbors-{_MEASURE}")
        # For each withheld sense, this says whether all the word's other senses are withheld too.
        self._withheld = {
            (row["lemma"], row["synset"]): row["avoid_word"]
            for row in store.usage_file("withheld_senses").read().to_pylist()
        }
        self._own_synonyms = store.own_table("own_synonyms", "word")
        self._alternatives = lru_cache(maxsize=50_000)(self._find_alternatives)

    def expand(self, query: str, k: int) -> list[Expansion]:
        if not isinstance(query, str) or len(query) > _MAX_QUERY:
            raise UsageError(f"A query is text of at most {_MAX_QUERY:,} characters. Use disambiguate for longer text.")
        if not isinstance(k, int) or not 0 <= k <= _MAX_EXPANSIONS:
            raise UsageError(f"k must be a whole number from 0 to {_MAX_EXPANSIONS}, not {k}.")
        exclusions = self.exclusions(query)
        tokens = list(_kept_tokens(query, exclusions))
        units = list(self._units(query, [_bare(token) for token in tokens]))
        denied = set(self._denied(query, units))
        mentions = (unit for unit in units if unit.words and unit not in denied)
        ranked = list(self._disambiguator.ranker.rank(mentions, _DOUBT))
        taken = {unit.text.lower() for unit in units} | {_bare(token).text.lower() for token in tokens}
        taken |= {
            word.lemma.replace("_", " ") for mention, _ in ranked if not mention.is_joined for word in mention.words
        }
        unwanted = [term for exclusion in exclusions for term in _operand_terms(exclusion.text)]
        banned = {key for text in unwanted + [unit.text for unit in denied] for key in self._keys(text)}
        expansions = [Expansion(token.text, 1.0) for token in tokens if token.text]
        for mention, ranking in ranked:
            fresh = (added for added in self._added(mention, ranking) if added.term not in taken)
            chosen = list(islice((added for added in fresh if not self._holds_any(added.term, banned)), k))
            taken.update(added.term for added in chosen)
            expansions += chosen
        return expansions

    def exclusions(self, query: str) -> list[Exclusion]:
        """The words, quoted phrases and bracketed groups after NOT, a minus or `!`, which `expand` leaves out."""
        exclusions: list[Exclusion] = []
        shouted, previous, end = query.isupper(), "", 0
        while token := _QUERY_TOKEN.search(query, end):
            if operator := _EXCLUDER.match(query, token.start()):
                end = _operand_end(query, operator.end())
                operand = query[operator.end() : end]
                # Where everything is in capitals, a bare NOT is an operator only between nouns: JAGUAR NOT CAT has
                # one, while DO NOT DISTURB and FILE NOT FOUND are English.
                doubtful = shouted and operator["word"] and operator["joint"] != "AND" and operand[0] not in '("“'
                if not doubtful or (self._is_noun(previous) and self._is_noun(operand)):
                    text = operand if operand[0] in "([" else operand.rstrip(")],;")
                    exclusions.append(Exclusion(text, token.start(), end))
                    continue
            previous, end = token[0], token.end()
        return exclusions

    def _is_noun(self, text: str) -> bool:
        """Whether a word is likeliest a noun. One that WordNet lacks is taken for a name."""
        form, dictionary = text.lower().strip("()[],.;:!?"), self._disambiguator.dictionary
        if not form or dictionary.is_function(form):
            return False
        return _likeliest_pos(dictionary.words(form)) == "n"

    def _units(self, query: str, tokens: Sequence[Token]) -> Iterator[Mention]:
        """The query as entries and single tokens, of which only those that may be expanded have words."""
        dictionary = self._disambiguator.dictionary
        # A token that is no word stands as a code, and punctuation between two words keeps them from making an entry.
        pieces, owners = [], []
        for before, token in zip([None, *tokens], tokens, strict=False):
            if before and query[before.end : token.start].strip():
                pieces.append(",")
                owners.append(token)
            word = token.text.translate(PLAIN_MARKS) or "0"
            parts = [f" {word[:-2]}", word[-2:]] if word.lower().endswith("'s") else [f" {word}"]
            pieces += parts
            owners += [token] * len(parts)
        units = dictionary.reader.units(pieces)
        is_alone = sum(unit.kind not in ("code", "unknown") for unit in units) == 1
        for unit in units:
            start, end = owners[unit.first].start, owners[unit.end - 1].end
            text = query[start:end]
            words: tuple[Word, ...] = ()
            # Capitals throughout mark an acronym or an operator, unless the whole query has them.
            if unit.choice and not self._negates(text.lower()) and (query.isupper() or not text.isupper()):
                # A word by itself may be any part of speech.
                words = dictionary.words(unit.form.entry) if is_alone else dictionary.words_of(unit.choice)
            yield Mention(text, start, end, words, is_joined=unit.kind == "joined")

    def _negates(self, form: str) -> bool:
        found = self._disambiguator.dictionary.reader.form(form)
        return bool((found and found.negates) or CONTRACTED_NOT.fullmatch(form))

    def _denied(self, query: str, units: Sequence[Mention]) -> Iterator[Mention]:
        """The words under a plain negation, as in `not very happy`, `without milk or sugar` and `sugar free`."""
        negation = ""
        blank = Mention("", 0, 0, ())
        for before, unit, after in zip([blank, *units], units, [*units[1:], blank], strict=False):
            form, following = (mention.text.lower().replace("’", "'") for mention in (unit, after))
            # Punctuation ends a negation's reach, and so does a token that is no word.
            mark = query[unit.end : unit.end + 1].strip()
            if not mark and self._negates(form):
                negation = form
            elif not mark and form == "free" and following in ("of", "from"):
                negation = "without"
                yield unit
            elif form == "free" and before.words and query[before.end].isspace():
                negation = ""
                yield from (before, unit)
            elif negation and not self._disambiguator.dictionary.is_function(form):
                yield unit
                pos = _likeliest_pos(unit.words)
                if negation in DENIES_NOUN:
                    goes_on = mark == "," or (not mark and (pos != "n" or following in ("and", "or")))
                else:
                    goes_on = not mark and (pos == "r" or following == "or")
                negation = negation if goes_on else ""

    def _keys(self, text: str) -> set[str]:
        """A term's letters and its base forms', so that `Cell-Phones` and `cellphone` have a key in common."""
        dictionary = self._disambiguator.dictionary
        *first, last = _PIECE.findall(text.lower().replace("’", "'").removesuffix("'s")) or [""]
        endings = {last, *(word.lemma for word in dictionary.words(last))}
        spellings = {"".join(first) + ending for ending in endings}
        spellings |= {word.lemma for word in dictionary.words(" ".join([*first, last]))}
        return {"".join(_PIECE.findall(spelling)) for spelling in spellings} - {""}

    def _holds_any(self, term: str, banned: set[str]) -> bool:
        """Whether some of a term's words, or half of a compound such as `wildcat`, have one of these keys."""
        if not banned:
            return False
        pieces, dictionary = _PIECE.findall(term), self._disambiguator.dictionary
        runs = [" ".join(pieces[first:end]) for first, end in combinations(range(len(pieces) + 1), 2)]
        cuts = ((piece[:cut], piece[cut:]) for piece in pieces for cut in range(3, len(piece) - 2))
        halves = (half for cut in cuts if all(dictionary.words(half) for half in cut) for half in cut)
        return any(self._keys(part) & banned for part in chain(runs, halves))

    def _added(self, mention: Mention, ranking: Ranking) -> list[Expansion]:
        """The terms to add for a mention. A sense that lost adds terms too, weighted by how nearly it won."""
        best: dict[str, Expansion] = {}
        lemma, _, synset, *_ = self._disambiguator.dictionary.describe(likeliest := ranking[0][0])
        # Documents mostly write such a compound as one word.
        if mention.is_joined and (lemma, likeliest.synset) not in self._withheld:
            best[lemma] = Expansion(lemma, _TOP_WEIGHT, mention.text, synset)
        # The user's own synonyms hold whatever the sense.
        for word in {mention.text.lower(), written_word(lemma)}:
            for _, term in self._own_synonyms.tuples(word) if self._own_synonyms else ():
                best[term] = Expansion(term, _TOP_WEIGHT, mention.text, synset)
        for entry, confidence in ranking:
            if confidence < min(_LEAST_CONFIDENCE, ranking[0][1]):
                break
            synset = self._disambiguator.dictionary.describe(entry).synset
            for term, fit in self._alternatives(entry):
                weight = round(_TOP_WEIGHT * fit * confidence / ranking[0][1], 3)
                if weight >= _LEAST_WEIGHT and (term not in best or weight > best[term].weight):
                    best[term] = Expansion(term, weight, mention.text, synset)
        return sorted(best.values(), key=lambda added: (-added.weight, added.term))

    def _find_alternatives(self, entry: Entry) -> list[tuple[str, float]]:
        """Synonyms and next of kin, by how similar each word as a whole is to this sense.

        So a synonym that mostly means something else drops out. Siblings are left out however similar
        they are: Tuesday is no answer to Monday.
        """
        dictionary = self._disambiguator.dictionary
        lemma = dictionary.describe(entry).lemma
        sense = Reading.of_node(entry.synset, lemma)
        avoided = self._withheld.get((lemma, entry.synset))
        # An innocent word is not taken in its rude sense, so `screw` does not add `have sex`.
        if avoided is False or not self._scorer.holds(sense):
            return []
        # A slur's next of kin is the group that it insults, so a rude word gets only its polite synonyms.
        links = [] if avoided else self._store.table("relations", "source").rows(entry.synset)
        kin = {link["target"]: _KIN_FACTORS[link["relation"]] for link in links if link["relation"] in _KIN_FACTORS}
        kin[entry.synset] = 1
        closeness = {
            word.lower().replace("_", " "): factor
            for synset, factor in sorted(kin.items(), key=lambda link: link[1])
            for word in dictionary.lemmas(synset)
            if (word.lower(), synset) not in self._withheld
        }
        alternatives, question = [], Question([sense], _MAX_EXPANSIONS, antonyms=False, rank="score")
        for word, score, _ in closest_words(self._scorer, question, search=False):
            if word in closeness and not dictionary.is_function(word) and len(word) > 2:
                # A word that SemCor never met is seldom in a document either.
                common = any(candidate.frequency > 1 for candidate in dictionary.words(word))
                alternatives.append(
                    (written_word(word), score * closeness[word] * (1 if common else _RARE_WORD_FACTOR))
                )
        return alternatives


def lucene_query(expansions: Sequence[Expansion]) -> str:
    """Every term is quoted, so no text of the user's can be an operator, a field or a wildcard."""
    clauses = []
    for term, weight, source, _ in expansions:
        text = term[1:-1] if len(term) > 2 and term[0] in '"“”' and term[-1] in '"“”' else term
        quoted = '"' + re.sub(r'["\\]', r"\\\g<0>", " ".join(text.split())) + '"'
        clauses.append(quoted if source is None else f"{quoted}^{weight}")
    return " OR ".join(clauses)


def _operand_end(query: str, start: int) -> int:
    """An operand runs to the first space outside quotes and brackets."""
    depth = 0
    for step in _OPERAND_STEP.finditer(query, start):
        if depth <= 0 and step[0].isspace():
            return step.start()
        depth += (step[0] in "([") - (step[0] in ")]")
    return len(query)


def _operand_terms(operand: str) -> list[str]:
    """The words and quoted phrases of an operand, without its fields, boosts and operators."""
    return [term for term in _OPERAND_TERM.findall(operand) if term]


def _kept_tokens(query: str, exclusions: Sequence[Exclusion]) -> Iterator[Token]:
    """The tokens outside the exclusions. An empty one marks each gap, so that `hot -cat dog` holds no hot dog."""
    start = 0
    for _, end, next_start in [*exclusions, ("", len(query), len(query))]:
        yield from (Token(match[0], *match.span()) for match in _QUERY_TOKEN.finditer(query, start, end))
        yield Token("", end, end)
        start = next_start


def _likeliest_pos(words: Sequence[Word]) -> str:
    return max(words, key=lambda word: word.frequency).pos if words else "n"


def _bare(token: Token) -> Token:
    """The word in a token, or empty text if it is none."""
    match = _WORD.fullmatch(token.text)
    if not match:
        return Token("", token.start, token.start)
    return Token(match[1], token.start + match.start(1), token.start + match.end(1))
