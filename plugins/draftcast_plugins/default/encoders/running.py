"""A sentence encoder on ONNX Runtime."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from draftcast.plugin import Array, digest_of

MOST_TOKENS = 128
MOST_CHARACTERS = 2000  # more than MOST_TOKENS can hold; spares the tokeniser a very long draft
UNREADABLE = "\N{EGYPTIAN HIEROGLYPH A001}"
START, END, UNKNOWN = 0, 2, 3  # XLM-R's numbers; those of its other pieces are SentencePiece's plus one


class Encoder:
    """Encodes one text at a time: a quantised model scales by its whole input, so batches would change the vectors."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])
        self._inputs = [each.name for each in self._session.get_inputs()]
        self._tokenise = _json_tokeniser(tokenizer) if tokenizer.suffix == ".json" else _piece_tokeniser(tokenizer)
        self._markers = len(self._ids(""))
        self._unknown = self._ids(UNREADABLE)[-1 - self._markers // 2]
        stated = self._session.get_modelmeta().custom_metadata_map.get("fingerprint")  # by a model converted here
        self.fingerprint: str = stated or digest_of(tokenizer, model)

    @cached_property
    def width(self) -> int:
        return len(self._run(self._ids("width")))

    def encode(self, text: str) -> Array:
        """A unit vector, or zeros for a text that the model mostly cannot read."""
        ids = self._ids(text[:MOST_CHARACTERS])
        if 2 * np.count_nonzero(ids == self._unknown) >= len(ids) - self._markers:
            return np.zeros(self.width, np.float16)
        vector = self._run(ids)
        unit: Array = (vector / np.linalg.norm(vector)).astype(np.float16)
        return unit

    def _ids(self, text: str) -> Array:
        return np.array(self._tokenise(text), np.int64)

    def _run(self, ids: Array) -> Array:
        given = {"input_ids": ids, "attention_mask": np.ones_like(ids)}
        feed = {name: given.get(name, np.zeros_like(ids))[None] for name in self._inputs}
        output: Array = self._session.run(None, feed)[0][0]
        return output.mean(axis=0) if output.ndim == 2 else output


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
