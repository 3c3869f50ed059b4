"""How the tables of the user's own terms lie over those of the other parts.

One part holds all that follows from the sets of own terms. Its file `lexicon.senses.parquet` adds rows to the table
`senses` of the part `lexicon`, and so on. Nothing that was built from WordNet changes, so without it all is as before.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from wordwalk.io.database import no_rows
from wordwalk.warehouse.snapshot import Part, named_parts

# In a warehouse of DVC's, the first has only the sets that are shared, and the second also those that the shell added.
OWN, OWN_ADDED = "own", "own-added"
# In these tables, own rows replace all others with their key. One that lacks the second column only removes them.
REPLACING_KEYS = {
    "terms": ("key", "node"), "plain_terms": ("key", "node"), "phrase_words": ("key", "kind"),
    "pooled": ("key", "list"), "antonyms": ("node", "tokens"), "slurs_for": ("node", "tokens"),
    "tokens": ("word", "token"),
}  # fmt: skip
# Without own terms, SQL sees these tables with no rows.
EMPTY_OWN_TABLES = {
    "own_terms": no_rows("text set_name, int line, text term, text relation, text target, text taken, text problem"),
    "own_ancestors": no_rows("int synset, int ancestor, tinyint up"),
    "own_concepts": no_rows("int synset, tinyint depth, tinyint height, int footing, double added_information"),
    "own_neighbors": no_rows("text model, int list, int token, int billionths"),
    "own_synonyms": no_rows("text word, text synonym"),
    "own_tokens": no_rows("int token, int replaced, int follows"),
    "stand_ins": no_rows("int node, int stand_in, bool is_sense, double portion"),
}
POS_ORDER = "nvar"


def own_part(parts: Mapping[str, Part]) -> Part | None:
    return parts.get(OWN_ADDED) or parts.get(OWN)


def overlay_name(part: str, table: str) -> str:
    """A table that lies over none has no part."""
    return f"{part}.{table}" if part else table


class OwnNodes(NamedTuple):
    """Own terms' nodes follow WordNet's: a token for each term, then room for four words of each, then for a synset."""

    first: int
    terms: int

    def word(self, token: int, pos: str) -> int:
        return self.first + self.terms + len(POS_ORDER) * (token - self.first) + POS_ORDER.index(pos)

    def synset(self, token: int) -> int:
        return self.first_synset + token - self.first

    @property
    def first_word(self) -> int:
        return self.first + self.terms

    @property
    def first_synset(self) -> int:
        return self.first_word + len(POS_ORDER) * self.terms

    @property
    def end(self) -> int:
        return self.first_synset + self.terms


def set_summaries(parts: Mapping[str, Part]) -> list[dict[str, Any]]:
    """A row for each set of own terms."""
    own, sets = own_part(parts), named_parts(parts, "terms")
    counts = own.facts["sets"] if own else {}
    return [{"name": name, "file": sets[name].settings["file"]} | counts[name] for name in sets if name in counts]
