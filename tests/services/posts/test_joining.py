"""One Mastodon account, @ada@front.example, whose server is social.example."""

import pytest
from tests.history.connected import Live
from tests.history.exports import ACCOUNT, START, activity, bring, day, outbox
from tests.history.stand_ins import Answer, Mastodon, webfinger
from tests.support.clients import client_for
from tests.support.stores import trained_author

from draftcast.errors import ForbiddenError, InvalidInputError
from draftcast.history.handles import parse_author
from draftcast.services.accounts.choices import choose, leave_out
from draftcast.services.accounts.naming import named_author
from draftcast.services.accounts.personal_data import delete_account
from draftcast.services.people.access import OWNER, access_of_person
from draftcast.services.posts.connecting import connect
from draftcast.store.authors import list_authors
from draftcast.store.forecasts import forecasts
from draftcast.store.models import list_versions, owned_by
from draftcast.store.people import add_grant, add_person, list_grants
from draftcast.store.posts import left_out_keys, post_key, withdrawals
from draftcast.store.sources import list_sources

PROPER, AT_SERVER, VANITY = "mastodon:ada@front.example", "mastodon:ada@social.example", "mastodon:me@vanity.example"
FINGER = "/.well-known/webfinger"


@pytest.fixture
def live(serve, make_app, request):
    """Until `site.subject` is set, the server keeps it to itself, and so names are stored as they were given."""
    site, front, vanity = serve(Mastodon()), serve(), serve()
    front.faults[FINGER] = vanity.faults[FINGER] = webfinger("ada@front.example")
    url = request.getfixturevalue("postgres_url") if getattr(request, "param", "") == "postgresql" else None
    live = Live(site, make_app, [f"front.example={front.url}", f"vanity.example={vanity.url}"], database_url=url)
    site.name, live.front = PROPER, front
    return live


def names(app):
    with app.database.read() as connection:
        return list(map(str, list_authors(connection)))


def grant(app, person, *authors):
    ids = [named_author(app, author).id for author in authors]
    with app.database.write() as connection:
        person_id = add_person(connection, person, False).id
        for author_id in ids:
            add_grant(connection, person_id, author_id)
        return access_of_person(connection, person_id)


def table(*rows):
    return "\n".join(["Date,Text,Likes", *(f"{at},{text},5" for at, text in rows)])


@pytest.mark.parametrize("typed", [PROPER, AT_SERVER, VANITY, "https://social.example/@ada"])
def test_however_it_is_connected_the_account_goes_by_its_subject(live, typed):
    live.site.subject = "ada@front.example"
    mention = '<a href="https://social.example/@bo" class="mention">@bo</a> hello'
    live.site.publish(START, mention)
    assert live.connect(typed).sync().author == PROPER
    bring(live.app, outbox(activity(day(1))), author=PROPER)
    assert (names(live.app), [post.text for post in live.posts]) == ([PROPER], ["@bo hello", "A day in the garden"])
    client = client_for(live.app, admin=True)
    for name in (PROPER, AT_SERVER, typed, "ada@social.example"):
        assert client.post("/api/v1/score", json={"text": "Peas", "author": name}).json["forecast"], name
    delete_account(live.app, live.author, OWNER)
    bring(live.app, table((START, "Anew")), author=AT_SERVER)
    assert names(live.app) == [AT_SERVER]


