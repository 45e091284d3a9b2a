"""Draftcast: how well a draft will do with its author's own audience."""
