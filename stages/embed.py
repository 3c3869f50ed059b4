"""The embeddings of blend."""

from wordwalk.build import BLEND, embed
from wordwalk.stage import stage

with stage() as (workshop, params):
    embed(workshop, params.embeddings[BLEND], params.vocabulary)
