"""twint's CSV, JSON and data frames. Its times are in the zone of the machine that ran it."""

from draftcast.plugin import Layout

TWINT = Layout(
    name="twint",
    network="x",
    signs=[["tweet", "likes_count", "retweets_count"], ["tweet", "nlikes"]],
    columns={
        "likes": ["likes_count", "nlikes"],
        "reposts": ["retweets_count", "nretweets"],
        "replies": ["replies_count", "nreplies"],
        "is_repost": ["retweet"],
        "permalink": ["link"],
    },
    # In some versions reply_to lists the author of every post, and user_rt holds the reposted text.
    ignored=["reply_to", "user_rt", "user_rt_id", "retweet_date", "day", "hour"],
)
