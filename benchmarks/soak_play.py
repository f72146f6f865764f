"""Trials of play: random commands, random keys, and input past the limits."""

import asyncio
import time
from collections.abc import Callable
from contextlib import chdir, suppress
from random import Random

from msgspec.structs import replace
from textual import events

from benchmarks.fights import long_fight
from benchmarks.random_commands import random_command
from benchmarks.soak_saves import require
from engine.refusal import MAX_ENTRIES, Refusal
from engine.rules import PRESETS
from engine.statlines.creatures_in import read_stat_lines
from saves import Fights
from saves.examples import examples
from tui.dm.actions import ACTIONS
from tui.dm.screen import DmScreen
from tui.screen.app import Barrow

_COMMANDS_A_FIGHT = 250
_KEYS_A_SITTING = 1000
_NAMED_KEYS = "enter enter enter escape escape escape space tab up down down left right backspace pagedown end home"
_NAMED_KEYS += " ctrl+p ctrl+n ctrl+e ctrl+o ctrl+d ctrl+u ctrl+w delete shift+tab f1"
_WORDS = ("s1", "g2", "G*", "ode", "14", "3", "=17", "1d6", "8 skel", "orc", "[/b]", "龍", "é", '"', "../x", "y", "/")
_PASTES = ("2 Orcs: AC 6; HD 1; hp 5, 3; #AT 1; D 1-8", "AC 5 HD 2", "\x1b[2J\n\t", "x" * 5000, "")


def random_commands(count: int, rng: Random) -> str:
    """After each command a second opening must catch up to the same fight, and so must a fresh one now and then."""
    fights, done, reloads = Fights(), 0, 0
    for number in range(count):
        if number % _COMMANDS_A_FIGHT == 0:
            live = fights.create(f"random {number}", rng.choice(list(PRESETS.values())), number)
            other = fights.open(live.name)
        command = random_command(rng, live.journal)
        with suppress(Refusal):
            live.do(command)
            done += 1
        if rng.random() < 0.05:
            other, reloads = fights.open(live.name), reloads + 1
        other.refresh()
        ours, theirs = live.journal, other.journal
        same = (ours.fight, ours.entries, ours.undone) == (theirs.fight, theirs.entries, theirs.undone)
        require(same, f"after {command!r}, the file and the live fight differ")
        live, other = (other, live) if rng.random() < 0.2 else (live, other)
    return f"{count:,} random commands ({done:,} accepted) and {reloads:,} reloads: file and fight always agreed"


def random_keys(count: int, rng: Random) -> str:
    sent = resizes = 0
    while sent < count:
        saved = rng.choice(list(examples().values())).copy_to(Fights(), seed=sent)
        controller = DmScreen(saved.name)
        # Random keys must not open a port.
        controller.actions["table"] = replace(controller.actions["table"], run=lambda controller: None)
        # Nor may they export files into the checkout. The folder is deep, as they can type "../".
        folder = saved.home.root / "exports" / "of" / "random" / "keys"
        folder.mkdir(parents=True, exist_ok=True)
        with chdir(folder):
            keys, resized = asyncio.run(_sitting(Barrow(controller), min(_KEYS_A_SITTING, count - sent), rng))
        sent, resizes = sent + keys, resizes + resized
    for listing in Fights().listings():
        require(not listing.problem, listing.problem)
    return f"{sent:,} random keys, with pastes, clicks, scrolls and {resizes:,} resizes, in the real app: no crash"


async def _sitting(app: Barrow, count: int, rng: Random) -> tuple[int, int]:
    bound = [action.key for group in ACTIONS.values() for action in group if action.key]
    sent = resizes = 0
    async with app.run_test() as pilot:
        while sent < count and not app.controller.closed:
            chance = rng.random()
            if chance < 0.01:
                await pilot.resize_terminal(
                    *rng.choice([(80, 24), (rng.randint(1, 200), rng.randint(1, 60)), (60, 16)])
                )
                resizes += 1
            elif chance < 0.02:
                await app.on_event(events.Paste(rng.choice(_PASTES)))
            elif chance < 0.07:
                kind = rng.choice((events.MouseDown, events.MouseDown, events.MouseScrollUp, events.MouseScrollDown))
                x, y = (rng.randrange(extent) for extent in app.size)
                for event in (kind, events.MouseUp):
                    await app.on_event(event(None, x, y, 0, 0, 1, False, False, False))
            typed = rng.choice((bound, _NAMED_KEYS.split(), _NAMED_KEYS.split(), "123456789?", None))
            for key in [rng.choice(typed)] if typed else rng.choice(_WORDS):
                await app.on_event(events.Key(key, key if len(key) == 1 else None))
                sent += 1
            if not app.controller.closed:
                await pilot.pause(0)
    if app.failure:
        raise app.failure
    return sent, resizes


def past_the_limits(entries: int, rng: Random) -> str:
    """`entries` is the log's limit, or less to leave that one out."""
    saved = Fights().create("limits", commands=["add 999 orc hp=1"])
    attempts: dict[str, Callable[[], object]] = {
        "1,000 combatants": lambda: saved.do("add 2 orc"),
        "1,000 dice": lambda: saved.do("damage O1 1001d6"),
        "1,000 faces": lambda: saved.do("damage O1 1d1001"),
        "200 characters": lambda: saved.do(f"add pc {'x' * 201} fighter 1"),
        "4,000 characters": lambda: saved.do("note " + "x" * 10**7),
        "5 MB": lambda: read_stat_lines("x" * (5 * 2**20 + 1)),
    }
    if entries == MAX_ENTRIES:
        full = long_fight("full", 20, entries)
        attempts["20,000 log entries"] = lambda: full.do("next")
    before, slowest = saved.path.read_bytes(), 0.0
    for limit, attempt in attempts.items():
        start, message = time.perf_counter(), ""
        try:
            attempt()
        except Refusal as refusal:
            message = str(refusal)
        slowest = max(slowest, time.perf_counter() - start)
        require(limit in message and saved.path.read_bytes() == before, f"past {limit}: {message or 'accepted'}")
    return f"{len(attempts)} limits passed: each refused by name, the slowest in {1000 * slowest:.0f} ms"
