# What `dvc repro` and `wordwalk build` build. docs/building.md explains each setting.

# A WordNet folder or zip. null takes the one installed, or else downloads 3.0.
wordnet: null
# A list of words to limit the walks to, for trials. null walks from every word.
vocabulary: null

models:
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

evaluate:
  # A folder of rated sets. null takes those that `wordwalk download` fetched, if any.
  ratings: null
  alphas: [0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99]
  gammas: [1, 2, 5, 10, 20, 30, 50, 100]
