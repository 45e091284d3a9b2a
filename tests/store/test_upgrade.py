"""What each release stored opens whole here. `released/write.py` wrote the files, from made-up posts."""

import gzip
import hashlib
import io
import json
from pathlib import Path

import pytest
import sqlalchemy as sa
from tests.history.exports import START, bring, stored
from tests.support.stores import score_of
from tests.support.timelines import WEAK

from draftcast.jobs.running import run_next_job
from draftcast.jobs.scheduler import tick
from draftcast.services.accounts.naming import named_author
from draftcast.services.models.schedule import get_schedule
from draftcast.services.models.training import Training
from draftcast.services.operations.backups import restore_backup
from draftcast.services.people.access import authenticate
from draftcast.services.people.roster import listed_people
from draftcast.services.posts.importing import export_lines, import_files
from draftcast.store.database import Database
from draftcast.store.posts import left_out_keys, ticks
from draftcast.store.sources import list_sources

RELEASES = sorted(path.parent for path in Path(__file__).with_name("released").glob("*/facts.json.gz"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def saved(request):
    return lambda name: gzip.decompress((request.param / f"{name}.gz").read_bytes())


def rows_of(database):
    with database.read() as connection:
        tables = sa.MetaData()
        tables.reflect(connection, only=lambda name, _: name != "alembic_version")
        return {
            name: connection.execute(sa.select(table).order_by(*table.primary_key)).mappings().all()
            for name, table in tables.tables.items()
        }


def known_posts(posts, lines):
    """The exported posts, less any field that is newer than the release."""
    fields = {name for post in posts for name in post}
    return [{name: value for name, value in json.loads(line).items() if name in fields} for line in lines]


def assert_whole(app, facts):
    assert known_posts(facts["posts"], export_lines(app)) == facts["posts"]
    ada = named_author(app, "x:ada")
    assert (ada.goal, ada.time_zone, get_schedule(app).every_hours) == ("likes", "Europe/Lisbon", 48)
    with app.database.read() as connection:
        assert left_out_keys(connection, ada.id) == {"3", "4"}
        assert [source.token for source in list_sources(connection)] == ["made-up-token"]
    assert [(each.name, each.admin, each.authors) for each in listed_people(app)] == [
        ("admin", True, []),
        ("editor", False, ["x:ada", "x:bo"]),
        ("second admin", True, []),
    ]
    assert authenticate(app, "token", facts["tokens"]["admin"]).admin
    assert authenticate(app, "token", facts["tokens"]["author"]).author_ids == {ada.id}


def assert_models_serve(app):
    """At once, or after the training that the scheduler starts unasked."""
    for author in ("x:ada", "x:bo"):
        score_of(app, author=author)
    tick(app)
    while run_next_job(app):
        pass
    for author, goal in (("x:ada", "likes"), ("x:bo", "reposts")):
        score = score_of(app, author=author)
        assert (score.basis, score.goal) == ("personal", goal)
        assert "model_unusable" not in {note.code for note in score.notes}
        assert score.score > score_of(app, WEAK, author).score + 10


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def released(kind, saved, make_app, request):
    """An application that has yet to open its store, and that store as the release left it."""
    app = make_app(database_url=request.getfixturevalue("postgres_url") if kind == "postgresql" else None)
    old = Database(app.settings)
    if kind == "sqlite":
        Path(old.name).write_bytes(saved("draftcast.db"))
    else:
        with old.write() as connection:
            connection.connection.execute(saved("postgresql.sql"))
    return app, old


def exact_key(text):
    return "~" + hashlib.blake2b(f"{ticks(START)} {text}".encode(), digest_size=12).hexdigest()


def test_copies_that_a_release_stored_apart_are_joined(released):
    app, old = released
    copies = [("Peas\nup", None, 12, True), ("Peas\nup ", None, 15, False), ("Beans", None, 9, False)]
    copies += [("Beans", "900", 4, False), ("Leeks ", None, 1, False)]
    with old.write() as connection:
        shared = {"author_id": 1, "fullness": 20, "created_at": ticks(START), "counted_at": ticks(START) + 10**12}
        rows = [
            shared | {"key": post_id or exact_key(text), "id": post_id, "text": text, "likes": likes, "left_out": out}
            for text, post_id, likes, out in copies
        ]
        connection.execute(sa.Table("posts", sa.MetaData(), autoload_with=connection).insert(), rows)
    old.close()
    report = bring(app, f'Date,Text,Likes\n{START},"Peas\nup",15\n{START},Leeks,1\n', author="x:ada")
    found = sorted((post.text, post.id, post.likes) for post in stored(app) if post.created_at == START)
    assert (report.authors[0].added, found) == (0, [("Beans", "900", 9), ("Leeks", None, 1), ("Peas\nup", None, 15)])
    with app.database.read() as connection:
        assert len(left_out_keys(connection, 1)) == 3


def test_a_store_opens_whole(kind, saved, released):
    app, old = released
    before = rows_of(old)
    old.close()

    after = rows_of(app.database)
    for table, rows in before.items():
        assert [{name: new[name] for name in row} for row, new in zip(rows, after[table], strict=True)] == rows, table
    assert_whole(app, json.loads(saved("facts.json"))[kind])
    with app.database.write() as connection:
        connection.exec_driver_sql("DELETE FROM sources")  # so that no sync is due
    assert_models_serve(app)


def test_stored_versions_keep_the_numbers_that_people_know(released):
    app, old = released
    known = [(row["author_id"], row["id"]) for row in rows_of(old)["models"]]
    old.close()
    assert [(row["author_id"], row["number"]) for row in rows_of(app.database)["models"]] == known
    ada = named_author(app, "x:ada")
    assert Training(app).personal(ada.id).number == 1 + max(number for owner, number in known if owner == ada.id)


def test_a_backup_restores_whole(saved, any_app):
    restore_backup(any_app, io.BytesIO(saved("backup")))
    assert_whole(any_app, json.loads(saved("facts.json"))["sqlite"])
    assert 0 < score_of(any_app).score < 100


def test_an_accounts_download_imports_whole(saved, app, tmp_path):
    (path := tmp_path / "account.zip").write_bytes(saved("account.zip"))
    import_files(app, [path])
    posts = [post for post in json.loads(saved("facts.json"))["sqlite"]["posts"] if post["author"] == "x:ada"]
    assert known_posts(posts, export_lines(app)) == posts
    ada = named_author(app, "x:ada")
    with app.database.read() as connection:
        assert (ada.goal, ada.time_zone, left_out_keys(connection, ada.id)) == ("likes", "Europe/Lisbon", {"3", "4"})


def test_a_released_download_names_a_post_without_an_id_by_its_exact_text(app):
    post = {"author": "x:ada", "created_at": START.isoformat(), "text": "Paid\nfor", "likes": 1}
    account = {"network": "x", "handle": "ada", "made_up": False}
    bring(app, ({"account": account, "posts_left_out": [exact_key(post["text"])]}, [post]))
    with app.database.read() as connection:
        assert len(left_out_keys(connection, named_author(app, "x:ada").id)) == 1
