"""Driving the DM's desk without a terminal. Keys are written as typed, with named ones in brackets: `d5<enter>`."""

import re

from saves import Fights, examples
from tui.dm.screen import DmScreen
from tui.screen.framing import screen_lines


def key_names(keys):
    return [named or ("space" if key == " " else key) for named, key in re.findall(r"<([a-z+0-9]+)>|(.)", keys)]


def crypt(*commands, name="crypt"):
    saved = examples()["crypt"].copy_to(Fights(), name, seed=1)
    for command in commands:
        saved.do(command)
    return saved


def text_of(lines):
    return "\n".join("".join(span.text for span in line) for line in lines)


class Dm:
    def __init__(self, fight=None, size=(80, 24)):
        self.desk, self.size = DmScreen(fight), size

    def type(self, keys):
        for key in key_names(keys):
            self.desk.press(key)
        return self

    def paste(self, text):
        self.desk.paste(text)
        return self

    def click(self, words):
        """Click on the last place where these words show."""
        for line in reversed(self.lines):
            if (at := text_of([line]).find(words)) >= 0:
                self.desk.click([span.click for span in line for _ in span.text][at])
                return self
        raise AssertionError(f"{words!r} is not on the screen:\n{self.text}")

    @property
    def lines(self):
        return screen_lines(self.desk.frame(*self.size), *self.size)

    @property
    def text(self):
        return text_of(self.lines)

    @property
    def prose(self):
        """The screen's words, without its borders and line breaks."""
        return " ".join(re.sub("[│▌]", " ", self.text).split())

    @property
    def fight(self):
        """The fight as its file has it."""
        return Fights().open(self.desk.saved.name).journal.fight

    def __getitem__(self, who):
        return self.fight.combatants[who]
