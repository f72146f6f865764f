"""The players' codes on real terminals, and the app hosting again after a real launch."""

import re
import socket

from tests.tui.hosting.terminals import BARROW, descendants, needs, until, until_gone
from tests.tui.scanning import picture, scanned

pytestmark = needs("ssh", "ssh-keygen")

_GRAYS = {"000000": 0, "black": 0, "ffffff": 255, "brightwhite": 255}


def scan(terminal):
    """The link that a terminal shows, once its code has been seen to hold the same."""
    link = re.search(r"http://\S+", terminal.shows("/j/").text)[0]
    rows = (
        [terminal.screen.buffer[y][x] for x in range(terminal.screen.columns)] for y in range(terminal.screen.lines)
    )
    cells = [[(cell.data, _GRAYS.get(cell.fg, 128), _GRAYS.get(cell.bg, 128)) for cell in row] for row in rows]
    assert scanned(picture(cells)) == (link, 4)
    return link


def use_free_ports(club):
    with socket.create_server(("127.0.0.1", 0)) as free:
        club.table.change(port=0, web_port=free.getsockname()[1])


def test_the_app_shows_a_code_without_color_and_hosts_again_at_the_next_launch(club):
    club.fight()
    use_free_ports(club)
    dm = club.terminal(BARROW, NO_COLOR="1", TERM="xterm").shows("Lair").type("\r").shows("? Help").type("O\r")
    link, started = scan(dm), descendants(dm.process.pid)
    assert dm.type("qq").ended() == 0
    until_gone(started)

    club.terminal(BARROW).shows("Lair").type("\r").shows("Hosting again, for this computer only")
    assert f":{until(lambda: club.table.read().host).web_port}/" in link


def test_a_dm_over_ssh_shows_codes_and_the_command_prints_one(club):
    club.invite("Gary", is_dm=True)
    host = club.terminal([*BARROW, "host", club.fight().name, "--port", "0", "--web-port", "0"], (120, 50))
    club.port = until(lambda: club.table.read().host).port
    gary = club.join("Gary").shows("? Help").type("O")
    link = scan(gary)
    host.shows(f"The players' page is at {link.partition('/j/')[0]}")
    club.join("Brannoc")
    gary.shows("Brannoc  ✓ connected").type("h").shows("Another Barrow is hosting")
    assert f":{club.table.read().host.web_port}/" in link
    assert scan(club.terminal([*BARROW, "invite", "Ode", "--link"], (80, 30))) != link
