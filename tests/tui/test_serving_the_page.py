"""A real host on any system: when it opens the page's port, and how it ends."""

import http.client
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import closing

import pytest

from benchmarks.terminal import BARROW
from saves import Fights
from saves.guests import Guests
from saves.hosting_state import THIS_MACHINE, SavedHostingState
from tui.hosting.host_process import HostProcess
from tui.hosting.listening import HAS_SSH
from tui.hosting.wording import NO_SSH

_PARENT = """
import sys
from saves import Fights
from tui.hosting.host_process import HostProcess
HostProcess(Fights().open("cave"), "127.0.0.1", 0, 0, print)
sys.stdin.read()
"""


def until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


def record():
    return SavedHostingState().read().host


def barrow(*arguments):
    return subprocess.run([*BARROW, *arguments], input="", capture_output=True, encoding="utf-8", timeout=60)


def is_let_in(link):
    port, path = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/j/\w+)", link).groups()
    with closing(http.client.HTTPConnection(THIS_MACHINE, int(port), timeout=60)) as browser:
        browser.request("GET", path)
        return bool(browser.getresponse().getheader("Set-Cookie"))


def new_link():
    return re.search(r"Link: (\S+)", barrow("invite", "Ann", "--link").stdout)[1]


@pytest.fixture(autouse=True)
def cave():
    return Fights().create("cave", commands=["add pc Ann fighter 1"])


@pytest.fixture
def host(cave):
    hosts = []

    def start(web_port=0):
        hosts.append(HostProcess(cave, THIS_MACHINE, 0, web_port, lambda *_: None))
        until(record)
        return hosts[-1]

    yield start
    for one in hosts:
        one.stop()


def test_the_first_link_opens_the_page_and_stopping_closes_it(host):
    process = host()
    assert record().web_port == 0
    first, second = new_link(), new_link()
    assert (is_let_in(first), is_let_in(second)) == (False, True)
    assert f"http://127.0.0.1:{record().web_port}" in barrow("table").stdout
    process.stop()
    assert (process._process.returncode, process.trouble, record()) == (0, "", None)
    with pytest.raises(ConnectionRefusedError):
        is_let_in(second)


def test_with_no_link_the_host_loads_nothing_of_the_page(tmp_path):
    with (tmp_path / "imports").open("w") as imports:
        command, variables = [*BARROW, "host", "cave", "--port", "0"], os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=variables, encoding="utf-8", **pipes) as process:
            for line in process.stdout:
                imports.write(line)
                if line.startswith("Only this machine"):
                    process.terminate()
    said = (tmp_path / "imports").read_text()
    assert all(words in said for words in ("tui.hosting.web_port", "barrow invite NAME --link"))
    assert not re.search("tui.web|starlette|uvicorn|jinja2|segno|websockets", said)
    assert (NO_SSH in said, "asyncssh" in said) == (not HAS_SSH, HAS_SSH)


def test_a_port_in_use_is_named_and_is_taken_once_it_is_free(host):
    with socket.create_server((THIS_MACHINE, 0)) as taken:
        port = taken.getsockname()[1]
        in_use = f"Port {port} is in use. Stop what is using it, or choose another with --web-port."
        process = host(port)
        assert in_use in barrow("invite", "Ann", "--link").stderr
        assert in_use in barrow("table").stdout
        assert process.running
    until(lambda: record().web_port == port)
    assert (record().trouble, SavedHostingState().read().web_port) == ("", port)


def test_a_host_that_has_links_and_no_port_for_them_moves_nothing():
    Guests().link("Ann")
    with socket.create_server((THIS_MACHINE, 0)) as taken:
        refused = barrow("host", "cave", "--port", "0", "--web-port", str(taken.getsockname()[1]))
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    assert "--web-port" in refused.stderr
    assert SavedHostingState().read().fight == ""


def test_the_host_ends_with_a_parent_that_is_killed():
    Guests().link("Ann")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", _PARENT], **pipes) as parent:
        assert until(record).web_port
        parent.kill()
    until(lambda: record() is None)
