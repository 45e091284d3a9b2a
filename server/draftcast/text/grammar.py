"""The words that hold a sentence together and say nothing of its subject."""

from collections.abc import Mapping
from functools import cache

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
TIME_WORDS = frozenset(
    """today tonight tomorrow yesterday morning afternoon evening night day days week weekend month year time soon
    monday tuesday wednesday thursday friday saturday sunday heute morgen gestern aujourd'hui aujourd’hui demain hier
    hoy mañana ayer hoje amanhã ontem
    oggi domani ieri vandaag сегодня завтра вчера 今天 明天 昨天 今日 明日 昨日""".split()
)


def telling_words(uses: Mapping[str, int]) -> set[str]:
    """Of an author's words, with how often each is used: all but the grammar of English and of their main language."""
    grammar = STOP_WORDS | max(STOP_WORDS, *_other_grammars(), key=lambda words: sum(uses.get(it, 0) for it in words))

    def is_grammar(word: str) -> bool:
        stem = word.replace("’", "'").partition("'")[0]
        return stem in grammar or word.endswith(("n't", "n’t")) or (len(stem) <= 2 and stem.isascii())

    return {word for word in uses if not is_grammar(word)}


@cache
def _other_grammars() -> list[frozenset[str]]:
    """That package's English list is passed over, since it has words such as "research" and "free"."""
    from stop_words import AVAILABLE_LANGUAGES, get_stop_words  # type: ignore[import-untyped]

    return [frozenset(get_stop_words(language)) for language in AVAILABLE_LANGUAGES if language != "english"]
