"""Reading and rolling hoards, and sharing them to the last coin."""

from random import Random

import pytest

from engine.creatures.purse import in_copper, purse_of
from engine.dice import DiceRoller
from engine.fight.state import Find
from engine.refusal import Refusal
from engine.tables import entries, named
from engine.treasure.reader import read_hoard
from engine.treasure.rolling import rolled
from engine.treasure.things import thing_for
from engine.views.between_fights import found_text
from tests.engine.table import Table, party


def finds(text, edition="bx", seed=1):
    return rolled(read_hoard(text), edition, DiceRoller(Random(seed)))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("2 wands of cold (10 charges each)", "wand of cold (10 charges); wand of cold (10 charges)"),
        ("wand of fear, 20 charges, rope", "wand of fear (20 charges); rope"),
        ("a wand of fear with 7 charges", "wand of fear (7 charges)"),
        ("scroll of 3 spells (sleep, web, fireball)", "scroll of sleep; scroll of web; scroll of fireball"),
        ("scroll of two spells: sleep, web, 5 gp", "5 gp; scroll of sleep; scroll of web"),
        ("a clerical scroll (bless x2 and light)", "scroll of bless x2; scroll of light"),
        ("3 gems worth 50 gp each, 1,200 sp", "1,200 sp; gems x3 (150 gp)"),
        ("3d1 gems worth 2d1x10 gp each, 2d1 + 6 sp", "8 sp; gems x3 (60 gp)"),
        ("sword +1, +3 vs. lycanthropes, 3 arrows +1", "sword +1/+3 vs. lycanthropes; 3 arrows +1"),
        ("He wields a spear +1, wears chain +1, and has a shield", "spear +1; chain +1; shield"),
        ("potions of healing and speed", "potion of healing; potion of speed"),
        ("2 potions (healing, speed)", "potion of healing; potion of speed"),
        ("50' of rope, a 10 foot pole", "50' of rope; 10 foot pole"),
        ("ring of protection +1, 5' radius", "ring of protection +1 5' radius"),
        ("plate +1 and shield", "plate +1; shield"),
        ("The chest holds 80 gp, 50 ep, and a Potion of Healing.", "80 gp; 50 ep; potion of healing"),
        ("Under the bed is a bag with 10 pp and 400 sp in it. A key.", "10 pp; 400 sp; key"),
        ("Here is a Potion of Speed and Scroll of Light", "potion of speed; scroll of light"),
        ("two red gems (each worth 250 gp)", "red gems x2 (500 gp)"),
        ("a necklace of gold bars (value 100 gp)", "necklace of gold bars (100 gp)"),
        ("a pillow which is worth about 200 gp", "pillow (200 gp)"),
        ("• 10 cups worth 10 gp each (100 gp total) • 1 dress worth 250 gp", "cups x10 (100 gp); dress (250 gp)"),
        ("a pouch with six 100 gp gems in it", "gems x6 (600 gp)"),
        ("a bag of holding, a quiver of 20 arrows", "bag of holding; 20 arrows"),
    ],
)
def test_a_hoard_is_read_as_it_is_printed(text, meant):
    fight = Table(rules="basic").fight
    assert "; ".join(found_text(fight, find) for find in finds(text)) == meant


@pytest.mark.parametrize("text", ["Each has 1d6 sp", "type W", "type CC", "type Q x5000", "90 wands of fear", ","])
def test_a_hoard_in_doubt_is_refused(text):
    with pytest.raises(Refusal):
        finds(text)


@pytest.mark.parametrize(("edition", "least", "most"), [("bx", 2, 20), ("adnd", 81, 100)])
def test_a_wand_with_no_charges_named_has_the_books(edition, least, most):
    assert all(least <= finds("wand of fear", edition, seed)[0].count <= most for seed in range(20))


@pytest.mark.parametrize(("kind", "average"), [("B", 2000), ("C", 1000), ("D", 3900), ("L", 240), ("T", 17)])
def test_a_treasure_type_has_the_books_average(kind, average):
    gold = sum(find.worth for seed in range(15) for find in finds(f"type {kind} x100", seed=seed)) / 100 / 1500
    assert gold == pytest.approx(average, rel=0.12)


