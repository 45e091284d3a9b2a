"""What a row's cells say of its post: that it is a reply, a repost or a quote, and what it has attached."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any

from draftcast.history.files.cells import cell_text, links_in
from draftcast.history.handles import author_at, post_id_at
from draftcast.history.values import is_unknown, parse_flag
from draftcast.layouts import MARKS
from draftcast.posts import FLAGS, Author

Cells = Mapping[str, Any]  # by field; a field that gathers several columns has a list

_NOTHING = re.compile(r"xna|<na>|nat|character\(0|list|original|text|text only|link|no \w+|keine?s?|aucune?|-1")
_PREFIXED_ID = re.compile(r"(?:x|id:? ?|i)(?=\d+$)", re.IGNORECASE)  # so that a spreadsheet leaves the digits alone
_ROUNDED = re.compile(r"\d{15}0{3,}|\d[.,]\d+[eE]\+?\d+")
_GROUPED = re.compile(r"\d{1,3}(?:[,.\s]\d{3}){2,6}")
_WITH_POINT = re.compile(r"(\d{1,25})[.,]0+")
_DID = re.compile(r"did:\w+:[\w.:-]+")
_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z])|_")
_TYPES = {
    "is_quote": re.compile(r"\bquote|\bzitat|with comment|embed\.record"),
    "is_repost": re.compile(r"\b(?:retweet|repost|reblog|reskeet)(?:ed)?\b(?! with comment)|^(?:rt|boost)$"),
    "is_reply": re.compile(r"\b(?:repl(?:y|ies|ied)|antwort|réponse|respuesta|resposta|risposta)\b|^comment$"),
    "has_media": re.compile(r"\b(?:photo|foto|image|picture|video|gif|carousel|album|gallery|media)s?\b"),
}
_NO_MEDIA = re.compile(r"^(?:text|link)\b|embed\.external")
_TYPE_KEY = re.compile(r"""\btype["']?\s*[:=]\s*["']?([\w.#]+)""")
_HANDLE_KEY = re.compile(r"""\b(?:screen_name|username|handle|acct)["']?\s*[:=]\s*["']([^"']+)""")
_EXPANDED = re.compile(r"""expanded_?url["']?\s*[:=]\s*["']([^"']+)""", re.IGNORECASE)
_X_MEDIA = re.compile(r"https?://(?:pic\.(?:twitter|x)\.com/|(?:twitter|x)\.com/\w+/status/\d+/(?:photo|video)/)")
_WRAPPED = re.compile(r"https?://t\.co/")


def is_marked(cell: object) -> bool:
    """Whether a cell holds anything but a way to write nothing or no, such as `NA`, `[]` or `FALSE`."""
    bare = str(cell)[:60].strip("[]{}()\"' ").casefold()
    with suppress(ValueError):
        return bool(parse_flag(bare))
    return not _NOTHING.fullmatch(bare)


def reference(cell: object) -> str:
    """The id that a cell gives, as such or in an address; or else the handle."""
    if type(cell) is str and cell.isdecimal():
        return cell
    written = cell_text(cell).strip(" '=\"@\t")
    if "/" in written:
        return post_id_at(written) or written
    if _GROUPED.fullmatch(written):
        return "".join(filter(str.isdecimal, written))
    if whole := _WITH_POINT.fullmatch(written):
        return whole[1]
    return written[prefix.end() :] if (prefix := _PREFIXED_ID.match(written)) else written


def handle_in(cell: object) -> str:
    """A data frame may keep the whole profile in the cell."""
    written = str(cell).strip()
    return found[1] if written.endswith(("}", ")")) and (found := _HANDLE_KEY.search(written)) else written


def is_rounded(cell: object) -> bool:
    """Whether a long id has lost its last digits to a spreadsheet."""
    if type(cell) is str and cell.isdecimal() and not cell.endswith("000"):
        return False
    if isinstance(cell, float):
        return cell >= 1e15
    if whole := _WITH_POINT.fullmatch(str(cell)):  # digits that no float can hold never went through one
        return int(whole[1]) > 2**53 and int(float(whole[1])) == int(whole[1])
    return bool(_ROUNDED.fullmatch(reference(cell)))


def account_id(cells: Cells) -> str:
    """The network's own id for the row's author, which a Bluesky post's address holds too."""
    if "author_id" in cells:
        return reference(cells["author_id"])
    return did[0] if (did := _DID.search(str(cells.get("permalink", "")))) else ""


def types_in(cells: Iterable[object]) -> dict[str, bool]:
    """The flags that words such as `Photo` or `replied_to` set."""
    found: dict[str, bool] = {}
    for cell in cells:
        words = _WORD_START.sub(" ", _type_words(cell)).casefold().strip()
        if _NO_MEDIA.search(words):
            found.setdefault("has_media", False)
        found |= {flag: True for flag, pattern in _TYPES.items() if pattern.search(words)}
    return found


def _type_words(cell: object) -> str:
    """A list of objects has a type for each, and those of what they hold in turn do not count."""
    if isinstance(cell, str) and cell.startswith("[{"):
        with suppress(ValueError, RecursionError):
            cell = json.loads(cell)
    if isinstance(cell, list | dict):
        items = cell if isinstance(cell, list) else [cell]
        return " ".join(str(it.get("type", it.get("$type")) if isinstance(it, dict) else it) for it in items)
    return " ".join(_TYPE_KEY.findall(str(cell))) or str(cell)[:200]


class Marks:
    """Shown every row first, it knows which replies answer their own author."""

    def __init__(self, fields: Collection[str]) -> None:
        self._fields = frozenset(fields)
        self._names_parents = not self._fields.isdisjoint(("reply_to", "reply_to_author"))
        self._refers = not self._fields.isdisjoint(("reply_to", "conversation"))
        self._unmarked = self._fields.isdisjoint((*MARKS, *FLAGS, "type", "conversation", "urls", "permalink"))
        self._posts: set[int] = set()  # each id with its author, hashed
        self._reposts = not self._fields.isdisjoint(("is_repost", "repost_of", "type"))
        self._writers: set[str] = set()  # who has a row that is no repost
        self._typed: set[str] = set()  # the flags that some row's type sets

    def see(self, cells: Cells) -> None:
        if self._refers:
            unlinked = {**cells, "permalink": ""}  # the links may turn out not to be the posts' own
            ids = [cells[name] for name in ("id", "permalink") if name in cells]
            self._posts.update(_key(row, post) for row in (cells, unlinked) for post in ids)
        if self._reposts:
            flags = [flag for flag, value in types_in(cells.get("type", ())).items() if value]
            self._typed.update(flags)
            marks = (cells.get("is_repost", ""), *cells.get("repost_of", ()))
            if "is_repost" not in flags and not any(map(is_marked, marks)):
                self._writers.add(_whose(cells))

    def is_only_reposted(self, cells: Cells) -> bool:
        """Whether a repost's row names whoever wrote the post, as Bluesky's feeds do, and not who reposted it."""
        return "author" in cells and "reposted_by" not in cells and _whose(cells) not in self._writers

    def has(self, flag: str) -> bool:
        """Whether the table tells this flag."""
        fields = {
            "is_reply": ("reply_to", "reply_to_author", "conversation"),
            "is_repost": ("repost_of", "reposted_by"),
        }
        return flag in self._typed or not self._fields.isdisjoint((flag, *fields[flag]))

    def read(self, cells: Cells, author: Author, post_id: str | None, text: str) -> dict[str, Any]:
        """Fields in the native format."""
        if self._unmarked and not text.startswith(("@", "RT @")):
            return {}
        found: dict[str, Any] = types_in(cells["type"]) if "type" in cells else {}
        for flag, name in (("is_repost", "repost_of"), ("is_quote", "quote_of"), ("has_media", "media")):
            if name in self._fields:
                found[flag] = found.get(flag) or any(map(is_marked, cells.get(name, ())))
        if any(map(is_marked, cells.get("reposted_by", ()))) or text.startswith("RT @"):
            found["is_repost"] = True
        if "urls" in cells:
            found |= _links(cells["urls"])
        addresses_someone = author.network == "x" and text.startswith("@")
        is_reply = found.get("is_reply") or self._is_reply(cells, post_id)
        if is_reply is None and not self.has("is_reply") and addresses_someone:
            is_reply = True
        if is_reply is not None:
            found["is_reply"] = is_reply and not found.get("is_repost")
            if self._names_parents or self._refers:
                found["continues_thread"] = found["is_reply"] and self._answers_self(cells, author, addresses_someone)
        return {name: value for name, value in found.items() if name == "urls" or _yields(cells, name, value)}

    def _is_reply(self, cells: Cells, post_id: str | None) -> bool | None:
        if self._names_parents:  # surer than the conversation, which an edited post keeps from its first version
            return any(map(is_marked, (*cells.get("reply_to", ()), *cells.get("reply_to_author", ()))))
        if "conversation" not in self._fields:
            return None
        if not is_marked(cells.get("conversation", "")):
            return False
        root, own = reference(cells["conversation"]), post_id or reference(cells.get("id", ""))
        with suppress(ValueError):
            if is_rounded(cells["conversation"]) or (post_id is None and is_rounded(own)):  # only a wide gap shows
                root_number, own_number = (float(each.replace(",", ".")) for each in (root, own))
                return abs(root_number - own_number) > 1e-5 * own_number or str(cells.get("text"))[:1] == "@"
        return root != own if own else None

    def _answers_self(self, cells: Cells, author: Author, addresses_someone: bool) -> bool | None:
        parents = [cell for cell in cells.get("reply_to", ()) if is_marked(cell)]
        if any(_key(cells, parent) in self._posts for parent in parents):
            return True
        people = {reference(cell) for cell in cells.get("reply_to_author", ()) if is_marked(cell)}
        for parent in map(str, parents):
            linked, did = author_at(parent), _DID.search(parent)
            people |= {did[0] if did else linked.handle if linked else reference(parent) * parent.startswith("@")}
        people, own_id = {person.lower() for person in people if person}, account_id(cells).lower()
        if author.handle in people or own_id in people:
            return True
        if addresses_someone or any(own_id or not (each.isdecimal() or each.startswith("did:")) for each in people):
            return False
        in_own_conversation = "conversation" in cells and _key(cells, cells["conversation"]) in self._posts
        return True if in_own_conversation and author.network == "x" else None


def _whose(cells: Cells) -> str:
    return str(account_id(cells) or cells.get("author") or str(cells.get("permalink", "")).rpartition("/")[0]).lower()


def _key(cells: Cells, post: object) -> int:
    return hash((_whose(cells), reference(post)))


def _yields(cells: Cells, flag: str, value: object) -> bool:
    """Whether a flag's own column, if any, gives way: it is empty, or another column sets the flag."""
    return value is True or is_unknown(cells.get(flag))


def _links(cells: Iterable[object]) -> dict[str, Any]:
    links: list[str] = []
    for cell in cells:
        others = set(links)
        links += [link for link in _links_in_cell(cell) if link not in others]
    kept = [link for link in links if not _X_MEDIA.match(link)]
    found: dict[str, Any] = {"urls": [link for link in kept if not _WRAPPED.match(link)] or kept}
    return found | {"has_media": True} if len(kept) < len(links) else found


def _links_in_cell(cell: object) -> list[str]:
    """It may be a list of X's entities, with each link wrapped too, its pictures, and the media's own address."""
    if isinstance(cell, list) and all(type(each) is str and each.startswith("http") for each in cell):
        return cell
    return _EXPANDED.findall(str(cell)) or links_in(str(cell).replace("\\/", "/"))
