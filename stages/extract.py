"""WordNet to Parquet."""

from wordwalk.build import extract
from wordwalk.stage import stage

with stage() as (workshop, params):
    extract(workshop, params, params.models.values())