@pytest.mark.parametrize("live", ["sqlite", "postgresql"], indirect=True)
def test_authors_stored_apart_are_joined_by_the_next_sync_with_nothing_lost(live):
    app, site = live.app, live.site
    site.token = "secret"
    ids = live.fill(3)
    live.connect(AT_SERVER).sync()
    other = trained_author(app, PROPER)
    bring(app, table((day(0), "A day in the garden"), (day(-9), "Only in the table")), author=PROPER)
    twin, alone = (
        next(post for post in live.posts if post.created_at == at and not post.id) for at in (day(0), day(-9))
    )
    leave_out(app, other, [post_key(twin), post_key(alone)], True)
    choose(app, other, goal="likes")
    choose(app, named_author(app, AT_SERVER), time_zone="Europe/Lisbon")
    grant(app, "one", PROPER), grant(app, "two", AT_SERVER), grant(app, "both", PROPER, AT_SERVER)
    clients = [client_for(app, author_id=named_author(app, name).id) for name in (PROPER, AT_SERVER)]
    before = len(live.posts)
    its_forecast = forecasts.select().with_only_columns(forecasts.c.score).where(forecasts.c.key == post_key(alone))
    with app.database.read() as connection:
        expected = connection.execute(its_forecast).one()

    site.subject = "ada@front.example"
    assert live.sync().notes == [f"{AT_SERVER} is now {PROPER}, and keeps its history."]
    author = live.author
    assert (names(app), len(live.posts), author.goal, author.time_zone) == (
        [PROPER],
        before - 1,
        "likes",
        "Europe/Lisbon",
    )
    with app.database.read() as connection:
        assert left_out_keys(connection, author.id) == {ids[0], post_key(alone)}
        assert [name for _, name in list_grants(connection)] == [PROPER] * 3
        assert [version.in_use for version in list_versions(connection, owned_by(author.id))] == [True]
        assert [source.token for source in list_sources(connection)] == ["secret"]
        assert connection.execute(its_forecast).one() == expected
    for client, name in zip(clients, (AT_SERVER, PROPER), strict=True):
        assert client.post("/api/v1/score", json={"text": "Peas", "author": name}).json["basis"] == "personal"
    assert live.connect().sync().notes == []


def test_connecting_joins_an_archive_and_keeps_what_it_withdrew(live):
    bring(live.app, table((day(-9), "Only in the table")), author=PROPER)
    saved = {"account": {"network": "mastodon", "handle": "ada@social.example", "made_up": False}}
    bring(live.app, (saved | {"posts_withdrawn": {"17": "gone"}}, outbox(activity())))
    live.site.subject = "ada@front.example"
    live.connect()
    with live.app.database.read() as connection:
        assert (names(live.app), len(live.posts), list(withdrawals(connection, live.author.id))) == (
            [PROPER],
            2,
            ["17"],
        )


def test_connecting_joins_nothing_that_is_someone_elses(live):
    bring(live.app, table((START, "Theirs")), author=PROPER)
    bring(live.app, table((START, "Mine")), author=AT_SERVER)
    live.site.subject = "ada@front.example"
    with pytest.raises(ForbiddenError, match="someone else's"):
        connect(live.app, parse_author(AT_SERVER), access=grant(live.app, "bo", AT_SERVER))
    assert names(live.app) == [PROPER, AT_SERVER]


@pytest.mark.parametrize(
    "answer", [webfinger("ada@front.example", "https://other.example/users/ada"), Answer(404), Answer(500)]
)
def test_a_subject_that_its_domain_does_not_confirm_is_not_believed(live, answer):
    bring(live.app, table((START, "Another Ada's")), author=PROPER)
    live.site.subject, live.front.faults[FINGER] = "ada@front.example", answer
    assert live.connect(AT_SERVER).sync().author == AT_SERVER
    assert (names(live.app), live.sleeps) == ([PROPER, AT_SERVER], [])


def test_a_server_cannot_pass_its_account_off_as_another_servers(live, serve, make_app):
    bring(live.app, table((START, "Ada's")), author=PROPER)
    live.site.subject, impostor = "ada@front.example", serve(Mastodon())
    assert impostor.account["url"] == ACCOUNT["url"]
    app = make_app(mastodon_servers=(*live.app.settings.mastodon_servers, f"other.example={impostor.url}"))
    connect(app, parse_author("ada@other.example"))
    assert names(app) == [PROPER, "mastodon:ada@other.example"]


def test_a_name_that_merely_points_to_the_account_lets_nobody_in(live):
    live.connect(VANITY)
    bring(live.app, table((START, "Ada's")), author=PROPER)
    stranger = grant(live.app, "bo", VANITY)
    live.site.subject = "ada@front.example"
    with pytest.raises(InvalidInputError, match="once an admin has granted"):
        live.sync()
    ada = live.author
    with live.app.database.write() as connection:
        add_grant(connection, stranger.person_id, ada.id)
    assert (live.sync().author, names(live.app)) == (PROPER, [PROPER])


def test_a_name_that_comes_to_lead_to_another_account_is_not_followed(live):
    live.site.subject = "ada@front.example"
    live.connect()
    live.site.account = ACCOUNT | {"url": "https://social.example/@bo"}
    live.site.subject = "bo@social.example"
    with pytest.raises(InvalidInputError, match="another account"):
        live.sync()
    assert names(live.app) == [PROPER]
