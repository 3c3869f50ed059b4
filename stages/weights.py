"""The graph of the model named as the argument."""

import sys

from wordwalk.build import weights
from wordwalk.stage import stage

with stage() as (workshop, params):
    weights(workshop, params.model(sys.argv[1]))
