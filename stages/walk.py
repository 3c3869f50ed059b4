"""The stored walks of the model named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("walk", sys.argv[1])
