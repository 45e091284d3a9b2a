"""The learners of the default recipes."""
