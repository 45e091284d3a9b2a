"""gunicorn's threaded worker, changed so that a client that stalls holds up nobody else.

As shipped, a connection keeps one of a few threads for as long as its client takes to send or to read. Here each
connection has a thread, and the `threads` setting limits only how many of them run the application at once.
"""

import io
import logging
import socket
import struct
import threading
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from wsgiref.types import InputStream, StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.util import close_graceful
from gunicorn.workers.gthread import TConn, ThreadWorker

from draftcast.web.warming import STALL_SECONDS


class PatientWorker(ThreadWorker):  # type: ignore[misc]
    def get_thread_pool(self) -> ThreadPoolExecutor:
        """A thread is made only when none is idle."""
        return ThreadPoolExecutor(self.cfg.worker_connections)

    def run(self) -> None:
        self.wsgi: WSGIApplication = _taking_turns(self.wsgi, self.cfg.threads)
        self.log.error_log.addFilter(_is_not_a_stall)
        super().run()

    def handle(self, conn: TConn) -> Any:
        # The system's own time limits, since gunicorn clears Python's.
        with suppress(OSError):
            for limit in (socket.SO_RCVTIMEO, socket.SO_SNDTIMEO):
                conn.sock.setsockopt(socket.SOL_SOCKET, limit, struct.pack("ll", STALL_SECONDS, 0))
        stays_open = super().handle(conn)
        if not stays_open:
            _hang_up(conn.sock)
        return stays_open


def _hang_up(connection: socket.socket) -> None:
    """Waits here for the client to close, or gunicorn would wait in the one thread that accepts connections."""
    with suppress(OSError):
        close_graceful(connection.dup())
        connection.shutdown(socket.SHUT_RD)


def _is_not_a_stall(record: logging.LogRecord) -> bool:
    return not (record.exc_info and isinstance(record.exc_info[1], BlockingIOError))


def _taking_turns(application: WSGIApplication, at_once: int) -> WSGIApplication:
    """A turn ends before the answer is sent."""
    turns = threading.Semaphore(at_once)

    def in_turn(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["wsgi.input"] = _Body(environ["wsgi.input"], turns)
        with turns:
            return application(environ, start_response)

    return in_turn


class _Body(io.RawIOBase):
    """Gives up its request's turn while it waits for the client."""

    def __init__(self, stream: InputStream, turns: threading.Semaphore) -> None:
        self._stream, self._turns = stream, turns

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._turns.release()
        try:
            data = self._stream.read(len(buffer))
        finally:
            self._turns.acquire()
        buffer[: len(data)] = data
        return len(data)
