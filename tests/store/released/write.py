"""Writes what a release stores, for the upgrade test. Every post, person and token in it is made up.

    python -m tests.store.released.write FOLDER

Run it in a checkout of that release, with its `draftcast` command on the path.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from subprocess import PIPE

from tests.history.stand_ins import Mastodon
from tests.support.programs import running_postgres
from tests.support.timelines import made_up_timeline, quiet_timeline, write_jsonl

RECIPE = '[families]\nsurface = {}\nwords = { min_posts = 3 }\n[learner]\nname = "ridge"\n'


def fill(work, **settings):
    """Returns the tokens that it made, and the posts as the release exports them."""
    site = Mastodon().start()
    site.token = "made-up-token"
    site.publish(datetime(2024, 3, 1, tzinfo=UTC))
    variables = os.environ | settings | {"DRAFTCAST_MASTODON_SERVERS": f"social.example={site.url}"}

    def run(*words, given=None):
        done = subprocess.run(["draftcast", *words], env=variables, cwd=work, input=given, text=True, stdout=PIPE)
        done.check_returncode()
        return done.stdout.strip()

    posts = [*made_up_timeline("x:ada", 60), *made_up_timeline("x:bo", 50, seed=1), *quiet_timeline(count=110)]
    nameless = {"author": "x:bo", "text": "No id &amp; a link", "created_at": "2023-12-01T09:30:00Z", "likes": 4}
    write_jsonl(work / "posts.jsonl", [*posts, nameless | {"urls": ["https://example.org/a"], "followers": 310}])
    (work / "mine.toml").write_text(RECIPE)
    run("import", "posts.jsonl")
    run("connect", "ada@social.example", "--with-token", given=site.token)
    run("authors", "set", "x:ada", "--goal", "likes", "--time-zone", "Europe/Lisbon")
    run("authors", "leave-out", "x:ada", "3", "4")
    run("train", "x:ada")
    run("train", "x:bo", "--recipe", "mine.toml")
    run("train", "--network")
    run("people", "invite", "editor", "--author", "x:ada", "--author", "x:bo")
    run("people", "invite", "second admin", "--admin")
    tokens = {"admin": run("token", "create", "--admin"), "author": run("token", "create", "--author", "x:ada")}
    run("schedule", "--every", "48")
    run("train", "x:quiet", "--queue")
    run("authors", "export", "x:ada", "account.zip")
    run("backup", "backup")
    site.stop()
    return {"tokens": tokens, "posts": [json.loads(line) for line in run("export").splitlines()]}


def write(folder):
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other, running_postgres() as postgres:
        one, other, url = Path(one), Path(other), postgres.new_database()
        facts = {
            "sqlite": fill(one, DRAFTCAST_HOME=str(one)),
            "postgresql": fill(other, DRAFTCAST_HOME=str(other), DRAFTCAST_DATABASE_URL=url),
        }
        schema = url.rpartition("%3D")[2]
        dump = ["pg_dump", "-h", postgres.folder, "-U", "postgres", "--inserts", "--no-owner", "-n", schema]
        lines = subprocess.run(dump, check=True, text=True, stdout=PIPE).stdout.replace(f"{schema}.", "").splitlines()
        preamble = ("--", "\\", "SET ", "SELECT pg_catalog.set_config", "CREATE SCHEMA")
        files = {
            "draftcast.db": (one / "draftcast.db").read_bytes(),
            "postgresql.sql": "\n".join(line for line in lines if not line.startswith(preamble)).encode(),
            "backup": (one / "backup").read_bytes(),
            "account.zip": (one / "account.zip").read_bytes(),
            "facts.json": json.dumps(facts).encode(),
        }
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(content))


if __name__ == "__main__":
    write(Path(sys.argv[1]))
