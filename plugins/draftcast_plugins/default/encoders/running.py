"""A sentence encoder on ONNX Runtime."""

import json
import math
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from draftcast.plugin import Array, digest_of
from draftcast_plugins.default.encoders.sessions import Sessions

MOST_TOKENS = 128
MOST_CHARACTERS = 2000  # more than MOST_TOKENS can hold; spares the tokeniser a very long draft
UNREADABLE = "\N{EGYPTIAN HIEROGLYPH A001}"
START, END, UNKNOWN = 0, 2, 3  # XLM-R's numbers; those of its other pieces are SentencePiece's plus one

# Runs three of the default English model's six layers, with the weights in its published file. See fitting/encoder.py.
ABRIDGED = Path(__file__).with_name("abridged.onnx")
PLACES = ABRIDGED.with_suffix(".json")  # each weight's type, shape and offset in that file
PUBLISHED = "cb5c87937e5faa00"  # that file's fingerprint


class Encoder:
    """Encodes one text at a time: a quantised model scales by its whole input, so batches would change the vectors."""

    def __init__(self, model: Path, tokenizer: Path, *, abridge: bool = True) -> None:
        digest = digest_of(tokenizer, model)
        if abridge and digest == PUBLISHED:
            self._sessions, digest = Sessions(ABRIDGED, _published_weights(model)), digest_of(tokenizer, ABRIDGED)
        else:
            self._sessions = Sessions(model, {})
        self._tokenise = _json_tokeniser(tokenizer) if tokenizer.suffix == ".json" else _piece_tokeniser(tokenizer)
        self._markers = len(self._ids(""))
        self._unknown = self._ids(UNREADABLE)[-1 - self._markers // 2]
        self.fingerprint = self._sessions.metadata.get("fingerprint", digest)  # a model converted here states its own

    @cached_property
    def width(self) -> int:
        return len(self._run(self._ids("width"), hurry=True))

    def encode(self, text: str, *, hurry: bool = False) -> Array:
        """A unit vector, or zeros for a text that the model mostly cannot read."""
        vector = self.unscaled(text, hurry=hurry)
        unit: Array = (vector / (np.linalg.norm(vector) or 1)).astype(np.float16)
        return unit

    def unscaled(self, text: str, *, hurry: bool = False) -> Array:
        ids = self._ids(text[:MOST_CHARACTERS])
        unreadable = 2 * np.count_nonzero(ids == self._unknown) >= len(ids) - self._markers
        return np.zeros(self.width, np.float32) if unreadable else self._run(ids, hurry=hurry)

    def _ids(self, text: str) -> Array:
        return np.array(self._tokenise(text), np.int64)

    def _run(self, ids: Array, *, hurry: bool) -> Array:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids))[None] for name in self._sessions.inputs}
        output: Array = self._sessions.run(feed, hurry=hurry)[0]
        return output.mean(axis=0) if output.ndim == 2 else output


def _published_weights(model: Path) -> dict[str, Array]:
    return {
        name: np.fromfile(model, kind, math.prod(shape), offset=offset).reshape(shape)
        for name, (kind, shape, offset) in json.loads(PLACES.read_bytes()).items()
    }


def _json_tokeniser(path: Path) -> Callable[[str], Sequence[int]]:
    from tokenizers import Tokenizer, Truncation

    settings: Any = Tokenizer.from_file(str(path))
    settings.padding, settings.truncation = None, Truncation(max_length=MOST_TOKENS)
    tokenizer = settings.compile()
    return lambda text: tokenizer.encode(text).ids


def _piece_tokeniser(path: Path) -> Callable[[str], Sequence[int]]:
    """For 250,000 pieces it takes 50 MB in each process, where `tokenizers` takes 330."""
    from sentencepiece import SentencePieceProcessor

    pieces = SentencePieceProcessor(model_proto=path.read_bytes())

    def tokenise(text: str) -> list[int]:
        numbers = pieces.encode(text.encode(errors="replace"))[: MOST_TOKENS - 2]
        return [START, *(number + 1 if number else UNKNOWN for number in numbers), END]

    return tokenise
