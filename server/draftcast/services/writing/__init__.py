"""What an author asks while writing: scores, advice, plans and insights."""
