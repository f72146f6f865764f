"""Classes that Barrow lacks, a new character's XP, and drained levels."""

import pytest

from engine.creatures.classes import describe_classes
from engine.creatures.levels import levels_earned
from engine.fight.merge import merged
from engine.views.details import combatant_facts
from tests.engine.table import Table


def rank(one):
    return describe_classes(one.sheet.classes)


@pytest.mark.parametrize("name", ["barbarian", "knight", "bard", "acrobat"])
def test_a_class_that_barrow_lacks_is_offered_like_fighter_and_keeps_its_name(name):
    table = Table()
    refusal = table.refusal(f"add pc Ur {name} 3")
    assert f"'{name}'" in refusal
    assert "like=fighter" in refusal
    table.do(f"add pc Ur {name} 3 like=fighter hp=20")
    assert f"Added Ur: {name} 3" in table.told()
    assert "goes by the fighter's tables" in table.told()
    table.do("add pc Ann fighter 3")
    ur, ann = (dict(combatant_facts(table.fight, table[who])) for who in ("Ur", "Ann"))
    assert ur["Is"].startswith(f"{name} 3")
    assert [ur[line] for line in ("Hits", "Saves", "XP")] == [ann[line] for line in ("Hits", "Saves", "XP")]


@pytest.mark.parametrize(
    ("words", "name", "classes", "tables"),
    [
        ("pc Ur the Red Barbarian 3 like=f", "Ur the Red", "barbarian 3", ["fighter"]),
        ("pc Ur bard 3 like thief", "Ur", "bard 3", ["thief"]),
        ("pc Ur fighter/bard 2/3 like=thief", "Ur", "fighter/bard 2/3", ["fighter", "thief"]),
        ("pc Ur ranger 3 like=fighter", "Ur", "ranger 3", ["fighter"]),
        ("pc Ur fighter 3 like=fighter", "Ur", "fighter 3", ["fighter"]),
        ("npc Ur shaman 4 like=cleric", "Ur", "shaman 4", ["cleric"]),
    ],
)
def test_like_as_people_type_it(words, name, classes, tables):
    (one,) = Table(f"add {words}").fight.combatants.values()
    assert (one.name, rank(one), [held.name for held in one.sheet.classes]) == (name, classes, tables)


def test_a_slip_in_a_class_is_still_named():
    assert "Did you mean fighter?" in Table().refusal("add pc Ur figher 3")


def test_the_name_lasts_through_levels_drains_and_edits():
    table = Table("add pc Ur barbarian 3 like=fighter hp=20; level Ur barbarian 5; drain Ur 2; answer 1; answer 1")
    assert rank(table["Ur"]) == "barbarian 2"
    assert "barbarian (1 hp)" in dict(combatant_facts(table.fight, table["Ur"]))["Drained"]
    assert rank(table.do('restore Ur 2; edit Ur class="barbarian 6"').resume()["Ur"]) == "barbarian 6"
    (held,) = table.do("edit Ur like=ranger")["Ur"].sheet.classes
    assert (held.title, held.name) == ("barbarian", "ranger")


def test_the_name_lasts_through_a_merge():
    start = "add pc Ur barbarian 3 like=fighter hp=20"
    before, here, there = (Table(start, more)["Ur"] for more in ("", "damage Ur 2", "level Ur 5"))
    assert rank(merged(here, before, there, "adnd")) == rank(merged(there, before, here, "adnd")) == "barbarian 4"


@pytest.mark.parametrize(
    ("rules", "words", "xp"),
    [
        ("bx", "fighter 2", 2000),
        ("adnd", "fighter 2", 2001),
        ("adnd", "fighter 1", 0),
        ("adnd", "normal man", 0),
        ("adnd", "fighter/magic-user 2/2", 5002),
        ("bx", "halfling 12", 120000),
        ("bx", "fighter 2 xp=50", 50),
    ],
)
def test_a_new_character_has_the_least_xp_for_the_level(rules, words, xp):
    assert Table(f"add pc Ann {words}", rules=rules)["Ann"].xp == xp


def test_xp_follows_a_mended_level_only_if_none_was_earned():
    table = Table("add pc Ann fighter 5; add pc Bob fighter 5 xp=17000", 'edit Ann,Bob class="fighter 2"', rules="bx")
    assert (table["Ann"].xp, table["Bob"].xp) == (2000, 17000)


@pytest.mark.parametrize(
    ("rules", "who", "drain", "xp"),
    [
        ("adnd", "thief 2", "drain Ann", 625),
        ("adnd", "fighter 4", "drain Ann 2", 3001),
        ("adnd", "fighter 4", "add wraith; attack W1 Ann 20 1", 6001),
        ("adnd", "fighter 4 xp=500", "drain Ann", 500),
        ("adnd", "fighter/thief 3/2", "drain Ann", 6002),
        ("bx", "fighter 4", "add wight; attack W1 Ann 20", 6000),
        ("bx", "fighter 4", "add wraith; attack W1 Ann 20 1", 4000),
        ("bx", "fighter 4", "add spectre; attack S1 Ann 20 1", 2000),
    ],
)
def test_a_drain_takes_xp_as_the_edition_says(rules, who, drain, xp):
    assert Table(f"add pc Ann {who} hp=30", drain, rules=rules).resume()["Ann"].xp == xp


@pytest.fixture
def drained():
    return Table("add pc Ann fighter 3 hp=20; drain Ann; answer 6", rules="bx")


def test_a_drained_level_is_earned_back_and_cannot_then_be_restored(drained):
    assert not levels_earned(drained["Ann"], "bx")
    assert levels_earned(drained.do("end bonus=1000")["Ann"], "bx") == ["fighter"]
    ann = drained.do("level Ann 4")["Ann"]
    assert (ann.sheet.level, ann.max_hp, ann.xp, ann.lost_levels) == (3, 18, 4000, ())
    assert drained.refusal("restore Ann") == "Ann has lost no levels."


@pytest.mark.parametrize("way", ["restore Ann", 'edit Ann class="fighter 3"'])
def test_a_level_comes_back_once(drained, way):
    ann = drained.do(way).resume()["Ann"]
    assert (ann.sheet.level, ann.max_hp, ann.xp, ann.lost_levels) == (3, 20, 4000, ())
    assert drained.refusal("restore Ann") == "Ann has lost no levels."


def test_of_two_drained_levels_one_is_earned_and_one_restored():
    table = Table("add pc Ann fighter 4 hp=30; drain Ann 2; answer 5; answer 5; level Ann 5", rules="bx")
    assert table.refusal("restore Ann 2") == "Ann has lost 1 level."
    assert (table.do("restore Ann")["Ann"].sheet.level, table["Ann"].xp) == (4, 8000)


def test_a_level_earned_in_one_fight_and_restored_in_another_counts_once(drained):
    before, earned = drained["Ann"], drained.do("level Ann 6")["Ann"]
    one = merged(earned, before, drained.do("undo; restore Ann")["Ann"], "adnd")
    assert (one.sheet.level, one.max_hp, one.lost_levels) == (3, 20, ())


def test_a_drained_caster_does_not_regain_the_lost_slots():
    table = Table('add pc Mae magic-user 3 hp=9 spells="sleep, magic missile, web"; drain Mae', rules="bx")
    assert "has no slot now for web" in table.told()
    assert table.do("answer 1; end; rest 1")["Mae"].spells_left == ["sleep", "magic missile"]
    assert table.do("drain Mae; answer 1; rest 1")["Mae"].spells_left == ["sleep"]
