"""The goal and the encoder that training picks, through retraining and on other machines."""

from datetime import UTC, datetime, timedelta

from tests.support.stores import note_codes, score_of, store
from tests.support.timelines import made_up_timeline

from draftcast.services.accounts.choices import choose
from draftcast.services.models import goal_changes
from draftcast.services.models.downloads import download_all
from draftcast.services.models.training import Training
from draftcast.services.models.versions import model_history
from draftcast.services.writing.scoring import Scorers
from draftcast_plugins.default.encoders import sources

IN_GERMAN = "Heute waren wir mit den Kindern im Garten und haben Äpfel geerntet"


def train_after(app, month, reposted_every):
    """Adds 61 posts, of which only some were reposted."""
    records = made_up_timeline(count=61, start=datetime(2023, month, 1, tzinfo=UTC), first_id=100 * month)
    for place, record in enumerate(records):
        record["reposts"] *= place % reposted_every == 0
    author = store(app, records)
    Training(app).personal(author.id)
    return author


def test_the_goal_changes_only_for_good_reason_and_the_author_is_told_for_a_while(app, client, monkeypatch):
    monkeypatch.setenv("DRAFTCAST_ENCODER", "none")
    seen = []
    for month, reposted_every in (1, 1), (3, 3), (5, 10), (7, 2):
        author, score = train_after(app, month, reposted_every), score_of(app)
        seen.append((score.goal, "goal_changed" in note_codes(score)))
    assert seen == [("reposts", False), ("reposts", False), ("engagement", True), ("engagement", True)]
    notice = client.get("/accounts/x:ada").text
    assert "Few of your recent posts show any reposts, so drafts are now judged on " in notice
    with monkeypatch.context() as later:
        later.setattr(goal_changes, "now", lambda: datetime.now(UTC) + timedelta(days=15))
        assert goal_changes.goal_notices(app, author) == []
    choose(app, author, goal="likes")
    Training(app).personal(author.id)
    assert "goal_changed" not in note_codes(score_of(app))


def test_a_machine_that_lacks_an_authors_encoder_scores_them_meanwhile_and_fetches_it(app, make_app, monkeypatch):
    author = store(app, [record | {"text": f"{IN_GERMAN} {record['id']}"} for record in made_up_timeline(count=40)])
    Training(app).personal(author.id)
    assert model_history(app, author).stale is None

    fetched, asked, installed = [], [], sources.Source.installed

    def once_fetched(source, downloads):
        if source is sources.MULTILINGUAL and source not in fetched:
            raise sources.UnavailableError("It is not on this machine.")
        return installed(source, downloads)

    monkeypatch.setattr(sources.Source, "installed", once_fetched)
    monkeypatch.setattr(sources.Source, "download", lambda source, downloads: fetched.append(source))
    elsewhere = make_app()
    scorers = Scorers(elsewhere)
    scorers.on_lacking_download = lambda: asked.append(True)
    assert (score_of(scorers, IN_GERMAN).basis, asked) == ("pooled", [True])
    assert download_all(elsewhere) == {}
    assert score_of(elsewhere, IN_GERMAN).basis == "personal"
