"""Succeeds if params.yaml names a WordNet, or if one is installed or can be downloaded. `make` asks."""

import sys
from pathlib import Path

from wordwalk.build.wordnets import find_wordnet
from wordwalk.errors import InputError
from wordwalk.params import load_params

try:
    named = load_params(Path("params.yaml")).wordnet
except InputError:
    # No WordNet would mend that, and the first stage reports it.
    sys.exit(0)
try:
    print(f"Using the WordNet in {named or find_wordnet()}")
except InputError as error:
    sys.exit(str(error))
