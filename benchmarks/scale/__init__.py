"""How costs grow with posts, authors and time."""
