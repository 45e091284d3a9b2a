"""Recipes, the choice of posts, the three models, their calibration and their track record."""
