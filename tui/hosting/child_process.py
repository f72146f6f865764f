"""Starting a Python process that ends with this one, even if this one is killed."""

import os
import subprocess
import sys
from collections.abc import Callable, Mapping
from functools import cache
from threading import Thread
from typing import Any

if sys.platform == "win32":
    import msvcrt

_VARIABLE = "BARROW_LIFELINE"


def command(module: str, *arguments: str) -> list[str]:
    """The command line that runs one of Barrow's modules.

    With -P, no file in the working folder can stand in for one of ours.
    """
    return [sys.executable, "-P", "-m", module, *arguments]


def start(
    module: str, *arguments: str, environment: Mapping[str, str] = os.environ, line: int | None = None, **options: Any
) -> "subprocess.Popen[bytes]":
    """Start a module in a process that ends with this one. The module has to call `watch_parent`.

    Given the reading end of a pipe as its `line`, it also ends when the other end is closed.
    """
    line = _line() if line is None else line
    if sys.platform == "win32":
        line = msvcrt.get_osfhandle(line)
        os.set_handle_inheritable(line, True)
        options["startupinfo"] = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [line]})
        options["creationflags"] = subprocess.CREATE_NO_WINDOW  # Away from our console, and its Ctrl+C.
    else:
        options["pass_fds"] = [line]
    return subprocess.Popen(command(module, *arguments), env={**environment, _VARIABLE: str(line)}, **options)


def watch_parent(parent_gone: Callable[[], object]) -> None:
    """Have another thread call this when the process that started us has ended, if `start` did start us."""

    def wait(line: int) -> None:
        if sys.platform == "win32":
            line = msvcrt.open_osfhandle(line, os.O_RDONLY)
        os.read(line, 1)
        parent_gone()

    if line := os.environ.pop(_VARIABLE, ""):
        Thread(target=wait, args=[int(line)], name="lifeline", daemon=True).start()


@cache
def _line() -> int:
    """The reading end of a pipe that nobody writes to. The system closes the other end when we end."""
    return os.pipe()[0]
