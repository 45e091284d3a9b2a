"""Turns a score into advice by predicting again, so that it works for any learner and any family."""
