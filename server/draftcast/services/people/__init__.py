"""Who may sign in and what they reach: sessions, tokens and the pairing of a browser."""
