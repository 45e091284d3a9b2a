"""How well scores, forecasts and chances match what later happened."""
