"""WordNet to Parquet."""

from wordwalk.build.dvc_stage import run_stage

run_stage("extract")
