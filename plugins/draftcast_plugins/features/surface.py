"""What a reader takes in at a glance: length, attachments, tags, punctuation and voice."""

from collections import Counter
from collections.abc import Mapping
from math import log1p

from draftcast.plugin import Draft, Measures, link_domain

SHORTHAND = frozenset({"rt", "mt", "via", "icymi", "ht"})
FIRST_PERSON = frozenset({"i", "i'm", "i’m", "i've", "i’ve", "i'll", "i’ll", "me", "my"})
FIRST_PLURAL = frozenset({"we", "we're", "we’re", "we've", "we’ve", "us", "our"})
SECOND_PERSON = frozenset({"you", "your", "you're", "you’re", "u"})
VIDEO_SITES = frozenset({"youtube.com", "youtu.be", "vimeo.com", "twitch.tv", "pscp.tv", "vine.co", "tiktok.com"})
SOCIAL_SITES = frozenset({"instagram.com", "facebook.com", "linkedin.com", "threads.net"})
POST_SITES = frozenset({"twitter.com", "mobile.twitter.com", "x.com", "bsky.app"})

# For each measure: how to say that a draft has more of it than usual, and less.
PHRASES: dict[str, tuple[str | None, str | None]] = {
    "media": ("It has an image or video", "It has no image or video"),
    "link": ("It has a link", "It has no link"),
    "attachments": ("More links and images than you usually attach", "Fewer links and images than you usually attach"),
    "text_only": ("It is text alone", None),
    "link_inside": ("The link interrupts the text", None),
    "video_link": ("It links to a video", None),
    "social_link": ("It links to another social network", None),
    "quotes_post": ("It quotes another post", None),
    "length": ("Longer than you usually write", "Shorter than you usually write"),
    "words": ("Longer than you usually write", "Shorter than you usually write"),
    "word_length": ("Longer words than you usually use", "Shorter words than you usually use"),
    "sentences": ("More sentences than you usually write", "Fewer sentences than you usually write"),
    "line_breaks": ("It is broken into lines", "It has fewer line breaks than usual"),
    "hashtag": ("It has a hashtag", "It has no hashtag"),
    "hashtags": ("More hashtags than you usually use", "Fewer hashtags than you usually use"),
    "mention": ("It mentions another account", "It mentions nobody"),
    "mentions": ("More mentions than you usually make", "Fewer mentions than you usually make"),
    "opens_with_mention": ("It opens with a mention", None),
    "opens_with_hashtag": ("It opens with a hashtag", None),
    "opens_in_lower_case": ("It opens in lower case", None),
    "ends_with_full_stop": ("It ends as a full sentence", None),
    "question": ("It asks a question", "It asks no question"),
    "exclamations": ("It has an exclamation mark", "It has no exclamation mark"),
    "quotation": ("It has a quotation", None),
    "colon": ("It has a colon", None),
    "ellipsis": ("It trails off with an ellipsis", None),
    "numbers": ("It gives a number", "It gives no number"),
    "emoji": ("It has emoji", "It has no emoji"),
    "shouted": ("It has words in capitals", None),
    "capitalised": ("More names and capitals than usual", "Fewer names and capitals than usual"),
    "repeated": ("It repeats its words", None),
    "first_person": ("It speaks as “I”", None),
    "first_plural": ("It speaks as “we”", None),
    "second_person": ("It speaks to the reader", None),
    "passes_on": ("It passes on someone else's post", None),
}


class Surface(Measures):
    name = "surface"
    label = "length and format"

    def measure(self, draft: Draft) -> Mapping[str, float]:
        return _attachments(draft) | _layout(draft) | _voice(draft)

    def describe(self, column: str, value: float, usual: float) -> str | None:
        more, less = PHRASES.get(column, (None, None))
        return more if value > usual else less


def _attachments(draft: Draft) -> dict[str, float]:
    sites = {link_domain(link) for link in draft.links}
    # Where the source does not say whether there is media, a `t.co` link may be an image.
    ambiguous = sum("//t.co/" in link for link in draft.links) if draft.has_media is None else 0
    kinds = [token.kind for token in draft.tokens]
    attached = max(len(draft.links), kinds.count("link")) + bool(draft.has_media)
    return {
        "media": bool(draft.has_media),
        "link": len(draft.links) > ambiguous,
        "link_of_unknown_kind": ambiguous > 0,
        "attachments": min(attached, 3),
        "text_only": not attached,
        "link_inside": "link" in kinds and "word" in kinds[kinds.index("link") :],
        "video_link": not sites.isdisjoint(VIDEO_SITES),
        "social_link": not sites.isdisjoint(SOCIAL_SITES),
        "quotes_post": bool(draft.is_quote) or not sites.isdisjoint(POST_SITES),
    }


def _layout(draft: Draft) -> dict[str, float]:
    tokens = [token for token in draft.tokens if token.kind != "link"]
    kinds = Counter(token.kind for token in tokens)
    marks = Counter(token.text for token in tokens if token.kind == "punctuation")
    first = next((token for token in tokens if token.kind != "punctuation"), None)
    distinct = {token.text.lower() for token in tokens}  # so that padding with repeats adds no length
    return {
        "length": log1p(min(sum(map(len, distinct)) + len(distinct), 500) / 20),
        "sentences": log1p(min(sum(map(draft.text.count, (". ", "! ", "? ", ".\n", "!\n", "?\n"))), 6)),
        "line_breaks": log1p(min(draft.text.count("\n"), 8)),
        "hashtag": kinds["hashtag"] > 0,
        "hashtags": log1p(kinds["hashtag"]),
        "mention": kinds["mention"] > 0,
        "mentions": log1p(kinds["mention"]),
        "opens_with_mention": first is not None and first.kind == "mention",
        "opens_with_hashtag": first is not None and first.kind == "hashtag",
        "opens_in_lower_case": first is not None and first.text[0].islower(),
        "ends_with_full_stop": bool(tokens) and tokens[-1].text == ".",
        "question": marks["?"] > 0,
        "exclamations": log1p(min(marks["!"], 3)),
        "quotation": marks['"'] + marks["“"] + marks["«"] + marks["„"] > 0,
        "colon": marks[":"] > 0,
        "ellipsis": marks["…"] > 0 or "..." in draft.text,
        "numbers": log1p(min(kinds["number"], 4)),
        "emoji": log1p(min(kinds["emoji"], 4)),
    }


def _voice(draft: Draft) -> dict[str, float]:
    written = {token.text for token in draft.tokens if token.kind == "word"}
    words, count = set(draft.words), max(len(written), 1)
    return {
        "words": log1p(min(len(words), 70)),
        "word_length": min(sum(map(len, written)) / count, 10),
        "shouted": log1p(min(sum(len(word) > 2 and word.isupper() for word in written), 4)),
        "capitalised": sum(word[0].isupper() for word in written) / count,
        "repeated": 1 - len(words) / len(draft.words) if words else 0,
        "first_person": not words.isdisjoint(FIRST_PERSON),
        "first_plural": not words.isdisjoint(FIRST_PLURAL),
        "second_person": not words.isdisjoint(SECOND_PERSON),
        "passes_on": bool(draft.mentions) and not words.isdisjoint(SHORTHAND),
    }
