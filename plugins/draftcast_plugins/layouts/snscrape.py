"""snscrape's posts from X, and twscrape's, which keeps its names."""

from draftcast.plugin import Layout

SNSCRAPE = Layout(
    name="snscrape",
    network="x",
    signs=[["rawContent"], ["renderedContent"], ["retweetedTweet"], ["inReplyToTweetId"], ["outlinks"]],
    columns={"text": ["rawContent", "content", "renderedContent"], "urls": ["links", "outlinks"]},
)
