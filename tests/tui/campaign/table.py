"""Everyone at a game: the referee's terminal, the phones and the television, and a player on ssh."""

import re
import time

from tests.tui.hosting.terminals import BARROW, Terminal, environment
from tests.tui.web.browsers import PHONE, device, tap

_PATIENCE = 60
_KEYS = {
    "enter": "\r",
    "tab": "\t",
    "escape": "\x1b[27u",  # A bare escape would join the key after it.
    "clear": "\x15",
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
}
_GAPS = re.compile(r"(?:[\s─-▕]|■+·*|··+)+")
_LINK = r"http://127\.0\.0\.1:\d+/j/\w{26}"
_SEEDED = "import saves.fights\nsaves.fights.new_seed = lambda: 1\n"


def wait_for(look, *patterns):
    """Wait until what `look` gives has all these words or regular expressions, and return the last one's match.

    Borders, gauges and line breaks count as one space.
    """
    wanted = [re.compile(re.escape(one)) if isinstance(one, str) else one for one in patterns]
    deadline = time.monotonic() + _PATIENCE
    while True:
        words = _GAPS.sub(" ", text := look())
        if not (missing := [one.pattern for one in wanted if not one.search(words)]):
            return wanted[-1].search(words)
        assert time.monotonic() < deadline, f"{missing} is not in:\n{text}"
        time.sleep(0.05)


class Screen(Terminal):
    """A terminal of 80 by 24. Named keys are typed in brackets: `d5<enter>`."""

    @property
    def received(self):
        return self.raw.decode(errors="replace")

    def press(self, keys):
        return self.type(re.sub("<([a-z]+)>", lambda named: _KEYS[named[1]], keys))

    def shows(self, *patterns):
        self.find(*patterns)
        return self

    def find(self, *patterns):
        return wait_for(lambda: self.text, *patterns)

    def quit(self):
        assert self.press("q").ended() == 0


class Device:
    """A phone or a television. `received` is every page and message that it has been sent."""

    def __init__(self, browser, link, kind=PHONE, **options):
        self.page, self._messages = device(browser, kind, **options), []
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._messages.append))
        self._messages.append(self.page.goto(link).text())
        self.page.wait_for_selector("body.live")

    @property
    def received(self):
        return "\n".join(self._messages)

    def shows(self, *patterns, within="body"):
        wait_for(self.page.locator(within).inner_text, *patterns)
        return self

    def tap(self, name, role="button"):
        tap(self.page, name, role)
        return self

    def act(self, action, *dice):
        """Take an action as the page offers it, with the player's own dice."""
        self.tap(action)
        for at, die in enumerate(dice):
            self.page.locator("dialog").get_by_role("textbox").nth(at).fill(str(die))
        return self.tap(action.split()[0])


class Table:
    """`dm` is the referee's screen, `devices` are by their guests' names, and `away` is the screen on ssh."""

    def __init__(self, club, browser):
        self.club, self.browser = club, browser
        self.dm, self.away, self.passphrase, self.devices = None, None, "", {}
        self._links = []
        self._environment = environment(club.home.root, **club.patched(_SEEDED))

    def __getitem__(self, name):
        return self.devices[name]

    def launch(self):
        self.dm = self.club.own(Screen(BARROW, self._environment))
        return self.dm.shows("B A R R O W")

    def link_shown(self, name):
        """The next link on the referee's screen. It is read from the output, since half a frame may mix two links."""
        new = "".join(f"(?!{re.escape(old)})" for old in self._links) + _LINK
        self._links.append(wait_for(lambda: self.dm.received, re.compile(new))[0])
        self.dm.shows(f"▶ {name}", self._links[-1])
        return self._links[-1]

    def open_link(self, name, link, *kind, **options):
        self.devices[name] = Device(self.browser, link, *kind, **options)
        return self.devices[name]

    def join_by_ssh(self, name, port):
        variables = environment(self.club.home.root, **self.club.saying(self.passphrase))
        self.away = self.club.own(Screen(self.club.ssh(name, port=port), variables))
        return self.away

    def players_see(self, *patterns):
        for player in (*self.devices.values(), self.away):
            player.shows(*patterns)

    def players_were_sent(self, pattern):
        """The names of those who have ever been sent a match, shown or not."""
        players = self.devices | {"ssh": self.away}
        return {name for name, player in players.items() if re.search(pattern, player.received)}
