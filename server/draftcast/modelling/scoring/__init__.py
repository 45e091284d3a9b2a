"""From an author's models to a draft's score."""
