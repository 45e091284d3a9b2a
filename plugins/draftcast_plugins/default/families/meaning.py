"""What a draft is about, as a sentence encoder's vector."""

import hashlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np

from draftcast.plugin import Array, Block, Draft, Family, language_of
from draftcast_plugins.common.links import without_links
from draftcast_plugins.default.encoders.running import Encoder
from draftcast_plugins.default.encoders.sources import ENGLISH, MULTILINGUAL, Source, multilingual_is_on
from draftcast_plugins.default.threads import usable_threads

CHUNK = 256  # texts between progress reports
FEW = 8  # this many are encoded sooner than they are looked up
LATEST_POSTS = 200
FOREIGN_SHARE, FEWEST_FOREIGN = 0.25, 3  # posts not in English, which call for the multilingual encoder


class Meaning(Family):
    name = "meaning"
    version = "2"
    label = "the subject"
    releases_gil = True

    multilingual: bool | None = None  # None chooses by the author's posts

    def options_for(self, posts: Sequence[Draft]) -> dict[str, bool]:
        multilingual = self.multilingual
        if multilingual is None and multilingual_is_on():
            foreign = [language.code != "en" for language in map(language_of, posts[-LATEST_POSTS:]) if language]
            multilingual = sum(foreign) >= max(FOREIGN_SHARE * len(foreign), FEWEST_FOREIGN)
        return {"multilingual": True} if multilingual else {}

    def prepare(self) -> None:
        self._source.download(self.context.downloads)

    def fingerprint(self) -> str:
        return self._source.installed(self.context.downloads).fingerprint

    def transform(self, drafts: Sequence[Draft]) -> Block:
        encoder = self._source.installed(self.context.downloads)
        texts = [without_links(draft) for draft in drafts]
        few = len(texts) <= FEW
        vectors = [encoder.encode(text, hurry=True) for text in texts] if few else self._encode_many(encoder, texts)
        return Block(np.array(vectors, np.float32), _columns(encoder.width), "embedding")

    @property
    def _source(self) -> Source:
        return MULTILINGUAL if self.multilingual else ENGLISH

    def _encode_many(self, encoder: Encoder, texts: list[str]) -> list[Array]:
        space = f"{self.name} {self.version} {encoder.fingerprint}"
        keys = [hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32] for text in texts]
        stored = dict(self.context.recall(space, keys))
        new = list({key: text for key, text in zip(keys, texts, strict=True) if key not in stored}.items())
        pool = ThreadPoolExecutor(usable_threads())
        try:
            vectors = pool.map(encoder.encode, [text for _, text in new])  # which goes on while a chunk is stored
            for start in range(0, len(new), CHUNK):
                self.context.report("Reading posts", start, len(new))
                encoded = {key: next(vectors).tobytes() for key, _ in new[start : start + CHUNK]}
                self.context.remember(space, encoded)
                stored |= encoded
        finally:
            pool.shutdown(cancel_futures=True)
        return [np.frombuffer(stored[key], np.float16) for key in keys]


@cache
def _columns(width: int) -> list[str]:
    return [f"dimension {number}" for number in range(width)]
