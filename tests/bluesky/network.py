"""Bluesky's own PDS and AppView on loopback, and accounts that post there as the app does."""

import json
import os
import subprocess
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import requests

HERE = Path(__file__).parent
ADMIN = ("admin", "admin-pass")  # the test network's own


class Network:
    def __init__(self, process):
        self._process = process
        ports = self.catch_up()
        self.pds, self.app_view = (f"http://127.0.0.1:{ports[name]}" for name in ("pds", "app_view"))

    def catch_up(self, then=""):
        print(then, file=self._process.stdin, flush=True)
        return next(json.loads(line) for line in self._process.stdout if line.startswith('{"pds"'))

    def call(self, method, body=None, **options):
        answer = requests.post(f"{self.pds}/xrpc/com.atproto.{method}", json=body, timeout=60, **options)
        assert answer.ok, answer.text
        return answer.json() if answer.content else None


class Account:
    def __init__(self, network, name):
        self.network, self.handle = network, f"{name}.test"
        details = {"handle": self.handle, "email": f"{name}@example.com", "password": "made-up password"}
        session = network.call("server.createAccount", details)
        self.did, self._headers = session["did"], {"Authorization": f"Bearer {session['accessJwt']}"}

    def call(self, method, body=None):
        return self.network.call(method, body, headers=self._headers)

    def write(self, kind, at=None, key=None, **fields):
        """Returns the reference by which other records name it."""
        time = (at or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        record = {"$type": f"app.bsky.{kind}", "createdAt": time, **fields}
        where = {"repo": self.did, "collection": record["$type"]} | ({"rkey": key} if key else {})
        made = self.call("repo.createRecord", where | {"record": record})
        return {"uri": made["uri"], "cid": made["cid"]}

    def post(self, text, at=None, **fields):
        return self.write("feed.post", at, text=text, **fields)

    def delete(self, reference):
        collection, key = reference["uri"].split("/")[-2:]
        self.call("repo.deleteRecord", {"repo": self.did, "collection": collection, "rkey": key})

    def hide_from_the_signed_out(self):
        labels = {"$type": "com.atproto.label.defs#selfLabels", "values": [{"val": "!no-unauthenticated"}]}
        return self.write("actor.profile", key="self", labels=labels)

    def be_suspended(self):
        subject = {"$type": "com.atproto.admin.defs#repoRef", "did": self.did}
        self.network.call("admin.updateSubjectStatus", {"subject": subject, "takedown": {"applied": True}}, auth=ADMIN)


@contextmanager
def running_network(tools, postgres, redis, scratch):
    """`tools` holds Node and the packages, as `make test-bluesky` installs them."""
    postgres.new_database()  # which waits until it is up
    environment = os.environ | {
        "DB_POSTGRES_URL": f"postgresql://postgres@localhost/postgres?host={postgres.folder}",
        "REDIS_HOST": f"127.0.0.1:{redis.port}",
        "TMPDIR": str(scratch),
    }
    command = [tools / "node/bin/node", "--import", HERE / "loopback.mjs", HERE / "network.mjs"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=tools, env=environment, **pipes) as process:
        try:
            yield Network(process)
        finally:
            process.kill()
