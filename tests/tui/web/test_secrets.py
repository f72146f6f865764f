"""The planted secrets of tests/engine/views/test_planted_secrets.py reach no byte that a browser is sent."""

from itertools import islice

import msgspec
import pytest

from saves import Fights
from saves.home import Home
from saves.hosting_state import SavedHostingState
from tests.engine.views.test_planted_secrets import ROOM, SECRET, SPELLS, VICTIMS, played
from tests.tui.web.hosts import PARTY
from tui.player.table import PlayersTable
from tui.web.assets import ASSETS
from tui.web.page import Page, Taking, Wish

GUESTS = (*VICTIMS, "Television")


def hosted(home, seed, step):
    """Put every so many of the states of a random fight with planted secrets on the table."""
    saved = Fights(home).create(f"{ROOM} {seed}")
    home.spells.write_text(SPELLS)
    for table, _, _ in islice(played(seed), 0, None, step):
        with home.locked():
            saved.save(table.journal)
        SavedHostingState(home).change(fight=saved.name, fight_id=table.journal.fight_id, typed_dice=True)
        assert SECRET.search(saved.path.read_text())
        yield saved


@pytest.mark.parametrize("seed", range(6))
def test_no_part_form_or_refusal_has_a_secret(seed):
    table = PlayersTable(Home())
    pages, sent = [Page(table, name) for name in GUESTS], []
    for _ in hosted(table.home, seed, 4):
        for page in pages:
            sent += [page.whole([]), (update := page.update(Wish(whole_log=True)))]
            for action in table.view(page.name).actions:
                sent += [page.update(Wish(form=action.name, choices=chosen)) for chosen in ({}, {"what": "qy"})]
                wrong = ("at", "target", "who")
                sent += [page.update(Wish(taking=Taking(action.name, {key: "nobody"}, update.stamp))) for key in wrong]
            sent.append(page.update(Wish(form="more")))
    everything = msgspec.json.encode(sent).decode()
    assert "Spell or item" in everything
    assert not SECRET.findall(everything)


def test_nothing_on_the_wire_has_a_secret(own_host):
    cookies = {name: own_host.cookie(name) for name in GUESTS}
    pages = [own_host.socket(cookie) for cookie in cookies.values()]
    responses = [own_host.get(f"/{path}", Cookie=cookies["Maud"]) for path in (*ASSETS, "missing", "j/wrong")]
    for _ in hosted(own_host.home, 1, 10):
        responses += [own_host.get("/", Cookie=cookie) for cookie in cookies.values()]
        for page in pages:
            page.wish(form="more", whole_log=True).wish(form="attack").wish(form="cast").take("cast", what="qy")
    Fights(own_host.home).delete(f"{ROOM} 1")
    assert "No fight is on the table" in pages[0].wish().parts["now"]
    own_host.guests.revoke("Maud")
    sent = [pages[1].ending(), *(page.raw for page in pages), *(f"{head}{body}" for _, head, body in responses)]
    assert "monk" in str(sent).lower()
    assert not SECRET.findall(str(sent))
    assert own_host.home.root.name + "/" not in str(sent)


@pytest.mark.parametrize("secret", ["note beware", "damage W1 1", "roll d6", "add ghoul hidden", "edit O1 ac=0"])
def test_a_secret_change_sends_nothing_at_all(secret):
    saved = Fights().create("lair", commands=[*PARTY, "add wight hidden", "add ogre", "init 6 1"])
    SavedHostingState().put(saved)
    page = Page(PlayersTable(Home()), "Ode")
    assert page.update(Wish(form="attack"))
    saved.do(secret)
    assert page.update(None) is None
    saved.do("damage Ode 3")
    assert "takes 3 damage" in page.update(None).parts["log"]
