"""The articles that posts link to."""

import hashlib
from collections.abc import Iterable, Sequence
from datetime import datetime

import sqlalchemy as sa

from draftcast.plugin import LinkedPage
from draftcast.store.database import Moment, in_chunks, metadata, now, upsert

pages = sa.Table(
    "pages",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),  # the link's hash, since a link may be too long to index
    sa.Column("final_url", sa.Text),
    sa.Column("text", sa.Text),  # null where the fetch failed
    sa.Column("fetched_at", Moment, nullable=False),
)


def put_page(connection: sa.Connection, url: str, page: LinkedPage | None) -> None:
    """`None` records a failed fetch."""
    values = {"final_url": page and page.url, "text": page and page.text.replace("\0", ""), "fetched_at": now()}
    new = upsert(connection, pages).values(key=_key(url), **values)
    connection.execute(new.on_conflict_do_update(index_elements=["key"], set_=values))


def delete_pages(connection: sa.Connection, urls: Iterable[str]) -> None:
    if connection.scalar(sa.select(pages.c.key).limit(1)):  # most servers fetch none
        for some in in_chunks([_key(url) for url in urls]):
            connection.execute(pages.delete().where(pages.c.key.in_(some)))


def get_pages(connection: sa.Connection, urls: Sequence[str]) -> dict[str, LinkedPage]:
    found = _lookup(connection, urls, pages.c.text.is_not(None), pages.c.final_url, pages.c.text)
    return {url: LinkedPage(row["final_url"], row["text"]) for url, row in found.items()}


def unfetched(connection: sa.Connection, urls: Sequence[str], retry_before: datetime | None = None) -> list[str]:
    """The links never tried, and those whose fetch last failed before `retry_before`."""
    settled = pages.c.text.is_not(None) | (pages.c.fetched_at >= retry_before) if retry_before else sa.true()
    tried = _lookup(connection, urls, settled)
    return [url for url in dict.fromkeys(urls) if url not in tried]


def _lookup(
    connection: sa.Connection, urls: Sequence[str], condition: sa.ColumnElement[bool], *columns: sa.ColumnElement[str]
) -> dict[str, sa.RowMapping]:
    by_key = {_key(url): url for url in urls}
    query = sa.select(pages.c.key, *columns).where(condition)
    found = (connection.execute(query.where(pages.c.key.in_(some))) for some in in_chunks(list(by_key)))
    return {by_key[row["key"]]: row for rows in found for row in rows.mappings()}


def _key(url: str) -> str:
    return hashlib.sha256(url.encode(errors="replace")).hexdigest()
