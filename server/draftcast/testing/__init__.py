"""The conformance checks, for a plugin's own tests. `draftcast plugins check` runs the same ones."""

from draftcast.testing.checks import Check, ConformanceError, conformance_checks
from draftcast.testing.samples import sample_posts

__all__ = ["Check", "ConformanceError", "conformance_checks", "sample_posts"]
