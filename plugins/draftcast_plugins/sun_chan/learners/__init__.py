"""The learners of Sun and Chan's paper."""
