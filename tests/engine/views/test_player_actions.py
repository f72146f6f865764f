"""The list of actions that a player is sent says what the engine will and will not take."""

import re
from contextlib import suppress
from random import Random

import pytest

from benchmarks.random_commands import random_command
from engine.commands.decide import decide
from engine.commands.permissions import Sender
from engine.fight.journal import Command
from engine.refusal import Refusal
from engine.views.audience import THE_PLAYERS
from engine.views.player_actions import AttackAction, CastAction, PlainAction
from engine.views.player_commands import command_for
from engine.views.player_moment import Moment
from engine.views.player_view import player_view
from tests.engine.table import Table, party

ODE = Sender("Ode")
TYPED = {"declare": {"what": "charge"}, "roll": {"dice": "d6"}}
SET_UP = (party("Brannoc", "Ode"), 'edit Ode hp=90 spells="bless, cure light wounds, hold person"; add 3 ghoul hp=40')


def offers(view):
    """A command for each action, with the reason that is given against it."""
    for action in view.actions:
        match action:
            case CastAction():
                for one in (one for one in action.options if one.targets):
                    yield command_for(action, {"what": one.name}), one.why_not
            case AttackAction() if action.targets.get(action.usual):
                yield command_for(action, {}), action.why_not
            case PlainAction():
                yield command_for(action, TYPED.get(action.name, {})), action.why_not


def outcomes(seed):
    """Whether each action on offer in a random fight was refused, having checked that against what it said."""
    rng, table = Random(seed), Table(*SET_UP, "init", seed=seed)
    for _ in range(60):
        with suppress(Refusal):
            table.play(random_command(rng, table.journal))
        for command, why_not in offers(player_view(table.fight, ODE)):
            refusal = ""
            try:
                decide(table.journal, command, ODE)
            except Refusal as error:
                refusal = str(error)
            # These depend on the target: one out of reach or too large, or the caster, slain in a tie.
            if not re.search("cannot touch that one|too large", refusal) and "Ode" not in table.fight.falling:
                assert bool(refusal) == bool(why_not), (command, refusal, why_not)
                yield command.verb, bool(refusal)


def test_an_action_is_taken_exactly_when_nothing_is_said_against_it():
    found = {outcome for seed in range(6) for outcome in outcomes(seed)}
    verbs = ("attack", "cast", "declare", "done", "turn", "parry", "grapple")
    assert found >= {(verb, is_refused) for verb in verbs for is_refused in (True, False)}


def test_the_targets_on_offer():
    table = Table(*SET_UP, "damage Brannoc 5; kill G1; init 6 1; attack G2 Ode 20,1,1")
    view = player_view(table.fight, ODE)
    assert view.moment == Moment("owed", "Your saving throw", (), ("save",))
    assert view.named("attack").targets == {"G2": "mace", "G3": "mace"}
    assert {one.name: one.targets for one in view.named("cast").options} == {
        "bless": ("Brannoc", "Ode"),
        "cure light wounds": ("Brannoc",),
        "hold person": ("G2", "G3"),
    }


def test_a_watcher_has_no_action_and_the_dm_can_bar_them_all():
    fight = Table(*SET_UP, "init 6 1").fight
    assert player_view(fight, Sender("Gary")).actions == ()
    barred = player_view(fight, Sender("Ode", may_act=False)).actions
    assert {action.why_not for action in barred} == {"The DM is entering all actions for now."}


def test_a_player_can_aim_a_spell_that_the_dm_declared_for_them():
    table = Table(*SET_UP, "declare Ode web; init 6 1")
    ending = player_view(table.fight, ODE).named("done")
    assert ending.title == "Cast web"
    assert "Ode casts web at G1" in table.play(command_for(ending, {"at": "G1"}), by="Ode").told()


@pytest.mark.parametrize(
    ("commands", "kind", "title", "offered"),
    [
        ("reveal", "pause", "Initiative", ("declare", "cast", "parry")),
        ("init 6 1", "turn", "Your turn", ("attack", "turn", "cast", "done", "parry")),
        ("edit Ode items=oil; init 6 1", "turn", "Your turn", ("attack", "turn", "throw", "cast", "done", "parry")),
        ("add orc; init 6 1; grapple Ode O1 20; init 6 1", "turn", "Your turn", ("release", "turn", "done")),
        ("init 6 1; done Ode", "party", "Brannoc's turn", ()),
        ("init 1 6", "foes", "Foes' turn", ()),
        ("init 1 6; attack G1 Brannoc 20,1,1", "asked", "Waiting", ()),
        ("init 6 1; kill G*; end", "pause", "Fight over", ("cast",)),
    ],
)
def test_the_moment_and_the_actions_for_it(commands, kind, title, offered):
    moment = player_view(Table(*SET_UP, commands).fight, ODE).moment
    assert (moment.kind, moment.title, moment.offered) == (kind, title, offered)


