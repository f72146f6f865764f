"""Who is let in, what they are sent, and the limits."""

import json
import re
import socket
from contextlib import suppress
from math import log2

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from saves.guests import Guests, cookie_for
from tests.tui.web.hosts import made, until
from tui.hosting.connections import MOST_CONNECTIONS, MOST_FOR_A_GUEST, REVOKED
from tui.web import limits
from tui.web.assets import ASSETS
from tui.web.visit import BUSY, OUTDATED, UNINVITED

FIGHT = "add 2 ogre hp=900,900", "init 6 1"


def test_a_link_has_128_random_bits_and_nothing_that_is_stored_lets_anyone_in():
    guests = Guests()
    secrets = [guests.link("Ode", keeps_earlier=True) for _ in range(50)]
    assert len(set(secrets)) == 50
    assert min(map(len, secrets)) * log2(len(set("".join(secrets)))) >= 128
    stored, ode = guests.path.read_text(), guests.called("Ode")
    assert all(ode.owns(cookie_for(secret)) for secret in secrets)
    assert [secret for secret in secrets if secret in stored or cookie_for(secret) in stored] == []
    assert not any(ode.owns(word) or ode.owns(cookie_for(word)) for word in (ode.links[0].hex(), *stored.split('"')))


def test_a_link_and_an_ssh_invitation_leave_each_other_alone():
    guests = Guests()
    first, passphrase = guests.link("Ode"), guests.invite("Ode")
    invitation = guests.called("Ode").invitation
    assert guests.called("Ode").owns(cookie_for(first))
    second, ode = guests.link("ode"), guests.called("Ode")
    assert (ode.owns(cookie_for(first)), ode.owns(cookie_for(second))) == (False, True)
    assert ode.knows(passphrase)
    assert ode.invitation == invitation
    guests.link("Maud")
    assert not guests.called("Maud").knows("")


