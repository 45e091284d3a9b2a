"""No library reports home. The hub is a stand-in on loopback, and is also the proxy for every other address."""

import os
import subprocess
import sys

from tests.history.stand_ins import StandIn
from tests.support.timelines import STRONG

# What a job's process does: it loads ONNX Runtime ahead of any encoder. Then the command asks the hub for one.
PROGRAM = "import draftcast.cli, onnxruntime; draftcast.cli.main()"


def test_scoring_asks_the_hub_for_files_alone_and_leaves_no_device_id(tmp_path):
    hub = StandIn().start()
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path), "DRAFTCAST_HOME": str(tmp_path / "data")}
    environment |= dict.fromkeys(("HF_ENDPOINT", "http_proxy", "https_proxy"), hub.url) | {"no_proxy": "127.0.0.1"}
    environment |= {"HF_TOKEN": "made-up-token", "AGENT": "made-up-agent"}
    try:
        subprocess.run([sys.executable, "-c", PROGRAM, "score", STRONG], env=environment, check=True)
    finally:
        hub.stop()
    assert [path for path in tmp_path.rglob("*") if "microsoft" in path.name.lower()] == []
    assert hub.requests
    for request in hub.requests:
        assert "/resolve/" in request.path
        assert "Authorization" not in request.headers
        assert "agent/" not in request.headers["User-Agent"]
