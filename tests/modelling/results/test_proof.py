import numpy as np
import pytest

from draftcast.modelling.results.proof import proof_of
from draftcast.modelling.training.track_record import TrackRecord

SCORES = np.random.default_rng(0).permutation(200) / 2


def by_fifth(*counts):
    return np.array(counts)[(SCORES // 20).astype(int)]


@pytest.mark.parametrize(
    ("counts", "verdict", "said"),
    [
        (by_fifth(5, 6, 8, 9, 12), "skill", "got 2.4 times the likes of your worst-scored fifth."),
        (by_fifth(0, 0, 0, 1, 1), "skill", "got 1 like a post, and your worst-scored fifth got none."),
        (by_fifth(9, 7, 5, 3, 1), "no_skill", "did not tell your better posts from your worse ones."),
        (by_fifth(0, 0, 0, 0, 0), "too_few_posts", "nor your worst-scored fifth got any likes."),
        (by_fifth(5, 1, 3, 30, 5), "too_few_posts", "about as many likes as your worst-scored fifth."),
    ],
)
def test_the_sentence_says_what_the_bars_show(counts, verdict, said):
    proof = proof_of(SCORES, counts, "likes")
    assert (proof.verdict, proof.headline[-len(said) :], proof.cap) == (verdict, said, None)


def test_one_viral_post_does_not_decide_it():
    counts = by_fifth(5, 6, 8, 9, 12)
    counts[SCORES.argmin()] = 50_000
    proof = proof_of(SCORES, counts, "likes")
    assert (proof.cap, "2.3 times" in proof.headline) == (12, True)


def test_a_handful_of_posts_proves_nothing():
    proof = proof_of(np.arange(24.0), np.arange(24), "likes")
    assert (proof.verdict, proof.fifths) == ("too_few_posts", [])


def test_a_perfect_forecast_misses_by_less_than_guessing_where_most_posts_get_nothing():
    chance = np.random.default_rng(0)
    rates = chance.uniform(0.05, 0.5, 2000)
    actual, times = np.log(2) * (chance.random(2000) < rates), np.arange(2000.0)
    perfect = np.log(2) * rates
    assert np.abs(perfect - actual).mean() > np.abs(actual).mean()  # on this measure, "always 0" would win
    summary = TrackRecord(times, actual, perfect, perfect, np.full(2000, actual.mean())).summary()
    assert summary["error"] < summary["baseline_error"]
