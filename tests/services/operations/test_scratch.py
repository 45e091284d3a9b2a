import signal
import subprocess
import sys

from draftcast.services.operations.scratch import scratch_folder

KILLED_WHILE_COPYING = """
import os, pathlib, sys
from draftcast.services.operations.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "copy").write_text("Everyone's posts")
    os.kill(os.getpid(), 9)
"""


def test_a_killed_process_s_folder_goes_with_the_next_use_and_a_live_one_s_stays(tmp_path):
    (tmp_path / "not ours").mkdir()
    with scratch_folder(tmp_path) as live:
        (live / "live").touch()
        assert subprocess.run([sys.executable, "-c", KILLED_WHILE_COPYING, tmp_path]).returncode == -signal.SIGKILL
        assert sorted(path.name for path in tmp_path.glob("*/*")) == ["copy", "live"]
        with scratch_folder(tmp_path) as folder:
            assert folder.stat().st_mode & 0o077 == 0
            assert [path.name for path in tmp_path.glob("*/*")] == ["live"]
    assert list(tmp_path.iterdir()) == [tmp_path / "not ours"]