def test_dice_are_asked_for_only_if_the_dm_allows_typed_ones():
    fight = Table(*SET_UP, "init 6 1", rules="basic").fight
    rolled, typed = (player_view(fight, Sender("Ode", typed_dice=allows)) for allows in (False, True))
    assert not any(field.kind == "die" for action in rolled.actions for field in action.fields)
    assert [field.label for field in typed.named("turn").fields] == ["2d6", "then 2d6"]
    command = command_for(typed.named("turn"), {"roll": " 9", "number": ""})
    assert command == Command("turn", {"roll": "9"})


def test_what_can_be_done_to_a_foe_and_to_a_friend():
    view = player_view(Table(*SET_UP, 'edit Ode items="holy water"; damage Ode 5; init 6 1').fight, ODE)
    on_foe = {action.name: command_for(action, {}).fields for action in view.actions_on("G3")}
    assert on_foe == {
        "attack": {"target": "G3", "with": "mace"},
        "throw": {"target": "G3", "with": "holy water"},
        "subdue": {"target": "G3", "with": "mace", "subdue": "yes"},
        "grapple": {"target": "G3"},
    }
    (on_friend,) = view.actions_on("Brannoc")
    assert command_for(on_friend, {"what": "cure light wounds"}).fields["at"] == "Brannoc"
    assert command_for(on_friend, {"what": "bless"}).fields["at"] == "Brannoc,Ode"


def test_a_grapple_at_what_cannot_be_held_is_refused_unless_that_would_see_through_a_disguise():
    table = Table(*SET_UP, "add spectre; add wraith alias=monk; init 6 1")
    assert "You cannot hold S1" in table.refusal("grapple Brannoc S1", by="Brannoc")
    assert "Brannoc misses M1 (rolled" in table.do("grapple Brannoc M1", by="Brannoc").told(THE_PLAYERS)


def test_the_dm_is_told_when_a_player_tries_to_turn_the_living():
    told = Table(party("Ode"), "add orc; init 6 1").do("turn Ode", by="Ode").told()
    assert "to turn: no foe here can be turned." in told


@pytest.mark.parametrize("choices", [{"roll": "19", "damage": "4"}, {"damage": "4"}, {"roll": "19"}])
def test_a_free_attack_takes_either_of_its_dice(choices):
    table = Table(party("Ode"), "add orc hp=30; init 6 1; attack Ode O1 2; flee O1", rules="abreast=2")
    owed = player_view(table.fight, Sender("Ode", typed_dice=True)).named("free_attack")
    table.play(command_for(owed, choices), by="Ode", typed_dice=True)
    assert {str(die.shown) for die in table.entry.dice if die.typed} == set(choices.values())


def test_a_foe_that_is_out_of_the_fight_is_not_the_target_on_offer():
    table = Table(party("Ode"), "add 2 skeleton; init 6 1; condition S1 turned 5")
    assert player_view(table.fight, ODE).named("attack").usual == "S2"


@pytest.mark.parametrize(("rules", "reaching"), [("abreast=off", "short sword"), ("abreast=1", "spear")])
def test_an_archer_is_offered_only_melee_weapons_to_subdue_with(rules, reaching):
    archer = 'add pc Pike fighter 3 hp=9 weapons="short bow, short sword, spear" ammo="9 arrows, 2 arrows +1" rank=2'
    table = Table(party("Brannoc"), archer, "add orc", "init 6 1", rules=f"advanced {rules}")
    subdue = player_view(table.fight, Sender("Pike")).named("subdue")
    assert ([one.name for one in subdue.weapons], subdue.targets) == (["short sword", "spear"], {"O1": reaching})
    assert decide(table.journal, command_for(subdue, {}), Sender("Pike")).entries[-1].by == "Pike"
    table.play('edit Pike weapons="short bow"')
    assert player_view(table.fight, Sender("Pike")).named("subdue") is None


def test_someone_with_no_spells_is_not_told_to_cast_one():
    table = Table(party("Brannoc"), 'edit Brannoc items="potion of healing"')
    use = player_view(table.fight, Sender("Brannoc")).named("cast")
    assert (use.title, use.about) == ("Use item", "Use one of your items.")
