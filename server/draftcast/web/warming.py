"""Readies a web worker, so that no author's first score pays for starting it."""

import atexit
import ctypes
import gc
import logging
import os
import platform
import subprocess
import sys
import threading
from typing import TYPE_CHECKING

from draftcast.errors import DraftcastError

if TYPE_CHECKING:
    from flask import Flask

    from draftcast.services.application import Application

log = logging.getLogger(__name__)

THREADS = 4  # requests that one web worker handles at once
M_ARENA_MAX = -8  # from glibc's malloc.h


def hold_to_one_core() -> None:
    """Call before NumPy is imported. One draft is too little work to share out, and each core has its worker."""
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "RAYON_NUM_THREADS"):
        os.environ.setdefault(variable, "1")


def share_one_heap() -> None:
    """With a heap for each thread, glibc would keep the room of every model that each thread has ever loaded."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def warm_up(flask: "Flask") -> None:
    server = flask.extensions["draftcast"]
    try:
        server.scorers.check_ready()
    except DraftcastError as error:
        log.warning("Cannot score yet. %s", error)
        return
    gc.freeze()  # a full collection over the loaded libraries would stall a request
    if server.app.pooled().missing:
        threading.Thread(target=_download, args=[server.app], daemon=True).start()


def _download(app: "Application") -> None:
    """In a process of its own, since a forked one may not use the system's network settings on macOS."""
    log.info("Scores go without %s until the download is done.", ", ".join(app.pooled().missing))
    download = subprocess.Popen([sys.executable, "-P", "-m", "draftcast.cli", "download"], stdout=subprocess.DEVNULL)
    atexit.register(download.kill)
    download.wait()
    if not app.pooled(recheck=True).missing:
        log.info("The download is done.")
