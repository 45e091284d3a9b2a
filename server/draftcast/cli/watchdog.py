"""Ends the children of `draftcast serve` if it is killed, which leaves it no chance to end them itself.

It reads their ids from standard input, which the system closes however the writer ends. It is a process of its own
because gunicorn and RQ fork, which a watching thread would make unsafe on macOS.
"""

import signal
import sys
from collections.abc import Sequence
from contextlib import suppress

import psutil

STOP_SECONDS = 12  # for children to end by themselves


def end(processes: Sequence[psutil.Process]) -> None:
    """Asks each to stop. Kills those that do not, and whatever they started."""
    families = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            families += [process, *process.children(recursive=True)]
            process.terminate()
    psutil.wait_procs(processes, STOP_SECONDS)
    for process in families:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs(processes, STOP_SECONDS)


def watch() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    children: list[psutil.Process] = []
    for line in sys.stdin:
        with suppress(psutil.NoSuchProcess):
            children.append(psutil.Process(int(line)))
        children = [child for child in children if child.is_running()]
    end(children)


if __name__ == "__main__":
    watch()
