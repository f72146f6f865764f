"""An ordinary week, with no command line: importing, the recap, saving a log, and going on."""

from pathlib import Path

import pytest

from saves import Fights
from saves.library import SavedLibrary
from tests.tui.driver import Dm
from tui.dialogs.file_chooser import typed_path
from tui.hosting.listening import HAS_SSH

PARTY = "name,class,hp,ac,weapons,items\nAnn,fighter 1,8,4,long sword,potion of healing\nBob,thief 1,4,7,dagger,\n"
MODULE = "1. GATE\n\nThree orcs stand guard.\n\n2. DEN\n\nTwo wolves sleep here. 3 grindlows (AC 5) lurk.\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    folder = tmp_path / "my files"
    (folder / "modules").mkdir(parents=True)
    (folder / "band.csv").write_text(PARTY)
    (folder / "beasts.csv").write_text("name,ac,hd,attacks\nBog lurker,6,3,bite 1d8\n")
    (folder / "modules" / "the keep.txt").write_text(MODULE)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    return folder


def with_band():
    return Dm().type("iband<enter>b<enter><enter><enter>")


def ann():
    return SavedLibrary().party("Band")[0]


def after_a_fight():
    with_band()
    play = [
        "party load Band",
        "add 2 orc hp=1",
        "add wight",
        "hide W1",
        "init 6 1",
        "kill O*",
        "spend Ann potion of healing",
    ]
    Fights().create("Ambush", commands=[*play, "note The key is fake", "end bonus=100"])


def test_a_party_is_imported_from_the_start_screen_under_the_chosen_rules():
    dm = with_band()
    assert "Imported 2 characters into Band: Ann and Bob." in dm.prose
    assert "Band Ann, Bob" in dm.type("<escape>").prose
    assert dm.type("p").fight.rules.description == "B/X by the book"


def test_a_party_that_is_imported_in_an_empty_fight_joins_it():
    Fights().create("road", commands=["add orc"])
    dm = Dm("road").type("<ctrl+p>import<enter>band<enter><enter><enter><enter>")
    assert (dm.fight.party, list(dm.fight.combatants), dm.controller.dialogs) == ("Band", ["O1", "Ann", "Bob"], [])


def test_importing_again_lists_differences_and_can_replace_and_be_undone(files):
    after_a_fight()
    earned = ann().xp
    (files / "newer.csv").write_text(f"{PARTY}Cy,cleric 1,6,5,mace,\n")
    dm = Dm().type("inewer<enter><enter><enter>")
    assert (
        f"Cy joins. From play, Ann has {earned} XP (the file has 0) and no potion of healing (the file has 1)."
        in dm.prose
    )
    dm.type("ry")
    assert earned > ann().xp == 0
    assert "The import is undone." in dm.type("u").prose
    assert (ann().xp, len(SavedLibrary().party("Band"))) == (earned, 2)


def test_monsters_go_into_the_bestiary():
    assert "Imported 1 monster: Bog lurker." in Dm().type("ibeasts<enter>a<enter><enter>").prose
    assert [sheet.name for sheet in SavedLibrary().monsters("adnd")] == ["Bog lurker"]


def test_an_adventure_is_found_by_browsing_and_takes_its_partys_rules():
    dm = with_band().type("<escape>imod<tab><enter><enter><enter>")
    assert "The keep: 2 fights made" in dm.prose
    assert "2 rooms, 2 with monsters. B/X by the book." in dm.type("<home>").prose
    assert list(dm.type("g").fight.combatants) == ["Ann", "Bob", "O1", "O2", "O3"]


def test_enter_resumes_in_the_next_room_with_the_party_after_a_fight_between_rooms():
    dm = with_band().type("<escape>imodules/the<enter>a<tab><right><enter>g")
    dm.type(":party load Band<enter>:end<enter>Gn:damage Ann 3<enter>:end<enter>")
    dm = Dm().type("<enter>")
    assert (dm.controller.saved.name, dm["Ann"].hp) == ("2. Den", 5)


@pytest.mark.parametrize("typed", ["~/my files/band.csv", "'{}'", '"{}" ', "{}", "../my files/band.csv", "URL"])
def test_a_path_is_read_as_it_is_typed_or_dragged_in(files, typed):
    path = files / "band.csv"
    text = path.as_uri() if typed == "URL" else typed.format(path)
    assert typed_path(text, files) == path
    assert "What is in the file?" in Dm().type("i").paste(text).type("<enter>b<enter>").prose


def test_a_missing_or_wrong_file_is_refused_and_another_can_be_chosen():
    dm = Dm().type("inothing<enter>")
    assert "There is no file" in dm.prose
    assert "Nothing was imported." in dm.type("<ctrl+u>beasts<enter>b<enter>p<enter>").prose
    assert SavedLibrary().party_names() == []


def test_the_sheet_to_fill_in_imports_as_it_is():
    assert "Imported 3 characters" in Dm().type("i<ctrl+n><enter>party<enter>a<enter><enter><enter>").prose


