"""Sprout Social's Post Performance report, which has a row for each network that a post went to."""

from draftcast.plugin import Layout

SPROUT = Layout(
    name="sprout",
    signs=[["Sent by", "Profile"], ["Linked Content", "Content Type"]],
    columns={
        "text": ["Post"],
        "permalink": ["Link", "Perma Link"],
        "urls": ["Linked Content"],
        "likes": ["Likes", "Reactions"],
        "reposts": ["Reposts", "Retweets", "Shares"],
        "clicks": ["Post Link Clicks"],
    },
    ignored=["Sent by"],  # a colleague
)
