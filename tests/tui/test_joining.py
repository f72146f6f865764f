"""The DM's way to the players' codes, and hosting again next week. No host runs here: a stand-in keeps its record."""

import asyncio
import re
from contextlib import ExitStack

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from saves import Fights
from saves.guests import Guests, cookie_for
from saves.hosting_state import EVERY_NETWORK, THIS_MACHINE, Host, SavedHostingState
from tests.tui.driver import Dm, settled, shown
from tests.tui.scanning import picture, scanned
from tui.cli import main
from tui.hosting.listening import HAS_SSH
from tui.screen.app import Barrow
from tui.theme import THEMES

LINK = r"https?://\S+/j/[a-z0-9]{26}"
PARTY = ["add pc Ann fighter 1", 'add pc "Red Sonja" thief 1']


class Machine:
    """This machine's address, and the hosts that the app has started on it."""

    def __init__(self):
        self.address, self.started, self.refusal = "192.168.1.20", [], ""

    def address_for(self, listen):
        return self.address if listen == EVERY_NETWORK else listen


class StandIn:
    def __init__(self, machine, saved, listen, port, web_port, ended):
        machine.started.append((saved.name, listen, port, web_port))
        self.running, self.trouble, self._claim = not machine.refusal, machine.refusal, ExitStack()
        if machine.refusal:
            ended(machine.refusal, True)
            return
        table = SavedHostingState()
        self._claim.enter_context(table.claimed())
        table.put(saved)
        table.change(host=Host(machine.address_for(listen), port, "SHA256:x", web_port=web_port))

    def stop(self):
        self.running = False
        self._claim.close()


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    machine, hosts = Machine(), []

    def start(*arguments):
        hosts.append(StandIn(machine, *arguments))
        return hosts[-1]

    machine.quit = lambda: [host.stop() for host in hosts]
    monkeypatch.setattr("tui.dm.own_host.HostProcess", start)
    monkeypatch.setattr(
        "tui.dm.controller.DmController.shut_down", lambda _: None
    )  # Each look at a screen ends an app.
    for module in ("tui.dm.own_host", "tui.cli.hosting"):
        monkeypatch.setattr(f"{module}.address_to_type", machine.address_for)
    Fights().create("cave", commands=PARTY)
    yield machine
    machine.quit()


def link_on(text):
    return re.search(LINK, text)[0]


def owner(link):
    return next((one.name for one in Guests().everyone() if one.owns(cookie_for(link.rpartition("/")[2]))), None)


def links():
    return {guest.name: len(guest.links) for guest in Guests().everyone()}


def change_host(**changes):
    table = SavedHostingState()
    table.change(host=replace(table.read().host, **changes))


def drawn(dm, ascii_only=False):
    """The screen's text, and its picture on a terminal whose own colors are black on white."""

    def gray(color, usual):
        return usual if color is None or color.is_default else sum(color.get_truecolor()) // 3

    async def look():
        async with app.run_test(size=dm.size) as pilot:
            await settled(pilot)
            cells = [
                [(char, gray(style.color, 0), gray(style.bgcolor, 255)) for text, style, _ in strip for char in text]
                for strip in app.screen._compositor.render_strips()
            ]
            return shown(app), picture(cells)

    app = Barrow(dm.controller, ascii_only)
    app._watcher.start = lambda: None
    return asyncio.run(look())


def test_two_keys_show_the_first_code_and_enter_each_of_the_rest(machine):
    dm = Dm("cave").type("O")
    assert "Who may connect?" in dm.prose
    assert (machine.started, links()) == ([], {})
    dm.type("2")
    assert machine.started == [("cave", EVERY_NETWORK, 2222, 8222)]
    for count, name in enumerate(("Ann", "Red Sonja", "Television"), 1):
        text, pixels = drawn(dm)
        assert scanned(pixels) == (link_on(text), 4)
        assert link_on(text).startswith("http://192.168.1.20:8222/j/")
        assert (owner(link_on(text)), len(links())) == (name, count)
        dm.type("<enter>")
    assert dm.controller.dialogs == []
    assert [guest.character_in(dm.fight) for guest in Guests().everyone()] == [*dm.fight.characters, None]


def test_only_this_computer_may_connect_unless_the_dm_says_otherwise(machine):
    dm = Dm("cave").type("O<enter>")
    assert "Phones cannot reach it" in dm.prose
    here = link_on(dm.text)
    assert "Phones cannot" not in dm.type("w2").prose
    assert [listen for _, listen, _, _ in machine.started] == [THIS_MACHINE, EVERY_NETWORK]
    assert link_on(dm.text) == here.replace(THIS_MACHINE, machine.address)


def test_a_code_for_an_address_that_has_since_changed_says_so(machine):
    dm = Dm("cave").type("O2")
    machine.address = "10.0.0.9"
    assert "changed" in dm.prose
    assert "changed" not in dm.type("w2").prose
    assert link_on(dm.text).startswith("http://10.0.0.9:8222/")


