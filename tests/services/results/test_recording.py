"""Made-up timelines: they show that forecasts are kept and blind, nothing about how good they are."""

import io
import json
from datetime import UTC, datetime, timedelta

import pytest
from tests.support.clients import client_for
from tests.support.stores import contents, corrupt, store
from tests.support.timelines import made_up_timeline

from draftcast.errors import InvalidInputError
from draftcast.history.native import parse_draft
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.personal_data import delete_account, write_everything
from draftcast.services.models.training import Training
from draftcast.services.operations.backups import restore_backup, write_backup
from draftcast.services.people.access import OWNER
from draftcast.services.posts import importing
from draftcast.services.results.listing import list_results
from draftcast.services.writing.scoring import Scorers

RECORDS = made_up_timeline(count=70)
EARLIER, LATER = RECORDS[:60], RECORDS[60:]


def results(app):
    return list_results(Scorers(app), named_author(app, "x:ada"), limit=1000).results


def expected(app):
    return [(each.text, each.score, each.forecast, each.held_out) for each in results(app)]


def train(app):
    return Training(app).personal(named_author(app, "x:ada").id)


def trained(app, records=EARLIER):
    store(app, records)
    train(app)
    return app


def viral(records):
    return [record | {"reposts": 9000 + at, "likes": 70_000} for at, record in enumerate(records)]


def test_new_posts_get_the_scores_of_the_model_in_use_and_keep_them(app):
    first = results(trained(app))
    assert [(each.id, each.actual, each.held_out) for each in first] == [
        (record["id"], record["reposts"], True) for record in EARLIER[:-16:-1]
    ]
    store(app, LATER)
    scores = Scorers(app).score([parse_draft(record) for record in reversed(LATER)])
    assert len(contents(app)["forecasts"]) == 25  # stored by the import, not by asking
    before = results(app)
    assert [each.score for each in before[:10]] == pytest.approx([each.score for each in scores], abs=0.5)
    assert (before[10:], any(each.held_out for each in before[:10])) == (first, False)

    train(app)
    assert results(app) == before
    kept = expected(app)
    store(app, viral(LATER))
    train(app)
    assert (expected(app), results(app)[0].actual, results(app)[0].outcome) == (kept, 9009, "above")


@pytest.mark.parametrize(("known", "basis"), [(60, "personal"), (12, "pooled")])
def test_no_forecast_depends_on_the_counts_of_the_new_posts(make_app, tmp_path, known, basis):
    found = []
    for name, later in (("real", LATER), ("viral", viral(LATER))):
        app = make_app(home=tmp_path / name)
        store(app, EARLIER[-known:])
        if basis == "personal":
            train(app)
        store(app, later)
        found.append(expected(app))
        assert [(each.basis, each.forecast[each.goal].high < 500) for each in results(app)[:10]] == [(basis, True)] * 10
    assert found[0] == found[1]


def test_no_held_out_forecast_depends_on_the_counts_of_the_held_out_posts(make_app, tmp_path):
    real = trained(make_app(home=tmp_path / "real"))
    changed = trained(make_app(home=tmp_path / "changed"), EARLIER[:45] + viral(EARLIER[45:]))
    assert expected(real) == expected(changed)


def test_a_post_older_than_what_the_model_learned_gets_no_forecast_on_arrival(app):
    store(trained(app, EARLIER[5:]), EARLIER[:5])
    assert all(each.held_out for each in results(app))


def test_a_bulk_import_is_forecast_before_the_next_model_learns_from_it(app, monkeypatch):
    monkeypatch.setattr(importing, "BULK_POSTS", 5)
    store(trained(app), LATER)
    assert len(contents(app)["forecasts"]) == 15
    train(app)
    assert [each.held_out for each in results(app)] == [False] * 10 + [True] * 15


def test_a_broken_model_stops_no_import_and_the_forecast_says_what_stood_in(app):
    store(app, EARLIER)
    corrupt(app, train(app).id)
    store(app, LATER)
    assert [each.basis for each in results(app)[:11]] == ["pooled"] * 10 + ["personal"]


def test_the_outcome_waits_for_the_count_to_settle(app):
    posted = datetime.now(UTC) - timedelta(days=5)
    fresh = LATER[0] | {"created_at": posted.isoformat(), "counted_at": (posted + timedelta(hours=1)).isoformat()}
    store(trained(app), [fresh | {"reposts": 2}])
    early = client_for(app, admin=True).get("/api/v1/authors/x:ada/results?limit=1").json
    assert [(each["id"], each["actual"], each["so_far"], each["outcome"]) for each in early["results"]] == [
        (fresh["id"], None, 2, None)
    ]
    store(app, [fresh | {"reposts": 900, "counted_at": (posted + timedelta(days=3)).isoformat()}])
    late = results(app)[0]
    assert (late.actual, late.outcome, late.score) == (900, "above", early["results"][0]["score"])


def test_forecasts_follow_their_posts_through_ids_backups_downloads_and_deletion(any_app, tmp_path):
    app = trained(any_app)
    store(app, [{name: value for name, value in record.items() if name != "id"} for record in LATER])
    kept, backup, download = expected(app), tmp_path / "backup", tmp_path / "account.zip"
    with download.open("wb") as file:
        write_everything(app, named_author(app, "x:ada"), file)
    train(app)
    store(app, LATER)
    assert (expected(app), results(app)[0].id) == (kept, LATER[-1]["id"])

    write_backup(app, backup)
    delete_account(app, named_author(app, "x:ada"), OWNER)
    assert contents(app)["forecasts"] == []
    store(app, RECORDS)  # with their ids, which ten posts in the download lack
    importing.import_files(app, [download])
    assert expected(app) == kept
    delete_account(app, named_author(app, "x:ada"), OWNER)
    restore_backup(app, io.BytesIO(backup.read_bytes()))
    assert expected(app) == kept


def test_a_download_with_an_impossible_forecast_is_refused(app, tmp_path):
    forecast = {"score": 140, "basis": "personal", "goal": "likes", "forecast": {}, "held_out": False}
    account = {"account": {"network": "x", "handle": "ada", "made_up": False}, "forecasts": {"1": forecast}}
    (tmp_path / "account.json").write_text(json.dumps(account))
    with pytest.raises(InvalidInputError, match=r"forecasts\.1\.score is not as Draftcast wrote it"):
        importing.import_files(app, [tmp_path / "account.json"])