@pytest.mark.parametrize(("headers", "secure"), [({}, set()), ({"X_Forwarded_Proto": "https"}, {"Secure"})])
def test_a_link_is_exchanged_for_a_cookie(host, headers, secure):
    secret = host.guests.link("Ann")
    status, sent, _ = host.get(f"/j/{secret.upper()}", **headers)
    assert (status, sent["Location"]) == (303, "/?as=Ann")
    cookie, *attributes = sent["Set-Cookie"].split("; ")
    assert secret not in cookie
    assert set(attributes) == {"HttpOnly", "SameSite=lax", "Path=/", "Max-Age=34560000", *secure}
    status, sent, page = host.get("/", Cookie=cookie)
    assert (status, "Brannoc" in page, sent["Cache-Control"]) == (200, True, "no-store")
    assert sent["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in sent["Content-Security-Policy"]


def test_a_stranger_gets_the_same_answer_everywhere(host):
    host.fight(*FIGHT)
    revoked = host.guests.link("Bob")
    host.guests.revoke("Bob")
    paths = ("/", "/?as=Nobody", "/page.js", "/live", "/j/", "/j/x", "/j/x/", f"/j/{revoked}", "/../guests.json")
    cookies = ("", f"barrow={cookie_for(revoked)}", "barrow=...", "barrow=\xff")
    answers = [host.get(path, Cookie=cookie) for path in paths for cookie in cookies]
    [(status, text)] = {(status, text) for status, _, text in answers}
    assert (status, "width=device-width" in text) == (403, True)
    assert (
        re.sub("<.*?>", "", text)
        == "SorryThis page needs a link from whoever invited you. If you had one, ask them for a new one."
    )
    assert not any(name in headers for _, headers, _ in answers for name in ("Server", "Set-Cookie"))
    for cookie in cookies[:3]:
        stranger = host.socket(cookie)
        assert (stranger.ending(), stranger.raw) == ((UNINVITED, REVOKED), [])


def test_a_guest_gets_only_the_pages_own_files_and_can_be_nobody_else(host):
    host.fight(*FIGHT)
    cookie, _ = host.cookie("Maud"), host.link("Ode")
    assert {host.get(f"/{name}", Cookie=cookie)[0] for name in ASSETS} == {200}
    assert {host.get(path, Cookie=cookie)[0] for path in ("/../guests.json", "/site.py", "/%2e%2e/site.py")} == {404}
    assert host.get("/", "POST", Cookie=cookie)[0] == 405
    assert host.get("/j/wrong", Cookie=cookie)[0] == 403
    assert 'data-guest="Maud"' in host.get("/?as=Ode", Cookie=cookie)[2]
    assert host.socket(cookie, "?as=Ode").ending()[0] == UNINVITED
    assert host.socket(cookie, "?version=older").ending()[0] == OUTDATED


@pytest.mark.parametrize("origin", ["", "null", "http://127.0.0.1", "http://127.0.0.1:1", "http://evil.example"])
def test_a_socket_from_another_origin_is_refused(host, origin):
    with pytest.raises(InvalidStatus, match="403"):
        host.socket(host.cookie("Ode"), Origin=origin)


def test_a_tunnel_may_pass_on_the_address_that_players_use(host):
    tunnel = {"X_Forwarded_Host": "table.example", "X_Forwarded_Proto": "https"}
    assert host.socket(host.cookie("Ode"), Origin="https://table.example", **tunnel).wish().stamp
    with pytest.raises(InvalidStatus, match="403"):
        host.socket(host.cookie("Ode"), Origin="http://table.example", **tunnel)


def test_no_link_gives_the_dms_powers(host):
    saved = host.fight("add wight hidden", *FIGHT)
    host.guests.invite("Gary", is_dm=True)
    gary, ode = host.join("Gary"), host.join("Ode")
    assert "ight hidden" not in str(gary.raw)
    assert "W1" not in str(gary.raw)
    assert gary.take("attack").startswith("You are watching")
    entries = len(saved.journal.entries)
    assert {ode.take(verb, who="O1") for verb in ("kill", "undo", "damage", "")} == {"You cannot do that now."}
    assert ode.take("attack", who="Brannoc") == "You can act for your own character only."
    assert ode.take("attack", bonus="20") == "Only the DM can do that."
    assert ode.take("attack", roll="20") == "The table rolls your dice, unless the DM allows typed ones."
    host.table.change(actions=False)
    assert ode.take("roll", dice="d6") == "The DM is entering all actions for now."
    saved.refresh()
    assert len(saved.journal.entries) == entries


def test_an_action_that_is_sent_again_is_taken_once_even_by_a_new_host(own_host):
    saved = own_host.fight(*FIGHT)
    page = own_host.join("Ode")
    stamp = page.stamp
    assert page.take("roll", stamp, dice="d6") == ""
    assert page.take("roll", stamp, dice="d6").startswith("You have just acted")
    own_host.kill()
    page = own_host.start().join("Ode")
    assert page.take("roll", stamp, dice="d6").startswith("You have just acted")
    assert made(saved, "roll") == ["Ode"]


def test_two_players_act_at_once_but_not_on_a_turn_or_a_fight_that_has_passed(host):
    saved = host.fight(*FIGHT)
    pages = [host.join(name) for name in ("Brannoc", "Ode", "Maud")]
    stamps = [page.stamp for page in pages]
    assert [page.take("attack", stamp) for page, stamp in zip(pages[:2], stamps, strict=False)] == ["", ""]
    saved.do("init 6 1")
    assert pages[2].take("attack", stamps[2]) == "That turn has passed, so nothing was done."
    other = host.fight(*FIGHT)
    assert pages[2].take("attack", stamps[2]) == "The table has moved on, so nothing was done."
    assert (made(saved, "attack"), made(other, "attack")) == (["Brannoc", "Ode"], [])


def test_a_page_comes_back_after_its_guest_is_invited_over_ssh_in_another_spelling(host):
    cookie = host.cookie("Zoë")
    host.guests.invite("zoe")
    assert host.socket(cookie, "?as=Zo%C3%AB").wish().stamp


def test_a_new_link_ends_the_pages_of_the_old_one(host):
    host.fight(*FIGHT)
    page = host.join("Ode")
    host.guests.link("Ode")
    assert page.ending() == (UNINVITED, REVOKED)


@pytest.mark.parametrize("message", ["", "[]", b"{}", '{"number": "one"}', '{"verb": "kill"}', "[" * 5000])
def test_a_message_that_makes_no_sense_ends_only_its_own_socket(host, message):
    page, other = host.join("Maud"), host.join("Ode")
    page.socket.send(message)
    assert page.ending() == (BUSY, "The host did not understand this page.")
    assert other.wish().stamp


def test_a_message_past_the_limit_is_refused(host):
    page = host.join("Maud")
    page.wish(choices={"for": "x" * (limits.MOST_MESSAGE_BYTES - 100)})
    page.socket.send(json.dumps({"choices": {"for": "x" * limits.MOST_MESSAGE_BYTES}}))
    assert page.ending()[0] == 1009


def test_headers_past_the_limit_are_refused(host):
    cookie, some = host.cookie("Ann"), {f"X_Pad_{n}": "x" * (limits.MOST_HEADER_BYTES // 4) for n in range(3)}
    too_many = some | {"X_More": "x" * (limits.MOST_HEADER_BYTES // 4)}
    assert [host.get("/", Cookie=cookie, **headers)[0] for headers in (some, too_many)] == [200, 431]
    assert host.socket(cookie, **some).wish().stamp
    with pytest.raises(InvalidStatus, match="403"):
        host.socket(cookie, **too_many)


def test_floods_are_refused_and_cost_other_guests_nothing(own_host):
    own_host.fight(*FIGHT)
    maud = own_host.join("Maud")
    with suppress(ConnectionClosed):
        for _ in range(10 * limits.AT_ONCE):
            maud.wish()
    assert maud.ending() == (BUSY, "This page has sent too much at once.")
    assert any(own_host.get("/j/guess")[0] == 429 for _ in range(20 * limits.AT_ONCE))
    assert any(own_host.get("/", X_Forwarded_For="requests from Ode")[0] == 429 for _ in range(20 * limits.AT_ONCE))
    cookie = own_host.cookie("Ode")
    assert {own_host.get("/", Cookie=cookie)[0] for _ in range(limits.AT_ONCE // 2)} == {200}
    assert own_host.join("Ode").take("attack") == ""


def test_the_rate_is_a_burst_and_then_a_steady_flow(monkeypatch):
    rates, now = limits.Rates(), [1000.0]
    monkeypatch.setattr(limits.time, "monotonic", lambda: now[0])
    assert sum(rates.allow("a") for _ in range(500)) == limits.AT_ONCE
    now[0] += 1
    assert sum(rates.allow("a") for _ in range(500)) == limits.A_SECOND


def test_the_limits_on_connections(own_host):
    for name in ("Ode", "Maud"):
        for _ in range(MOST_FOR_A_GUEST):
            last = own_host.join(name)
        assert own_host.socket(own_host.cookie(name)).ending()[1].startswith(("Too many conn", "The table is full"))
    assert len(until(lambda: len(own_host.connected()) == MOST_CONNECTIONS and own_host.connected())) == 32
    assert own_host.socket(own_host.cookie("Brannoc")).ending()[1].startswith("The table is full")

    patience = limits.SOCKET_SECONDS / 2

    def idle():
        return own_host.opened.enter_context(socket.create_connection(("127.0.0.1", own_host.port), patience))

    for _ in range(limits.MOST_SOCKETS_FROM_AN_ADDRESS):
        idle()
    with suppress(ConnectionError):
        assert idle().recv(1) == b""
    assert last.wish().stamp
