"""How a process that runs jobs is told to stop."""

import signal

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)


def stop_on_signals() -> None:
    """The first raises KeyboardInterrupt. Ctrl+C under a supervisor sends two, and the second must not cut in."""

    def stop(*_: object) -> None:
        for each in STOP_SIGNALS:
            signal.signal(each, lambda *_: None)
        raise KeyboardInterrupt

    for each in STOP_SIGNALS:
        signal.signal(each, stop)
