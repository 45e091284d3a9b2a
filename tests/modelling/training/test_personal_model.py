"""The default model, on made-up timelines whose truth is known."""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from tests.support.timelines import STRONG, WEAK, made_up_timeline

from draftcast.errors import TooFewPostsError
from draftcast.history.native import parse_post
from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.scoring.scorer import Scorer
from draftcast.modelling.training.recipes import LearnerChoice
from draftcast.plugin import Draft

TIMELINE = made_up_timeline(count=400)
HISTORY, LATER = TIMELINE[:300], [parse_post(record) for record in TIMELINE[300:]]
SOON = LATER[0].created_at


def draft(text, **fields):
    return Draft(text, **{"created_at": SOON, "has_media": False} | fields)


def scored(scorer, text, **fields):
    return scorer.score([draft(text, **fields)])[0]


@pytest.fixture(scope="module")
def scorer(learn):
    return learn(HISTORY)


@pytest.mark.parametrize("learner", ["gaussian-process", "ridge"])
def test_learns_what_helps_and_hurts(learn, learner):
    recipe = Plugins.discover().recipe("default", "author").model_copy(update={"learner": LearnerChoice(name=learner)})
    scorer = learn(HISTORY, recipe)
    assert scored(scorer, STRONG).score > 75
    assert scored(scorer, WEAK).score < 35
    assert scorer.personal.main_part.track_record.verdict == "skill"


def test_later_posts_average_fifty_and_fall_within_their_ranges(scorer):
    answers = scorer.score([post.draft for post in LATER])
    assert np.mean([answer.score for answer in answers]) == pytest.approx(50, abs=7)
    ranges = [answer.forecast["likes"] for answer in answers]
    assert all(0 <= each.low <= each.typical <= each.high for each in ranges)
    assert np.mean([each.low <= post.likes <= each.high for each, post in zip(ranges, LATER, strict=True)]) > 0.75
    usual_low, usual_high = np.percentile([post.likes for post in LATER], [10, 90])
    assert np.median([each.high / each.low for each in ranges]) < 0.6 * usual_high / usual_low
    assert set(answers[0].forecast) == {"reposts", "replies", "likes"}


def test_a_draft_scores_the_same_alone_as_in_a_batch(scorer):
    drafts = [post.draft for post in LATER[:20]]
    alone = [scorer.score([each])[0].score for each in drafts]
    assert [answer.score for answer in scorer.score(drafts)] == pytest.approx(alone, abs=1e-3)


def test_an_ageing_history_widens_the_range_and_leaves_the_score(scorer):
    now, stale = scored(scorer, STRONG), scored(scorer, STRONG, created_at=SOON + timedelta(weeks=150))
    assert stale.score == pytest.approx(now.score)
    widths = [np.log1p(each.forecast["likes"].high) - np.log1p(each.forecast["likes"].low) for each in (now, stale)]
    assert widths[1] > 1.05 * widths[0]


def test_growth_is_not_credited_to_wording(learn):
    """A sign-off that came into use as the audience grew tenfold earns nothing by itself."""
    chance, records = random.Random(1), []
    for at, record in enumerate(HISTORY):
        sign_off = " cheers all" if chance.random() < at / len(HISTORY) else ""
        counts = {count: round(record[count] * 10 ** (at / len(HISTORY))) for count in ("reposts", "replies", "likes")}
        records.append(record | counts | {"text": record["text"] + sign_off})
    scorer = learn(records)
    texts = [post.text for post in LATER[:30]]
    gains = [scored(scorer, f"{text} cheers all").score - scored(scorer, text).score for text in texts]
    assert abs(np.mean(gains)) < 4
    assert scored(scorer, "The garden today again").forecast["reposts"].typical > 60  # about 12 before the growth


def test_with_no_skill_scores_stay_near_fifty_and_the_author_is_told(learn):
    counts = [record["reposts"] for record in TIMELINE]
    random.Random(2).shuffle(counts)
    scorer = learn([record | {"reposts": count} for record, count in zip(TIMELINE, counts, strict=True)])
    answers = scorer.score([post.draft for post in LATER])
    assert all(40 < answer.score < 60 for answer in answers)
    assert "no_skill" in {note.code for note in answers[0].notes}


def test_the_track_record_never_sees_the_posts_it_judges(learn, scorer):
    record = scorer.personal.main_part.track_record
    held = len(record.times)
    changed = learn(HISTORY[:-held] + [each | {"reposts": 7, "likes": 1} for each in HISTORY[-held:]], goal="reposts")
    assert changed.personal.main_part.track_record.predicted == pytest.approx(record.predicted)
    summary = record.summary()
    assert summary["error"] < summary["baseline_error"]


def test_unsettled_counts_and_reposts_of_others_do_not_train(learn, scorer):
    fresh = [each | {"reposts": 0, "counted_at": each["created_at"]} for each in TIMELINE[300:340]]
    passed_on = [each | {"reposts": 9000, "is_repost": True} for each in TIMELINE[340:]]
    assert scored(learn(HISTORY + fresh + passed_on), STRONG) == scored(scorer, STRONG)


