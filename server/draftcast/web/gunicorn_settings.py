"""For `gunicorn --config python:draftcast.web.gunicorn_settings`."""

import os
from pathlib import Path
from typing import Any

from draftcast.services.operations.logs import start_logging
from draftcast.settings import DEFAULT_PORT, Settings
from draftcast.web.warming import THREADS, hold_to_one_core, share_one_heap, warm_up

_settings = Settings.from_environment()
_host = f"[{_settings.bind}]" if ":" in _settings.bind else _settings.bind

hold_to_one_core()
share_one_heap()
start_logging(_settings)

wsgi_app = "draftcast.web.app:create_app()"
bind = f"{_host}:{os.environ.get('PORT', DEFAULT_PORT)}"
workers = _settings.web_workers
worker_class = "draftcast.web.gunicorn_worker.PatientWorker"
threads = THREADS
sendfile = False  # which would wait for a stalled client without end
preload_app = True  # workers share the imported code, and a replacement starts at once
graceful_timeout = 10
loglevel = "warning"
control_socket_disable = True
worker_tmp_dir = "/dev/shm" if Path("/dev/shm").is_dir() else None  # a full disk must not stop a worker starting


def post_worker_init(worker: Any) -> None:
    warm_up(worker.wsgi)
