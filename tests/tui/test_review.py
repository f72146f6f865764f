"""The review of a module, its corrections, its rooms with no monsters and its unfound treasure."""

import hashlib
from threading import Event

import msgspec
import pytest
from msgspec.structs import asdict, replace

from engine.fight.journal import Command
from engine.refusal import Refusal
from engine.rules import Rules
from saves import Fights
from saves.adventures import find_adventure
from saves.library import SavedLibrary
from saves.modules import reading
from saves.modules.corrections import CHANGED, joined_and_split
from saves.modules.review import Review, creature_words
from tests.tui.driver import Dm
from tests.tui.test_adventures import barrow, bring, files, foes  # noqa: F401
from tui.dm.dialogs.listing_text import notes_in
from tui.dm.dialogs.review_text import marked_text

MODULE = """\
1. GATE: 4 kobolds play dice by a brazier.

2. WELL: The rope is rotten.

3. SHRINE: 2d4 skeletons stand along the walls. A door leads north. Beyond it 2 ghouls crouch.

4. LOFT: An orc waits here.
"""
DOUBT = "Count the skeletons."


@pytest.fixture(autouse=True)
def contents(monkeypatch):
    """The shrine alone is in doubt, and a brazier or a rope has treasure by it, however the text is read."""
    read = reading.read_contents

    def planted(*arguments):
        module = read(*arguments)
        hoards = {"brazier": "300 gp, potion of healing", "rope": "120 gp", "smudge": "type 99"}
        encounters = (
            replace(
                one,
                doubts=(DOUBT,) * ("skeletons" in one.area.text),
                treasure=tuple(hoard for word, hoard in hoards.items() if word in one.area.text),
            )
            for one in module.encounters
        )
        return replace(module, encounters=tuple(encounters), doubts=())

    monkeypatch.setattr(reading, "read_contents", planted)


@pytest.fixture
def keep(bring):  # noqa: F811
    bring(MODULE, "--party", "Company")
    return lambda text=MODULE: bring(text)


def rooms():
    return {room.area.name: [*map(creature_words, room.encounter.adds)] for room in Review(Fights(), "Keep").rooms}


def notes(name):
    return notes_in(Fights().open(name).journal)


def fight(name):
    return Fights().open(name).journal.fight


def test_the_unsure_room_is_first_and_accepting_it_takes_only_its_doubts(keep):
    barrow("do", "3. Shrine", "note Mind the step")
    before, dm = fight("3. Shrine").combatants, Dm().type("v")
    assert dm.text.index("3. Shrine") < dm.text.index("1. Gate")
    assert all(words in dm.prose for words in (DOUBT, "2d4 skeletons stand", "1 room to check"))
    assert "No room is in doubt" in dm.type("<enter>").prose
    assert f"? {DOUBT}" not in notes("3. Shrine")
    assert [c.hp for c in fight("3. Shrine").combatants.values()] == [c.hp for c in before.values()]
    assert "0 doubts" in keep()
    Dm().type("vu")
    assert notes("3. Shrine")[-2:] == ["Mind the step", f"? {DOUBT}"]


@pytest.mark.parametrize(
    ("keys", "made"),
    [
        ("3<enter>", ["Skeleton"] * 3 + ["Ghoul"] * 2),
        ("c1<enter><tab>d", ["Skeleton"]),
        ("da2 zombies and a wight<enter>", ["Ghoul"] * 2 + ["Zombie"] * 2 + ["Wight"]),
        ("0<enter>a2 bog beast ac=5 hd=3 attacks=1d8<enter>", ["Ghoul"] * 2 + ["Bog Beast"] * 2),
    ],
)
def test_a_correction_reaches_the_fight_and_outlasts_an_import(keep, keys, made):
    Dm().type(f"v{keys}")
    assert [name.title() for name in foes("3. Shrine")] == made
    report = keep(MODULE.replace("An orc waits", "2 orcs wait").replace("3. SHRINE", "3. FANE"))
    assert [name.title() for name in foes("3. Fane")] == made
    assert foes("4. Loft") == ["Orc"] * 2
    assert CHANGED not in report


def test_a_corrected_room_whose_text_changes_keeps_its_correction_and_says_so(keep):
    Dm().type("v3<enter><enter>")
    assert CHANGED in keep(MODULE.replace("2 ghouls", "5 ghouls"))
    assert len(foes("3. Shrine")) == 5
    assert "Its text has changed" in Dm().type("v").prose
    Dm().type("v<enter>")
    assert CHANGED not in keep(MODULE.replace("2 ghouls", "5 ghouls"))


