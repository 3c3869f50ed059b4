"""The language named as the argument."""

import sys

from wordwalk.build.dvc_stage import run_stage

run_stage("language", sys.argv[1])
