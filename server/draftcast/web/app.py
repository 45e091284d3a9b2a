"""Puts the web application together. Nothing here opens a connection or a model, so it is safe before a fork."""

import mimetypes
from importlib.metadata import version
from typing import Any

from apiflask import APIFlask
from flask import Response, request, send_from_directory
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import IntegerConverter, Map

from draftcast.services.application import Application
from draftcast.services.discovery import modules_of
from draftcast.store.database import LARGEST_ID
from draftcast.web import pages, signing_in
from draftcast.web.extension import extension_folder
from draftcast.web.failures import handle_failures
from draftcast.web.guards import Server, csrf_token, guard, public, server
from draftcast.web.pages.autostart import autostart_command
from draftcast.web.schemas import Problem

API_PREFIX = "/api/v1"
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# The system's own table may differ: on Windows any program can rewrite it, and browsers refuse a script as text/plain.
FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".png": "image/png"}


class _RowNumber(IntegerConverter):
    """A number too large for the database is no route's."""

    regex = r"[0-9]{1,10}"

    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map, max=LARGEST_ID)


def create_app(app: Application | None = None) -> APIFlask:
    app = app or Application()
    for extension, kind in FILE_TYPES.items():
        mimetypes.add_type(kind, extension)
    flask = APIFlask(
        __name__,
        title="Draftcast",
        version=version("draftcast"),
        spec_path=f"{API_PREFIX}/openapi.json",
        docs_path=None,
        static_folder=None,  # type: ignore[arg-type]
    )
    flask.config.update(
        OPENAPI_VERSION="3.1.0",
        SECURITY_SCHEMES={"token": {"type": "http", "scheme": "bearer"}},
        VALIDATION_ERROR_SCHEMA=Problem.model_json_schema(),
        HTTP_ERROR_SCHEMA=Problem.model_json_schema(),
    )
    flask.url_map.converters["int"] = _RowNumber
    flask.extensions["draftcast"] = Server(app)
    if proxies := app.settings.proxies:
        flask.wsgi_app = ProxyFix(flask.wsgi_app, x_for=proxies, x_proto=proxies)  # type: ignore[method-assign]
    handle_failures(flask)
    flask.before_request(guard)
    flask.after_request(_add_headers)
    flask.add_template_global(csrf_token)
    flask.add_template_global(autostart_command)
    flask.spec_processor(lambda document: _state_security(flask, document))

    flask.get("/healthz")(healthz)
    flask.get("/panel/<path:name>")(flask.doc(hide=True)(panel_file))
    flask.register_blueprint(signing_in.blueprint)
    for module in modules_of("draftcast.web.api"):
        flask.register_blueprint(module.blueprint, url_prefix=API_PREFIX)
    flask.register_blueprint(pages.blueprint)
    return flask


@public
def healthz() -> dict[str, str]:
    """200 once the server can score."""
    server().scorers.check_ready()
    return {"status": "ok"}


def panel_file(name: str) -> Response:
    """The extension's score panel, which the dashboard shows too."""
    return send_from_directory(extension_folder() / "panel", name)


def _add_headers(response: Response) -> Response:
    for name, value in (SECURITY_HEADERS | {"Cache-Control": "no-store"}).items():
        response.headers.setdefault(name, value)
    if request.is_secure:
        response.headers["Strict-Transport-Security"] = "max-age=31536000"
    return response


def _state_security(flask: APIFlask, document: Any) -> Any:
    """One guard covers every route, so the document says so once, and names the exceptions."""
    problem = {"application/json": {"schema": Problem.model_json_schema()}}
    for operations in document["paths"].values():
        for operation in operations.values():
            operation["responses"]["default"] = {"description": "A refusal or failure", "content": problem}
    for rule in flask.url_map.iter_rules():
        if hasattr(flask.view_functions[rule.endpoint], "is_public"):
            for method, operation in document["paths"].get(rule.rule, {}).items():
                if method.upper() in (rule.methods or ()):
                    operation["security"] = []
    return document | {"security": [{"token": []}]}