def test_a_room_that_was_only_accepted_takes_its_new_text(keep):
    Dm().type("v<enter>")
    assert DOUBT in keep(MODULE.replace("2 ghouls", "5 ghouls"))
    assert foes("3. Shrine").count("Ghoul") == 5


def test_a_correction_follows_its_room_when_the_rooms_are_renumbered(keep):
    Dm().type("v3<enter>")
    keep(MODULE.replace("4. LOFT", "5. LOFT").replace("3. SHRINE", "3. PIT: A troll waits.\n\n4. SHRINE"))
    assert (foes("3. Pit"), len(foes("4. Shrine")), len(files())) == (["Troll"], 5, 4)


def test_splitting_and_joining_read_the_rooms_again_and_can_be_undone(keep):
    whole = rooms()
    Dm().type("vs<enter>3a. Vestry<enter>")
    assert (foes("3a. Vestry"), set(foes("3. Shrine"))) == (["Ghoul"] * 2, {"Skeleton"})
    Dm().type("v<end>j")
    keep()
    assert sorted(foes("3a. Vestry")) == ["Ghoul", "Ghoul", "Orc"]
    assert [room.name for room in find_adventure(Fights(), "Keep").rooms] == ["1. Gate", "3. Shrine", "3a. Vestry"]
    Dm().type("vuu")
    assert (rooms(), foes("4. Loft"), len(files())) == (whole, ["Orc"], 3)


def test_a_split_whose_words_have_gone_is_a_doubt(keep):
    Dm().type("vs<enter>3a<enter>")
    module = Review(Fights(), "Keep").module
    areas = {key: replace(area, text=area.text.replace("A door", "An arch")) for key, area in module.areas.items()}
    doubts = [doubt for area in joined_and_split(areas, module.corrections).values() for doubt in area.doubts]
    assert any("It is whole again" in doubt for doubt in doubts)


def test_a_fight_that_has_begun_is_never_touched(keep):
    barrow("do", "3. Shrine", "init 1 2")
    before, dm = files(), Dm()
    assert "stays as it is" in dm.type("vd").prose
    dm.type("<enter>")
    assert files() == before


def test_a_correction_keeps_what_was_done_in_the_fight_or_is_refused(keep):
    barrow("do", "3. Shrine", "edit G1 ac=2")
    dm = Dm().type("v3<enter>")
    assert (len(foes("3. Shrine")), fight("3. Shrine").combatants["G1"].sheet.ac) == (5, 2)
    assert "that would be lost" in dm.type("<tab>d").prose
    assert rooms()["3. Shrine"] == ["3 Skeletons", "2 Ghouls"]


@pytest.mark.parametrize("keys", ["cmany<enter>", "a3 grindlows<enter>", "ttype 99<enter>", "<down>j"])
def test_a_bad_answer_changes_nothing(keep, keys):
    before, dm = files(), Dm().type(f"v{keys}")
    assert dm.controller.dialogs[-1].error
    assert (files(), Review(Fights(), "Keep").module.corrections) == (before, ())


def test_a_stale_review_overwrites_no_correction(keep):
    stale = Review(Fights(), "Keep")
    Dm().type("vd")
    with pytest.raises(Refusal, match="Another Barrow"):
        stale.accept(stale.rooms[0])


def test_creatures_are_picked_out_and_chosen_by_a_click(keep):
    text = marked_text(Review(Fights(), "Keep").rooms[2], 200)[0]
    assert [text.plain[s.start : s.end] for s in text.spans if s.style == "foe"] == ["2d4 skeletons", "2 ghouls"]
    Dm().type("v").click("2 Ghouls").click("Hide")
    assert {c.name for c in fight("3. Shrine").combatants.values() if c.hidden} == {"Ghoul"}


def test_players_learn_of_no_hidden_creature_or_unfound_treasure(keep):
    Dm().type("v<tab>ht777 gp, wand of fear<enter>")
    for command in ("init 1 2", "end"):
        barrow("do", "3. Shrine", command)
        told = "".join(barrow(*words, "3. Shrine", "--players") for words in (["show"], ["show", "--json"], ["export"]))
        assert not any(secret in told.lower() for secret in ("ghoul", "777 ", "wand"))


def test_a_hoard_is_nobodys_until_it_is_found(keep):
    for command in ("treasure 10 gp", "damage kobolds 9", "end"):
        barrow("do", "1. Gate", command)
    assert SavedLibrary().party("Company")[0].gold == 10
    dm = Dm("1. Gate").type("$")
    assert "Not yet found: 300 gp" in dm.prose
    dm.type("<enter><enter>")
    assert SavedLibrary().party("Company")[0].gold == 310


def test_a_hoard_that_cannot_be_read_is_a_doubt(keep):
    assert "? The treasure 'type 99' was not read" in keep(MODULE.replace("waits here", "waits by a smudge"))


