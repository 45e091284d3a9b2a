"""The web server on Windows, where gunicorn does not run."""

import os

from draftcast.services.operations.logs import start_logging
from draftcast.settings import Settings
from draftcast.web.warming import STALL_SECONDS, THREADS, hold_to_one_core, warm_up


def serve_with_waitress() -> None:
    settings = Settings.from_environment()
    hold_to_one_core()
    start_logging(settings)
    import waitress

    from draftcast.web.app import create_app

    flask = create_app()
    warm_up(flask)
    waitress.serve(
        flask,
        host=settings.bind,
        port=int(os.environ["PORT"]),
        threads=THREADS,
        channel_timeout=STALL_SECONDS,
        clear_untrusted_proxy_headers=False,  # the application reads them, and only where DRAFTCAST_PROXIES says so
        max_request_body_size=(settings.max_upload_mb + 1) << 20,
    )


if __name__ == "__main__":
    serve_with_waitress()
