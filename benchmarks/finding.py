"""How well descriptions find their words, shop queries their categories, and `similarity` a synonym."""

import csv

import numpy as np

import wordwalk
from harness import arguments, print_row

given = arguments(
    __doc__,
    descriptions="A TSV with the columns description and word",
    queries="A TSV with the columns query and category",
    categories="The categories, one on each line",
)
index = wordwalk.open(given.warehouse)
SYNONYMS = """
with commonest as (
    from senses
    qualify row_number() over (partition by token order by count desc, strpos('nvar', pos), sense_number) = 1
)
select replace(commonest.lemma, '_', ' '), list(other.lemma)
from commonest join senses as other using (synset)
where other.token != commonest.token and not contains(other.lemma, '_')
group by commonest.lemma order by hash(commonest.lemma) limit 5000
"""


def rows(path):
    with path.open(encoding="utf-8") as text:
        return list(csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]


def top_ten(term, measure="relatedness"):
    try:
        return {neighbor.word for neighbor in index.neighbors(term, measure=measure)}
    except wordwalk.NoScore:
        return set()


measures = [measure.name for measure in index.measures() if measure.name in ("relatedness", "blend")]
print_row("", *measures)
described = rows(given.descriptions)
print_row(
    "The described word is in the top ten",
    *(np.mean([word in top_ten(text, measure) for text, word in described]) for measure in measures),
)
queries, wanted = zip(*rows(given.queries), strict=True)
categories = given.categories.read_text(encoding="utf-8").splitlines()
matrices = [np.nan_to_num(index.matrix(queries, measure, others=categories), nan=-1) for measure in measures]
places = np.arange(len(queries)), list(map(categories.index, wanted))
print_row(
    f"A query's category is first of {len(categories)}",
    *(np.mean((scores >= scores[places][:, None]).sum(axis=1) == 1) for scores in matrices),
)
print_row("Queries with a score", *(np.mean(scores.max(axis=1) >= 0) for scores in matrices))
found = [
    bool(top_ten(word, "similarity") & set(others)) for word, others in index.session.store.database.rows(SYNONYMS)
]
print_row("A one-word synonym of the first sense is in the top ten of `similarity`", np.mean(found))
