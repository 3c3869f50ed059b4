"""The manifest and walks.db."""

from wordwalk.stage import stage

with stage() as (workshop, params):
    workshop.publish()
