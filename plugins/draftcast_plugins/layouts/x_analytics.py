"""X translates and rewords the headers of its analytics exports, but keeps their order."""

from draftcast.plugin import Layout

_NEW = {0: "id", 1: "created_at", 2: "text", 3: "permalink", 4: "views", 5: "likes", 10: "replies", 11: "reposts"}
_OLD = {0: "id", 1: "permalink", 2: "text", 3: "created_at", 4: "views", 7: "reposts", 8: "replies", 9: "likes"}


def _positions(width: int, fields: dict[int, str]) -> list[str]:
    return [fields.get(place, "") for place in range(width)]


X_ANALYTICS = Layout(name="x-analytics", network="x", positions=_positions(17, _NEW | {14: "clicks"}))
X_ANALYTICS_OLD = Layout(name="x-analytics-old", network="x", positions=_positions(40, _OLD | {11: "clicks"}))
