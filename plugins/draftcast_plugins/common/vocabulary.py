"""English word lists. The files, and their credits, are in `data/`."""

import gzip
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

DATA = files("draftcast_plugins.common") / "data"

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_STOP_WORDS = """
a an the this that these those some any each every either neither no all both few many much more most other another
such own same several enough i me my mine myself we us our ours ourselves you your yours yourself yourselves he him his
himself she her hers herself it its itself they them their theirs themselves one who whom whose which what whatever
am is are was were be been being have has had having do does did doing will would shall should can could may might must
get gets got about above across after against along among around as at before behind below beside between beyond by
down during for from in inside into near of off on onto out over per since than through to toward towards under until
up upon via with within without and but or nor so yet if because although though unless whether while when where why
how here there then now again also already always even ever just not only quite rather still too very
i'm i've i'll i'd we're we've we'll we'd you're you've you'll you'd he's he'll he'd she's she'll she'd it's it'll
they're they've they'll they'd that's there's here's what's who's let's isn't aren't wasn't weren't hasn't haven't
hadn't don't doesn't didn't won't wouldn't can't cannot couldn't shouldn't s
"""  # the last is what the tokeniser leaves of “@name's”
STOP_WORDS = frozenset(_STOP_WORDS.split() + _STOP_WORDS.replace("'", "’").split())


@cache
def english_words() -> Mapping[str, int]:
    """Common English words in lower case, each with its place in the list."""
    words = gzip.decompress((DATA / "english_words.txt.gz").read_bytes()).decode().split()
    return dict(zip(words, range(len(words)), strict=True))


@cache
def sentiment_ratings() -> Mapping[str, float]:
    """VADER's ratings of words, from -4 to 4."""
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text(encoding="utf-8").splitlines()
    return {word: float(rating) for word, rating, _ in (line.split("\t", 2) for line in lines)}
