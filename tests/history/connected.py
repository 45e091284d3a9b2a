"""An application whose every network address leads to one stand-in."""

from tests.history.exports import day, stored

from draftcast.history.handles import parse_author
from draftcast.history.live.api import Patience
from draftcast.services.accounts.naming import named_author
from draftcast.services.posts.connecting import connect, source_status
from draftcast.services.posts.syncing import sync
from draftcast.store.sources import update_source


class Live:
    def __init__(self, site, make_app, more_servers=(), **settings):
        self.site, self.sleeps = site, []
        servers = (f"social.example={site.url}", *more_servers)
        self.app = make_app(bluesky_api=site.url, x_api=site.url, mastodon_servers=servers, **settings)

    def fill(self, count):
        return [self.site.publish(day(number)) for number in range(count)]

    def connect(self, name=None):
        author = parse_author(name or self.site.name)
        self._connected = connect(self.app, author, token=self.site.token, accept_cost=True, patience=Patience())
        return self

    def sync(self, full=False, **patience):
        return sync(self.app, self._connected, full=full, patience=Patience(sleep=self.sleeps.append, **patience))

    def set(self, **values):
        with self.app.database.write() as connection:
            update_source(connection, self.author.id, **values)

    author = property(lambda self: named_author(self.app, self.site.name))
    status = property(lambda self: source_status(self.app, self.author))
    posts = property(lambda self: stored(self.app))
