import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

from saves.library import SavedLibrary
from tui.cli import main


def barrow(*arguments, given=None):
    return CliRunner().invoke(main, arguments, input=given, catch_exceptions=False, prog_name="barrow")


def data(*arguments, given=None):
    return json.loads(barrow(*arguments, "--json", given=given).stdout)


@pytest.fixture
def crypt():
    assert barrow("new", "crypt", "--example", "crypt", "--seed", "1").exit_code == 0


def test_a_script_runs_until_its_first_refusal(crypt):
    script = "\ufeffinit party=5 foes=2\r\n\r\n# a comment\r\ndamage S4 5\r\ndamage Zed 1\r\ndamage S4 1\r\n"
    result = barrow("do", "crypt", given=script)
    assert (result.exit_code, result.stdout.count("\n")) == (1, 2)
    assert result.stderr.startswith("Line 5: Nobody here is called 'Zed'.")
    shown = data("show", "crypt")
    assert (shown["round"], shown["current"], shown["waiting"][:2]) == (1, "Brannoc", ["Brannoc", "Ode"])
    expected = {"id": "S4", "name": "Skeleton", "side": "foes", "hp": 2, "max_hp": 7, "status": "up", "conditions": []}
    assert shown["combatants"][10].items() >= expected.items()


def test_undo_and_redo_say_what_they_did(crypt):
    lines = barrow("do", "crypt", "damage S4 5", "undo", "redo").stdout.splitlines()
    assert lines == [lines[0], f"Undone {lines[0]}", f"Redone {lines[0]}"]


def test_a_seed_makes_a_fight_repeat():
    for name in "ab":
        barrow("new", name, "--seed", "7")
    assert len({barrow("do", name, "add 9 orc", "init", "attack O1 O2").stdout for name in "ab"}) == 1


def test_rules_come_from_the_options_or_the_settings(home):
    barrow("new", "a", "--rules", "basic", "--set", "initiative=individual", "--space", "open")
    (home / "settings.toml").write_text('[rules]\nwound_penalties = true\npreset = "rollover"\nbogus = 1')
    assert "bogus" in barrow("new", "b").stderr
    a, b = (data("show", name)["rules"] for name in "ab")
    assert (a["edition"], a["initiative"], a["space"]) == ("bx", "individual", "open")
    assert (b["damage"], b["wound_penalties"]) == ("rollover", "on")


@pytest.mark.parametrize("command", ["show", "export"])
def test_players_are_not_told_of_the_hidden(crypt, command):
    assert "Wight" in barrow(command, "crypt").stdout
    assert not {"wight", "w1", "robed"} & set(barrow(command, "crypt", "--players").stdout.lower().split())


def test_attack_gives_its_working():
    told = data("attack", "long sword", "skeleton", "--roll", "15", "--damage-roll", "7")
    assert told.items() >= {"hit": True, "needed": 13, "total": 15, "damage": 3, "effect": "damage"}.items()
    assert {"why": "cleaving weapon against skeletal undead: half of 7", "source": "Dragon #126"} in told["steps"]


def test_chainmail():
    told = data("chainmail", "4", "heavy foot", "heavy foot", "--rolls", "5,2,6,1")
    assert told.items() >= {"dice": 4, "kills_on": 6, "hits": 1, "hits_to_kill": 4}.items()


def test_read_takes_standard_input():
    (orcs,) = data("read", given="2 Orcs: AC 6; HD 1; hp 5, 3; #AT 1; D 2-8")
    assert (orcs["count"], orcs["hp"], orcs["damage"], orcs["doubts"]) == (2, [5, 3], ["2d4"], [])


def test_read_shows_weapons_defenses_and_specials():
    text = "Vex (AC 5; C5; hp 12, mace +1)\n\nZorb (AC 5; HD 2; D 1-6 + poison; SD +2 or better weapon to hit)"
    assert barrow("read", given=text).stdout.splitlines() == [
        "1 Vex: AC 5; cleric 5; hp 12; mace +1",
        "1 Zorb: AC 5; HD 2; hp rolled; attack 1d6; needs +2",
        "  Powers: poison (on a hit, save vs poison)",
    ]