@pytest.mark.parametrize(("edition", "last"), [("bx", "V"), ("adnd", "Z")])
def test_every_type_and_every_result_can_be_rolled(edition, last):
    assert list(named(f"{edition}-treasure")) == [chr(code) for code in range(ord("A"), ord(last) + 1)]
    assert all(finds(f"type {letter} x30", edition) for letter in named(f"{edition}-treasure"))
    tables = entries("treasure")[edition]
    for table, place in {"sword": "weapons", "weapon": "weapons ammo", "armor": "spares"}.items():
        assert all(thing_for(finds(result, edition)[0], edition).place in place for result in tables[table])
    for result in (r for name in tables.keys() - {"gems", "jewelry"} for r in tables[name] if r not in tables):
        assert all(thing_for(find, edition).looks for find in finds(result, edition)) or result == "treasure map"


def test_a_rolled_hoard_keeps_its_dice_when_it_is_corrected():
    table = Table(party("Ode"), "treasure type A, Q x5", rules="basic")
    hoard, entry = table.fight.in_room, table.entry.id
    assert hoard
    assert table.do(f"fix {entry}").fight.in_room == hoard
    assert table.do(f"fix {entry} treasure type S").fight.in_room[0].what == "gp"


def test_a_range_of_round_numbers_gives_one():
    assert {finds("1,000-4,000 gp", seed=seed)[0].count for seed in range(30)} == {1000, 2000, 3000, 4000}


def test_a_type_that_gives_nothing_says_so():
    assert "The dice give no treasure." in {Table("treasure type J", rules="basic", seed=n).told() for n in range(5)}


@pytest.mark.parametrize(("rules", "edition"), [("advanced", "adnd"), ("basic", "bx")])
@pytest.mark.parametrize(
    "script", ["{0}; {0}; end", "{0}; end; {0}", "{0}; end; end bonus=5; {0}; end", "end; {0}; {0}"]
)
def test_no_coin_is_lost_in_sharing(rules, edition, script):
    table = Table(party("Ode", "Pike", "Maud", "Wat"), script.format("treasure 103 gp, 17 sp, 33 cp"), rules=rules)
    found = 103 * in_copper("gp", edition) + 17 * in_copper("sp", edition) + 33
    assert sum(purse_of(one, edition) for one in table.resume().fight.characters) == 2 * found


@pytest.mark.parametrize(
    ("name", "kept", "place", "looks"),
    [
        ("plate +1", "plate mail +1", "spares", "plate mail"),
        ("+2 shield", "shield +2", "spares", "shield"),
        ("chainmail", "chain mail", "spares", ""),
        ("silver plate", "silver plate", "items", ""),
        ("chain", "chain", "items", ""),
        ("longsword +1", "long sword +1", "weapons", "long sword"),
        ("flame tongue", "flame tongue", "weapons", "long sword"),
        ("silver daggers", "silver dagger", "weapons", ""),
        ("arrows +1", "arrow +1", "ammo", "fine arrow"),
        ("ring of protection +1", "ring of protection +1", "items", "plain ring"),
        ("healing potion", "healing potion", "items", "potion"),
        ("cursed crown", "cursed crown", "items", "crown"),
        ("bracers of defense ac 6", "bracers of defense ac6", "items", "bracers"),
        ("coil of rope", "coil of rope", "items", ""),
        ("intact vials of holy water", "holy water", "items", ""),
    ],
)
def test_what_a_find_is(name, kept, place, looks):
    thing = thing_for(Find(name), "adnd")
    assert (thing.name, thing.place, thing.looks) == (kept, place, looks)


@pytest.mark.parametrize("what", ["gold and silver rings", "antique gold coins", "gold pieces of jewelry"])
def test_things_of_gold_are_counted_and_are_no_coins(what):
    (lot,) = read_hoard(f"2 {what} worth 50 gp each")
    assert (str(lot.number), lot.what) == ("2", what)


@pytest.mark.parametrize("text", ["0.125 gp", "1250.125 gp"])
def test_a_decimal_point_is_no_mark_of_thousands(text):
    with pytest.raises(Refusal, match="cannot tell"):
        read_hoard(text)
