"""Every setting, read once from the DRAFTCAST_* variable of the same name."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

import platformdirs

from draftcast.errors import InvalidInputError

PREFIX = "DRAFTCAST_"
DEFAULT_PORT = 8765


@dataclass(frozen=True)
class Settings:
    home: Path = field(default_factory=lambda: platformdirs.user_data_path("draftcast"))
    database_url: str | None = field(default=None, repr=False)
    redis_url: str | None = field(default=None, repr=False)
    pooled_model: Path | None = None
    disabled_plugins: tuple[str, ...] = ()

    bind: str = "127.0.0.1"  # the address to listen on
    public_url: str | None = None  # where people reach the server, if not on loopback
    allowed_hosts: tuple[str, ...] = ()  # besides loopback and the host of `public_url`
    proxies: int = 0  # how many reverse proxies stand in front
    web_workers: int = field(default_factory=lambda: min(os.cpu_count() or 1, 4))
    requests_per_minute: int = 2400  # per token, in each web worker
    model_cache_mb: int = 200  # per web worker
    max_upload_mb: int = 1024

    kept_versions: int = 5  # per model
    worker_niceness: int = 5  # how readily jobs yield the CPU to scoring, from 0 to 19
    lease_seconds: int = 30  # how long a silent job keeps its claim
    job_minutes: int = 120  # the longest that one job may run

    sync_hours: int = 6  # between syncs of a live account
    mastodon_servers: tuple[str, ...] = ()  # `host=address` pairs: where a host is really reached, even if private
    bluesky_api: str = "https://public.api.bsky.app"
    x_api: str = "https://api.x.com"

    rewriter_url: str | None = field(default=None, repr=False)  # of an OpenAI-compatible server
    rewriter_model: str | None = None
    rewriter_key: str | None = field(default=None, repr=False)
    rewriter_seconds: int = 50  # for all of one click's rewrites; many proxies give up at 60
    rewrite_checker: Path | None = None  # a folder with the guard's model, in place of a download

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given = ((item, environment.get(PREFIX + item.name.upper(), "").strip()) for item in fields(cls))
        return cls(**{item.name: _parse(item.name, item.type, text) for item, text in given if text})


def _parse(name: str, kind: object, text: str) -> Any:
    if kind is int:
        least = 0 if name in ("proxies", "worker_niceness") else 1
        if not text.isdecimal() or int(text) < least:
            raise InvalidInputError(f"{PREFIX}{name.upper()} is '{text}'. Set it to a whole number, {least} or more.")
        return int(text)
    if kind in (Path, Path | None):
        return Path(text).expanduser().absolute()
    if kind == tuple[str, ...]:
        return tuple(text.replace(",", " ").split())
    if name == "public_url" and not text.startswith(("http://", "https://")):
        raise InvalidInputError(f"{PREFIX}PUBLIC_URL is '{text}'. Give a whole address, starting with https://.")
    return text
