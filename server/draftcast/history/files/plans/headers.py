"""What a plan's header says that its column holds. A header is read word by word, so `Go-live date` needs no entry."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from draftcast.history.files.columns import fields_of
from draftcast.history.files.plans.networks import networks_in
from draftcast.history.files.plans.zones import split_zone
from draftcast.posts import FLAGS

OWN_PREFIX = "Draftcast "  # of the columns that a download adds

_FILLER = "the a of at on for to and in s post posts posting tweet social final local de del du la le et y und"
_DATE = "date day weekday dates datum wochentag fecha día dia data jour giorno 日付 曜日 投稿日 予定日 公開日"
_CLOCK = "time times hour slot clock uhrzeit zeit heure hora horario ora orario tijd 時間 時刻 投稿時間 投稿時刻"
_MOMENT = "when datetime timestamp termin 日時 投稿日時 予約日時"
_PLANNING = (
    "scheduled schedule scheduling planned plan publish publishing publication pub send sending go goes live out "
    "launch release target start air run specific publicación programada geplant"
)
_FILE = "url urls link links file files filename name path has with attached"

# Each role: a header needs a word of the first list, and may have others only from the second.
_ROLES = {
    "earliest": ("earliest embargo embargoed notbefore frühestens", f"{_DATE} {_CLOCK} {_PLANNING} until"),
    "latest": ("latest notafter expires expiry spätestens", f"{_DATE} {_CLOCK} {_PLANNING}"),
    "time_zone": ("timezone zone tz zeitzone", "time"),
    "when": (f"{_DATE} {_CLOCK} {_MOMENT} {_PLANNING}", "week"),
    "year": ("year jahr año année", ""),
    "month": ("month monat mes mois", ""),
    "week": ("week wk woche kw semana semaine", "no number"),
    "minute": ("minute minutes min", ""),
    "hashtags": ("hashtag hashtags", ""),
    "has_media": (
        "image images img photo photos picture pictures pic video videos gif media attachment attachments graphic "
        "visual bild bilder foto imagen imagem immagine 画像 写真",
        f"{_FILE} or",
    ),
    "asset": ("asset assets creative artwork", _FILE),
    "urls": ("link links url urls enlace lien リンク", "article page landing destination website share card cta"),
    "text": (
        "text copy message caption content body wording 本文 投稿内容 投稿文 テキスト",
        "draft proposed full main",
    ),
    "author": (
        "account accounts handle username screenname profile page brand konto compte cuenta conta アカウント",
        "name as media id",
    ),
    "network": ("network networks platform platforms channel channels plattform kanal canal 媒体", "name media"),
    "type": ("type format kind", "content"),
    "is_reply": ("reply replying", "is url link id"),
    "is_quote": ("quote", "is"),
}
_WORDS = {role: (set(key.split()), {*f"{key} {rest} {_FILLER}".split()}) for role, (key, rest) in _ROLES.items()}
_PHRASES = {
    r"no(?:t| earlier than) before|no earlier than|window start|^(?:post |publish )?(?:after|from)$": "notbefore",
    r"not after|no later than|window end|^(?:post |publish )?(?:before|until)$|^(?:post|publish) by$": "notafter",
}
_HINTS = {*f"{_DATE} {_CLOCK} {_PLANNING} {_FILLER} optional required format approx exact our my account".split()}
_SHARED_ROLES = {"created_at": "when", "clock": "when", "permalink": "urls"}
_SHARED_ROLES |= {role: role for role in ("text", "author", "network", "type", "urls", *FLAGS)}


class Meaning(NamedTuple):
    role: str = ""
    words: frozenset[str] = frozenset()
    zone: str = ""

    @property
    def sureness(self) -> int:
        """Of a time: `Publish date` outranks `Date`, and that outranks `Created`."""
        if not self.words <= _WORDS["when"][1]:
            return 0
        return 2 if self.words & {*_PLANNING.split(), "post", "posting"} else 1

    @property
    def names_clock(self) -> bool:
        return not self.words.isdisjoint(_CLOCK.split())

    @property
    def names_time(self) -> bool:
        """Unlike `Scheduled`, which may head a column of yes and no."""
        return not self.words.isdisjoint(f"{_DATE} {_CLOCK} {_MOMENT}".split())

    @property
    def names_account(self) -> bool:
        """Unlike `Author`, which may head a column of colleagues."""
        return not self.words.isdisjoint(_WORDS["author"][0])


@lru_cache(maxsize=4096)
def meaning_of(header: str) -> Meaning:
    if header.startswith(OWN_PREFIX):
        return Meaning("own")
    name, zone = split_zone(unicodedata.normalize("NFKC", header[:200]))
    name = re.sub(r"\([^()]*\)|\[[^][]*\]| [-–] .*", " ", name, flags=re.DOTALL)  # what explains the name
    spellings = (name, re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name))
    for phrase in (" ".join(re.findall(r"[^\W\d_]+", each.casefold())) for each in spellings):
        for pattern, word in _PHRASES.items():
            phrase = re.sub(pattern, word, phrase)
        words = frozenset(phrase.split())
        if role := next((role for role, (key, all_) in _WORDS.items() if words & key and words <= all_), None):
            return Meaning(role, words, zone or (_place_in(header) if role == "when" else ""))
    if networks_in(header).only_networks:
        return Meaning("switch", words)
    shared = next(iter(fields_of((name.strip(),), ())), "")
    return Meaning(_SHARED_ROLES.get(shared, ""), words, zone)


def _place_in(header: str) -> str:
    """A name in brackets that is no known zone may still be one, as in `Time (Delhi)`, and is asked about."""
    named = re.search(r"\(((?:[A-Z][a-z]{2,} ?){1,3})(?:time)?\)", header)
    return named[1].strip() if named and named[1].split()[0].casefold() not in _HINTS else ""
