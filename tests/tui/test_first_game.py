"""From an empty folder to the first turn, and what is remembered for the next fight."""

import re

import pytest

from engine.rules import Rules
from saves import Fights
from saves.settings import read_settings
from tests.saves.campaign import barrow
from tests.tui.driver import Dm, crypt

PARTY = (
    ("Borin", "fighter 2", "4", "14", "sword, bow"),
    ("Agna", "cleric 1", "4", "6", "mace"),
    ("Lirael", "elf 1", "5", "6", "sword"),
    ("Pip", "thief 1", "7", "4", "dagger, sling"),
)
BY_THE_BOOK = "n<enter><enter>"


def typed(cells, between, end):
    return between.join(cells) + (f"{end}sleep{end}" if "elf 1" in cells else end)


@pytest.mark.parametrize(
    ("between", "end", "count"),
    [(" ", "<enter>", 11), (", ", "<enter>", 11), ("<tab>", "<tab>", 27), ("<enter>", "<enter>", 27)],
)
def test_the_keys_from_an_empty_folder_to_the_first_turn(between, end, count):
    rows = "".join(typed(cells, between, end) for cells in PARTY)
    keys = f"{BY_THE_BOOK}{rows}<enter>6 goblins<enter><enter>"
    fight = Dm().type(keys).fight
    assert 1 + len(re.findall("<[a-z]+>", keys)) == count  # The first is the n.
    assert (fight.rules, fight.round, bool(fight.current)) == (Rules.preset("bx"), 1, True)
    assert [(c.name, c.sheet.ac, c.hp, len(c.sheet.weapons), c.sheet.spells) for c in fight.characters] == [
        *(("Borin", 4, 14, 2, ()), ("Agna", 4, 6, 1, ()), ("Lirael", 5, 6, 1, ("sleep",)), ("Pip", 7, 4, 2, ()))
    ]
    assert [foe.name for foe in fight.foes] == ["Goblin"] * 6


def test_the_game_is_asked_once_and_the_party_is_there_next_time():
    dm = Dm().type("n")
    assert "Which game do you play?" in dm.prose
    assert "a spear does little to a skeleton" in dm.type("<enter>").prose
    dm.type("<enter>Borin fighter 2 4 14 sword<enter><enter>")
    dm = Dm().type("n")
    assert not re.search("Which game|advanced|rollover|Space", dm.prose)
    fight = dm.type("<enter>2 orcs<enter>").fight
    assert (fight.rules, fight.party, list(fight.combatants)) == (
        Rules.preset("bx"),
        "The Company",
        ["Borin", "O1", "O2"],
    )


def test_house_rules_are_ticked_by_key_or_by_click():
    Dm().type("na<down> ").click("Roll-over damage").click("Go on: play AD&D")
    assert read_settings().rules.house_rules == ["roll-over damage", "undead classes"]


def test_nothing_is_kept_until_both_questions_are_answered(home):
    assert "Which game" in Dm().type("n<enter><escape>").prose
    assert not (home / "settings.toml").exists()


def test_one_who_has_fights_or_settings_is_not_asked_but_an_example_is_no_fight(home):
    crypt(name="Crypt of Venn")
    assert "Which game" in Dm().type("n").prose
    (home / "settings.toml").write_text("")
    assert "Which game" not in Dm().type("n").prose
    (home / "settings.toml").unlink()
    Fights().create("mine")
    assert "Which game" not in Dm().type("n").prose


def test_the_answer_is_changed_in_the_rules_form():
    dm = Dm().type(f"{BY_THE_BOOK}<escape>ra<up>y<enter>")
    assert dm.fight.rules == read_settings().rules == Rules()
    Fights().create("other", Rules.preset("bx"))
    assert Dm().type("n<enter>").fight.rules == Rules()


def test_the_theme_stays():
    crypt()
    assert Dm("crypt").type("<ctrl+p>next theme<enter>").controller.theme == Dm().controller.theme == "barrow-light"


@pytest.mark.parametrize(("more", "is_listed"), [((), False), (("note Mind the step",), True)])
def test_the_empty_fight_in_which_a_party_was_entered_gives_way_to_a_module(tmp_path, more, is_listed):
    dm = Dm().type(f"{BY_THE_BOOK}Borin fighter 2 4 14 sword<enter><enter><escape>")
    for command in more:
        dm.controller.do(command)
    assert "Encounter on" in Dm().prose
    module = tmp_path / "gate.txt"
    module.write_text("1. GATE: Two orcs keep watch.\n\n2. HALL: Three goblins eat.", "utf-8")
    barrow(f"import '{module.as_posix()}' --adventure Gate --party 'The Company'")
    assert ("Encounter on" in Dm().prose) == is_listed


@pytest.mark.parametrize(
    ("more", "is_spare"),
    [
        ((), True),
        (("party leave",), False),
        (("add pc Wat thief 1 hp=4", "party dismiss Ann"), False),
        (("edit Borin ac=2", "party dismiss Ann"), False),
    ],
)
def test_a_fight_is_not_spare_while_it_has_what_its_party_lacks(more, is_spare):
    dm = Dm().type(f"{BY_THE_BOOK}Borin fighter 2 4 14 sword<enter>Ann cleric 1 5 6 mace<enter><enter><escape>")
    for command in more:
        dm.controller.do(command)
    assert [one.progress.is_spare for one in Fights().listings()] == [is_spare]
