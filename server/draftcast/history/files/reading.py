"""Recognises each file by its content, and hands it to its reader."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack

from draftcast.errors import InvalidInputError
from draftcast.history.files.inputs import Input, Source, inputs_of
from draftcast.history.files.json_posts import read_json
from draftcast.history.files.options import ReadOptions
from draftcast.history.files.problems import in_file
from draftcast.history.files.tables import read_tables
from draftcast.history.files.x_archive import Archive, part_kind
from draftcast.history.findings import Finding
from draftcast.terminal import printable

# After at most a few lines of something else, which the JSON reader will then point out.
_JSON = re.compile(r"""(?:[^\n,;\t]*\n){0,3}?\s*(?:\{\s*(?:["'}]|$)|\[\s*(?:[][{"]|$))""")
_ACCOUNT = re.compile(r'\s*\{\s*"account"\s*:\s*\{[^{}]*"made_up"\s*:')
_REFUSALS = {
    rb"\x1f\x8b": "This is packed with gzip. Unpack it and import what is inside. (A Mastodon archive in .tar.gz "
    "is too old to hold counts: connect the account by its handle instead.)",
    rb"(?s).\xa2eroots": "A Bluesky CAR export holds no counts. Connect the account by its handle instead.",
    rb"(?i)\s*(?:<!doctype|<html|%PDF)": "This is a page to read, not an export. Import the archive's ZIP, or a CSV.",
    rb"\s*$": "The file is empty. Choose the one with your posts.",
}


def read_files(files: Iterable[tuple[str, Source]], options: ReadOptions) -> Iterator[Finding]:
    """Each file comes with the name to call it by. Raises on the first thing that cannot be read."""
    archives: dict[object, list[tuple[str, Input]]] = defaultdict(list)
    with ExitStack() as opened:
        for name, source in ((printable(name), source) for name, source in files):
            with in_file(name):
                inputs = list(inputs_of(source, name, opened))
            for file in inputs:
                with in_file(file.name):
                    start = _start(file)
                    if kind := part_kind(start):
                        archives[file.origin].append((kind, file))
                    elif _ACCOUNT.match(start):
                        from draftcast.history.files.account_file import read_account

                        yield from read_account(file)
                    else:
                        yield from (read_json if _JSON.match(start) else read_tables)(file, options)
        for parts in archives.values():
            yield from Archive(options.author).read(parts)


def _start(file: Input) -> str:
    head = file.head()
    for pattern, problem in _REFUSALS.items():
        if re.match(pattern, head):
            raise InvalidInputError(problem)
    return head.decode(json.detect_encoding(head), errors="replace")
