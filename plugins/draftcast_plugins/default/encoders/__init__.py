"""The sentence encoders: one for English, and one for the authors who need other languages."""