def test_a_template_is_written_to_a_new_file_only(tmp_path):
    path = tmp_path / "monsters.csv"
    assert barrow("import", "--template", "monsters", str(path)).exit_code == 0
    assert barrow("import", str(path)).exit_code == 0
    path.write_text("mine")
    assert "exists already" in barrow("import", "--template", "party", str(path)).output
    assert path.read_text() == "mine"


def test_the_templates_import_twice_with_no_duplicates(tmp_path):
    for kind, options in (("monsters", ()), ("party", ("--party", "Company"))):
        (tmp_path / kind).write_text(barrow("import", "--template", kind).stdout)
        rows = len((tmp_path / kind).read_text().splitlines()) - 1
        assert [barrow("import", str(tmp_path / kind), *options).exit_code for _ in range(2)] == [0, 0]
        assert len(SavedLibrary().party("Company") if options else SavedLibrary().monsters()) == rows
    barrow("new", "den", "--party", "company")
    assert len(data("show", "den")["combatants"]) == rows


def test_forecast_compares_rulesets_and_leaves_the_fight_alone(crypt, home):
    before = (home / "fights" / "crypt.json").read_bytes()
    told = data("forecast", "crypt", "--runs", "3", "--compare", "basic")
    assert (told["runs"], told["compared"]["rules"]) == (3, "basic")
    assert {"party_wins", "any_death", "wipe", "mean_rounds"} <= set(told)
    assert (home / "fights" / "crypt.json").read_bytes() == before


def test_list_and_locate(crypt, home):
    (home / "fights" / "torn.json").write_text("{")
    listed = barrow("list").stdout
    assert ("7 against 12" in listed, "torn.json is damaged" in listed) == (True, True)
    assert str(home / "settings.toml") in barrow("locate").stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((), "needs a terminal"),
        (("play", "crypt"), "barrow do"),
        (("show", "vault"), "There is crypt"),
        (("new", "crypt"), "already"),
        (("new", "x", "--rules", "fifth"), "advanced"),
        (("new", "x", "--set", "damage"), "KEY=VALUE"),
        (("new", "x", "--seed", "many"), "many"),
        (("do", "crypt", "add pc \x1b[2J fighter 1"), "control character"),
        (("do", "crypt", "add 1001 orc"), "1,000"),
        (("do", "crypt", "note " + "x" * 4001), "4,000"),
        (("attack", "blunderbuss", "orc"), "blunderbuss"),
        (("attack", "spear", "orc", "--roll", "23"), "20"),
        (("attack", "spear", "orc", "--roll", "19", "--damage-roll", "9"), "1d6"),
        (("forecast", "crypt", "--runs", "0"), "runs"),
        (("import", "missing.csv"), "no file"),
        (("fly",), "fly"),
    ],
)
def test_a_refusal_is_one_line_that_names_the_cause(crypt, arguments, cause):
    result = barrow(*arguments)
    assert (bool(result.exit_code), result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert cause in result.stderr


def test_a_home_that_is_a_file_is_refused(home):
    home.write_text("")
    assert "cannot write" in barrow("new", "x").stderr


def test_commands_that_do_not_draw_never_import_textual():
    code = "import sys, tui.cli; print(*{'textual', 'asyncssh', 'icepool', 'rich'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"


def test_the_bestiary_is_searched_by_kind_and_hit_dice():
    assert [sheet["name"] for sheet in data("bestiary", "demon", "hd", "10+")] == ["Glabrezu", "Nalfeshnee"]
    assert "HD 9, AC 4" in barrow("bestiary", "chimera", "--rules", "basic").stdout
    assert barrow("bestiary", "zzz").stderr.startswith("No creature matches 'zzz'.")


def test_starting_and_opening_a_fight_read_no_creatures(crypt):
    script = """
import sys
sys.addaudithook(lambda event, details: event == "open" and print(details[0], file=sys.stderr))
import tui.launch, tui.dm.controller, tui.dm.dialogs.start
from tui.cli import main
main(["show", "crypt"])
"""
    opened = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert "crypt.json" in opened
    assert not any(name in opened for name in ("-creatures.csv", "living.toml", "undead.toml"))


def test_an_example_keeps_its_ranks_unless_they_are_set():
    barrow("new", "gate", "--example", "corridor")
    barrow("new", "door", "--example", "corridor", "--set", "abreast=1")
    assert [data("show", name)["rules"]["abreast"] for name in ("gate", "door")] == ["3", "1"]
