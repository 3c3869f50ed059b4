"""The embeddings of blend."""

from wordwalk.build.dvc_stage import run_stage

run_stage("embed")
