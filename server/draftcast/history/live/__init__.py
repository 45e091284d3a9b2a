"""Live accounts: a module per network, each reading its API a page at a time."""
