"""The feature families of Sun and Chan's paper."""
