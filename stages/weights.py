"""The graph of the model named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("weights", sys.argv[1])
