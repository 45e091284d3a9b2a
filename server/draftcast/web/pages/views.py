import io
import zipfile
from typing import Any
from zoneinfo import available_timezones

from apiflask import APIBlueprint
from flask import Blueprint, Response, g, redirect, render_template, request, send_file
from flask.typing import ResponseReturnValue

from draftcast.history.live.costs import X_COST
from draftcast.modelling.training.recipes import SCOPES
from draftcast.services.accounts.naming import visible_authors
from draftcast.services.models.goal_changes import goal_notices
from draftcast.services.people.sessions import SHORTEST_PASSWORD
from draftcast.store.authors import StoredAuthor
from draftcast.store.sources import find_source
from draftcast.web.extension import extension_folder
from draftcast.web.guards import (
    SESSION_COOKIE,
    admin_only,
    application,
    caller,
    granted_author,
    is_owner_at_the_machine,
    public,
    signed_in,
)

blueprint = APIBlueprint(
    "pages",
    __name__,
    enable_openapi=False,
    template_folder="templates",
    static_folder="../static",
    static_url_path="/static",
)
blueprint.register_blueprint(
    Blueprint("icons", __name__, static_folder=extension_folder() / "icons", static_url_path="/icons")
)


@blueprint.get("/sign-in")
@public
def sign_in() -> ResponseReturnValue:
    return redirect("/") if signed_in() else render_template("sign-in.html", ended=SESSION_COOKIE in request.cookies)


@blueprint.get("/", defaults={"page": "home"})
@blueprint.get("/<any(add, write, compare, across, plan, profile):page>")
def personal(page: str) -> str:
    return render_template(f"{page}.html", x_cost=X_COST, shortest_password=SHORTEST_PASSWORD)


@blueprint.get("/accounts/<author>", defaults={"page": "insights"})
@blueprint.get("/accounts/<author>/<any(results, posts, model, settings):page>")
def account(author: str, page: str) -> str:
    return render_template(f"account/{page}.html", account=granted_author(author))


@blueprint.get("/admin", defaults={"page": "training"})
@blueprint.get("/admin/<any(people, system):page>")
@admin_only
def admin(page: str) -> str:
    recipes = {scope: sorted(application().plugins.recipes(scope)) for scope in SCOPES}
    return render_template(f"admin/{page}.html", recipes=recipes)


@blueprint.get("/extension")
def extension() -> str:
    settings = application().settings
    folder = extension_folder() if is_owner_at_the_machine() else None
    address = (settings.public_url or request.host_url).rstrip("/")
    return render_template("extension.html", address=address, folder=folder)


@blueprint.get("/extension.zip")
def extension_zip() -> Response:
    folder, file = extension_folder(), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("[!.]*")):
            archive.write(path, path.relative_to(folder))
    file.seek(0)
    return send_file(file, "application/zip", as_attachment=True, download_name="draftcast-extension.zip")


@blueprint.app_context_processor
def _for_templates() -> dict[str, Any]:
    return {
        "person": g.get("access"),
        "account_names": _account_names,
        "time_zones": _time_zones,
        "fetch_problem": _fetch_problem,
        "goal_notices": lambda author: goal_notices(application(), author),
    }


@blueprint.after_app_request
def _failure_as_page(response: Response) -> Response:
    """A person who followed a link gets a page, where a script gets JSON."""
    failed = response.status_code >= 400 and response.is_json
    if failed and request.accept_mimetypes.best_match(["application/json", "text/html"]) == "text/html":
        response.set_data(render_template("failure.html", status=response.status_code, failure=response.get_json()))
        response.mimetype = "text/html"
    return response


def _account_names() -> list[str]:
    """An admin's own accounts come before everyone else's, and those with real posts before the demo or the empty."""
    with application().database.read() as connection:
        found = visible_authors(connection, caller())
    found.sort(key=lambda each: (each.id not in caller().author_ids, not each.revision, each.made_up))
    return list(map(str, found))


def _fetch_problem(author: StoredAuthor) -> str | None:
    with application().database.read() as connection:
        source = find_source(connection, author.id)
    return source.problem if source else None


def _time_zones() -> list[str]:
    return sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
