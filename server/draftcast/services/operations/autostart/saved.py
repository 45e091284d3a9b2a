"""What the server starts with at login. It may hold keys, so it is in a private file and not in the system's entry."""

import json
import os
import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

import platformdirs

from draftcast.settings import PREFIX, Settings
from draftcast.store.private_files import private_opener

# Ours, and those that say where downloads are kept and how other servers are reached.
_KEPT = re.compile(rf"{PREFIX}\w+|HF_\w+|XDG_CACHE_HOME|(?i:\w+_proxy)|SSL_CERT_(FILE|DIR)|REQUESTS_CA_BUNDLE")


@dataclass(frozen=True)
class SavedStart:
    port: int
    variables: dict[str, str]
    working_folder: str  # which a relative path in a variable starts from

    @classmethod
    def of_this_process(cls, port: int) -> "SavedStart":
        kept = {name: value for name, value in os.environ.items() if _KEPT.fullmatch(name)}
        return cls(port, kept | {f"{PREFIX}HOME": str(Settings.from_environment().home)}, str(Path.cwd()))

    @classmethod
    def read(cls, file: Path) -> "SavedStart | None":
        try:
            return cls(**json.loads(file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    def write(self, file: Path) -> None:
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(partial := file.with_suffix(".new"), "w", encoding="utf-8", opener=private_opener) as opened:
            json.dump(asdict(self), opened, indent=2)
        partial.replace(file)

    @property
    def settings(self) -> Settings:
        return Settings.from_environment(self.variables)

    def apply(self) -> None:
        os.environ.update(self.variables)
        with suppress(OSError):
            os.chdir(self.working_folder)


def saved_file() -> Path:
    return platformdirs.user_config_path("draftcast") / "autostart.json"


def starts_at_login(settings: Settings) -> bool:
    saved = SavedStart.read(saved_file())
    return saved is not None and saved.settings.home == settings.home
