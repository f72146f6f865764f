"""The page in real Chromium, on a screen of 360 by 640."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.tui.web.browsers import needs_chromium, says, tap
from tests.tui.web.hosts import made, until
from tests.tui.web.relay import Relay

pytestmark = needs_chromium

OGRES = "add 2 ogre hp=900,900"


def last_command(saved):
    saved.refresh()
    command = saved.journal.entries[-1].command
    return {"verb": command.verb, **command.fields}


def test_opening_a_link_is_all_it_takes_and_the_phone_remembers(host, open_link):
    host.fight(OGRES)
    page = open_link(host.link("Ode"))
    assert page.url == f"{host.address}/?as=Ode"
    says(page, ".self", "Ode 90")
    says(page, "#foes", "None in sight.")
    until(lambda: host.connected() == ["Ode"])
    assert page.evaluate("document.cookie") == ""

    next_week = open_link(host.address, storage_state=page.context.storage_state())
    tap(next_week, "Sheet")
    expect(next_week.get_by_text("cure light wounds, bless, hold person")).to_be_visible()


def test_an_attack_takes_two_taps_and_passes_the_turn(host, open_link):
    saved = host.fight(OGRES)
    page = open_link(host.link("Brannoc"))
    saved.do("init 6 1")
    says(page, "h1", "Your turn")
    expect(page).to_have_title(re.compile("^▶ Your turn"))
    tap(page, "O2 Ogre")
    expect(page.get_by_role("textbox")).to_have_count(0)
    tap(page, "Attack O2")
    says(page, "h1", "Ode's turn")
    expect(page.locator("dialog")).to_be_hidden()
    assert last_command(saved) == {"verb": "attack", "who": "Brannoc", "target": "O2", "with": "bastard sword"}
    says(page, "#spoken", re.compile(r"^Brannoc on O2 (hit|miss)"))


def test_typed_dice_a_weapon_and_a_grip_outlast_what_others_do(host, open_link):
    saved = host.fight(OGRES, "add orc", "init 6 1", typed_dice=True)
    page = open_link(host.link("Brannoc"))
    tap(page, "Attack")
    tap(page, "O2", "radio")
    tap(page, "One hand", "radio")
    page.get_by_role("textbox", name="damage").fill("3")
    page.get_by_role("textbox", name="d20").fill("99")
    saved.do("kill O1")
    expect(page.get_by_role("radio", name="O1")).to_have_count(0)
    expect(page.get_by_role("textbox", name="d20")).to_be_focused()
    tap(page, "Attack O2")
    says(page, "#refusal", "99")

    page.get_by_role("textbox", name="d20").fill("25")
    tap(page, "Type your own total")
    tap(page, "Attack O2")
    says(page, "h1", "Ode's turn")
    assert last_command(saved).items() >= {"target": "O2", "roll": "=25", "damage": "3"}.items()


def test_a_target_that_has_died_is_not_swapped_for_another(host, open_link):
    saved = host.fight(OGRES, "init 6 1")
    page = open_link(host.link("Brannoc"))
    tap(page, "O2 Ogre")
    saved.do("kill O2")
    expect(page.get_by_role("radio")).not_to_have_count(0)
    expect(page.get_by_role("radio", name="O2")).to_have_count(0)
    tap(page, "Attack")
    says(page, "#refusal", "Choose a target.")
    assert made(saved, "attack") == []


def test_casting_on_one_and_on_many(host, open_link):
    saved = host.fight("add 3 goblin hp=1,1,1", "add ogre hp=900", "damage Maud 20", "init 6 1", typed_dice=True)
    ode, maud = open_link(host.link("Ode")), open_link(host.link("Maud"))
    tap(ode, "Cast")
    expect(ode.get_by_role("radio", name="Maud")).to_be_checked()
    ode.get_by_role("textbox", name="1d8").fill("5")
    tap(ode, "Cast cure light wounds")
    says(maud, ".self", "Maud 75")

    tap(maud, "Cast")
    tap(maud, "sleep", "radio")
    tap(maud, "Clear")
    expect(maud.get_by_role("checkbox", checked=True)).to_have_count(0)
    tap(maud, "Goblin")
    tap(maud, "G2", "checkbox")
    tap(maud, "Cast sleep on G1, G3")
    expect(ode.get_by_role("button", name="asleep")).to_have_text([re.compile("G1"), re.compile("G3")])
    assert made(saved, "cast") == ["Ode", "Maud"]


def test_a_spell_is_declared_and_its_targets_are_named_when_it_goes_off(host, open_link):
    saved = host.fight("add 2 goblin", "reveal")
    page = open_link(host.link("Maud"))
    tap(page, "Cast")
    tap(page, "web", "radio")
    tap(page, "Declare web")
    says(page, "#party", '"web"')
    saved.do("init 6 1")
    tap(page, "Cast web")
    tap(page, "Cast web on G1")
    until(lambda: made(saved, "cast") == ["Maud"])


@pytest.mark.parametrize("typed_dice", [False, True])
def test_a_saving_throw(host, open_link, typed_dice):
    saved = host.fight(OGRES, typed_dice=typed_dice)
    page = open_link(host.link("Ode"))
    saved.do("damage Ode 10 save=poison")
    says(page, "h1", "Your saving throw")
    tap(page, "Saving throw")
    if typed_dice:
        page.get_by_role("textbox", name="d20").fill("20")
        page.keyboard.press("Tab")
        tap(page, "Saving throw")
    says(page, "h1", "All quiet")
    assert made(saved, "answer") == ["Ode"]
    assert (last_command(saved).get("roll") == "20") == typed_dice


def test_a_double_tap_is_one_action(host, open_link):
    saved = host.fight(OGRES, "damage Ode 1 save=poison", "damage Ode 1 save=poison")
    page = open_link(host.link("Ode"))
    page.get_by_role("button", name="Saving throw").dblclick()
    until(lambda: made(saved, "answer"))
    tap(page, "Log")
    assert made(saved, "answer") == ["Ode"]
    says(page, "h1", "Your saving throw")


def test_a_restarted_host(own_host, open_link):
    saved = own_host.fight(OGRES, "init 6 1")
    page = open_link(own_host.link("Brannoc"))
    tap(page, "O2 Ogre")
    own_host.kill()
    says(page, "#stale", "What you see may be old")
    tap(page, "Attack O2")
    says(page, "#refusal", "Nothing was done")
    saved.do("damage Brannoc 7")
    own_host.start()
    says(page, ".self", "Brannoc 83")
    expect(page.locator("#stale")).to_be_empty()
    assert made(saved, "attack") == []
    tap(page, "Attack O2")
    until(lambda: made(saved, "attack") == ["Brannoc"])


@pytest.mark.parametrize("lost", ["the action", "its answer"])
def test_a_link_that_goes_silent_just_as_an_action_is_sent(host, open_link, lost):
    saved = host.fight(OGRES, "init 6 1")
    with closing(Relay(host.port)) as relay:
        page = open_link(host.link("Brannoc").replace(str(host.port), str(relay.port), 1))
        tap(page, "Attack")
        relay.go_silent(towards_host=lost == "the action")
        page.wait_for_timeout(300)
        page.get_by_role("button", name="Attack O1").tap()
        says(page, "dialog", "Not connected")
        relay.come_back()
        if lost == "the action":
            says(page, "#refusal", "The link dropped as you acted")
            assert made(saved, "attack") == []
            tap(page, "Attack O1")
        says(page, "h1", "Ode's turn")
        expect(page.locator("dialog")).to_be_hidden()
        assert made(saved, "attack") == ["Brannoc"]


def test_a_phone_that_wakes_with_a_dead_socket_catches_up(host, open_link):
    saved = host.fight(OGRES)
    with closing(Relay(host.port)) as relay:
        page = open_link(host.link("Ode").replace(str(host.port), str(relay.port), 1))
        relay.go_silent(towards_host=True)
        saved.do("damage Ode 9")
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        says(page, "#stale", "may be old")
        relay.come_back()
        says(page, ".self", "Ode 81")
        expect(page.locator("#stale")).to_be_empty()


def test_a_page_that_never_gets_a_socket_says_what_a_tunnel_has_to_do(host, open_link):
    page = open_link(host.link("Ode"))
    page.route_web_socket("**/live*", lambda socket: socket.close())
    page.reload()
    says(page, "#stale", "WebSockets and the Host header")


def test_revoking_ends_a_guests_pages_and_nobody_elses(host, open_link):
    host.fight(OGRES, "init 6 1")
    link = host.link("Ode")
    ode, maud = open_link(link), open_link(host.link("Maud"))
    host.guests.revoke("Ode")
    expect(ode.locator("body")).to_have_text("The DM has revoked or changed your invitation. Ask for a new link.")
    assert (ode.reload().status, ode.goto(link).status) == (403, 403)
    until(lambda: host.connected() == ["Maud"])
    says(maud, "h1", "Your turn")


def test_one_phone_plays_two_characters(host, open_link):
    host.fight(OGRES)
    page = open_link(host.link("Ode"))
    next_tab = page.context.new_page()
    next_tab.goto(host.link("Maud"))
    says(next_tab, ".self", "Maud")
    tap(next_tab, "Switch to Ode", "link")
    says(next_tab, ".self", "Ode")
    page.reload()
    says(page, ".self", "Ode")
    page.wait_for_selector("body.live")
    host.guests.revoke("Ode")
    says(page, "body", "revoked")
    tap(page, "Switch to Maud", "link")
    says(page, ".self", "Maud")


def test_names_and_typed_words_stay_text(host, open_link):
    name = "<img src=x onerror=f()>"
    saved = host.fight(OGRES, f'edit O1 name="{name}"', "init 6 1")
    page = open_link(host.link("Ode"))
    tap(page, "More")
    tap(page, "Roll dice")
    page.get_by_role("textbox", name="Dice").fill("d6")
    page.get_by_role("textbox", name="for").fill("</li><b>{{ 7 * 7 }}")
    tap(page, "Roll dice")
    says(page, "#log", "</li><b>{{ 7 * 7 }}")
    assert made(saved, "roll") == ["Ode"]
    for _ in range(2):
        says(page, "#foes", name)
        expect(page.locator("img")).to_have_count(0)
        page.reload()
