"""The manifest and walks.db."""

from wordwalk.build.dvc_stage import publish

publish()
