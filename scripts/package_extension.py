"""Builds the extension's ZIPs for the stores: python scripts/package_extension.py [FOLDER]"""

import json
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

ROOT = Path(__file__).resolve().parents[1]
EXTENSION = ROOT / "extension"

# One manifest loads unpacked in every browser, but each store objects to the keys meant for the others.
FOREIGN_KEYS = {
    "chrome": {"browser_specific_settings", "scripts"},  # Edge's store takes this ZIP too
    "firefox": {"minimum_chrome_version", "service_worker"},
}


def package(browser: str, folder: Path) -> Path:
    """The same sources always give the same bytes."""
    manifest = json.loads(
        (EXTENSION / "manifest.json").read_bytes(),
        object_pairs_hook=lambda pairs: {key: value for key, value in pairs if key not in FOREIGN_KEYS[browser]},
    )
    paths = (path for path in EXTENSION.rglob("[!.]*") if path.is_file())
    contents = {path.relative_to(EXTENSION).as_posix(): path.read_bytes() for path in paths}
    contents["manifest.json"] = json.dumps(manifest, indent=2).encode()
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"draftcast-{browser}-{manifest['version']}.zip"
    with ZipFile(target, "w") as archive:
        for name in sorted(contents):
            archive.writestr(ZipInfo(name), contents[name], ZIP_DEFLATED)
    return target


if __name__ == "__main__":
    for store in FOREIGN_KEYS:
        print(package(store, Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))
