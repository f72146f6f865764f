"""The page offers all that the players' terminal does."""

import re
from contextlib import suppress
from random import Random

import pytest

from benchmarks.random_commands import random_command
from engine.commands.decide import decide
from engine.commands.permissions import Sender
from engine.refusal import Refusal
from engine.views.player_commands import command_for
from engine.views.player_view import player_view
from tests.engine.table import Table
from tests.tui.web.hosts import PARTY
from tui.web.drawing import parts_of
from tui.web.forms import form_for

GEAR = 'edit Brannoc items="potion of healing, oil x2, wand of magic missiles x5"'


def outcome(table, action, choices, player):
    try:
        return decide(table.journal, command_for(action, choices), Sender(player, typed_dice=True)).entries[-1].events
    except Refusal:
        return None


@pytest.mark.parametrize("seed", range(4))
def test_every_action_is_in_the_menu_and_its_untouched_form_does_what_the_terminals_does(seed):
    rules = f"{('advanced', 'basic')[seed % 2]} abreast={seed}"
    rng, table = Random(seed), Table(*PARTY, GEAR, "add 3 skeleton hp=50,50,50", "init 6 1", rules=rules, seed=seed)
    taken = set()
    for _ in range(40):
        player = rng.choice(("Brannoc", "Ode", "Maud"))
        view = player_view(table.fight, Sender(player, typed_dice=True))
        menu = parts_of(view, True, iter(()), 0, "more", {})["form"]
        for action in view.actions:
            assert f'data-key="{action.name}"' in menu
            form = form_for(view, action.name, {})
            assert {field.key for field in action.fields} <= {one.key for one in (*form.choices, *form.fields)}
            shown = {choice.key: ",".join(choice.chosen) for choice in form.choices}
            if (usual := outcome(table, action, {}, player)) is not None:
                assert outcome(table, action, shown, player) == usual, action.name
                taken.add(action.name)
        with suppress(Refusal):
            table.play(random_command(rng, table.journal))
    assert taken >= {"attack", "cast", "done", "turn"}


def words_of(part, *commands):
    view = player_view(Table(*PARTY, *commands).fight, Sender("Ode"))
    return " ".join(re.sub("<.*?>", "", parts_of(view, True, iter(()), 0, "", {})[part]).split())


@pytest.mark.parametrize(
    ("command", "state"), [("condition Ode held", "held"), ("damage Ode 91", "bleeding"), ("kill Ode", "dead")]
)
def test_the_heading_says_why_a_character_has_no_turn(command, state):
    assert words_of("now", "add orc", "init 6 1", command).endswith(f"of 90 hit points {state}")


def test_the_order_gives_foes_in_runs_or_by_their_number():
    assert words_of("order", "add 9 orc", "init 1 6", "done O1-O3").startswith("Foes 6 O1-O3 (done) O4 O5-O9 Party")
    assert words_of("order", "add 12 orc", "init 6 1", "kill O2,O4,O6,O8,O10").endswith("Foes 1 7 foes")


def test_like_members_of_the_party_are_told_apart():
    view = player_view(Table(*PARTY, "add 2 wolf side=party").fight, Sender("Ode"))
    parts = parts_of(view, True, iter(()), 0, "cast", {})
    assert all(name in parts[part] for name in (">W1 Wolf<", ">W2 Wolf<", ">Ode<") for part in ("party", "form"))
