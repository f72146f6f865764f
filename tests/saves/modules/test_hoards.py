"""A room's treasure, and the doubts about it."""

import pytest

from engine.rules import Rules
from saves import Fights
from saves.modules.contents.hoards import room_treasure
from saves.modules.reading import read_module_file

ORCS = [("Orc", "4")]


@pytest.mark.parametrize(
    ("text", "hoard"),
    [
        ("A sack holds two hundred and fifty gold pieces.", "250 gp"),
        ("The vault has a thousand silver coins and 2k gp.", "1000 sp; 2000 gp"),
        ("A chest holds 1.5k gp and 1.25k sp.", "1500 gp; 1250 sp"),
        ("In the well are 4,100 square g.p. and 900 total sp.", "4100 gp; 900 sp"),
        ("Under a flagstone are 300 ancient gold coins.", "300 gp"),
        ("The harp is worth 400 gold to a minstrel.", "harp worth 400 gp"),
        ("A jade mask could be sold for 150 gp.", "jade mask worth 150 gp"),
        ("A pouch (4x 25gp gems).", "4 gems worth 25 gp each"),
        ("On a shelf are five ivory idols. They are worth 30 gp each.", "5 ivory idols worth 30 gp each"),
        ("It has two opals for eyes (each worth 80 gp).", "2 opals worth 80 gp each"),
        ("Silver goblets (3, worth 20 gp each).", "3 silver goblets worth 20 gp each"),
        ("2 combs (5gp each), plaited gold ring (45 gp).", "2 combs worth 5 gp each; plaited gold ring worth 45 gp"),
        ("2 cups, 50gp each, a bowl with a lid, 20gp.", "2 cups worth 50 gp each; bowl worth 20 gp"),
        ("Each orc wears a copper torc worth 5 gp.", "4 copper torcs worth 5 gp each"),
        ("Four orcs (surly, 6 g.p. each) play at dice.", "24 gp"),
        ("Three chests each hold 100 sp.", "300 sp"),
        ("Orc chief: AC 5, HD 2, hp 9, carries 35 gp and a potion of speed.", "35 gp; potion of speed"),
        ("Orc (AC 6, HD 1, hp 4, Atk spear +1, ML 8).", ""),
        ("The orcs' pay chest holds 200 sp.", "200 sp"),
        ("A vase worth 90 gp, or 10 gp if cracked.", "vase worth 90 gp"),
        ("The ferryman asks 2 sp, and there is a 50 gp reward for his dog.", ""),
        ("If freed, she offers a brooch worth 100 gp.", ""),
        ("The lid weighs 600 coins.", ""),
        (
            "He has a Ring of Shooting Stars and a Wand of Cold (7 charges).",
            "ring of shooting stars; wand of cold (7 charges)",
        ),
        ("A rack holds Potions of Speed, Flying, and Healing.", "potions (speed, flying, and healing)"),
        ("Here are a polearm +1, a sword -1 and an elven cloak.", "polearm +1; sword -1; elven cloak"),
        ("There are 1d3 magical scrolls.", "1d3 magical scrolls"),
        ("She keeps a potion of healing. She drinks the potion if hurt.", "potion of healing"),
        ("It is hit only by magic weapons. Empty potion bottles lie about. Non-magical weapons rust here.", ""),
    ],
)
def test_treasure_that_is_plain_has_no_doubt(text, hoard):
    assert room_treasure("", text, ORCS) == ((hoard,) * bool(hoard), [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("At its foot is 1200 in treasure.", "'1200 in treasure'"),
        ("A crown worth 900.", "'worth 900'"),
        ("The pool has 340 coins.", "'340 coins'"),
        ("A box holds 1d6 gems.", "'1d6 gems'"),
        ("A box holds a sword +1 and three potions.", "'three potions'"),
        ("A tube has a scroll with the spells Sleep and Web.", "a scroll with the spells"),
        ("A knife lies under the pillow (magic, glows).", "the pillow (magic"),
        ("Each niche holds a gem worth 50 gp.", "'50 gp' is for each"),
        ("He pays his spies well, and under his bed there happen to be 80 gp.", "'80 gp' was taken for a price"),
    ],
)
def test_what_is_not_in_the_hoard_has_a_doubt(text, words):
    (doubt,) = room_treasure("", text, ORCS)[1]
    assert words in doubt


def test_coins_for_each_of_a_rolled_number_have_a_doubt():
    assert room_treasure("", "Each orc has 3 sp.", [("Orc", "2d4")]) == (
        ("3 sp",),
        ["'3 sp' is for each, and was counted once."],
    )


def test_an_imported_room_has_the_doubt_and_what_its_stat_line_carries(tmp_path):
    file = tmp_path / "store.txt"
    file.write_text("1. STORE: Two potions.\n\n2. DEN: 1 orc (AC 6, HD 1, hp 4, D 1-6, carries 35 gp).", "utf-8")
    store, den = read_module_file(Fights(), file, "Store", Rules())[0].read.values()
    assert store.doubts == ("Not in the treasure, though the text has it: 'Two potions'.",)
    assert den.treasure == ("35 gp",)


@pytest.mark.parametrize(
    ("text", "hoard"),
    [
        ("A shelf has 4 gold or silver cups.", ""),
        ("A pouch holds 3 antique gold coins worth 50 gp each.", "3 antique gold coins worth 50 gp each"),
        ("There are 5 gold pieces of jewelry worth 100 gp each.", "5 gold pieces of jewelry worth 100 gp each"),
        ("A sack holds 30 gold and 12 silver, and 50 gold pieces worth of gems.", "30 gp; 12 sp; gems worth 50 gp"),
    ],
)
def test_a_count_of_things_that_are_made_of_a_metal_is_no_sum(text, hoard):
    assert "".join(room_treasure("", text, ORCS)[0]) == hoard


def test_a_footnotes_mark_is_no_count():
    assert room_treasure("", "A jade mask \u00b2 worth 150 gp.", ORCS)[0] == ("jade mask worth 150 gp",)
