"""What is trending, from Bluesky, a Mastodon server or a file."""

from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from draftcast.errors import InvalidInputError, UnavailableError
from draftcast.history.fetching import Fetcher
from draftcast.history.files.json_values import json_values, open_json
from draftcast.history.files.problems import in_file
from draftcast.history.times import parse_time

BLUESKY = "bluesky"  # any other live source is a Mastodon server's host
EXAMPLE = '{"taken_at": "2024-03-31T14:00:00Z", "terms": ["#EarthHour", "solar eclipse"]}'


@dataclass(frozen=True)
class Snapshot:
    source: str
    taken_at: datetime
    terms: list[str]


def take_snapshot(source: str, fetcher: Fetcher, bluesky_api: str) -> Snapshot:
    """The limits are the most that each service gives."""
    if source == BLUESKY:
        answer = fetcher.get(f"{bluesky_api.rstrip('/')}/xrpc/app.bsky.unspecced.getTrends", {"limit": 25})
    else:
        server = source if "://" in source else f"https://{source}"
        answer = fetcher.get(f"{server.rstrip('/')}/api/v1/trends/tags", {"limit": 20})
    if answer.status != 200:
        raise UnavailableError(f"{source} answered {answer.status} when asked for its trends. It may not publish any.")
    try:
        if source == BLUESKY:
            terms = [trend["displayName"].strip() for trend in answer.json()["trends"]]
        else:
            terms = ["#" + tag["name"] for tag in answer.json()]
    except (LookupError, TypeError, AttributeError):
        raise UnavailableError(f"{source} did not answer with a list of trends. Check the address.") from None
    return Snapshot(source, datetime.now(UTC), terms)


def read_snapshots(path: Path) -> list[Snapshot]:
    """JSON Lines, a snapshot a line."""
    with in_file(path.name), path.open("rb") as file, open_json(file) as text:
        return [_snapshot(record, f"Line {line}") for line, record in json_values(text)]


def _snapshot(record: object, where: str) -> Snapshot:
    match record:
        case {"taken_at": time, "terms": list(terms)} if all(isinstance(term, str) for term in terms):
            try:
                taken_at = parse_time(time)
            except ValueError as problem:
                raise InvalidInputError(f"{where}: `taken_at` {problem}.") from None
            if taken_at:
                return Snapshot("file", taken_at, [term.strip() for term in terms])
    raise InvalidInputError(f"{where} is not a snapshot. Write one a line, like {EXAMPLE}.")
