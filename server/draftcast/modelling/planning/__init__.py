"""Several drafts together: when to post each, and where they get in each other's way."""
