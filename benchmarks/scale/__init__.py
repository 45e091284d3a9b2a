"""How Draftcast's costs grow. Run it as `python -m benchmarks.scale`."""
