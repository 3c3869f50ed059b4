"""The corpus named as the argument."""

import sys

from wordwalk.build import corpus
from wordwalk.stage import stage

with stage() as (workshop, params):
    corpus(workshop, sys.argv[1], params)
