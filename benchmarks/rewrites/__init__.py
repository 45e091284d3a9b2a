"""Rewrites by a language model, and their guard."""
