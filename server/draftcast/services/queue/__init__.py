"""Asking for background work and watching it. `draftcast.jobs` does the work."""