@pytest.mark.parametrize("keys", ["G2<enter>", "<ctrl+p>2<enter>"])
def test_a_room_with_no_monsters_is_read_searched_and_left_without_being_listed(keep, keys):
    dm = Dm("1. Gate").type(keys)
    assert "The rope is rotten" in dm.prose
    dm.type("<escape>$<enter>")
    dm.controller.do("set wandering=off")
    dm.controller.do("wait 1")
    assert dm.type("g").controller.saved.name == "3. Shrine"
    assert "shared out, with 120 XP" in dm.prose
    assert SavedLibrary().party("Company")[0].gold == 120
    assert find_adventure(Fights(), "Keep").gist == "0 of 3 done"
    assert "Well" not in barrow("list") + Dm().text
    assert "Kept" not in keep()


def test_an_adventure_with_no_monsters_is_imported_entered_and_deleted(bring):  # noqa: F811
    bring("1. WELL: It is dry.\n\n2. STAIR: It winds down.", "--party", "Company")
    assert not files()
    assert "nothing to forecast" in barrow("forecast", "Keep", status=1)
    dm = Dm().type("<home><enter>2<enter>")
    assert "It winds down" in dm.prose
    assert dm.fight.party == "Company"
    assert "Keep" not in Dm().type("<home>dy").text


def test_a_room_with_the_releases_digest_is_unchanged(keep):
    saved = Fights().open("4. Loft")
    released = dict(list(asdict(saved.journal.rules).items())[: Rules.__struct_fields__.index("weapon_space") + 1])
    adds = [Command("add", {"what": "Orc", "count": "1"})]
    digest = hashlib.sha256(msgspec.json.encode(["4. Loft", "An orc waits here.", adds, released])).hexdigest()
    saved.room = replace(saved.room, digest=digest[:16], area="")
    saved.do(Command("note", {"text": "Mine"}))
    assert "Unchanged 4. Loft" in keep()


def test_an_import_shows_its_progress_and_can_be_stopped(bring, tmp_path, monkeypatch):  # noqa: F811
    (tmp_path / "keep.txt").write_text(MODULE)
    read, seen = reading.read_document, Event()

    def slowly(path, progress):
        progress("Reading the pages", 3, 40)
        seen.wait(60)
        return read(path, progress)

    monkeypatch.setattr(reading, "read_document", slowly)
    Fights().create("other")
    dm = Dm().paste(str(tmp_path / "keep.txt")).type("a")
    dm.controller.press("enter")
    assert "3 of 40" in dm.prose
    dm.controller.press("escape")
    seen.set()
    assert "Nothing was saved" in dm.type("x").prose
    assert list(files()) == ["other.json"]


def test_wandering_monsters_in_an_empty_room_leave_its_treasure_to_be_found(keep):
    dm = Dm("1. Gate").type("G2<enter><escape>")
    for command in ("wander begin what=orc number=1 surprise=nobody", "damage orcs 20", "end"):
        dm.controller.do(command)
    assert SavedLibrary().party("Company")[0].gold == 0
    dm.type("g$<enter>g")
    assert (dm.controller.saved.name, SavedLibrary().party("Company")[0].gold) == ("3. Shrine", 120)


def test_the_party_comes_back_to_an_empty_room_for_its_treasure(keep):
    dm = Dm("1. Gate").type("G2<enter><escape>")
    dm.controller.do("damage Ann 3")
    dm.type("g").controller.do("damage Ann 4")
    dm.controller.do("end")
    dm.type("G2<enter><escape>$<enter>")
    ann = SavedLibrary().party("Company")[0]
    assert (dm.controller.saved.name, ann.hp, ann.gold) == ("2. Well", 33, 120)


@pytest.mark.parametrize("by_another", [False, True])
def test_the_review_is_drawn_when_its_rooms_have_changed_under_it(keep, by_another):
    dm = Dm(size=(160, 50)).type("v")
    review = Review(Fights(), "Keep") if by_another else dm.controller.dialogs[-1].review
    shrine = review.rooms[2]
    review.split(shrine, shrine.area.text.index("Beyond"), "3a. Crypt")
    if by_another:
        assert "Another Barrow has changed" in dm.type("h").prose
    assert "3a. Crypt" in dm.prose


def test_a_room_that_loses_its_last_monster_has_no_fight_until_that_is_undone(keep):
    review = Review(Fights(), "Keep")
    review.drop(next(room for room in review.rooms if room.area.number == "4"), 0)
    assert sorted(one.name for one in Fights().listings()) == ["1. Gate", "3. Shrine"]
    review.undo()
    assert [one.name for one in fight("4. Loft").combatants.values() if one.side != "party"] == ["Orc"]
