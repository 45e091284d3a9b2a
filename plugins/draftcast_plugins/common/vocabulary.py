"""English word lists. The files, and their credits, are in `data/`."""

import gzip
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

DATA = files("draftcast_plugins.common") / "data"

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


@cache
def english_words() -> Mapping[str, int]:
    """Common English words in lower case, each with its place in the list."""
    words = gzip.decompress((DATA / "english_words.txt.gz").read_bytes()).decode().split()
    return dict(zip(words, range(len(words)), strict=True))


@cache
def sentiment_ratings() -> Mapping[str, float]:
    """VADER's ratings of words, from -4 to 4."""
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8").splitlines()
    return {word: float(rating) for word, rating, _ in (line.split("\t", 2) for line in lines)}
