"""A real `barrow host` that serves the page, on any system, and pages that speak to it without a browser."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from http.client import HTTPConnection
from itertools import count

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from saves import Fights
from saves.guests import Guests, cookie_for
from saves.home import Home
from saves.hosting_state import SavedHostingState

PATIENCE = 20
PARTY = (
    'add pc Brannoc fighter 5 ac=2 hp=90 str=16 weapons="bastard sword, silver dagger"',
    'add pc Ode cleric 3 ac=4 hp=90 weapons=mace spells="cure light wounds, bless, hold person"',
    'add pc Maud magic-user 3 ac=10 hp=90 weapons=dagger spells="magic missile, sleep, web"',
)


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


class WebHost:
    """A DM's folder, hosted from the first `start` until `close`."""

    def __init__(self, folder):
        self.home = Home(folder / "home")
        self.table, self.guests = SavedHostingState(self.home), Guests(self.home)
        self.port, self.process, self.output = 0, None, folder / "host.txt"
        self.opened, self._numbers = ExitStack(), count(1)

    def fight(self, *commands, party=PARTY, typed_dice=False, **options):
        """A new fight, which is put on the table."""
        name = f"Lair of the Spoiler {next(self._numbers)}"
        saved = Fights(self.home).create(name, seed=1, commands=[*party, *commands], **options)
        self.table.change(fight=name, fight_id=saved.journal.fight_id, actions=True, typed_dice=typed_dice)
        return saved

    def start(self):
        self.guests.link("Nobody")
        fight = self.table.read().fight or self.fight().name
        command = [sys.executable, "-P", "-m", "tui", "host", fight, "--port=0", f"--web-port={self.port}"]
        with self.output.open("ab") as output:
            environment = {**os.environ, "BARROW_HOME": str(self.home.root)}
            self.process = subprocess.Popen(
                command, env=environment, stdin=subprocess.PIPE, stdout=output, stderr=output
            )
        self.port = until(lambda: (host := self.table.read().host) and host.web_port)
        return self

    def kill(self):
        self.process.kill()
        self.process.communicate()
        until(lambda: not self.table.read().host)

    def close(self):
        self.opened.close()
        self.kill()
        assert "Traceback" not in self.output.read_text(errors="replace")

    @property
    def address(self):
        return f"http://127.0.0.1:{self.port}"

    def connected(self):
        return sorted(self.table.read().host.connected)

    def link(self, name):
        return f"{self.address}/j/{self.guests.link(name, keeps_earlier=True)}"

    def cookie(self, name):
        return f"barrow={cookie_for(self.guests.link(name, keeps_earlier=True))}"

    def get(self, path, method="GET", **headers):
        """The status, headers and text of a response."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request(method, path, headers={name.replace("_", "-"): value for name, value in headers.items()})
            response = connection.getresponse()
            return response.status, response.headers, response.read().decode()
        finally:
            connection.close()

    def socket(self, cookie, query="", **headers):
        headers = {"Origin": self.address, "Cookie": cookie} | {k.replace("_", "-"): v for k, v in headers.items()}
        headers = {name: value for name, value in headers.items() if value}
        opening = connect(f"ws://127.0.0.1:{self.port}/live{query}", additional_headers=headers, proxy=None)
        return BarePage(self.opened.enter_context(opening))

    def join(self, name):
        return self.socket(self.cookie(name)).wish()


class BarePage:
    """What the page's script does. `raw` is every message that it has been sent."""

    def __init__(self, socket):
        self.socket, self.raw, self.parts, self.stamp, self.refusal = socket, [], {}, None, ""
        self._numbers = count(1)

    def receive(self):
        self.raw.append(self.socket.recv(PATIENCE))
        update = json.loads(self.raw[-1])
        self.parts |= update["parts"]
        self.stamp, self.refusal = update["stamp"], update.get("refusal", "")
        return update

    def wish(self, **wish):
        number = next(self._numbers)
        self.socket.send(json.dumps({"number": number, **wish}))
        while self.receive()["answers"] != number:
            pass
        return self

    def take(self, form, stamp=None, **choices):
        """Take an action, and return the refusal."""
        return self.wish(taking={"form": form, "choices": choices, "stamp": stamp or self.stamp}).refusal

    def ending(self):
        """The code and the reason with which the host closes the socket."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and (closed.rcvd.code, closed.rcvd.reason)


def made(saved, verb):
    """Who gave each command of this kind: a character's id, or "" for the DM."""
    saved.refresh()
    return [entry.by for entry in saved.journal.entries if entry.command.verb == verb]
