"""Tools for Bluesky whose headers are not the API's own or the usual ones."""

from draftcast.plugin import Layout

ATRRR = Layout(
    name="atrrr",
    network="bluesky",
    signs=[["in_reply_root"], ["is_reskeet"]],
    columns={
        "created_at": ["created_at", "indexed_at"],
        "conversation": ["in_reply_root"],
        "is_repost": ["is_reskeet"],
        "quote_of": ["quotes"],
    },
)

MINET = Layout(
    name="minet-bluesky",
    network="bluesky",
    signs=[["user_handle", "to_post_did"], ["user_handle", "timestamp_utc", "original_text"]],
    columns={
        "text": ["original_text", "text"],  # the second has the quoted post's text and the media's addresses too
        "created_at": ["timestamp_utc"],
        "permalink": ["uri", "url"],
        "reply_to": ["to_post_uri", "to_post_did"],
        "reply_to_author": ["to_user_did"],
    },
    ignored=["local_time", "quoted_status"],
)
