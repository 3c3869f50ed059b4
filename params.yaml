# What `dvc repro` builds, and `wordwalk build --params` this file. docs/building.md explains each setting.

# A WordNet folder or zip, a WN-LMF file, or a name such as oewn:2025. null takes the one installed, or else downloads 3.0.
wordnet: null
# A list of words to limit the walks to, for trials. null walks from every word.
vocabulary: null
# The address of a running Dask scheduler to walk on. null uses this machine's cores.
scheduler: null

models:
  # Association, as of coffee and cup. docs/models.md says what each setting is worth.
  relatedness:
    graph: &mixed_graph
      recipe: mixed
      parts_of_speech: [n, v, a, r]
      mix: {relation: 1, gloss: 1, lemma: 0.9, overlap: 0, sense: 1, use: 0.5}
      relation_weights: {derivation: 2.5, pertainym: 4, has_pertainym: 2, region: 0.2, region_member: 0.2, usage: 0, usage_member: 0}
      count_power: 0.5
      example_weight: 0.5
      antonym_weight: 1
    walk: &mixed_walk
      beta: 0.2
      keep: 1070
      tolerance: 0.08
      lift: 12
      dimensions: 30000

  # Interchangeability, as of cup and mug.
  similarity:
    graph:
      <<: *mixed_graph
      mix: {relation: 1, gloss: 0.1, lemma: 0.6, overlap: 0.1, sense: 1, use: 0}
      relation_weights: {
        pertainym: 3, also_see: 2, similar_to: 1.5, verb_group: 1.5, hyponym: 1.5, entailment: 0.5, entailed_by: 0.5,
        part_holonym: 0.3, part_meronym: 0.3, member_holonym: 0.3, member_meronym: 0.3, substance_holonym: 0.3,
        substance_meronym: 0.3, topic: 0.1, topic_member: 0.1, attribute: 0.05, region: 0, region_member: 0, usage: 0,
        usage_member: 0,
      }
      negated_weight: 0
      count_power: 0.3
      example_weight: 0
      antonym_weight: 0
    walk:
      <<: *mixed_walk
      keep: 560
      tolerance: 0.05
      lift: 14
      contrast: 0.5
      kinds: 0.03

  # Xu (2011), sections 4.1 and 4.2.
  paper:
    graph: &paper_graph
      recipe: paper
      parts_of_speech: [n, v, a, r]
      pseudo_count: 0.1
      relation_weight: 10
    walk: &paper_walk
      beta: 0.1
      keep: 1500
      tolerance: 0.002

  # The graph that Xu ran. It stores no walks, and serves --exact only.
  paper_nouns:
    graph:
      <<: *paper_graph
      parts_of_speech: [n]
    walk:
      <<: *paper_walk
      store: false

# The models whose closest words are stored, with how many for each term.
neighbors:
  relatedness: 50
  similarity: 50

# Optional corpora, as in {news: {path: texts/news, window: 5}}. A path is a file or a folder.
corpora: {}

# Optional sets of your own terms, as in {shop: shop-terms.csv}.
terms: {}

# Optional languages from the Open Multilingual Wordnet, as in [fr, de].
languages: []

# Optional embedding for blend, as in {blend: Xenova/all-MiniLM-L6-v2}.
embeddings: {}

evaluate:
  # A folder of rated sets. null takes those that `wordwalk download` fetched, if any.
  ratings: null
  # A folder of sense-annotated sets in the unified XML format, or null.
  wsd: null
  # A table of cues and the responses that people gave to them, or null.
  associations: null
  alphas: [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99]
  gammas: [1, 2, 5, 10, 20, 30, 50, 100]
