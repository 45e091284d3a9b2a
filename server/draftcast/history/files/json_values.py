"""Reads JSON Lines and long JSON arrays a value at a time, with line numbers and within limits of size and nesting."""

import io
import json
import re
from collections.abc import Iterator
from typing import IO, Any

from draftcast.errors import InvalidInputError, TooLargeError

MAX_VALUE_CHARACTERS = 20_000_000  # one post, or one page of an API
LISTS = ("orderedItems", "feed", "posts", "statuses", "tweets", "items")  # where wrapping objects keep their posts

_CHUNK = 1 << 20
_TOO_LONG = object()
_MARKS = frozenset('{[,"')
_SPACE = re.compile(r"[\s\ufeff]*")  # files joined end to end keep their byte order marks
_decode = json.JSONDecoder(strict=False).raw_decode


def open_json(stream: IO[bytes]) -> io.TextIOWrapper:
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)[:4]))


def json_values(stream: IO[str], *, after: str = "") -> Iterator[tuple[int, Any]]:
    """Each value with the line that it starts on. Arrays, and the `LISTS` of objects, give their items instead.

    Everything up to the first `after` is skipped.
    """
    try:
        reader = _Reader(stream, after)
        while start := reader.peek():
            if start == "[":
                yield from reader.items()
            elif start == ",":  # an array whose brackets were cut off
                reader.take(",")
            elif start == ";" and after:
                return
            else:
                yield from reader.unwrapped(is_object=start == "{")
    except UnicodeError:
        raise InvalidInputError("The text is not in UTF-8, as JSON must be. Save it as UTF-8.") from None


class _Reader:
    def __init__(self, stream: IO[str], after: str) -> None:
        self._stream, self._text = stream, stream.read(_CHUNK)
        self._at = self._text.find(after) + 1 if after else 0
        self._line, self._counted, self._size = 1, 0, 0

    def peek(self) -> str:
        if (next_up := self._text[self._at : self._at + 1]) in _MARKS:
            return next_up
        while True:
            self._at = _SPACE.match(self._text, self._at).end()  # type: ignore[union-attr]
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def take(self, *marks: str) -> str:
        if (mark := self.peek()) not in marks:
            raise self._broken(f"expected {' or '.join(marks)}" if mark else "the file ends too soon", self._at)
        self._at += 1
        return mark

    def items(self) -> Iterator[tuple[int, Any]]:
        self.take("[")
        while self.peek() != "]":
            line, item = self._value()
            yield from ((line, inner) for inner in (item if isinstance(item, list) else _listed(item)))
            if self.take(",", "]") == "]":
                return
        self.take("]")

    def unwrapped(self, *, is_object: bool) -> Iterator[tuple[int, Any]]:
        """An object too long for what has been read is taken member by member, so that its list streams."""
        line, value = self._value(patient=not is_object)
        if value is not _TOO_LONG:
            for item in _listed(value):
                yield line, item
            return
        rest, size, streamed = {}, 0, False
        self.take("{")
        while self.peek() != "}":
            name = str(self._value()[1])
            self.take(":")
            if name in LISTS and self.peek() == "[":
                yield from self.items()
                streamed = True
            else:
                rest[name] = self._value()[1]
                self._check_size(size := size + self._size + len(name))
            if self.peek() != "}":
                self.take(",")
        self.take("}")
        if not streamed:
            yield line, rest

    def _value(self, *, patient: bool = True) -> tuple[int, Any]:
        self.peek()
        line = self._line_at(self._at)
        while True:
            try:
                value, end = _decode(self._text, self._at)
            except json.JSONDecodeError as error:
                may_be_cut = error.pos > len(self._text) - 16 or error.msg.startswith("Unterminated")
                if may_be_cut and not patient and len(self._text) - self._at >= _CHUNK:
                    return line, _TOO_LONG
                if not may_be_cut or not self._read_more():
                    raise self._broken(error.msg.removesuffix(" at").lower(), error.pos, line) from None
            except (RecursionError, ValueError):
                raise TooLargeError(f"Line {line} nests too deeply, or has too long a number, to be a post.") from None
            else:
                if end < len(self._text) or not self._read_more():  # a number may go on
                    self._size, self._at = end - self._at, end
                    return line, value

    def _read_more(self) -> bool:
        self._check_size(len(self._text) - self._at)
        more = self._stream.read(max(_CHUNK, len(self._text) - self._at))
        if more:
            self._line_at(self._at)
            self._text, self._at, self._counted = self._text[self._at :] + more, 0, 0
        return bool(more)

    def _check_size(self, size: int) -> None:
        if size > MAX_VALUE_CHARACTERS:
            raise TooLargeError(
                f"Line {self._line} has over {MAX_VALUE_CHARACTERS:,} characters. Put one post on each line."
            )

    def _line_at(self, position: int) -> int:
        self._line += self._text.count("\n", self._counted, position)
        self._counted = position
        return self._line

    def _broken(self, problem: str, position: int, start: int | None = None) -> InvalidInputError:
        line = self._line_at(position)
        where = f" at line {line}" if start not in (None, line) else ""
        return InvalidInputError(
            f"Line {start or line} is not valid JSON ({problem}{where}). Mend or remove it, or get the file again."
        )


def _listed(value: Any) -> list[Any]:
    if isinstance(value, dict) and "text" not in value and not value.keys().isdisjoint(LISTS):
        return next((value[name] for name in LISTS if isinstance(value.get(name), list)), [value])
    return [value]
