"""A module for each command, which it names `command`. Each imports only click at the top, to start quickly."""
