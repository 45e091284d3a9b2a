"""Has the posts that an import or a sync has just brought forecast."""

from collections.abc import Mapping
from datetime import datetime

from draftcast.services.application import Application
from draftcast.store.authors import authors, list_authors


def forecast_arrivals(app: Application, known_until: Mapping[int, datetime | None]) -> None:
    """Each author's id comes with the time of their latest post before these. A first import loads no model."""
    if not known_until:
        return
    from draftcast.services.results.recording import forecast_new_posts
    from draftcast.services.writing.scoring import Scorers

    with app.database.read() as connection:
        present = list_authors(connection, authors.c.id.in_(known_until))
    scorers = Scorers(app)
    for author in present:
        forecast_new_posts(scorers, author, known_until[author.id])
