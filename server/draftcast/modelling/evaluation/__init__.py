"""Judges recipes on posts later than any that they learned from."""
