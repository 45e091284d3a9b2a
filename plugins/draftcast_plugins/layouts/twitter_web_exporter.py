"""The user script twitter-web-exporter."""

from draftcast.plugin import Layout

TWITTER_WEB_EXPORTER = Layout(
    name="twitter-web-exporter",
    network="x",
    escaped=True,
    signs=[["full_text", "in_reply_to", "retweeted_status"], ["full_text", "views_count", "favorite_count"]],
    columns={"reply_to": ["in_reply_to"], "repost_of": ["retweeted_status"], "quote_of": ["quoted_status"]},
)
