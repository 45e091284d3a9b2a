"""The one-time sign-in link, and the session's cookie."""

from apiflask import APIBlueprint
from flask import redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

from draftcast.errors import ForbiddenError
from draftcast.services.people.sessions import SESSION_LIFE, sign_in_by_link
from draftcast.services.people.tokens import new_secret
from draftcast.web.guards import SESSION_COOKIE, application, on_loopback, public, signed_in

blueprint = APIBlueprint("signing_in", __name__, enable_openapi=False)


@blueprint.route("/sign-in/<secret>", methods=["GET", "POST"])
@public
def follow_link(secret: str) -> ResponseReturnValue:
    # Chat and mail programs open a link to preview it, which must not use it up. They cannot reach loopback.
    if request.method != "POST" and not on_loopback():
        return render_template("follow-link.html", visit=new_secret())
    if request.method == "POST":
        refuse_other_sites()
    if session := sign_in_by_link(application(), secret, request.form.get("visit", "")):
        return with_session(redirect("/", 303), session)
    return redirect("/" if signed_in() else "/sign-in?link=expired", 303)


def refuse_other_sites() -> None:
    """There is no CSRF token before there is a session, so the browser's own word is taken."""
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise ForbiddenError("Sign in from this server's own page.")


def with_session(response: Response, secret: str) -> Response:
    secure = request.is_secure or (not on_loopback() and (application().settings.public_url or "").startswith("https"))
    response.set_cookie(SESSION_COOKIE, secret, max_age=SESSION_LIFE, httponly=True, samesite="Lax", secure=secure)
    return response
