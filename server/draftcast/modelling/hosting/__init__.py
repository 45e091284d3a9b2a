"""Finding plugins, calling them, and checking what they return."""
