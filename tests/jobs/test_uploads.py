"""An archive may hold private messages, so an upload lasts no longer than its import."""

import io
import json
import tempfile
from datetime import timedelta

import pytest
import sqlalchemy as sa
from tests.support.timelines import made_up_timeline

from draftcast.errors import InvalidInputError, UnavailableError
from draftcast.jobs.running import run_next_job
from draftcast.jobs.scheduler import recover_jobs
from draftcast.services.people.access import OWNER, access_of_person
from draftcast.services.people.roster import add_person, named_person, remove_person
from draftcast.services.posts import importing
from draftcast.services.queue.managing import cancel_job, get_job, retry_job
from draftcast.services.queue.posts import enqueue_import
from draftcast.store.jobs import MOST_LOSSES, claim_next
from draftcast.store.uploads import upload_chunks

SECRET = "a private message"
CONTENT = json.dumps([post | {"note": SECRET} for post in made_up_timeline(count=3)]).encode()


def upload(app):
    person = add_person(app, "editor")
    with app.database.read() as connection:
        access = access_of_person(connection, person.id)
    return enqueue_import(app, [("posts.json", io.BytesIO(CONTENT))], importing.ImportOptions(), access)


def is_kept(app):
    with app.database.read() as connection:
        stored = connection.execute(sa.select(upload_chunks)).all()
    return bool(stored) or any(SECRET.encode() in path.read_bytes() for path in app.settings.home.glob("*.db*"))


def lose_its_worker(app, job_id):
    for _ in range(MOST_LOSSES):
        assert is_kept(app)
        with app.database.write() as connection:
            claim_next(connection, "a worker", timedelta(seconds=-1))
        recover_jobs(app)


ENDINGS = {
    "done": lambda app, job_id: run_next_job(app),
    "cancelled": lambda app, job_id: cancel_job(app, OWNER, job_id),
    "worker lost": lose_its_worker,
    "sender removed": lambda app, job_id: remove_person(app, named_person(app, "editor")),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_upload_goes_however_its_job_ends(any_app, ending):
    job_id = upload(any_app)
    recover_jobs(any_app)
    assert is_kept(any_app)
    ENDINGS[ending](any_app, job_id)
    assert not is_kept(any_app)


def test_a_failed_import_keeps_nothing_and_a_retry_says_so(app, monkeypatch):
    def fail(*_, **__):
        raise UnavailableError("The disk is full.")

    monkeypatch.setattr(importing, "read_files", fail)
    job_id = upload(app)
    run_next_job(app)
    assert not is_kept(app)
    with pytest.raises(InvalidInputError, match="Upload them again"):
        retry_job(app, OWNER, job_id)


def test_a_running_import_has_no_file_that_a_killed_process_would_leave(app, draftcast, tmp_path, monkeypatch):
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    seen, read_files = [], importing.read_files
    monkeypatch.setattr(importing, "read_files", lambda *given: seen.append([*folder.rglob("*")]) or read_files(*given))
    job_id = upload(app)
    run_next_job(app)
    assert get_job(app, OWNER, job_id).state == "done"
    assert "3 unchanged" in draftcast("import", "-", input=CONTENT).stdout
    assert seen == [[], []]
