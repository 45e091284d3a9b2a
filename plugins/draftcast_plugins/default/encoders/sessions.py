"""Runs an ONNX model on one core, or on two while someone waits and the machine has room."""

import ctypes
import os
import threading
import time
from functools import cached_property
from pathlib import Path
from typing import Any
from weakref import WeakSet

from draftcast.plugin import Array

CROWDED_SECONDS = 0.1  # after two runs have overlapped, since a second core is then someone else's

_alive: "WeakSet[Sessions]" = WeakSet()


class Sessions:
    """Both give the same numbers."""

    def __init__(self, graph: Path, weights: dict[str, Array]) -> None:
        """`weights` are those that the graph only names, unless they lie beside it."""
        from onnxruntime import OrtValue

        self._graph, self._weights = graph, {name: OrtValue.ortvalue_from_numpy(it) for name, it in weights.items()}
        self._hurrying, self._crowded_until = threading.Lock(), 0.0
        self._on_two = self._open(min(os.cpu_count() or 1, 2))
        self.inputs: list[str] = [each.name for each in self._on_two.get_inputs()]
        self.metadata: dict[str, str] = self._on_two.get_modelmeta().custom_metadata_map
        _alive.add(self)

    def run(self, feed: dict[str, Array], *, hurry: bool) -> Array:
        """The first output. A hurried run takes two thirds of the time, and a third more work."""
        if not hurry:
            return _first(self._on_one, feed)
        if not self._hurrying.acquire(blocking=False):
            self._crowded_until = time.monotonic() + CROWDED_SECONDS
            return _first(self._on_one, feed)
        try:
            return _first(self._on_one if time.monotonic() < self._crowded_until else self._on_two, feed)
        finally:
            self._hurrying.release()

    @cached_property
    def _on_one(self) -> Any:
        return self._open(1)

    def _open(self, threads: int) -> Any:
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.inter_op_num_threads = threads, 1
        options.add_session_config_entry("session.force_spinning_stop", "1")  # the second thread sleeps between runs
        options.add_external_initializers(list(self._weights), list(self._weights.values()))
        return onnxruntime.InferenceSession(str(self._graph), options, providers=["CPUExecutionProvider"])


def _first(session: Any, feed: dict[str, Array]) -> Array:
    output: Array = session.run(None, feed)[0]
    return output


def _never_close_inherited() -> None:
    """Closing one waits for its second thread, which a forked process does not have."""
    for sessions in _alive:
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(sessions))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_never_close_inherited)
