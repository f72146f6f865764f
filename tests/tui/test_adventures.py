"""An adventure from its import to its last room, and a party between fights."""

import json

import pytest
from click.testing import CliRunner

from saves import Fights
from saves.hosting_state import SavedHostingState
from saves.library import SavedLibrary
from tests.tui.driver import Dm, screen_text
from tui.cli import main
from tui.player.screen import PlayerScreen

MODULE = """\
1. GATE: 2 kobolds (AC 7; HD 1/2; hp 1, 1; D 1) guard a [b]secret[/b] lever.
2. WELL: Dry.
3. TROLL DEN: 3 trolls.
4. LOFT: An orc.
"""


def barrow(*words, status=0):
    result = CliRunner().invoke(main, words, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


@pytest.fixture
def bring(tmp_path):
    Fights().create("start", seed=1, commands=["add pc Ann fighter 5 hp=40 weapons=mace", "party save Company"])
    Fights().delete("start")

    def bring(text=MODULE, *options, name="Keep", status=0):
        (tmp_path / "keep.txt").write_text(text)
        return barrow("import", str(tmp_path / "keep.txt"), "--adventure", name, *options, status=status)

    return bring


def files():
    return {path.name: path.read_bytes() for path in Fights().home.fights.glob("*.json")}


def foes(name):
    return [c.name for c in Fights().open(name).journal.fight.combatants.values() if c.side == "foes"]


def ann():
    return SavedLibrary().party("Company")[0]


def test_importing_again_writes_nothing(bring):
    report = bring(MODULE, "--party", "Company")
    assert "Made 3. Troll Den: 3 Trolls." in report
    assert "2. Well" in report
    assert "3 fights made" in report
    before = files()
    assert "3 unchanged" in bring(name="keep")
    assert files() == before


def test_a_changed_module_spares_what_has_begun_or_been_edited(bring):
    bring(MODULE, "--party", "Company")
    barrow("do", "1. Gate", "init 1 2")
    barrow("do", "3. Troll Den", "remove T1")
    before = files()
    report = bring(
        MODULE.replace("lever", "rope").replace("3 trolls", "4 trolls").replace("LOFT: An orc", "ATTIC: 2 orcs")
    )
    assert "Kept 1. Gate: it has begun" in report
    assert "Kept 3. Troll Den" in report
    assert {name for name, content in files().items() if before.get(name) != content} == {"4. Attic.json"}
    assert len(files()) == 3
    assert foes("4. Attic") == ["Orc", "Orc"]
    assert Fights().open("4. Attic").journal.fight.party == "Company"


def test_a_renamed_or_damaged_room_is_not_made_twice(bring):
    bring()
    Fights().rename("1. Gate", "The way in")
    Fights().open("4. Loft").path.write_text("{")
    assert "cannot be opened" in bring(MODULE, "--party", "Company")
    assert len(files()) == 3
    assert Fights().open("The way in").journal.fight.party == "Company"


def test_two_adventures_may_have_rooms_of_one_name(bring):
    bring()
    assert "Made 1. Gate (Tower)" in bring(name="Tower")


@pytest.mark.parametrize(("text", "options"), [("Prose.", ()), (MODULE, ("--party", "Nobody"))])
def test_a_refused_import_makes_nothing(bring, text, options):
    bring(text, *options, status=1)
    assert not files()


def test_only_the_dm_reads_the_room(bring):
    bring(MODULE, "--party", "Company")
    assert "guard a [b]secret[/b] lever" in Dm("1. Gate").type("I").prose
    for command in ("show", "export"):
        told = barrow(command, "1. Gate", "--players")
        assert "secret" not in told
        assert "Gate" not in told


def test_the_forecast_finds_the_killer_and_writes_nothing(bring):
    bring()
    before = files()
    assert "--party" in barrow("forecast", "Keep", status=1)
    assert "The deadliest is 3. Troll Den." in barrow("forecast", "Keep", "--party", "Company", "--runs", "10")
    rooms = json.loads(barrow("forecast", "--adventure", "ke", "--party", "Company", "--runs", "10", "--json"))["rooms"]
    assert [room["wipe"] for room in rooms] == [0, 1, 0]
    assert files() == before


def test_the_forecast_page_opens_the_worst_room_with_the_party(bring):
    bring()
    dm = Dm().type("F")
    dm.controller.dialogs[-1].forecaster.wait()
    assert f"3. Troll Den {'█' * 20}" in dm.prose
    dm.type("w<enter>")
    assert (dm.controller.saved.name, dm.fight.party) == ("3. Troll Den", "Company")


def test_rooms_have_the_same_figures_on_any_number_of_cores_and_a_plain_one_stops_early(bring, monkeypatch):
    hall, loft = "An ogre (AC 5; HD 4+1; hp 17; D 1-10)", "An ogre (AC 5; HD 4+1; hp 22; D 1-10)"
    bring(f"1. GATE: A kobold.\n2. HALL: {hall}.\n3. LOFT: {loft}.", "--party", "Company")

    def rooms(cores, *options):
        monkeypatch.setattr("os.cpu_count", lambda: cores)
        return json.loads(barrow("forecast", "Keep", "--json", *options))["rooms"]

    gate, *others = alone = rooms(1)
    assert rooms(3) == alone != rooms(3, "--seed", "1")
    assert (gate["runs"], max(room["runs"] for room in others) > 100) == (60, True)
    assert max(room["margin"] for room in alone) < 0.071
    assert rooms(2, "--runs", "70")[0]["runs"] == 70


def test_a_rooms_figures_say_what_they_leave_out(bring):
    bring("1. GATE: A kobold.\n2. SHRINE: An orc.", "--party", "Company")
    Fights().open("2. Shrine").do("add npc Priest cleric 5")
    lines = barrow("forecast", "Keep", "--runs", "5").splitlines()
    assert (lines[2][:9], lines[3]) == ("2. Shrine", "  ! Left out: Priest: spells (no list).")
    gate, shrine = json.loads(barrow("forecast", "Keep", "--runs", "5", "--json"))["rooms"]
    assert (gate["left_out"], shrine["left_out"]) == (
        [],
        [{"who": "Priest", "what": "spells (no list)", "side": "foes"}],
    )
    dm = Dm().type("F")
    dm.controller.dialogs[-1].forecaster.wait()
    assert ["% ! spells" in line for line in dm.text.splitlines() if "%" in line][:2] == [False, True]
    assert "! Left out: Priest: spells (no list)." in dm.type("j").prose
    assert "cannot judge a caster who has no spells yet. In the room, select Priest and press Z" in dm.prose


def test_one_key_goes_on_to_the_next_room_with_the_same_wounds(bring):
    bring(MODULE, "--party", "Company")
    dm = Dm().type("<enter>:damage Ann 7<enter>i<enter>g")
    assert "End this fight first" in dm.prose
    assert "g On to 3. Troll Den" in dm.type("E<enter>").prose
    assert dm.type("g")["Ann"].hp == 33
    assert dm.controller.saved.name == "3. Troll Den"
    start = Dm().prose
    assert "Keep Adventure, 1 of 3 done ✓ 1. Gate" in start
    assert "▶ 3. Troll Den" in start
    assert dm.type("G<enter>").controller.saved.name == "4. Loft"


def test_a_new_fight_saves_an_unsaved_party_first():
    Fights().create("first", commands=["add pc Ann fighter 5 hp=40", "add orc", "damage Ann 7"])
    dm = Dm("first").type("E<enter>n")
    assert (len(dm.fight.foes), dm.fight.party, dm["Ann"].hp) == (0, "The Company", 33)


def test_saving_a_party_has_a_key_that_the_picker_names():
    Fights().create("first", commands=["add pc Ann fighter 5"])
    dm = Dm("first")
    assert "press V" in dm.type("P").prose
    assert dm.type("<escape>VBand<enter>").fight.party == "Band"


def test_a_party_opens_by_itself_and_every_change_goes_with_it(bring):
    dm = Dm().type("<down><enter>:damage Ann 7<enter>L2<enter>")
    assert ann().hp == 35
    dm.type("uuuu")
    assert ann().hp == 40
    assert dm.fight.ended
    Fights().create("road", commands=["party load Company", "damage Ann 9", "end"])
    dm = Dm()
    assert "in camp" not in dm.prose
    assert dm.type("<down><down><enter>")["Ann"].hp == 31
    dm.type("Lfull<enter>")
    assert ann().hp == 40
    assert len(files()) == 2


def test_the_marching_order_set_in_camp_holds_in_the_next_room(bring):
    bring(MODULE, "--party", "Company")
    dm = Dm().type("<end><up><up><up><up><enter>#x<enter>")
    assert "whole number" in dm.prose
    assert "between fights" in dm.type("<backspace>2<enter>").prose
    assert dm.type("G<down><enter>")["Ann"].rank == 2
    assert dm.controller.saved.name == "1. Gate"


def test_the_players_go_on_with_the_dm_but_not_into_a_room_that_is_only_looked_at(bring):
    bring(MODULE, "--party", "Company")
    barrow("table", "1. Gate")
    dm = Dm("1. Gate").type("E<enter>g")
    assert SavedHostingState().read().fight == "3. Troll Den"
    assert dm.type("oF<end><enter>").controller.saved.name == "4. Loft"
    assert SavedHostingState().read().fight == "3. Troll Den"


def test_spells_memorized_in_camp_go_with_the_party():
    Fights().create("first", commands=["add pc Zed magic-user 3", "party save Company"])
    Dm().type("<down><down><enter>Zsleep<enter><enter>")
    assert "sleep" in str(ann().sheet.spells)


def test_going_on_shows_the_players_no_foe_until_the_fight_begins(bring):
    bring(MODULE, "--party", "Company")
    SavedHostingState().put(Fights().open("1. Gate"))
    dm, player = Dm("1. Gate"), PlayerScreen("Ann")

    def players_screen():
        player.refresh()
        return screen_text(player)

    dm.type("i<enter>:kill foes<enter>E<enter><escape>g")
    assert "Foes · unseen by the players" in dm.text
    assert not [word for word in ("Troll", "T1", "Kobold") if word in players_screen()]
    dm.controller.select("T3")
    dm.type("Hi<enter>")
    assert "in sight: Troll" in players_screen()


def test_the_dms_recap_has_notes_on_play_and_no_room_text_or_doubt(bring):
    assert "?" in bring("1. GATE: 2 kobolds and a priest (AC 12; HD 2; D 1-6) guard a lever.", "--party", "Company")
    barrow("do", "1. Gate", "note Ann knocks", "init", "kill foes", "end")
    page = barrow("recap", "Company")
    assert [line for line in page.splitlines() if "Note" in line] == ["- Note: Ann knocks"]
