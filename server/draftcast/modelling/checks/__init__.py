"""Warnings about a draft that stand apart from its score."""
