"""Turns files, folders and ZIPs into the files worth reading. Nothing else in an archive is ever opened."""

import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from draftcast.errors import InvalidInputError, TooLargeError
from draftcast.streams import Opener
from draftcast.terminal import printable

Source = Path | Opener

MAX_UNPACKED_BYTES = 4 * 2**30  # of the members read, together
MAX_PACKING_RATIO = 200  # real posts pack about 20 to 1, and a ZIP bomb about 1,000 to 1
_ANY_RATIO_BYTES = 20 * 2**20

# web/static/archive.js picks the same members in the browser.
_ARCHIVE_MEMBER = re.compile(
    r"(?:^|/)(?:(?:tweets?|(?:note|community)-tweet)(?:-part\d+)?\.js|account\.js|manifest\.js|outbox\.json"
    r"|tweets/\d{4}_\d\d\.js)$"
)
_DATA_FILE = re.compile(r"\.(?:csv|tsv|xlsx|xls|ods|json|jsonl|ndjson)$", re.IGNORECASE)
_HIDDEN = re.compile(r"(?:^|/)(?:\.|__MACOSX/|~\$|assets/)")
_WORKBOOK_MEMBERS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_USELESS_ARCHIVES = {
    r"(?:^|/)(?:Your archive\.html|data/[\w-]+\.js|data/\w+_media/.*)$": "This part of an X archive holds no posts. "
    "Import the part that has data/tweets.js.",
    r"(?:^|/)(?:threads_and_replies\.json|Shares(?:_\d+)?\.csv)$": "Threads and LinkedIn exports hold no counts, and "
    "Draftcast reads only X, Bluesky and Mastodon. Import the archive of one of those.",
}


@dataclass(frozen=True)
class Input:
    name: str  # for messages
    open: Opener
    origin: object = None  # files that share one may be parts of one archive

    @classmethod
    def at(cls, path: Path, name: str | None = None) -> "Input":
        return cls(name or str(path), lambda: path.open("rb"), path.resolve().parent)

    def head(self, size: int = 4096) -> bytes:
        with self.open() as stream:
            return stream.read(size)


def inputs_of(source: Source, name: str, opened: ExitStack) -> Iterator[Input]:
    if isinstance(source, Path) and source.is_dir():
        found = sorted(file.relative_to(source).as_posix() for file in source.rglob("*") if file.is_file())
        yield from (Input.at(source / member, f"{name}/{printable(member)}") for member in _needed(found))
        return
    whole = Input.at(source, name) if isinstance(source, Path) else Input(name, source)
    if whole.head(4) not in (b"PK\x03\x04", b"PK\x05\x06"):
        yield whole
        return
    stream = opened.enter_context(whole.open())
    archive = opened.enter_context(zipfile.ZipFile(stream))
    if _WORKBOOK_MEMBERS.intersection(archive.namelist()):
        yield whole
        return
    members = [archive.getinfo(member) for member in _needed(sorted(set(archive.namelist())))]
    check_members(members, stream.seek(0, os.SEEK_END))
    for member in members:
        folder = (source, member.filename.rpartition("/")[0])
        yield Input(f"{name}/{printable(member.filename)}", partial(archive.open, member), folder)


def check_members(members: list[zipfile.ZipInfo], archive_size: int, limit: int = MAX_UNPACKED_BYTES) -> None:
    """Refuse a bomb by the sizes that it declares; `zipfile` never unpacks past them."""
    unpacked = sum(member.file_size for member in members)
    packed = min(sum(member.compress_size for member in members), archive_size)
    if unpacked > limit or unpacked > max(_ANY_RATIO_BYTES, MAX_PACKING_RATIO * packed):
        raise TooLargeError(
            f"It would unpack to {unpacked:,} bytes; the limit is {limit:,}, or {MAX_PACKING_RATIO} times its packed "
            "size. If it is a real export, unpack it and import the files, or save the sheet as CSV."
        )
    if any(member.flag_bits & 1 or member.compress_type not in (0, zipfile.ZIP_DEFLATED) for member in members):
        raise InvalidInputError("The ZIP has a password or unusual packing. Unpack it and import the folder.")


def _needed(names: Iterable[str]) -> list[str]:
    visible = [name for name in names if not _HIDDEN.search(name)]
    if members := list(filter(_ARCHIVE_MEMBER.search, visible)):
        return members
    own = [name for name in visible if re.search(r"(?:^|/)posts\.jsonl$", name)]
    if beside := [each for name in own if (each := name.removesuffix("posts.jsonl") + "account.json") in visible]:
        return beside + own  # Draftcast's download of everything about an author
    for pattern, problem in _USELESS_ARCHIVES.items():
        if any(re.search(pattern, name) for name in visible):
            raise InvalidInputError(problem)
    if members := list(filter(_DATA_FILE.search, visible)):
        return members
    raise InvalidInputError("It holds no tweets.js, outbox.json, spreadsheet or JSON file. Choose your export.")
