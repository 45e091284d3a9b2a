"""The web server on Windows, where gunicorn does not run."""

import os

from draftcast.services.operations.logs import start_logging
from draftcast.settings import Settings
from draftcast.web.warming import THREADS, hold_to_one_core, warm_up


def serve_with_waitress() -> None:
    settings = Settings.from_environment()
    hold_to_one_core()
    start_logging(settings)
    import waitress

    from draftcast.web.app import create_app

    flask = create_app()
    warm_up(flask)
    waitress.serve(flask, host=settings.bind, port=int(os.environ["PORT"]), threads=THREADS)


if __name__ == "__main__":
    serve_with_waitress()
