import os
import socket

import pytest
from tests.history.stand_ins import StandIn
from urllib3.util import connection


@pytest.fixture(autouse=True)
def network(monkeypatch):
    """A faked resolver, and routes to the test's own stand-ins. No HTTP request can reach anything else."""
    names, routes, resolve = {}, {}, socket.getaddrinfo

    def fake_resolve(host, port, *arguments, **options):
        if host == "127.0.0.1":
            return resolve(host, port, *arguments, **options)
        if host not in names:
            raise socket.gaierror(f"{host} is not among the test's names")
        family = socket.AF_INET6 if ":" in names[host] else socket.AF_INET
        return [(family, socket.SOCK_STREAM, 6, "", (names[host], port or 80))]

    def connect(address, timeout, **_):
        assert address in routes, f"The test has no stand-in at {address}"
        return socket.create_connection(("127.0.0.1", routes[address]), timeout)

    for variable in [name for name in os.environ if name.upper().endswith(("_PROXY", "_CA_BUNDLE"))]:
        monkeypatch.delenv(variable)
    monkeypatch.setattr(socket, "getaddrinfo", fake_resolve)
    monkeypatch.setattr(connection, "create_connection", connect)
    return names, routes


@pytest.fixture
def serve(network):
    """Starts a stand-in on loopback."""
    started = []

    def start(stand_in=None, tls=None):
        started.append((stand_in or StandIn()).start(tls))
        network[1]["127.0.0.1", started[-1].port] = started[-1].port
        return started[-1]

    yield start
    for stand_in in started:
        stand_in.stop()
