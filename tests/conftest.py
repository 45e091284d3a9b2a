import gc
import importlib
import os
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from tests.support.programs import RedisServer, running_postgres
from tests.support.scheduling import ByFile, turn_of

for name in [name for name in os.environ if name.startswith("DRAFTCAST_") and name != "DRAFTCAST_ENCODER"]:
    del os.environ[name]
for name in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(name, "1")  # tests run side by side
importlib.import_module("draftcast")  # which sets what libraries read on import, before any test imports them

MIGRATING_FOR_REAL = "tests/store/", "tests/deployment/", "tests/test_disk.py"


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False  # by the number of tests, which puts the longest files last
    return ByFile(config, log)


def pytest_collection_modifyitems(items):
    items.sort(key=turn_of)
    gc.freeze()  # or each full collection would walk every library
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def _empty_database(tmp_path_factory):
    from draftcast.services.application import Application
    from draftcast.settings import Settings

    with closing(Application(Settings(home=tmp_path_factory.mktemp("empty")))) as app:
        return app.database.name


@pytest.fixture(autouse=True)
def _copied_tables(request, monkeypatch, _empty_database):
    """A new SQLite database is copied from a migrated one, which is many times quicker than migrating it."""
    from draftcast.store.database import Database

    def copy_then_migrate(database, migrate=Database.migrate):
        if database.is_sqlite and database.revision() is None:
            with closing(sqlite3.connect(_empty_database)) as empty, database.read() as connection:
                empty.backup(connection.connection.driver_connection)
        migrate(database)

    if not request.node.nodeid.startswith(MIGRATING_FOR_REAL):
        monkeypatch.setattr(Database, "migrate", copy_then_migrate)


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch, checker_folder):
    """No test can reach the data of whoever runs it, or fetch the guard's model."""
    monkeypatch.setenv("DRAFTCAST_REWRITE_CHECKER", str(checker_folder))
    monkeypatch.setenv("DRAFTCAST_HOME", str(tmp_path / "home"))


@pytest.fixture(scope="session")
def checker_folder(tmp_path_factory):
    """A stand-in for the guard's model, which finds that every text follows from every other."""
    from tests.support.checker import converted

    folder = tmp_path_factory.mktemp("checker")
    converted(folder, lean=20)
    return folder


@pytest.fixture
def make_app(tmp_path, checker_folder):
    """Applications on the test's own data folder. Keywords are settings."""
    from draftcast.services.application import Application
    from draftcast.settings import Settings

    made = []

    def make(**settings):
        made.append(Application(Settings(**{"home": tmp_path / "home", "rewrite_checker": checker_folder} | settings)))
        return made[-1]

    yield make
    for app in made:
        app.close()


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture(params=["sqlite", "postgresql"])
def any_app(request, make_app):
    return make_app(database_url=request.getfixturevalue("postgres_url") if request.param == "postgresql" else None)


@pytest.fixture
def client(app):
    """Flask's test client, with an admin's token."""
    from tests.support.clients import client_for

    return client_for(app, admin=True)


@pytest.fixture
def draftcast():
    """Runs a command in this process, on the same data as `app`, and returns click's result."""
    from draftcast.cli import main

    return lambda *words, **options: CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False, **options)


@pytest.fixture(scope="session")
def demo(tmp_path_factory, checker_folder):
    """The trained demo account, whose planted effects the advice should find. Tests leave it as it is."""
    from tests.support.clients import client_for

    from draftcast.services.accounts.demo.account import create_demo
    from draftcast.services.application import Application
    from draftcast.services.models.training import Training
    from draftcast.settings import Settings

    app = Application(Settings(home=tmp_path_factory.mktemp("demo"), rewrite_checker=checker_folder))
    author = create_demo(app, time_zone="Asia/Kolkata")
    Training(app).personal(author.id)
    client = client_for(app, admin=True)

    def ask(route, text, **details):
        answer = client.post(f"/api/v1/{route}", json={"text": text, "author": str(author)} | details)
        assert answer.status_code == 200, answer.text
        return answer.json

    yield SimpleNamespace(app=app, author=author, client=client, ask=ask)
    app.database.close()


@pytest.fixture
def hub(tmp_path_factory, monkeypatch):
    """A stand-in for the hub of models, for this process and for those that it starts."""
    from huggingface_hub import constants
    from tests.support.hub import Hub

    hub = Hub(tmp_path_factory.mktemp("hub")).start()
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "ENDPOINT", hub.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", hub.url + "/{repo_id}/resolve/{revision}/{filename}")
    yield hub
    hub.stop()


@pytest.fixture(scope="session")
def postgres():
    with running_postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres):
    """Of a new, empty database."""
    return postgres.new_database()


@pytest.fixture
def redis_server():
    server = RedisServer()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def redis_url(redis_server):
    return redis_server.url
