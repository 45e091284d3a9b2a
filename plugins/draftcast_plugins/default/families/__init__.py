"""The feature families of the default recipes."""
