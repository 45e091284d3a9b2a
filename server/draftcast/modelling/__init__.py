"""Recipes, training, calibration and scoring. Nothing here touches a database, the network or Flask."""
