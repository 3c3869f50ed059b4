"""The set of own terms named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("terms", sys.argv[1])
