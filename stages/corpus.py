"""The corpus named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("corpus", sys.argv[1])
