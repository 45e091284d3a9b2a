"""Valence, arousal and dominance of words, from 1 to 9: our own estimates, or a user's file of ratings."""

import csv
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from draftcast.plugin import InvalidInputError
from draftcast_plugins.common.vocabulary import english_words

Lexicon = Mapping[str, Sequence[float]]

DIMENSIONS = ("valence", "arousal", "dominance")
NEUTRAL = 5.0
ESTIMATES = (
    files("draftcast_plugins.sun_chan") / "data" / "affect_estimates.npy"
)  # in tenths, a row for each English word

# The headings that ANEW, the Glasgow norms and Warriner's norms give each column, in letters alone.
_HEADINGS = (
    {"word", "words", "description", "term"},
    {"valence", "val", "valencemean", "valmn", "vmeansum"},
    {"arousal", "arou", "arousalmean", "aromn", "ameansum"},
    {"dominance", "dom", "dominancemean", "dommn", "dmeansum"},
)


@cache
def estimates() -> Lexicon:
    with ESTIMATES.open("rb") as file:
        return dict(zip(english_words(), (np.load(file) / 10).tolist(), strict=True))


def read_lexicon(path: Path) -> Lexicon:
    """Read once for as long as the file stays as it is."""
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def _read(path: Path, modified: int) -> Lexicon:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise InvalidInputError(f"The lexicon {path} is not text in UTF-8. Save it as 'CSV UTF-8'.") from None
    for separator in ",\t;":
        rows = csv.reader(lines, delimiter=separator)
        if places := next(filter(None, map(_places, rows)), None):
            cells = ([row[place].strip() if place < len(row) else "" for place in places] for row in rows)
            if lexicon := {word.lower(): _ratings(path, word, ratings) for word, *ratings in cells if word}:
                return lexicon
    raise InvalidInputError(
        f"The lexicon {path} has no rows under the headings word, valence, arousal and dominance. "
        "Give an ANEW, Glasgow or Warriner file, as CSV."
    )


def _places(row: list[str]) -> list[int] | None:
    """Where the four columns are, if this is the header."""
    names = [re.sub("[^a-z]", "", cell.lower()) for cell in row]
    places = [next((place for place, name in enumerate(names) if name in known), -1) for known in _HEADINGS]
    return None if -1 in places else places


def _ratings(path: Path, word: str, cells: list[str]) -> list[float]:
    try:
        ratings = [float(cell.replace(",", ".")) for cell in cells]
    except ValueError:
        ratings = []
    if not ratings or not all(1 <= rating <= 9 for rating in ratings):
        raise InvalidInputError(f"The lexicon {path} rates '{word}' as {cells}. Each must be a number from 1 to 9.")
    return ratings
