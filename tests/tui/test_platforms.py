"""What differs on Windows and the Mac. `make test-windows` runs these where they matter most."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from click.testing import CliRunner

from benchmarks.terminal import BARROW
from saves import Fights
from saves.guests import Guests
from saves.home import Home
from saves.hosting_state import Host
from tui.cli import main
from tui.hosting.wording import line_to_type

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
off_windows = pytest.mark.skipif(sys.platform == "win32", reason="needs links or make")


def piped(*arguments):
    return subprocess.run([*BARROW, *arguments], input=b"", capture_output=True, check=False)


@on_windows
def test_redirected_output_is_utf_8():
    Fights().create("c", commands=["add pc Łucja fighter 1"])
    assert "Łucja" in piped("show", "c").stdout.decode()
    assert "Żmij" in piped("show", "Żmij").stderr.decode()


def test_arguments_are_not_expanded():
    Fights().create("c")
    assert b"%BARROW_HOME% $BARROW_HOME" in piped("do", "c", "note %BARROW_HOME% $BARROW_HOME").stdout


@on_windows
def test_the_console_is_not_asked_for_kitty_keys(monkeypatch):
    from textual.drivers import win32, windows_driver

    from tui.screen.driver import TerminalDriver
    from tui.screen.keys import KeyParser

    for module, name in ((win32, "EventMonitor"), (win32, "enable_application_mode"), (windows_driver, "WriterThread")):
        monkeypatch.setattr(module, name, Mock())
    monkeypatch.setattr("asyncio.get_running_loop", Mock())
    driver = TerminalDriver(Mock())
    driver.start_application_mode()
    sent = "".join(call.args[0] for call in driver._writer_thread.write.mock_calls)
    assert ("\x1b[?1049h" in sent, "u" in sent, win32.XTermParser) == (True, False, KeyParser)


@off_windows
def test_the_data_folder_on_a_mac_is_where_it_has_always_been(monkeypatch):
    from platformdirs.macos import MacOS

    monkeypatch.setattr("platformdirs.PlatformDirs", MacOS)
    monkeypatch.setenv("HOME", "/Users/ann")
    monkeypatch.delenv("BARROW_HOME")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    assert Home().root == Path("/Users/ann/Library/Application Support/barrow")
    monkeypatch.setenv("XDG_DATA_HOME", "/Users/ann/data")
    assert Home().root == Path("/Users/ann/data/barrow")


@off_windows
def test_locate_prints_real_paths(home, tmp_path):
    home.symlink_to(tmp_path / "real")
    assert str(tmp_path / "real" / "fights") in CliRunner().invoke(main, ["locate"]).output


@off_windows
def test_make_names_the_python_that_it_needs_and_makes_nothing(tmp_path):
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 6)")
    python = f"PYTHON=PYTHONPATH=. {sys.executable}"
    command = ["make", "-f", Path(__file__).parents[2] / "Makefile", "run", python]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert run.stderr.startswith("Barrow needs Python 3.11 or later, not 3.9.")
    assert not (tmp_path / ".venv").exists()


@pytest.mark.parametrize(
    ("name", "login"),
    [
        ("Éowyn", "Eowyn"),
        ("Ode - the Bold", "Ode-the-Bold"),
        ("D'Arcy #2!", "DArcy-2"),
        ("Łucja", "x142ucja"),
        ("太郎", "x592ax90ce"),
        ("?", "x3f"),
    ],
)
def test_the_ssh_line_needs_no_quotes_and_lets_its_guest_in(name, login):
    Guests().invite("Mum", keys=["a key"])
    Guests().invite(name, keys=["a key"])
    assert line_to_type(Host("10.0.0.2", 2222, ""), name) == f"ssh -p 2222 {login}@10.0.0.2"
    assert Guests().called(login).name == Guests().called(name).name == name
