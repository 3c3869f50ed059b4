"""The stored walks of the model named as the argument."""

import sys

from wordwalk.build import walk
from wordwalk.stage import stage

with stage() as (workshop, params):
    walk(workshop, params.model(sys.argv[1]), params)
