"""The neighbour lists of the model named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("neighbors", sys.argv[1])
