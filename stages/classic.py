"""The tables of the classic measures."""

from wordwalk.build.dvc_stage import run_stage

run_stage("classic")
