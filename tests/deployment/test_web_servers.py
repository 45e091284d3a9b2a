"""gunicorn with clients that stall, and waitress, which takes its place on Windows."""

import socket
import sys
from contextlib import ExitStack

import requests
from tests.support.deployment import Deployment

from draftcast.services.people.tokens import create_token
from draftcast.web.warming import THREADS

# What a client sends before it goes quiet. It never reads, and never closes.
STALLS = {
    "before its request": "",
    "in the headers": "POST /api/v1/score HTTP/1.1\r\nHo",
    "in the body": "POST /api/v1/score HTTP/1.1\r\n{headers}Content-Length: 99\r\n\r\n[",
    "in a body that is refused": "POST /api/v1/score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\n[",
    "in a long answer": "GET /long HTTP/1.1\r\n{headers}\r\n",
    "after its answer": "GET /healthz HTTP/1.0\r\n{headers}\r\n",
}
WITH_A_LONG_ANSWER = """
from draftcast.web.app import create_app

app = create_app()
app.get("/long")(lambda: (bytes(1 << 20) for _ in range(1000)))
"""
IMPATIENT = """
from draftcast.web import warming
warming.STALL_SECONDS = 4
from draftcast.web.gunicorn_settings import *
"""


def test_stalled_clients_hold_up_no_score_and_are_dropped(tmp_path, app):
    (tmp_path / "long_answer.py").write_text(WITH_A_LONG_ANSWER)
    (tmp_path / "impatient.py").write_text(IMPATIENT)
    token, clients = create_token(app, admin=True), {}
    headers = {"Host": "localhost", "Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    with Deployment(tmp_path, encoder="none") as server, ExitStack() as stack:
        server.spawn("gunicorn", "--config", "impatient.py", "long_answer:app")
        server.wait_until_ready()
        for where, sent in STALLS.items():
            for _ in range(3 * THREADS):
                clients[where] = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
                clients[where].sendall(sent.format(headers=lines).encode())
        for _ in range(3):
            assert requests.post(f"{server.url}/api/v1/score", json={"text": "Peas"}, headers=headers, timeout=8).ok
        assert clients["in the headers"].recv(1) == b""
        assert clients["in the body"].recv(99).startswith(b"HTTP/1.1 400")
        assert "Traceback" not in server.output()


def test_waitress_passes_on_what_a_proxy_says(tmp_path):
    with Deployment(tmp_path, encoder="none", proxies=1) as server:
        server.spawn(sys.executable, "-m", "draftcast.web")
        server.wait_until_ready()
        answer = requests.get(f"{server.url}/healthz", headers={"X-Forwarded-Proto": "https"})
    assert "Strict-Transport-Security" in answer.headers
