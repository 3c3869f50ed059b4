# A stage's output is its receipt, which lists the Parquet files that it built with their checksums.
# The files sit in warehouse/parts under a fingerprint, so the last good index answers during a rebuild.
# The stage `warehouse` hands them all to DVC, which links them into its cache.
vars:
  - run: python stages
  - code: pipeline/wordwalk

stages:
  extract:
    cmd: ${run}/extract.py
    deps:
      - stages/extract.py
      - ${code}/build/wordnets.py
      - ${code}/build/princeton.py
      - ${code}/build/lmf.py
      - ${code}/build/lexicon.py
      - ${code}/lexicon/english.py
      - ${code}/lexicon/frequencies.py
      - sql/english
      - sql/terms
      - sql/api/read_terms.sql
      - sql/build/princeton
      - sql/build/lmf
      - sql/build/lexicon
    params:
      - wordnet
    outs:
      - warehouse/receipts/wordnet.json: &kept {persist: true}
      - warehouse/receipts/lexicon.json: *kept

  weights:
    foreach: ${models}
    do:
      cmd: ${run}/weights.py ${key}
      deps:
        - stages/weights.py
        - ${code}/build/sql_stages.py
        - sql/english
        - sql/build/graph
        - warehouse/receipts/lexicon.json
      params:
        - models.${key}.graph
      outs:
        - warehouse/receipts/graph-${key}.json: *kept

  walk:
    foreach: ${models}
    do:
      cmd: ${run}/walk.py ${key}
      deps:
        - stages/walk.py
        - ${code}/build/walks.py
        - ${code}/walk/graph.py
        - ${code}/walk/kernels.py
        - ${code}/walk/solver.py
        - ${code}/walk/walker.py
        - ${code}/vectors/levels.py
        - ${code}/vectors/selection.py
        - ${code}/vectors/shards.py
        - ${code}/vectors/vector.py
        - sql/english
        - sql/terms
        - sql/api/read_terms.sql
        - sql/build/walks
        - warehouse/receipts/lexicon.json
        - warehouse/receipts/graph-${key}.json
      params:
        - models.${key}.walk
        - vocabulary
      outs:
        - warehouse/receipts/walks-${key}.json: *kept

  neighbors:
    foreach: ${neighbors}
    do:
      cmd: ${run}/neighbors.py ${key}
      deps:
        - stages/neighbors.py
        - ${code}/build/neighbors.py
        - ${code}/vectors/priors.py
        - ${code}/vectors/context.py
        - ${code}/vectors/kernels.py
        - ${code}/vectors/nearest.py
        - ${code}/vectors/levels.py
        - ${code}/vectors/selection.py
        - ${code}/vectors/shards.py
        - ${code}/vectors/vector.py
        - sql/english
        - sql/terms
        - sql/api/read_terms.sql
        - sql/build/neighbors
        - warehouse/receipts/lexicon.json
        - warehouse/receipts/usage.json
        - warehouse/receipts/walks-${key}.json
      params:
        - neighbors.${key}
      outs:
        - warehouse/receipts/neighbors-${key}.json: *kept

  classic:
    cmd: ${run}/classic.py
    deps:
      - stages/classic.py
      - ${code}/build/sql_stages.py
      - ${code}/build/usage.py
      - ${code}/lexicon/filter_list.py
      - ${code}/lexicon/frequencies.py
      - sql/english
      - sql/measures/taxonomy/smoothed_information.sql
      - sql/build/taxonomy
      - sql/build/glosses
      - sql/terms
      - sql/api/read_terms.sql
      - sql/build/princeton
      - sql/build/usage
      - sql/search/sense_shares.sql
      - sql/search/suits_analyzers.sql
      - warehouse/receipts/lexicon.json
    outs:
      - warehouse/receipts/glosses.json: *kept
      - warehouse/receipts/taxonomy.json: *kept
      - warehouse/receipts/usage.json: *kept

  corpus:
    foreach: ${corpora}
    do:
      cmd: ${run}/corpus.py ${key}
      deps:
        - stages/corpus.py
        - ${code}/build/corpus.py
        - ${code}/build/passages.py
        - ${code}/lexicon/stems.py
        - ${code}/io/files.py
        - ${code}/io/records.py
        - sql/english
        - sql/build/corpus
        - ${item.path}
        - warehouse/receipts/lexicon.json
      params:
        - corpora.${key}
      outs:
        - warehouse/receipts/corpus-${key}.json: *kept

  embed:
    foreach: ${embeddings}
    do:
      cmd: ${run}/embed.py
      deps:
        - stages/embed.py
        - ${code}/build/embeddings.py
        - ${code}/embedding/bert.py
        - ${code}/embedding/definitions.py
        - ${code}/embedding/encoder.py
        - ${code}/embedding/files.py
        - ${code}/embedding/network.py
        - ${code}/embedding/pooling.py
        - ${code}/embedding/settings.py
        - ${code}/embedding/stored.py
        - ${code}/tables/word2vec.py
        - ${code}/vectors/dense.py
        - sql/build/embeddings
        - ${code}/io/files.py
        - sql/english
        - sql/terms
        - sql/api/read_terms.sql
        - warehouse/receipts/lexicon.json
      params:
        - embeddings
        - vocabulary
      outs:
        - warehouse/receipts/embeddings.json: *kept

  language:
    foreach: ${languages}
    do:
      cmd: ${run}/language.py ${item}
      deps:
        - stages/language.py
        - ${code}/build/languages
        - ${code}/build/lexicon.py
        - ${code}/lexicon
        - sql/build/languages
        - sql/search/sense_shares.sql
        - warehouse/receipts/lexicon.json
        - warehouse/receipts/usage.json
      outs:
        - warehouse/receipts/language-${item}.json: *kept
        - warehouse/receipts/words-${item}.json: *kept

  terms:
    foreach: ${terms}
    do:
      cmd: ${run}/terms.py ${key}
      deps:
        - stages/terms.py
        - ${code}/build/own
        - ${code}/lexicon
        - ${code}/measures
        - ${code}/explaining
        - ${code}/embedding
        - ${code}/tables
        - ${code}/vectors
        - ${code}/walk
        - sql
        - ${item}
        - warehouse/receipts/lexicon.json
      outs:
        - warehouse/receipts/terms-${key}.json: *kept

  warehouse:
    cmd: ${run}/warehouse.py
    deps:
      - stages/warehouse.py
      - ${code}/build
      - ${code}/catalog.py
      - ${code}/lexicon
      - ${code}/measures
      - ${code}/explaining
      - ${code}/embedding
      - ${code}/tables
      - ${code}/vectors
      - ${code}/walk
      - ${code}/warehouse
      - sql
      - warehouse/receipts
    params:
      - models
      - neighbors
      - corpora
      - embeddings
      - languages
      - terms
    outs:
      - warehouse/manifest.json: *kept
      - warehouse/recipe.json: *kept
      - warehouse/walks.db: *kept
      - warehouse/parts: *kept

  additions:
    cmd: ${run}/additions.py
    deps:
      - stages/additions.py
      - warehouse/walks.db

  evaluate:
    cmd: ${run}/evaluate.py
    deps:
      - stages/evaluate.py
      - ${code}/evaluation
      - ${code}/lexicon
      - ${code}/measures
      - ${code}/embedding
      - ${code}/text
      - sql/evaluation
      - warehouse/manifest.json
    params:
      - evaluate
    metrics:
      - warehouse/evaluation/metrics.json: {cache: false}
    outs:
      - warehouse/evaluation/alpha.csv
      - warehouse/evaluation/gamma.csv
      - warehouse/evaluation/report.html

plots:
  - warehouse/evaluation/alpha.csv: {x: alpha, y: [mc30, rg65], title: "Spearman's ρ of alpha, by α"}
  - warehouse/evaluation/gamma.csv: {x: gamma, y: [mc30, rg65], title: "Spearman's ρ of zkl, by γ"}
