"""Listing, installing and scaffolding plugins."""
