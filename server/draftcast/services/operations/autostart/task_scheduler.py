"""Windows: a task that Task Scheduler runs at this user's logon."""

import getpass
import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import PureWindowsPath
from xml.sax.saxutils import escape

from draftcast.errors import InvalidInputError
from draftcast.services.operations.autostart.manager import call, succeeds
from draftcast.services.operations.scratch import scratch_folder

# By default a task does not run on battery, runs below normal priority, and is ended after three days.
TASK = """<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="Owner"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <MultipleInstancesPolicy>StopExisting</MultipleInstancesPolicy>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>4</Priority>
    <RestartOnFailure><Interval>PT1M</Interval><Count>3</Count></RestartOnFailure>
  </Settings>
  <Actions Context="Owner"><Exec><Command>"{program}"</Command><Arguments>{arguments}</Arguments></Exec></Actions>
</Task>
"""


class TaskScheduler:
    name = "Task Scheduler"

    def __init__(self) -> None:
        self.user = "\\".join(filter(None, [os.environ.get("USERDOMAIN"), getpass.getuser()]))
        self.which = ("/TN", f"Draftcast for {getpass.getuser()}")  # all users' tasks share one list

    def check(self) -> None:
        call("schtasks", "/Query")

    def is_on(self) -> bool:
        return succeeds("schtasks", "/Query", *self.which)

    def turn_on(self, command: Sequence[str]) -> None:
        with scratch_folder() as folder:
            (file := folder / "task.xml").write_bytes(task(command, self.user))
            call("schtasks", "/Create", *self.which, "/XML", str(file), "/F")
        call("schtasks", "/Run", *self.which)

    def turn_off(self) -> None:
        if self.is_on():
            succeeds("schtasks", "/End", *self.which)
            call("schtasks", "/Delete", *self.which, "/F")


def task(command: Sequence[str], user: str) -> bytes:
    """The command starts with Python, which is replaced by its twin that opens no window."""
    for word in command:
        if any(name in os.environ for name in re.findall(r"%([^%]+)(?=%)", word)):  # it has no way to escape one
            raise InvalidInputError(f"Task Scheduler would take part of {word} for a variable. Rename that folder.")
    program, arguments = PureWindowsPath(command[0]).with_name("pythonw.exe"), subprocess.list2cmdline(command[1:])
    return TASK.format(user=escape(user), program=escape(str(program)), arguments=escape(arguments)).encode("utf-16")
