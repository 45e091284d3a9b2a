from apiflask import APIBlueprint, EmptySchema
from pydantic import BaseModel, Field, SecretStr

from draftcast.history.live.costs import CostError
from draftcast.services.posts import connecting
from draftcast.services.posts.connecting import SourceStatus
from draftcast.services.posts.importing import author_to_add
from draftcast.services.queue.posts import enqueue_sync
from draftcast.store.jobs import Priority
from draftcast.web.guards import application, caller, granted_author
from draftcast.web.schemas import Accepted, Body, Line, one

blueprint = APIBlueprint("sources", __name__)

_ACCEPT_COST = "X charges for reading. Without this, the answer is the error cost_not_accepted, which says how much."


class Connection(Body):
    account: Line = Field(description="A handle, or a profile's address.", examples=["name.bsky.social"])
    token: SecretStr | None = Field(default=None, description="For X, and Mastodon servers that demand one.")
    accept_cost: bool = Field(default=False, description=_ACCEPT_COST)


class Connected(BaseModel):
    author: str
    job: int


class Syncing(Body):
    full: bool = Field(default=False, description="Read the whole history again, not only the last few days.")
    accept_cost: bool = Field(default=False, description=_ACCEPT_COST)


@blueprint.post("/sources")
@blueprint.input(Connection)
@blueprint.output(Connected, status_code=202)
def connect(json_data: Connection) -> Connected:
    """Connect a live account. The job fetches its posts, and the schedule keeps them current."""
    app, token = application(), json_data.token.get_secret_value() if json_data.token else None
    author = author_to_add(app, json_data.account, caller())
    stored = connecting.connect(app, author, token=token, accept_cost=json_data.accept_cost, access=caller())
    return Connected(author=str(stored), job=enqueue_sync(app, stored.id, Priority.URGENT))


@blueprint.get("/authors/<author>/source")
@blueprint.output(one(SourceStatus))
def get_source(author: str) -> SourceStatus:
    """When a connected account was synced, what went wrong, and its followers by day."""
    return connecting.source_status(application(), granted_author(author))


@blueprint.delete("/authors/<author>/source")
@blueprint.output(EmptySchema, status_code=204)
def disconnect(author: str) -> None:
    """Stop syncing an account and forget its token. Its posts stay."""
    connecting.disconnect(application(), granted_author(author))


@blueprint.post("/authors/<author>/sync")
@blueprint.input(Syncing)
@blueprint.output(Accepted, status_code=202)
def sync(author: str, json_data: Syncing) -> Accepted:
    """Sync a connected account now."""
    app, stored = application(), granted_author(author)
    with app.database.read() as connection:
        connecting.source_of(connection, stored)
    if json_data.full and stored.network == "x" and not json_data.accept_cost:
        raise CostError
    return Accepted(job=enqueue_sync(app, stored.id, full=json_data.full))
