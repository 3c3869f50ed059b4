"""The neighbour lists of the model named as the argument."""

import sys

from wordwalk.build import neighbors
from wordwalk.stage import stage

with stage() as (workshop, params):
    neighbors(workshop, sys.argv[1], params.neighbors[sys.argv[1]])
