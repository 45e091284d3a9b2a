"""A model as bytes."""
