"""Measurements of Draftcast. `python -m benchmarks` lists them."""
