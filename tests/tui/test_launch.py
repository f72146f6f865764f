"""What a launch must not wait for. Each is needed only by some key, so import it in the function that uses it."""

import json
import subprocess
import sys

import pytest

from tests.tui.driver import crypt

LATE_MODULES = (
    "engine.commands.decide",
    "engine.commands.grammar",
    "engine.commands.registry",
    "engine.creatures.bestiary",
    "engine.creatures.fields",
    "engine.effects.casting",
    "engine.effects.pipeline",
    "engine.effects.saving_throws",
    "engine.forecast",
    "engine.procedures.attack_routine",
    "engine.procedures.magic",
    "engine.statlines",
    "saves.importing",
    "tui.cli.fights",
    "tui.dialogs.form_field",
    "tui.dm.dialogs.attack",
    "tui.dm.dialogs.log_browser",
    "tui.hosting.server",
    "tui.dm.own_host",
    "tui.web",
    "tui.widgets.cards",
    "asyncssh",
    "jinja2",
    "segno",
    "starlette",
    "uvicorn",
    "websockets",
    "filelock",
    "icepool",
    "tinydb",
    "watchfiles",
)
LATE_DATA = ("items.toml", "living.toml", "spell-effects.toml", "spells.csv", "undead.toml")

# It runs the real command as far as a first frame, and then what follows that frame.
_LAUNCH = """
import json, os, sys

opened = []
sys.addaudithook(lambda event, args: event == "open" and opened.append(os.path.basename(str(args[0]))))
import tui.launch


def run(controller, *_):
    from tests.tui.driver import screen_text
    from tui.screen.app import Barrow, warm_up

    Barrow._after_first_frame = lambda app: None
    assert sys.argv[1] in screen_text(controller)
    at_first = [*sys.modules, *opened]
    warm_up()
    warm = set(sys.modules)
    controller.press("u")
    print(json.dumps([at_first, sorted(warm), sorted(set(sys.modules) - warm)]))


tui.launch.run = run
tui.cli.main(sys.argv[2:])
"""


def launch(words_shown, *arguments):
    command = [sys.executable, "-c", _LAUNCH, words_shown, *arguments]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)


@pytest.mark.parametrize("commands", [(), ("init 5 2", "attack Brannoc S4 14 7")])
def test_the_first_frame_waits_for_nothing_heavy_and_the_first_key_for_nothing_at_all(commands):
    crypt(*commands)
    at_first, warm, for_the_key = launch("Brannoc", "play", "crypt")
    assert [name for name in (*LATE_MODULES, *LATE_DATA) if name in at_first] == []
    assert [name for name in ("engine.forecast", "engine.statlines", "saves.importing") if name in warm] == []
    assert [name for name in ("tui.web", "jinja2", "segno", "starlette", "uvicorn", "websockets") if name in warm] == []
    assert for_the_key == []


def test_the_start_screen_waits_for_no_rules():
    crypt()
    at_first, _, _ = launch("New fight")
    assert [name for name in (*LATE_MODULES, *LATE_DATA) if name in at_first] == ["tui.dialogs.form_field"]
