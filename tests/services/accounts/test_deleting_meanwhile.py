"""An account is deleted just before each write of some other work in turn. Only PostgreSQL lets two writes overlap."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from types import SimpleNamespace

import pytest
import sqlalchemy as sa
from tests.history.connected import Live
from tests.history.stand_ins import Bluesky
from tests.support.network import network, serve  # noqa: F401
from tests.support.stores import contents, store
from tests.support.timelines import made_up_timeline

from draftcast.errors import NotFoundError
from draftcast.jobs.running import run_next_job
from draftcast.services.accounts import choices
from draftcast.services.accounts.personal_data import delete_account
from draftcast.services.application import silently
from draftcast.services.models.rollback import use_version
from draftcast.services.models.training import Training
from draftcast.services.people.access import OWNER
from draftcast.services.people.tokens import create_token
from draftcast.services.queue.managing import visible_jobs
from draftcast.services.queue.training import enqueue_training
from draftcast.services.results.recording import forecast_new_posts
from draftcast.services.writing.scoring import Scorers
from draftcast.store.copying import copy_database
from draftcast.store.forecasts import forecasts

WRITE = re.compile(r"(?:INSERT INTO|UPDATE|DELETE FROM) (?!staged_)(\w+)")
WAITING = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@pytest.fixture
def account(serve, make_app, postgres_url):  # noqa: F811
    """Connected, with a model, and with posts that have no forecast yet."""
    live = Live(serve(Bluesky()), make_app, database_url=postgres_url)
    live.fill(2)
    app, name = live.connect().app, str(live.author)
    author = store(app, made_up_timeline(name, 31))
    version = Training(app).personal(author.id)
    store(app, made_up_timeline(name, 33))
    with app.database.write() as connection:
        connection.execute(forecasts.delete())
    works = {
        "training": lambda: enqueue_training(app, author) and run_next_job(app),
        "rollback": lambda: use_version(app, version.id),
        "settings": lambda: choices.choose(app, author, time_zone="Europe/Lisbon"),
        "leaving out": lambda: choices.leave_out(app, author, ["1"], True),
        "forecasts": lambda: forecast_new_posts(Scorers(app), author),
        "token": lambda: create_token(app, author_id=author.id),
        "import": lambda: store(app, made_up_timeline(name, 2, first_id=100)),
        "sync": live.sync,
    }
    return SimpleNamespace(app=app, author=author, works=works)


@contextmanager
def deleting_before(step, app, deleter, author):
    """The work goes on once the deletion has ended, or has to wait for it. Yields the deletion, if the step came."""
    begun, writes = [], set()

    def before(_connection, _cursor, statement, *_):
        if not begun and (write := WRITE.match(statement)):
            writes.add(write[0])
            if len(writes) > step:
                begun.append(pool.submit(delete_account, deleter, author, OWNER))
                with deleter.database.read() as connection:
                    while wait(begun, 0.005).not_done and not connection.exec_driver_sql(WAITING).scalar():
                        pass

    with ThreadPoolExecutor(1) as pool:
        sa.event.listen(app.database.engine, "before_cursor_execute", before)
        try:
            yield begun
        finally:
            sa.event.remove(app.database.engine, "before_cursor_execute", before)


def test_work_ends_whole_or_says_that_the_account_has_gone(account, make_app, caplog):
    app, deleter, saved = account.app, make_app(database_url=account.app.settings.database_url), make_app()
    contents(app)  # so that every table is known
    copy_database(app.database, saved.database, silently)
    for name, work in account.works.items():
        for step in itertools.count():
            copy_database(saved.database, app.database, silently)
            with deleting_before(step, app, deleter, account.author) as deletion, suppress(NotFoundError):
                work()
            if not deletion:
                assert step, f"{name} wrote nothing"
                break
            deletion[0].result()
            left = contents(app)
            assert left["authors"] == left["posts"] == visible_jobs(app, OWNER) == [], (name, step)
            assert not [each for each in caplog.records if each.exc_info], (name, step)
