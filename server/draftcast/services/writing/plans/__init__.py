"""Planned posts: whose each is, when it should go out, how it scores, and the downloads."""
