import logging
from pathlib import Path

import psutil

from draftcast.services.operations import logs
from draftcast.services.operations.logs import PrivateFormatter
from draftcast.services.people.tokens import new_secret


def test_a_log_line_keeps_no_secret_and_no_exception_s_message():
    token, draft = new_secret(), "my unannounced merger"
    try:
        raise ValueError(draft)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    message = f"GET /sign-in/{token} with Bearer abc123 to redis://:hunter2@cache/0"
    line = PrivateFormatter().format(logging.LogRecord("any", logging.ERROR, "", 0, message, (), failure))
    assert not [secret for secret in (token, draft, "abc123", "hunter2") if secret in line]
    assert "ValueError" in line
    assert "test_logs.py" in line


def test_the_log_goes_on_where_an_open_file_cannot_be_moved(app, monkeypatch):
    def as_on_windows(path, target):
        if str(path) in [each.path for each in psutil.Process().open_files()]:
            raise PermissionError
        return path.rename(target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logs, "MOST_BYTES", 1)
    logs.start_logging(app.settings)
    with logs.log_file(app.settings).open("a"):  # as a reader would
        logging.warning("One")
        logging.warning("Two")
    assert len(logs.latest_lines(app.settings, 9)) == 2
    logging.warning("Three")
    assert [line.split()[-1] for line in logs.latest_lines(app.settings, 9)] == ["Three"]