def test_a_code_is_made_once_in_a_dialog_and_throws_no_phone_out():
    dm = Dm("cave").type("O2")
    first = link_on(dm.text)
    assert link_on(dm.type("<right><right><left><left>").text) == first
    assert links() == {"Ann": 1}
    second = link_on(dm.type("<escape>O").text)
    assert (first != second, owner(first), owner(second)) == (True, "Ann", "Ann")


@pytest.mark.parametrize("theme", ["barrow", "barrow-light", "terminal", list(THEMES)[-1], "no color"])
def test_the_longest_address_scans_at_80_by_24_in_any_theme(machine, monkeypatch, theme):
    machine.address = "192.168.255.255"
    dm = Dm("cave").type("Oo65535<enter><enter>2")
    if theme in THEMES:
        dm.controller.theme = theme
    else:
        monkeypatch.setenv("NO_COLOR", "1")
    text, pixels = drawn(dm)
    link, quiet_zone = scanned(pixels)
    assert (link, len(link), quiet_zone >= 3) == (link_on(text), 57, True)


@pytest.mark.parametrize(("size", "ascii_only"), [((80, 24), True), ((80, 20), False), ((64, 30), False)])
def test_the_link_stands_alone_where_a_code_would_not_scan(size, ascii_only):
    text, _ = drawn(Dm("cave", size).type("O2"), ascii_only)
    assert owner(link_on(text)) == "Ann"
    assert not re.search(r"[▀▄█]|##|\?\?", text)
    assert ("larger terminal" in text) != ascii_only


def test_a_guest_is_marked_once_connected_and_a_long_party_keeps_its_place_in_view():
    Fights().create("crowd", commands=[f"add pc Hireling{letter} fighter 1" for letter in "abcdefghijklmnopqrst"])
    dm = Dm("crowd").type("O2" + "<enter>" * 19)
    assert "▶ Hirelingt" in dm.text
    assert "connected" not in dm.text
    change_host(connected=("Hirelingt",))
    assert re.findall(r"(\w+)  ✓ connected", dm.text) == ["Hirelingt"]


def test_a_code_is_for_whoever_plays_the_character_and_the_television_plays_nobody():
    Guests().invite("Red")
    Fights().open("cave").do("add pc Television cleric 1")
    dm = Dm("cave").type("O2")
    owners = [owner(link_on(dm.type(keys).text)) for keys in ("<enter>",) * 3]
    assert owners == ["Red", "Television", "Television 2"]
    assert Guests().called("Red").has_ssh


def test_a_link_that_is_revoked_while_it_shows_is_not_made_again():
    dm = Dm("cave").type("O2")
    Guests().revoke(owner(link_on(dm.text)))
    assert "revoked or replaced" in dm.prose
    assert links() == {}


def test_the_tables_keys_work_from_the_codes_and_make_no_link():
    dm = Dm("cave").type("O2<escape>Oa")
    assert "Player actions off" in dm.prose
    assert links() == {}
    Fights().create("pit", commands=PARTY)
    dm.type("<escape>").controller.open_fight(Fights().open("pit"))
    assert "another fight" in dm.type("O").prose
    assert "another fight" not in dm.type("p").prose
    assert SavedHostingState().read().fight == "pit"


def test_codes_can_lead_to_a_tunnel():
    dm = Dm("cave").type("Oo<up>table.example/x<enter>")
    assert "nothing after the name" in dm.prose
    text, pixels = drawn(dm.type("<backspace><enter><enter><enter>"))
    assert scanned(pixels)[0] == link_on(text)
    assert link_on(text).startswith("https://table.example/j/")
    assert "Phones cannot" not in text


def test_a_host_that_cannot_start_says_why_and_starts_on_other_ports(machine):
    machine.refusal = "Hosting has stopped. Port 8222 is in use."
    dm = Dm("cave").type("O2")
    assert all(words in dm.prose for words in ("Port 8222 is in use", "o Other ports"))
    assert (links(), SavedHostingState().read().resume_at) == ({}, "")
    machine.refusal = ""
    assert link_on(dm.type("o9000<enter>").text).startswith("http://192.168.1.20:9000/")


def test_a_page_that_is_not_served_is_told_of_once():
    dm = Dm("cave").type("O2<escape>")
    change_host(web_port=0, trouble="Port 8222 is in use.")
    dm.controller.refresh()
    assert "Port 8222 is in use" in dm.prose
    dm.type("j").controller.refresh()
    assert "in use" not in dm.prose
    assert "Port 8222 is in use" in dm.type("O").prose


def next_week(machine, fight="cave"):
    machine.quit()
    machine.started.clear()
    dm = Dm(fight)
    assert machine.started == []
    dm.controller.refresh()
    return dm


def test_next_week_it_hosts_again_once_a_fight_is_open(machine):
    link = link_on(Dm("cave").type("Oo9000<enter><enter>2").text)
    dm = next_week(machine, None)
    assert machine.started == []
    dm.controller.wake = woken = lambda: setattr(woken, "was", True)
    dm.type("<enter>").controller.refresh()
    assert (woken.was, machine.started) == (True, [("cave", EVERY_NETWORK, 2222, 9000)])
    assert "Hosting again, for the phones on this network" in dm.prose
    assert owner(link) == "Ann"
    dm.type("Oh").controller.refresh()
    assert len(machine.started) == 1
    next_week(machine)
    assert machine.started == []


