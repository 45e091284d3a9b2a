"""Accounts: finding one by name, its owner's choices, its personal data, and the demo."""
