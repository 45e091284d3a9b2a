"""twarc-csv flattens X's v2 posts, and gives a repost the text and counts of what was reposted."""

from draftcast.plugin import Layout

TWARC_CSV = Layout(
    name="twarc-csv",
    network="x",
    escaped=True,
    signs=[["public_metrics.like_count", "public_metrics.retweet_count"], ["referenced_tweets.replied_to.id"]],
    columns={
        "likes": ["public_metrics.like_count"],
        "reposts": ["public_metrics.retweet_count"],
        "replies": ["public_metrics.reply_count"],
        "views": ["public_metrics.impression_count"],
        "reply_to": ["referenced_tweets.replied_to.id"],
        "repost_of": ["referenced_tweets.retweeted.id", "retweeted_user_id"],
        "quote_of": ["referenced_tweets.quoted.id", "quoted_user_id"],
        "counted_at": ["__twarc.retrieved_at"],
    },
    ignored=["type"],  # how some other row refers to this one
)
