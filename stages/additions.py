"""The SQL over corpora and models that were added from the shell, which DVC does not share."""

from wordwalk.build.dvc_stage import publish_additions

publish_additions()
