import logging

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
