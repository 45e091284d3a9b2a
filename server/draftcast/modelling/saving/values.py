"""Values as JSON beside arrays. Each comes back as the type that it was, or is refused."""

import json
from collections import Counter, defaultdict
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Any

import numpy as np

from draftcast.plugin import Array, Author

TAG = "$"
_PLAIN = frozenset({str, int, float, bool, type(None)})
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset)}
_FACTORIES = {kind.__name__: kind for kind in (int, float, list, set, dict, Counter)}  # of a defaultdict
_MOMENTS: dict[str, type[date]] = {"datetime": datetime, "date": date}


class ValueWriter:
    def __init__(self) -> None:
        self.arrays: dict[str, Array] = {}

    def json(self, value: Any) -> str:
        return json.dumps(self.encode(value), separators=(",", ":"))

    def encode(self, value: Any) -> Any:
        if type(value) in _PLAIN:
            return value
        if type(value) is list:
            return value if _PLAIN.issuperset(map(type, value)) else [self.encode(item) for item in value]
        if type(value) in _COLLECTIONS.values():
            items = list(value) if isinstance(value, tuple) else sorted(value, key=repr)
            return {TAG: type(value).__name__, "items": self.encode(items)}
        if isinstance(value, dict):
            return self._mapping(value)
        if isinstance(value, np.ndarray):
            return self._array(value)
        if isinstance(value, np.generic):
            return self.encode(value.item())
        if getattr(value, "format", None) in ("csr", "csc"):
            parts = self.encode([value.data, value.indices, value.indptr])
            return {TAG: value.format, "parts": parts, "shape": value.shape, "matrix": hasattr(value, "getrow")}
        if hasattr(value, "get_params"):
            import skops.io

            return {TAG: "estimator", "bytes": self._array(np.frombuffer(skops.io.dumps(value), np.uint8))}
        return _small_value(value)

    def _mapping(self, value: dict[Any, Any]) -> Any:
        if type(value) is dict and TAG not in value and {str}.issuperset(map(type, value)):
            return {key: self.encode(item) for key, item in value.items()}
        saved = {TAG: "mapping", "keys": self.encode(list(value)), "values": self.encode(list(value.values()))}
        if type(value) is defaultdict and value.default_factory in _FACTORIES.values():
            return saved | {"factory": value.default_factory.__name__}  # type: ignore[union-attr]
        if type(value) in (dict, Counter):
            return saved | {"counter": type(value) is Counter}
        raise _unsavable(f"a {type(value).__name__} that behaves unlike a plain dict")

    def _array(self, value: Array) -> Any:
        if value.dtype.kind in "OU":
            return {TAG: "strings", "items": self.encode(value.tolist())}
        if value.dtype.kind not in "biuf":
            raise _unsavable(f"an array of {value.dtype}")
        self.arrays[key := str(len(self.arrays))] = np.asarray(value, order="C")
        return {TAG: "array", "key": key}


def _small_value(value: Any) -> Any:
    match value:
        case date():
            return {TAG: "datetime" if isinstance(value, datetime) else "date", "text": value.isoformat()}
        case timedelta():
            return {TAG: "timedelta", "seconds": value.total_seconds()}
        case bytes():
            return {TAG: "bytes", "text": value.hex()}
        case Path():
            return {TAG: "path", "text": str(value)}
        case Author():
            return {TAG: "author", "network": value.network, "handle": value.handle}
    raise _unsavable(f"a {type(value).__name__}")


def _unsavable(what: str) -> TypeError:
    return TypeError(
        f"its state holds {what}, which cannot be saved. Keep plain values and arrays in the attributes that end in "
        "an underscore, and rebuild anything else from them"
    )


class ValueReader:
    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.trusted_types: tuple[str, ...] = ()

    def json(self, document: str | bytes) -> Any:
        return json.loads(document, object_hook=lambda item: self.decode(item) if TAG in item else item)

    def decode(self, item: dict[str, Any]) -> Any:
        match tag := item[TAG]:
            case "tuple" | "set" | "frozenset":
                return _COLLECTIONS[tag](item["items"])
            case "mapping":
                pairs = dict(zip(item["keys"], item["values"], strict=True))
                if "factory" in item:
                    return defaultdict(_FACTORIES[item["factory"]], pairs)
                return Counter(pairs) if item["counter"] else pairs
            case "array":
                return self.arrays[item["key"]]
            case "strings":
                return np.array(item["items"])
            case "csr" | "csc":
                from scipy import sparse

                kind = getattr(sparse, f"{tag}_{'matrix' if item.get('matrix') else 'array'}")
                return kind(tuple(item["parts"]), shape=tuple(item["shape"]))
            case "estimator":
                return self._estimator(item["bytes"].tobytes())
        return _read_small_value(item)

    def _estimator(self, saved: bytes) -> Any:
        import skops.io

        types = skops.io.get_untrusted_types(data=saved)
        if strange := [name for name in types if not name.startswith("sklearn.") and name not in self.trusted_types]:
            raise TypeError(f"its estimator holds types that are not in its `trusted_types`: {', '.join(strange)}")
        return skops.io.loads(saved, trusted=types)


def _read_small_value(item: dict[str, Any]) -> Any:
    match tag := item[TAG]:
        case "datetime" | "date":
            return _MOMENTS[tag].fromisoformat(item["text"])
        case "timedelta":
            return timedelta(seconds=item["seconds"])
        case "bytes":
            return bytes.fromhex(item["text"])
        case "path":
            return Path(item["text"])
        case "author":
            return Author(item["network"], item["handle"])
    return item
