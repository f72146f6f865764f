"""The host's own life: starting, refusing to, being killed, and outliving its guests' troubles."""

import os
import re
import signal
import socket
import time
from itertools import count

import pytest

from engine.refusal import Refusal
from tests.tui.hosting.club import made
from tests.tui.hosting.links import Relay
from tests.tui.hosting.terminals import BARROW, descendants, needs, until, until_gone
from tui.hosting.listening import listening_on

pytestmark = needs("ssh", "ssh-keygen")

_TROUBLE = """
import sys
if "host" in sys.orig_argv:
    import tui.hosting.ssh_server
    tui.hosting.ssh_server.KEEPALIVE_SECONDS = 1
else:
    from tui.screen.app import Barrow
    usual = Barrow.on_event
    async def on_event(self, event):
        if getattr(event, "character", "") == "!":
            raise RuntimeError("Wight")
        await usual(self, event)
    Barrow.on_event = on_event
"""


def test_a_killed_host_leaves_nothing_behind_and_the_next_one_resumes(club):
    saved = club.fight("add ogre hp=900", "init 6 1")
    host = club.host(saved).shows("Brannoc@127.0.0.1  # plays Brannoc")
    player = club.join("Brannoc").shows("YOUR TURN").type("a\r")
    until(lambda: made(saved, "attack"))
    assert re.search(r"SHA256:\S+", host.text)[0] in club.run(["ssh-keygen", "-lf", club.folder / "known_hosts"]).stdout
    for secret in ("host_key", "guests.json", "table.json"):
        assert (club.home.root / secret).stat().st_mode & 0o777 == 0o600

    screens = descendants(host.process.pid)
    host.process.kill()
    until_gone(screens)
    player.ended()
    host.ended()
    assert club.connected() is None

    host = club.host(saved, club.port)
    assert club.connected() == []
    player = club.join("Brannoc", "-oStrictHostKeyChecking=yes").shows("ODE'S TURN")
    screens = descendants(host.shows("Brannoc has joined").process.pid)
    host.process.send_signal(signal.SIGINT)
    assert host.ended() == 0
    player.shows("The DM has stopped hosting")
    until_gone(screens)
    assert club.connected() is None


def test_a_crash_shows_nothing_and_a_vanished_player_is_let_go(club):
    host = club.host(club.fight("add wight hidden"), **club.patched(_TROUBLE))
    relay = club.own(Relay(club.port))
    crashing, vanishing = club.join("Brannoc"), club.join("Ode", port=relay.port)
    vanishing.shows("Brannoc")
    crashing.shows("? Help")
    screens = descendants(host.process.pid)
    relay.silent = True
    assert crashing.type("!").ended() == 1
    assert b"a fault of its own" in crashing.raw
    assert not re.search(rb"Wight|Traceback|\.py", crashing.raw)
    until_gone(screens)
    until(lambda: club.connected() == [])


def test_a_player_who_takes_no_more_output_is_let_go(club):
    impatient = "import sys\nif 'host' in sys.orig_argv: import tui.hosting.session as s; s.STALL_SECONDS = 0.2"
    host = club.host(club.fight("add orc"), **club.patched(impatient))
    # This ssh answers keepalives, but what it prints goes into a pipe that nobody reads.
    os.mkfifo(pipe := club.folder / "unread")
    club.own(os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)))
    player = club.terminal(["sh", "-c", 'exec "$@" > "$0"', pipe, *club.ssh("Ode")], (500, 200))
    screens = until(lambda: descendants(host.process.pid))

    def is_gone_after_a_repaint():
        player.type("l" if next(turns) % 2 else "\r")
        time.sleep(0.05)
        return club.connected() == []

    turns = count(1)
    until(is_gone_after_a_repaint)
    until_gone(screens)


def test_a_second_host_is_refused_and_moves_nothing(hosted):
    other, on_table = hosted.fight(), hosted.fight()
    refused = hosted.barrow("host", other.name, "--port", "0")
    assert refused.returncode == 1
    assert f"already hosting this table, and port {hosted.port} is in use" in refused.stderr
    assert hosted.table.read().fight == on_table.name


def test_a_port_in_use_is_named(club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = club.barrow("host", club.fight().name, "--port", str(port))
    assert (refused.returncode, refused.stdout) == (1, "")
    assert refused.stderr == f"Port {port} is in use. Stop what is using it, or choose another with --port.\n"


def test_an_empty_address_does_not_mean_every_address():
    with pytest.raises(Refusal, match="not an address of this machine"):
        listening_on(" ", 0)


def test_the_dm_hosts_and_invites_from_the_app_and_the_host_ends_with_it(club):
    saved = club.fight("add orc", "reveal")
    never = club.patched("import sys\nif 'play' in sys.orig_argv: sys.modules['asyncssh'] = None")
    dm = club.terminal([*BARROW, "play", saved.name], **never).shows("Orc")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        dm.type(f"\x10let players\ro\t{taken.getsockname()[1]}\rh\r").shows("is in use")
    dm.type("o\t0\riPike\r").shows("SHA256:", "Pike is invited, and only watches", "from this machine only")
    assert club.table.read().host.web_port == 0
    club.port = club.table.read().host.port
    passphrase = re.search(r"(\w{4}-){3}\w{4}", dm.shows(f"ssh -p {club.port} NAME@127.0.0.1").text)[0]
    pike = club.join("Pike", **club.saying(passphrase))

    dm.type(f"iMum\t{club.key}\r").shows("share.")
    dm.type(f"\x15\x1b[200~{club.public_key} a friend\x1b[201~\r").shows("Mum is invited")
    mum = club.join("Mum").shows("Orc")
    pike.shows("Orc")
    dm.shows("2 at the table").type("rpike\r").shows("1 at the table")
    assert pike.ended() == 1

    started = descendants(dm.process.pid)
    dm.process.kill()
    until_gone(started)
    mum.shows("The DM has stopped hosting")
