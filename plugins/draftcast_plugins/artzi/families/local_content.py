"""Artzi's local content features. The paper names four of its 45; the rest are in their spirit."""

from collections.abc import Mapping
from math import log1p

from draftcast.plugin import STOP_WORDS, Draft, Measures
from draftcast_plugins.common.vocabulary import english_words

# Each measure, with what it counts in an author's words.
AMOUNTS = {
    "characters": "characters",
    "words": "words",
    "distinct_words": "different words",
    "stop_words": "small common words",
    "stop_word_share": "small common words for its length",
    "english_words": "dictionary words",
    "english_word_share": "dictionary words for its length",
    "mean_word_length": "letters to a word",
    "longest_word": "letters in its longest word",
    "capitalised_words": "capitalised words",
    "upper_case_words": "words in capitals",
    "stretched_words": "stretched words",
    "non_ascii_words": "words with accents or in another script",
    "hashtags": "hashtags",
    "mentions": "mentions",
    "links": "links",
    "numbers": "numbers",
    "emoji": "emoji",
    "emoticons": "emoticons",
    "punctuation": "punctuation marks",
    "question_marks": "question marks",
    "exclamation_marks": "exclamation marks",
    "full_stops": "full stops",
    "commas": "commas",
    "quotation_marks": "quotation marks",
    "ellipses": "ellipses",
    "currency_signs": "currency signs",
    "line_breaks": "line breaks",
    "first_person": "uses of “I”",
    "first_person_plural": "uses of “we”",
    "second_person": "uses of “you”",
    "third_person": "uses of “he”, “she” and “they”",
    "question_words": "question words",
    "negations": "negations",
    "requests": "requests",
    "thanks": "thanks",
    "greetings": "greetings",
    "laughter": "laughs",
}
FLAGS = {
    "opens_with_mention": "It opens with a mention",
    "opens_with_hashtag": "It opens with a hashtag",
    "ends_with_link": "It ends with a link",
    "ends_with_question": "It ends with a question",
    "media": "It has an image or video",
    "reply": "It is a reply",
    "quote": "It quotes another post",
}
_GROUPS = {
    "first_person": "i me my mine myself i'm i've i'll i'd",
    "first_person_plural": "we us our ours we're we've we'll",
    "second_person": "you your yours you're you've you'll u ur",
    "third_person": "he him his she her hers they them their",
    "question_words": "who what when where why how which anyone",
    "negations": "no not never nothing nobody don't doesn't didn't can't won't isn't aren't",
    "requests": "please pls plz rt retweet repost share help join",
    "thanks": "thanks thank thx ty congrats congratulations",
    "greetings": "hi hello hey morning welcome goodnight",
    "laughter": "lol lmao rofl haha hahaha hehe",
}
GROUP_OF = {word: name for name, words in _GROUPS.items() for word in f"{words} {words.replace(chr(39), '’')}".split()}
EMOTICONS = frozenset(":) :-) :( :-( ;) ;-) :D :-D :P :-P :p :/ :'( <3 =) xD".split())
MARKS = {
    "question_marks": "?",
    "exclamation_marks": "!",
    "full_stops": ".",
    "commas": ",",
    "quotation_marks": '"“”«»„',
    "currency_signs": "$€£¥",
}
NAME_OF_MARK = {mark: name for name, marks in MARKS.items() for mark in marks}
NAME_OF_KIND = {"hashtag": "hashtags", "mention": "mentions", "number": "numbers", "emoji": "emoji"}


class LocalContent(Measures):
    """Amounts are given as log(1 + amount), which trees ignore and a linear model needs."""

    name = "local-content"
    label = "what the text is made of"
    joins_default = False
    may_be_unknown = ("media",)

    def measure(self, draft: Draft) -> Mapping[str, float | None]:
        amounts = dict.fromkeys(AMOUNTS, 0.0)
        _count_tokens(draft, amounts)
        _count_words(draft.words, amounts)
        text = draft.text
        amounts["links"] = len(draft.links)
        amounts["line_breaks"] = text.count("\n")
        amounts["ellipses"] = text.count("…") + text.count("...")
        amounts["emoticons"] = sum(map(EMOTICONS.__contains__, text.split()))
        first, last = (draft.tokens[0].kind, draft.tokens[-1].kind) if draft.tokens else (None, None)
        return dict(zip(amounts, map(log1p, amounts.values()), strict=True)) | {
            "opens_with_mention": first == "mention",
            "opens_with_hashtag": first == "hashtag",
            "ends_with_link": last == "link",
            "ends_with_question": text.endswith("?"),
            "media": draft.has_media,
            "reply": draft.kind != "original",
            "quote": bool(draft.is_quote),
        }

    def describe(self, column: str, value: float, usual: float) -> str | None:
        if column in AMOUNTS:
            return f"{'More' if value > usual else 'Fewer'} {AMOUNTS[column]} than you usually have"
        return FLAGS.get(column) if value else None


def _count_tokens(draft: Draft, amounts: dict[str, float]) -> None:
    amounts["characters"] = len(draft.text)
    for kind, text, _, _ in draft.tokens:
        if kind == "word":
            if text[0].isupper():
                amounts["upper_case_words" if len(text) > 1 and text.isupper() else "capitalised_words"] += 1
        elif kind == "punctuation":
            amounts["punctuation"] += 1
            if text in NAME_OF_MARK:
                amounts[NAME_OF_MARK[text]] += 1
        elif kind == "link":
            amounts["characters"] -= len(text)  # an address is as long as its shortener made it
        else:
            amounts[NAME_OF_KIND[kind]] += 1


def _count_words(words: tuple[str, ...], amounts: dict[str, float]) -> None:
    if not words:
        return
    english = english_words()
    for word in words:
        if word in GROUP_OF:
            amounts[GROUP_OF[word]] += 1
        if word in STOP_WORDS:
            amounts["stop_words"] += 1
            amounts["english_words"] += 1
        elif word.removesuffix("'s").removesuffix("’s") in english:
            amounts["english_words"] += 1
        else:
            amounts["non_ascii_words"] += not word.replace("’", "").isascii()
            amounts["stretched_words"] += any(letter * 3 in word for letter in set(word))
    amounts["words"], amounts["distinct_words"] = len(words), len(set(words))
    amounts["stop_word_share"] = amounts["stop_words"] / len(words)
    amounts["english_word_share"] = amounts["english_words"] / len(words)
    amounts["mean_word_length"] = sum(map(len, words)) / len(words)
    amounts["longest_word"] = max(map(len, words))
