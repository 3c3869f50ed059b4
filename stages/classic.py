"""The tables of the classic measures."""

from wordwalk.build import classic
from wordwalk.stage import stage

with stage() as (workshop, params):
    classic(workshop)
