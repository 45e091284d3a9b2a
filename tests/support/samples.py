"""Real exports and conformance cases. They are other people's, so they live beside the repository, not in it."""

from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[3] / "shared/data/samples"
needs_samples = pytest.mark.skipif(not SAMPLES.is_dir(), reason="the real samples are not in ../shared")
