"""Flask test clients with each kind of credential."""

from urllib.parse import urlsplit

from draftcast.services.people.sessions import sign_in_link
from draftcast.services.people.tokens import create_token
from draftcast.web.app import create_app
from draftcast.web.guards import SESSION_COOKIE, csrf_token


def client_for(app, flask=None, **owner):
    """With a token for `admin=True`, `author_id=` or `person_id=`; without any if none is given."""
    client = (flask or create_app(app)).test_client()
    if owner:
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {create_token(app, **owner)}"
    return client


def signed_in_client(app, person, flask=None):
    """With the person's session, sending its CSRF token as the pages do."""
    client = client_for(app, flask)
    client.get(urlsplit(sign_in_link(app, person.id, "http://localhost")).path)
    cookie = {"Cookie": f"{SESSION_COOKIE}={client.get_cookie(SESSION_COOKIE).value}"}
    with client.application.test_request_context(headers=cookie):
        client.environ_base["HTTP_X_CSRF_TOKEN"] = csrf_token()
    return client