def test_with_no_link_it_does_not_host_again_even_after_one_is_made(machine):
    Dm("cave").type("Oh2")
    assert machine.started
    next_week(machine)
    Guests().link("Ann")
    assert "Hosting again" not in next_week(machine).prose
    assert machine.started == []


def test_at_another_address_it_opens_nothing_and_back_home_it_does(machine):
    link_on(Dm("cave").type("O2").text)
    home, machine.address = machine.address, "10.0.0.9"
    dm = next_week(machine)
    assert "changed from 192.168.1.20 to 10.0.0.9, so the phones need new codes" in dm.prose
    assert "need new codes" in dm.type("O").prose
    assert (machine.started, dm.controller.dialogs[-1].cursor) == ([], 0)
    machine.address = home
    next_week(machine)
    assert len(machine.started) == 1


def test_hosting_again_does_not_show_a_room_that_is_only_looked_at(machine):
    from tui.dm.dialogs.next_fight import with_party_in

    Fights().open("cave").do("party save Company")
    dm = Dm("cave").type("O2")
    link_on(dm.text)
    Fights().create("pit", commands=["add orc"])
    with_party_in(dm.controller, "pit", "Company")
    next_week(machine, "pit")
    Fights().open("pit").do("init 3 4")
    assert machine.started[0][0] == "cave"
    next_week(machine, "pit")
    assert machine.started[0][0] == "pit"


def invite(*arguments, **variables):
    return CliRunner().invoke(main, ["invite", *arguments], env={"BARROW_ASCII": "0", **variables})


def test_the_command_prints_a_link_that_scans_and_replaces_only_the_earlier_links():
    passphrase, earlier = Guests().invite("Ann"), Guests().link("Ann")
    said = invite("Ann", "--link").stdout
    network, here = re.findall(LINK, said)
    assert scanned(picture([(char, 255, 0) for char in line] for line in said.splitlines())) == (network, 4)
    assert network.startswith("http://192.168.1.20:8222/j/")
    assert here == network.replace("192.168.1.20", THIS_MACHINE)
    assert "barrow host FIGHT --listen 0.0.0.0\n" in said
    assert (owner(network), owner(f"/{earlier}"), Guests().called("Ann").knows(passphrase)) == ("Ann", None, True)
    assert invite("Ann", "--link", BARROW_ASCII="1").stdout.isascii()


def test_the_command_has_the_hosts_address_and_says_when_phones_cannot_reach_it(machine):
    Dm("cave").type("Oo9000<enter><enter><enter>")
    said = invite("Ann", "--link").stdout
    assert [link.rpartition("/j/")[0] for link in re.findall(LINK, said)] == ["http://127.0.0.1:9000"]
    assert all(words in said for words in ("Phones cannot reach it", "In cave, Ann plays Ann."))
    said = invite("Ann", "--link", "--url", "https://Table.example/").stdout
    assert link_on(said).startswith("https://table.example/j/")
    assert ("Phones cannot" in said, "has to lead to http://127.0.0.1:9000" in said) == (False, True)
    machine.quit()
    said = invite("Ann", "--link").stdout
    assert all(words in said for words in ("http://192.168.1.20:9000/j/", "--web-port 9000"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("--link", "--dm"), "never gives the DM's powers"),
        (("--link", "--key", "-"), "A key is for SSH"),
        (("--url", "https://table.example"), "Add --link"),
        *((("--link", "--url", url), "like https://NAME") for url in ("", "ftp://a", "https://a/b", "a b", "a:x", "[")),
    ],
)
def test_a_link_that_is_refused_changes_nothing(options, words):
    secret = Guests().link("Ann")
    refused = invite("Ann", *options)
    assert (refused.exit_code, words in refused.stderr, owner(f"/{secret}")) == (1, True, "Ann")


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
def test_the_screen_that_players_point_their_phones_at_has_no_secret(size):
    secrets = ["add henchman Qyxspy thief 1 hidden", "add henchman Qyxtraitor thief 1 alias=porter", "note qyx"]
    Fights().create("Qyxcave", commands=[*PARTY, "add Qyxlurker like=ghoul hidden", *secrets])
    dm = Dm("Qyxcave")
    dm.size = size
    assert "Ann (1 of 3)" in dm.type("O1").prose
    assert "qyx" not in re.sub(LINK, "", dm.prose.lower())


@pytest.mark.skipif(not HAS_SSH, reason="Windows cannot host over SSH")
def test_an_ssh_invitation_is_offered_to_whoever_is_not_at_the_table():
    dm = Dm("cave").type("O<enter>")
    first, second, *_ = (one.id for one in dm.fight.characters)
    change_host(connected=(first,))
    assert dm.type("i").controller.dialogs[-1].values["name"] == second
