"""Putting made-up posts and models into an application's store."""

import sqlalchemy as sa
from tests.support.timelines import STRONG, made_up_timeline

from draftcast.history.native import parse_post
from draftcast.services.accounts.naming import named_author
from draftcast.services.discovery import modules_of
from draftcast.services.models.training import Training
from draftcast.services.posts.importing import import_posts
from draftcast.services.writing.drafts import read_draft
from draftcast.services.writing.scoring import Scorers
from draftcast.store.copying import PASSING
from draftcast.store.database import metadata
from draftcast.store.models import model_blobs


def store(app, records):
    """Returns the first record's author, as stored."""
    import_posts(app, map(parse_post, records))
    return named_author(app, records[0]["author"])


def stored_author(app, name="x:ada", count=60, **options):
    return store(app, made_up_timeline(name, count, **options))


def trained_author(app, name="x:ada", count=60, **options):
    author = stored_author(app, name, count, **options)
    Training(app).personal(author.id)
    return author


def score_of(scorers, text=STRONG, author="x:ada"):
    """`scorers` may be an application, for a process that has loaded nothing yet."""
    scorers = scorers if isinstance(scorers, Scorers) else Scorers(scorers)
    draft = read_draft(scorers.app, {"text": text, "author": author, "created_at": "2024-06-01T12:00:00Z"})
    score = scorers.score([draft])[0]
    scorers.problems.flush()
    return score


def note_codes(score):
    return {note.code for note in score.notes}


def contents(app):
    modules_of("draftcast.store")  # so that every table is known
    with app.database.read() as connection:
        return {
            table.name: sorted(map(repr, connection.execute(sa.select(table))))
            for table in metadata.sorted_tables
            if table.name not in PASSING
        }


def corrupt(app, version_id):
    with app.database.write() as connection:
        own = model_blobs.c.model_id == version_id
        blob = bytearray(connection.execute(model_blobs.select().where(own)).one().blob)
        blob[len(blob) // 2] ^= 0xFF
        connection.execute(model_blobs.update().where(own).values(blob=bytes(blob)))
