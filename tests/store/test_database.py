import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from draftcast.errors import InvalidInputError, NotFoundError, UnavailableError
from draftcast.plugin import LinkedPage
from draftcast.posts import Author
from draftcast.services.discovery import modules_of
from draftcast.store import uploads
from draftcast.store.authors import authors, delete_author, ensure_author, get_author, list_authors, update_author
from draftcast.store.database import metadata, revisions
from draftcast.store.pages import put_page, unfetched
from draftcast.store.state import take_turn
from draftcast.store.trends import put_trends

ADA = Author("x", "ada")


def add_ada(app):
    with app.database.write() as connection:
        return ensure_author(connection, ADA)


def test_the_migrations_make_the_tables_that_the_code_declares(any_app):
    modules_of("draftcast.store")
    with any_app.database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_processes_that_start_together_all_find_the_tables(any_app, make_app):
    apps = [make_app(database_url=any_app.settings.database_url) for _ in range(4)]
    from draftcast.store.database import Database

    databases = [Database(app.settings) for app in apps]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Database.migrate, databases))
    assert {database.revision() for database in databases} == {revisions()[-1]}
    for database in databases:
        database.close()


def test_a_newer_release_s_database_is_refused(app, make_app):
    with app.database.write() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(UnavailableError, match="newer Draftcast"):
        make_app().database  # noqa: B018


def test_a_failed_transaction_changes_nothing(any_app):
    def fail():
        with any_app.database.write() as connection:
            ensure_author(connection, ADA)
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    with any_app.database.read() as connection:
        assert list_authors(connection) == []


def test_a_snapshot_does_not_see_later_writes(any_app):
    with any_app.database.snapshot() as connection:
        assert list_authors(connection) == []
        add_ada(any_app)
        assert list_authors(connection) == []


def test_concurrent_writers_lose_no_update(any_app):
    author = add_ada(any_app)

    def bump(_):
        with any_app.database.write() as connection:
            get_author(connection, author.id)
            update_author(connection, author.id, revision=authors.c.revision + 1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(bump, range(40)))
    assert add_ada(any_app).revision == 40


def test_a_deleted_author_s_id_is_never_used_again(any_app):
    first = add_ada(any_app)
    with any_app.database.write() as connection:
        delete_author(connection, first.id)
    assert add_ada(any_app).id != first.id


def test_a_failure_to_connect_hides_the_password(make_app, tmp_path):
    with pytest.raises(UnavailableError, match="Cannot use the database") as failure:
        make_app(database_url=f"postgres://me:hunter2@/none?host={tmp_path}").database  # noqa: B018
    assert "hunter2" not in str(failure.value)


@pytest.mark.parametrize("url", ["nonsense", "mysql://host/database"])
def test_another_kind_of_address_is_refused(make_app, url):
    with pytest.raises(InvalidInputError, match="DRAFTCAST_DATABASE_URL"):
        make_app(database_url=url).database  # noqa: B018


def test_a_file_that_is_no_database_is_named(app):
    app.settings.home.mkdir()
    (app.settings.home / "draftcast.db").write_text("not a database, " * 100)
    with pytest.raises(UnavailableError, match=r"draftcast\.db"):
        app.database  # noqa: B018


def test_training_remembers_and_scoring_only_recalls(any_app):
    author = add_ada(any_app)
    any_app.training_context(author.id).remember("meaning 1", {"post": b"\x00\x01"})
    any_app.scoring_context.remember("meaning 1", {"draft": b"\x02"})
    assert any_app.scoring_context.recall("meaning 1", ["post", "draft"]) == {"post": b"\x00\x01"}
    assert any_app.scoring_context.recall("meaning 2", ["post"]) == {}
    with any_app.database.write() as connection:
        delete_author(connection, author.id)
    assert any_app.scoring_context.recall("meaning 1", ["post"]) == {}


def test_pages_and_trends_reach_a_family(any_app):
    noon, page = datetime(2024, 5, 1, 12, tzinfo=UTC), LinkedPage("https://example.org/b", "An article")
    with any_app.database.write() as connection:
        put_page(connection, "https://example.org/a", page)
        put_page(connection, "https://example.org/gone", None)
        put_trends(connection, noon, ["#Eclipse"])
        links = [f"https://example.org/{name}" for name in ("a", "gone", "new")]
        assert unfetched(connection, links) == links[2:]
    assert any_app.scoring_context.pages(links) == {links[0]: page}
    moments = [noon + timedelta(hours=hours) for hours in (-1, 1, 48)]
    assert any_app.scoring_context.trends(moments) == [None, {"#eclipse"}, None]


def test_an_upload_reads_as_a_file_does(any_app, monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 100)
    content = bytes(range(256)) * 5
    upload_id = uploads.put_upload(any_app.database, "../tweets.js", io.BytesIO(content))
    name, opener = uploads.open_upload(any_app.database, upload_id)
    one, other = opener(), opener()
    one.seek(-250, io.SEEK_END)
    assert (name, other.read(150), one.read(), other.read()) == (
        "../tweets.js",
        content[:150],
        content[-250:],
        content[150:],
    )
    with pytest.raises(NotFoundError):
        uploads.open_upload(any_app.database, upload_id + 1)


def test_one_caller_takes_each_turn(any_app):
    with any_app.database.write() as connection:
        hourly = [take_turn(connection, "step", timedelta(hours=1)) for _ in range(2)]
        assert hourly == [True, False]
        assert take_turn(connection, "step", timedelta(0))
