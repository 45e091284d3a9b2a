"""R's rtweet puts the author's profile on every row, and an x before each id."""

from draftcast.plugin import Layout

RTWEET = Layout(
    name="rtweet",
    network="x",
    signs=[["status_id", "screen_name", "is_retweet"], ["status_id", "reply_to_status_id"], ["urls_expanded_url"]],
    columns={"urls": ["urls_expanded_url"], "media": ["media_url", "ext_media_url", "media_type"]},
    ignored=["url", "favourites_count"],  # the profile's link, and how many posts the author has liked
)
