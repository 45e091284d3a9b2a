"""Where the browser extension's files are."""

from importlib.resources import files
from pathlib import Path


def extension_folder() -> Path:
    """Inside the package when installed from a wheel, else at the top of the checkout."""
    package = Path(str(files("draftcast")))
    return package / "extension" if (package / "extension").is_dir() else package.parents[1] / "extension"
