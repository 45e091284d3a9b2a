"""A third party's plugin as it lies on disk once installed."""

GATE = '''
import os, time
from pathlib import Path
from draftcast.plugin import Measures, hookimpl

class Gate(Measures):
    """Holds a training for as long as the working folder has a file `gate`, and leaves its process's id beside it."""
    name = "gate"

    def measure(self, draft):
        return {"length": len(draft.text)}

    def fit(self, posts):
        gate = Path("gate")
        gate.with_suffix(".new").write_text(str(os.getpid()))
        gate.with_suffix(".new").replace(gate.with_suffix(".pid"))
        while gate.exists():
            self.context.report("Waiting at the gate", 0, 1)
            time.sleep(0.05)

@hookimpl
def draftcast_families():
    return [Gate]
'''


def install(folder, name, source, release="1.0"):
    """Put `folder` on the path to have it found."""
    metadata = folder / f"{name}-{release}.dist-info"
    metadata.mkdir(parents=True)
    (folder / f"{name}.py").write_text(source)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n")
    (metadata / "entry_points.txt").write_text(f"[draftcast]\n{name} = {name}\n")
    return folder
