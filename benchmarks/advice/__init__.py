"""Whether suggestions, highlights, checks and insights hold up."""
