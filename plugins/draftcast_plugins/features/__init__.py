"""Feature families, one per file."""
