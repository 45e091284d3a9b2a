"""Every failure as `{"error": CODE, "message": TEXT}`, with the status that fits."""

import json
import logging
from http import HTTPStatus
from typing import Any

from apiflask import APIFlask, HTTPError
from flask import Request, g, jsonify, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from pydantic_core import to_jsonable_python
from werkzeug.exceptions import HTTPException

from draftcast import errors
from draftcast.disk import lack_of_room

log = logging.getLogger(__name__)

STATUSES = {
    errors.ForbiddenError: 403,
    errors.NotFoundError: 404,
    errors.TooFewPostsError: 409,
    errors.NotSetUpError: 409,
    errors.TooLargeError: 413,
    errors.InvalidInputError: 422,
}
CODES = {401: "unauthorized", 403: "forbidden", 413: "too_large", 422: "invalid_input", 429: "rate_limited"}


class Json(DefaultJSONProvider):
    """Writes dataclasses, and times in ISO 8601."""

    sort_keys = False
    default = staticmethod(to_jsonable_python)

    def loads(self, s: str | bytes, **kwargs: Any) -> Any:
        try:
            return json.loads(s, **kwargs)
        except RecursionError:
            raise ValueError("it is nested too deeply") from None


class JsonRequest(Request):
    def on_json_loading_failed(self, e: ValueError | None) -> Any:
        if e is not None and not self.get_data():
            return {}
        raise errors.InvalidInputError(f"The body is not JSON: {e or 'its Content-Type says otherwise'}.")


def handle_failures(flask: APIFlask) -> None:
    flask.json = Json(flask)
    flask.request_class = JsonRequest
    flask.error_processor(_invalid)  # first, since it also claims Werkzeug's errors
    flask.register_error_handler(errors.DraftcastError, _expected)
    flask.register_error_handler(HTTPException, _refused)
    flask.register_error_handler(Exception, _unexpected)


def status_of(error: errors.DraftcastError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 503)


def _problem(status: int, code: str, message: str, question: object = None) -> tuple[Any, int]:
    return jsonify({"error": code, "message": message} | ({"question": question} if question else {})), status


def _code(status: int) -> str:
    return CODES.get(status) or HTTPStatus(status).name.lower()


def _expected(error: errors.DraftcastError) -> ResponseReturnValue:
    status, message = status_of(error), str(error)
    hidden = status == HTTPStatus.SERVICE_UNAVAILABLE and "access" not in g  # the cause may name a host or a folder
    if hidden or isinstance(error, errors.UnavailableError):
        log.warning("%s failed: %s", request.endpoint, error)
    if hidden:
        message = "The server cannot do that just now. Try again in a moment. Its log tells its admin why."
    return _problem(status, error.code, message, error.question)


def _refused(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    headers = [header for header in error.get_headers() if header[0] != "Content-Type"]
    return *_problem(status, _code(status), error.description or error.name), headers


def _invalid(error: HTTPError) -> tuple[Any, int]:
    """APIFlask's own errors, which list each field's faults under the part of the request."""
    parts = error.detail.values() if isinstance(error.detail, dict) else ()
    faults = [f"`{name}`: {' '.join(problems)}." for fields in parts for name, problems in fields.items()]
    message = " ".join(faults).replace("`_schema`: ", "") or str(error.message)
    return _problem(error.status_code, _code(error.status_code), message)


def _unexpected(error: Exception) -> ResponseReturnValue:
    if no_room := lack_of_room(error):
        return _expected(errors.UnavailableError(no_room))
    log.error("%s failed", request.endpoint, exc_info=error)
    return _problem(500, "internal", "Something went wrong on the server. Its log has the details.")
