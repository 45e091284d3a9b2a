"""Real Redis and PostgreSQL servers, each on a private port or socket."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import contextmanager
from pathlib import Path


def require(program, *folders):
    """Its path. Skips where it is absent, except in CI."""
    path = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if path is None:
        import pytest  # not at the top, since benchmarks use this file without it

        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=120, what=None):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Waited {seconds} s for {what or condition}"
        time.sleep(0.1)
    return value


def stop(process, how=signal.SIGTERM):
    process.send_signal(how)
    try:
        process.wait(30)
    finally:
        process.kill()
        process.wait()


class RedisServer:
    """Keeps nothing on disk, so that starting it again also empties it."""

    def __init__(self):
        self.program, self.port = require("redis-server"), free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([self.program, *options], stdout=subprocess.DEVNULL)
        wait_for(lambda: self.send("PING"), what="Redis")

    def send(self, command):
        import redis

        try:
            with redis.Redis.from_url(self.url) as connection:
                return connection.execute_command(command)
        except redis.ConnectionError:
            return None

    def stop(self):
        stop(self.process)


class PostgresServer:
    def __init__(self, folder):
        self.folder = folder

    def connect(self):
        import psycopg

        try:
            return psycopg.connect(host=str(self.folder), user="postgres", autocommit=True)
        except psycopg.OperationalError:
            return None

    def new_database(self):
        """Its URL. It is really a schema, which is far quicker to make and to remove."""
        name = f"test_{uuid.uuid4().hex}"
        with wait_for(self.connect, what="PostgreSQL") as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"postgresql://postgres@/postgres?host={self.folder}&options=-csearch_path%3D{name}"


@contextmanager
def running_postgres():
    programs = Path(require("initdb", *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))).parent
    user = pwd.getpwnam("nobody").pw_uid if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    with tempfile.TemporaryDirectory(prefix="draftcast-pg-", dir="/tmp") as folder:  # a socket's path must be short
        os.chown(folder, user or -1, -1)
        quietly = {"user": user, "cwd": folder, "stdout": subprocess.DEVNULL}
        create = ["-D", "data", "-U", "postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync"]
        subprocess.run([programs / "initdb", *create], check=True, **quietly)
        options = ["-D", "data", "-k", folder, "-c", "listen_addresses=", "-c", "fsync=off"]
        process = subprocess.Popen([programs / "postgres", *options], stderr=subprocess.DEVNULL, **quietly)
        try:
            yield PostgresServer(Path(folder))
        finally:
            stop(process, signal.SIGQUIT)  # at once, without a checkpoint
