"""Stores the demo account. It is marked as made up, which keeps it out of the response model and of accuracy claims."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from draftcast.errors import InvalidInputError
from draftcast.posts import Author
from draftcast.services.accounts.choices import choose, zone_named
from draftcast.services.accounts.demo.timeline import made_up_posts
from draftcast.services.accounts.naming import claim_author
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER, Access
from draftcast.services.posts.importing import import_posts
from draftcast.store.authors import StoredAuthor, get_author, update_author
from draftcast.store.posts import holdings

DEMO = Author("x", "made_up_aquarium")  # a character longer than X allows, so it is nobody's
SAMPLE_DRAFT = "Just a reminder that the otter pups have their first swim in the big pool on Saturday. #aquarium #visit"


def create_demo(app: Application, access: Access = OWNER, time_zone: str = "UTC") -> StoredAuthor:
    """Untrained. Doing it again moves the posts up to date. Admins share one; anyone else gets their own."""
    zone = zone_named(time_zone)
    name = DEMO if access.admin else Author(DEMO.network, f"{DEMO.handle}_{access.person_id}")
    with app.database.write() as connection:
        author = claim_author(connection, name, access)
        if not author.made_up and holdings(connection, author.id):
            raise InvalidInputError(f"{name} holds imported posts. Delete that author to make room for the demo.")
        update_author(connection, author.id, made_up=True)
    choose(app, author, time_zone=zone)
    import_posts(app, made_up_posts(name, datetime.now(UTC).astimezone(ZoneInfo(zone))))
    with app.database.read() as connection:
        return get_author(connection, author.id)
