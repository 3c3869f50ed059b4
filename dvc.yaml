# A stage's output is its receipt, which lists the Parquet files that it built with their checksums.
# The files sit in warehouse/parts under a fingerprint, so the last good index answers during a rebuild.
vars:
  - run: python stages
  - code: pipeline/wordwalk

stages:
  extract:
    cmd: ${run}/extract.py
    deps:
      - stages/extract.py
      - ${code}/lexicon/source.py
      - ${code}/lexicon/extract.py
      - ${code}/lexicon/parse.py
      - ${code}/lexicon/tagger.py
      - sql/terms
      - sql/extract
    params:
      - wordnet
    outs:
      - warehouse/receipts/wordnet.json: &kept {cache: false, persist: true}
      - warehouse/receipts/lexicon.json: *kept

  weights:
    foreach: ${models}
    do:
      cmd: ${run}/weights.py ${key}
      deps:
        - stages/weights.py
        - ${code}/graph/weights.py
        - sql/terms
        - sql/weights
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
        - ${code}/walk
        - ${code}/graph/matrix.py
        - ${code}/vector.py
        - ${code}/warehouse/layout.py
        - ${code}/warehouse/writing.py
        - sql/terms
        - sql/walk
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
        - ${code}/neighbors
        - ${code}/vector.py
        - ${code}/warehouse/layout.py
        - ${code}/warehouse/writing.py
        - ${code}/warehouse/reading.py
        - sql/terms
        - sql/neighbors
        - warehouse/receipts/lexicon.json
        - warehouse/receipts/walks-${key}.json
      params:
        - neighbors.${key}
      outs:
        - warehouse/receipts/neighbors-${key}.json: *kept

  classic:
    cmd: ${run}/classic.py
    deps:
      - stages/classic.py
      - ${code}/classic/tables.py
      - ${code}/lexicon/usage.py
      - sql/terms
      - sql/classic
      - sql/taxonomy
      - sql/glosses
      - sql/usage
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
        - ${code}/corpus/counting.py
        - ${code}/corpus/reading.py
        - ${code}/files.py
        - sql/terms
        - sql/corpus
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
        - ${code}/corpus/embedding.py
        - ${code}/corpus/encoder.py
        - ${code}/corpus/word2vec.py
        - ${code}/files.py
        - sql/terms
        - warehouse/receipts/lexicon.json
      params:
        - embeddings
        - vocabulary
      outs:
        - warehouse/receipts/embeddings.json: *kept

  warehouse:
    cmd: ${run}/warehouse.py
    deps:
      - stages/warehouse.py
      - ${code}/build
      - ${code}/warehouse
      - ${code}/measures.py
      - sql/classic
      - sql/tables
      - sql/query
      - sql/templates
      - sql/terms
      - warehouse/receipts
    params:
      - models
      - neighbors
      - corpora
      - embeddings
    outs:
      - warehouse/manifest.json: *kept
      - warehouse/walks.db: *kept

  evaluate:
    cmd: ${run}/evaluate.py
    deps:
      - stages/evaluate.py
      - ${code}/classic
      - ${code}/evaluation
      - ${code}/measures.py
      - ${code}/query
      - ${code}/scorers.py
      - ${code}/text
      - sql/evaluate
      - sql/query
      - warehouse/manifest.json
    params:
      - evaluate
    metrics:
      - warehouse/evaluation/metrics.json: {cache: false}
    outs:
      - warehouse/evaluation/alpha.csv: {cache: false}
      - warehouse/evaluation/gamma.csv: {cache: false}
      - warehouse/evaluation/report.html: {cache: false}

plots:
  - warehouse/evaluation/alpha.csv: {x: alpha, y: [mc30, rg65], title: "Spearman's ρ of alpha, by α"}
  - warehouse/evaluation/gamma.csv: {x: gamma, y: [mc30, rg65], title: "Spearman's ρ of zkl, by γ"}