def test_the_goal_is_engagement_where_most_posts_have_no_repost(learn):
    quiet = [each | {"reposts": each["reposts"] // 40} for each in HISTORY[:100]]
    answer = scored(learn(quiet), STRONG)
    assert answer.goal == "engagement"
    assert answer.forecast["engagement"].typical > answer.forecast["likes"].typical
    assert scored(learn(quiet, goal="likes"), STRONG).goal == "likes"


def test_a_tie_counts_half_where_most_posts_get_nothing(learn):
    quiet = [each | {"reposts": each["reposts"] // 40} for each in HISTORY]
    nothing = np.mean([each["reposts"] == 0 for each in quiet[-61:]])
    assert scored(learn(quiet, goal="reposts"), WEAK).score == pytest.approx(50 * nothing, abs=4)


def test_replies_are_scored_against_replies_or_not_at_all(learn, scorer):
    refused = scored(scorer, STRONG, is_reply=True)
    assert (refused.scorable, refused.forecast, refused.notes[0].code) == (False, {}, "not_scorable")
    replies = [
        each | {"is_reply": True, "likes": each["likes"] // 20} for each in made_up_timeline(seed=3, first_id=900)
    ]
    both = learn(HISTORY + replies)
    reply, original = scored(both, STRONG, is_reply=True), scored(both, STRONG)
    assert reply.scorable
    assert reply.forecast["likes"].typical < original.forecast["likes"].typical / 8
    assert not scored(both, STRONG, is_reply=True, continues_thread=True).scorable


def test_a_count_that_only_recent_posts_have_is_still_forecast(learn):
    records = HISTORY[:-20] + [each | {"views": 100 * each["likes"]} for each in HISTORY[-20:]]
    views = scored(learn(records), "The garden today again").forecast["views"]
    assert views.low < 3300 < views.high


@pytest.mark.parametrize(
    "change", [{"reposts": 0, "replies": 0, "likes": 0}, {"text": "Same"}, {"created_at": "2024-01-01T00:00:00Z"}]
)
def test_a_history_that_never_varies_still_gives_sane_scores(learn, change):
    answer = scored(learn([each | change for each in HISTORY[:50]]), STRONG)
    assert 0 < answer.score < 100
    assert all(0 <= each.low <= each.typical <= each.high < 1e4 for each in answer.forecast.values())


def test_the_hour_is_read_on_the_authors_clock(learn):
    """Mornings in Auckland do better, across a change of daylight saving."""
    from zoneinfo import ZoneInfo

    zone, records = ZoneInfo("Pacific/Auckland"), []
    for at, record in enumerate(HISTORY):
        moment = datetime(2024, 1, 1, 9 + 12 * (at % 2), tzinfo=zone) + timedelta(days=at // 2)
        records.append(record | {"created_at": moment.isoformat(), "reposts": record["reposts"] * (3 - 2 * (at % 2))})
    scorer = learn(records, zone="Pacific/Auckland")
    morning = datetime(2024, 6, 5, 9, tzinfo=zone).astimezone(UTC)
    at_nine, at_night = (scored(scorer, "The garden", created_at=morning + timedelta(hours=later)) for later in (0, 12))
    assert at_nine.score > at_night.score + 15


def test_chances_of_beating_are_complementary(scorer):
    strong, weak = draft(STRONG), draft(WEAK)
    assert scorer.chance_of_beating(strong, weak) > 0.9
    assert scorer.chance_of_beating(strong, weak) + scorer.chance_of_beating(weak, strong) == pytest.approx(1)
    assert scorer.chance_of_beating(strong, replace(strong)) == pytest.approx(0.5)


def test_punctuation_alone_is_not_scored(scorer):
    assert [scored(scorer, text).scorable for text in (".", "?! …", "Ok", "🎉")] == [False, False, True, True]
    assert scored(scorer, ".", has_media=True).scorable
    assert scorer.chance_of_beating(draft("."), draft(WEAK)) == 0.5


def test_one_viral_post_does_not_lift_a_quiet_accounts_forecasts(learn):
    quiet = [each | {"reposts": 0, "replies": 0, "likes": at % 3} for at, each in enumerate(HISTORY[-60:])]
    quiet[-2] |= {"reposts": 4000, "likes": 20_000}
    forecasts = [answer.forecast for answer in learn(quiet).score([post.draft for post in LATER])]
    assert all(each["reposts"].low == 0 and each["likes"].typical < 2 for each in forecasts)


def test_a_few_lucky_posts_make_no_track_record(learn):
    rare = [each | {"reposts": int(each["reposts"] > 60)} for each in HISTORY[:200]]
    record = learn(rare, goal="reposts").personal.main_part.track_record
    assert 0 < np.count_nonzero(record.actual) < 10
    assert record.verdict == "too_few_posts"


def test_originals_say_so_where_only_replies_have_a_model(learn):
    answer = scored(learn([each | {"is_reply": True} for each in HISTORY[:40]]), STRONG)
    assert (answer.basis, [note.code for note in answer.notes]) == ("pooled", ["no_model"])


def test_fifty_posts_of_any_kinds_are_enough(learn):
    mixed = [each | {"is_reply": at % 2 == 0} for at, each in enumerate(HISTORY[:50])]
    assert set(learn(mixed).personal.parts) == {"original", "reply"}


def test_too_few_posts_names_how_many_are_needed(learn):
    with pytest.raises(TooFewPostsError, match=r"needs 30 .* 12 qualify"):
        learn(HISTORY[:12])


def test_the_pooled_model_forecasts_from_the_first_post(pooled):
    assert scored(Scorer(pooled), STRONG).forecast == {}
    for size in (1, 10):
        answer = scored(Scorer(pooled, history=LATER[:size]), STRONG)
        likes = answer.forecast["likes"]
        assert answer.basis == "pooled"
        assert likes.low < 0.7 * likes.typical < likes.typical * 1.4 < likes.high