def test_the_recap_is_read_and_saved_for_the_dm_and_for_the_players(files):
    after_a_fight()
    dm = Dm().type("R")
    assert "Note: The key is fake" in dm.prose
    assert "Saved as" in dm.type("sours.md<enter>").prose
    dm.type("pstheirs.md<enter>")
    ours, theirs = (Path(name).read_text() for name in ("ours.md", "theirs.md"))
    assert [(word in ours, word in theirs) for word in ("fake", "Wight", "Orc")] == [(1, 0), (1, 0), (1, 1)]


def test_saving_a_log_replaces_a_file_only_if_the_dm_agrees():
    after_a_fight()
    dm = Dm("Ambush").type("<ctrl+p>export<enter>sband.csv<enter><enter>")
    assert Path("band.csv").read_text() == PARTY
    dm.type("sband.csv<enter>y")
    assert Path("band.csv").read_text().startswith("# Ambush")


def test_a_damaged_party_is_recovered_from_the_start_screen(home):
    after_a_fight()
    earned = ann().xp
    (home / "parties" / "Band.json").write_text("{")
    assert Dm().type("py")["Ann"].xp == earned


def test_going_on_with_no_adventure_makes_a_fight_with_the_same_party():
    after_a_fight()
    dm = Dm("Ambush").type("g")
    assert (dm.controller.dialogs[-1].title, dm.fight.party, dm.fight.ended) == ("Who are the foes?", "Band", False)
    assert dm.controller.saved.name.startswith("Encounter on ")


@pytest.mark.parametrize("words", ["New fight", "Import", "Party", "Recap", "Examples"])
def test_the_start_screen_offers_each_way_in(words):
    assert words in Dm().text.splitlines()[3]


def test_details_stand_beside_a_list_on_a_wide_screen_and_open_in_full_on_a_small_one():
    Fights().create("road")
    wide = Dm("road", size=(200, 50)).type("Bvampire").text.splitlines()
    assert "Vampire" in wide[2].split("│")[1]
    assert "Vampire" in wide[2].split("│")[2]
    small = Dm("road", size=(80, 18)).type("Bvampire")
    assert "more lines" in small.prose
    assert "Back to the list" in small.type("<tab>").prose


def test_a_fight_is_named_after_its_foes_until_it_begins_and_never_for_the_players():
    after_a_fight()
    dm = Dm("Ambush").type("g")
    elsewhere = Fights().open(dm.controller.saved.name)
    assert dm.type("6 goblins<enter><escape>").controller.saved.name == "Goblins"
    assert dm.type("+2 wolves<enter>").controller.saved.name == "Goblins and wolves"
    assert dm.type("u").controller.saved.name == "Goblins"
    assert dm.type("U:init 6 1<enter>+ogre<enter>").controller.saved.name == "Goblins and wolves"
    assert elsewhere.refresh()
    assert (elsewhere.shown_name(is_player=False), elsewhere.shown_name(is_player=True)) == (
        "Goblins and wolves",
        "Band",
    )
    dm.type(":damage Ann 2<enter>:end<enter>")
    assert ann().hp == 6


def test_a_name_that_the_dm_gives_stays():
    after_a_fight()
    dm = Dm("Ambush").type("g<escape>orRoad<enter><escape>+6 goblins<enter>")
    assert dm.controller.saved.name == "Road"


def test_play_that_an_older_file_lacks_is_recovered_in_the_app():
    saved = Fights().create("road", commands=["add orc hp=8"])
    older = saved.path.read_bytes()
    saved.do("damage O1 3")
    saved.path.write_bytes(older)
    dm = Dm("road")
    assert "choose Recover lost play" in dm.prose
    assert dm.type("<ctrl+p>recover lost<enter>")["O1"].hp == 5


def test_importing_again_shows_at_once_in_the_open_camp_and_so_does_its_undoing(files):
    dm = with_band().type("p")
    (files / "band.csv").write_text(f"{PARTY}Cy,cleric 1,6,5,mace,\n")
    dm.type("<ctrl+p>import<enter>band<enter><enter><enter>")
    assert [one.name for one in dm.controller.fight.characters] == ["Ann", "Bob", "Cy"]
    assert [one.name for one in dm.type("u").controller.fight.characters] == ["Ann", "Bob"]


@pytest.mark.parametrize("fight", ["road", None])
def test_a_file_that_is_dragged_in_is_imported(files, fight):
    Fights().create("road")
    assert "What is in the file?" in Dm(fight).paste(f"'{files / 'band.csv'}' ").prose


def test_a_click_on_the_start_screen_opens_the_chooser():
    assert "drag a file here" in Dm().click("Import").prose


@pytest.mark.skipif(not HAS_SSH, reason="Windows cannot host over SSH")
def test_a_player_is_invited_and_then_picked_to_be_revoked():
    after_a_fight()
    dm = Dm("Ambush").type("Oi<enter>")
    assert "Ann is invited, and plays Ann. Passphrase" in dm.prose
    assert "Ann is no longer invited." in dm.type("r<down><enter>").prose
