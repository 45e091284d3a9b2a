"""A scratch Python environment that borrows this one's packages, and wheels to install in it. Nothing is fetched."""

import os
import subprocess
import sysconfig
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Environment:
    def __init__(self, folder):
        venv.create(folder / "env", symlinks=True)
        self.work, self.registry, programs = folder / "work", folder / "registry", folder / "env" / "bin"
        self.site = next((folder / "env").glob("lib/*/site-packages"))
        for each in (self.work, self.registry):
            each.mkdir()
        (self.site / "borrowed.pth").write_text(f"import site; site.addsitedir({sysconfig.get_path('purelib')!r})\n")
        (programs / "draftcast").write_text(f'#!/bin/sh\nexec "{programs}/python" -P -m draftcast.cli "$@"\n')
        (programs / "draftcast").chmod(0o755)
        self.variables = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")} | {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "DRAFTCAST_HOME": str(folder / "home"),
            "DRAFTCAST_ENCODER": "none",
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(self.registry),
            "PIP_NO_BUILD_ISOLATION": "false",  # pip's way to say that there is none
            "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        }

    def run(self, script, status=0):
        """What the shell script printed."""
        done = subprocess.run(
            ["sh", "-ec", script],
            cwd=self.work,
            env=self.variables,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert done.returncode == status, done.stdout
        return done.stdout

    def publish(self, name, source, release="1.0", requires=()):
        """Put a wheel of one module where pip looks for packages."""
        about = f"{name}-{release}.dist-info"
        metadata = ["Metadata-Version: 2.1", f"Name: {name}", f"Version: {release}"]
        files = {
            f"{name}.py": source,
            f"{about}/METADATA": "\n".join([*metadata, *(f"Requires-Dist: {each}" for each in requires)]),
            f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            f"{about}/entry_points.txt": f"[draftcast]\n{name} = {name}\n",
        }
        with zipfile.ZipFile(self.registry / f"{name}-{release}-py3-none-any.whl", "w") as wheel:
            for path, text in files.items():
                wheel.writestr(path, text)
            wheel.writestr(f"{about}/RECORD", "".join(f"{path},,\n" for path in [*files, f"{about}/RECORD"]))
