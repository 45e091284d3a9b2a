"""Writes the shipped estimates of valence, arousal and dominance, and checks them on words left out.

    python fitting/affect.py GLASGOW_NORMS.csv

A kernel ridge regression learns the Glasgow norms (Scott, Keitel, Becirspahic, Yao and Sereno 2019, CC BY 4.0)
from each word's MiniLM vector and VADER rating, then estimates every word of the shipped English list.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import GroupKFold, cross_val_predict

from draftcast.plugin import Array, OfflineContext
from draftcast_plugins.common.vocabulary import english_words, sentiment_ratings
from draftcast_plugins.default.encoders.running import Encoder
from draftcast_plugins.default.encoders.sources import ENGLISH, files_in
from draftcast_plugins.sun_chan.affect import DIMENSIONS, ESTIMATES, NEUTRAL, read_lexicon

STEM = 4  # words that open with the same letters are left out together, so that "happy" cannot vouch for "happily"


def inputs(words: list[str]) -> Array:
    downloads = OfflineContext().downloads
    ENGLISH.download(downloads)
    encoder, ratings = Encoder(*files_in(ENGLISH.folder(downloads)), abridge=False), sentiment_ratings()
    return np.array([[*encoder.encode(word), ratings.get(word, 0) / 4] for word in words], np.float32)


def main(norms: Path) -> None:
    rated = read_lexicon(norms)
    words = [word for word in rated if word.isalpha()]  # the others name one sense, as in "bank (river)"
    known, targets = inputs(words), np.array([rated[word] for word in words]) - NEUTRAL
    model = KernelRidge(kernel="rbf", gamma=0.5, alpha=0.5)

    left_out = cross_val_predict(model, known, targets, groups=[word[:STEM] for word in words], cv=GroupKFold(5))
    for name, actual, estimate in zip(DIMENSIONS, targets.T, left_out.T, strict=True):
        pearson, error = np.corrcoef(actual, estimate)[0, 1], np.abs(actual - estimate).mean()
        print(f"{name}: Pearson {pearson:.2f}, mean error {error:.2f} on {len(words):,} words left out")

    model.fit(known, targets)
    estimates = np.vstack([model.predict(part) for part in np.array_split(inputs(list(english_words())), 10)])
    np.save(str(ESTIMATES), np.round(10 * np.clip(estimates + NEUTRAL, 1, 9)).astype(np.uint8))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
