"""What it takes to harm a creature, and the weapons that skip the class table."""

import pytest

from engine.attack.defenses import requirement
from engine.attack.resolve import resolve
from engine.creatures.bestiary import find_creature
from engine.dice import Roll
from engine.rules import Rules
from engine.weapons.armory import natural_weapon

PLAIN, SILVER, MAGIC = "club", "silver club", "club +1"


@pytest.mark.parametrize(
    ("targets", "harmed_by"),
    [
        ("skeleton, death knight, ghoul, ghast, zombie", [PLAIN, SILVER, MAGIC]),
        ("huecuva, wight, wraith, ghost, apparition, werewolf", [SILVER, MAGIC]),
        ("lich, coffer corpse, mummy, vampire, juju zombie, spectre, shadow, groaning spirit, gargoyle", [MAGIC]),
        ("stone golem, black pudding", []),
    ],
)
def test_what_harms_whom(strike, targets, harmed_by):
    for target in targets.split(", "):
        assert [w for w in (PLAIN, SILVER, MAGIC) if strike(w, target, damage=3).damage] == harmed_by, target


@pytest.mark.parametrize("rules", ["undead_classes=off", "silver_and_magic_full=on", "basic", "rollover"])
def test_the_need_holds_under_every_setting(strike, rules):
    outcome = strike("long sword", "wight", rules=rules)
    assert outcome.effect == "none"
    assert "silver or magic" in outcome.harm[-1].why


@pytest.mark.parametrize(
    ("target", "words"), [("orc", ""), ("wight", "silver or magic"), ("lich", "magic"), ("iron golem", "+3 magic")]
)
def test_the_need_in_words(target, words):
    assert requirement(find_creature(target), Rules()) == words


def test_the_articles_battle_axe_against_a_juju_zombie(strike):
    assert strike("battle axe", "ju-ju zombie", damage=6).damage == 0
    assert strike("battle axe +1", "ju-ju zombie", damage=6).damage == 7


def test_the_articles_silver_arrow_against_a_huecuva(strike):
    assert strike("silver arrow", "huecuva", damage=4).damage == 1
    assert strike("silver arrow", "huecuva", damage=4, rules="silver_and_magic_full=on").damage == 4


def test_the_articles_flame_tongue_short_sword_does_1d6_plus_4_to_a_zombie(strike):
    assert [strike("flame tongue short sword", "zombie", damage=n).damage for n in range(1, 7)] == [5, 6, 7, 8, 9, 10]


def test_the_articles_arrows_no_longer_slay_zombies(strike):
    assert strike("arrow", "zombie", damage=6, strength="18").damage == 1


@pytest.mark.parametrize(("weapon", "dealt"), [("spear +1", 5), ("silver spear", 1)])
def test_full_damage_from_silver_is_only_for_those_that_silver_harms(strike, weapon, dealt):
    assert strike(weapon, "skeleton", damage=4, rules="silver_and_magic_full=on").damage == dealt


@pytest.mark.parametrize(
    ("target", "rules", "dealt"),
    [
        ("spectre", "", 0),
        ("spectre", "silver_harms_spirits=on", 3),
        ("spectre", "silver_harms_spirits=on silver_and_magic_full=on", 6),
        ("vampire", "silver_harms_spirits=on", 0),
    ],
)
def test_silver_harms_spirits(strike, target, rules, dealt):
    assert strike(SILVER, target, damage=6, rules=rules).damage == dealt


def test_entangling_needs_the_magic_too(strike):
    assert [strike(whip, "mummy").effect for whip in ("whip", "whip +1")] == ["none", "entangled"]


@pytest.mark.parametrize(
    ("weapon", "target", "attacker", "dealt"),
    [
        ("artifact spear", "skeleton", "fighter", 4),
        ("undead-slaying spear", "lich", "fighter", 4),
        ("arrow of slaying undead", "skeleton", "fighter", 7),
        ("mace of disruption", "zombie", "cleric", 12),  # (4 + 1 + 1) x 2
        ("mace of disruption", "orc", "cleric", 6),
        ("flame tongue", "skeleton", "fighter", 8),
        ("flame tongue +5", "skeleton", "fighter", 9),
        ("flame tongue", "troll", "fighter", 6),
        ("flame tongue", "harpy", "fighter", 7),
        ("flame tongue", "orc", "fighter", 5),
        ("sword of the planes", "skeleton", "fighter", 5),
        ("sword of the planes", "spectre", "fighter", 6),
        ("sword of the planes", "ghost", "fighter", 8),
        ("sun blade", "skeleton", "fighter", 6),
        ("sun blade", "ghoul", "fighter", 8),
        ("sun blade", "wraith", "fighter", 16),  # (4 + 4) x 2
        ("holy sword", "skeleton", "fighter", 6),
        ("holy sword", "skeleton", "paladin", 9),
        ("holy sword", "ghoul", "paladin", 14),
        ("sword +1/+2 vs. magic-using and enchanted creatures", "lich", "fighter", 6),
        ("sword +1/+2 vs. magic-using and enchanted creatures", "skeleton", "fighter", 2),  # no bane here: half of 5
        ("vorpal sword", "skeleton", "fighter", 3),  # nor here: half of 7
    ],
)
def test_named_weapons_on_a_damage_roll_of_4(strike, weapon, target, attacker, dealt):
    assert strike(weapon, target, damage=4, attacker=attacker).damage == dealt


def test_a_bane_weapon_can_be_held_to_the_table_against_spirits_only(strike):
    assert strike("flame tongue", "wraith", damage=7).damage == 11
    assert strike("flame tongue", "wraith", damage=7, rules="bane_vs_noncorporeal=off").damage == 5
    assert strike("flame tongue", "skeleton", damage=7, rules="bane_vs_noncorporeal=off").damage == 11


def test_the_plus_that_counts_is_the_one_against_this_target(strike):
    assert strike("sword of the planes", "fire elemental", damage=5).damage == 7
    assert strike("sword of the planes", "stone golem", damage=5).damage == 0


@pytest.mark.parametrize(
    ("weapon", "target", "percent"),
    [
        ("mace of disruption", "wraith", 100),
        ("mace of disruption", "mummy", 80),
        ("mace of disruption", "juju zombie", 65),
        ("mace of disruption", "lich", 20),
        ("mace of disruption", "death knight", 0),
        ("mace of disruption", "pseudo-wight", 0),
        ("arrow of slaying undead", "death knight", 100),
        ("arrow of slaying undead", "haunt", 0),
    ],
)
def test_the_chance_to_destroy_outright(strike, weapon, target, percent):
    assert strike(weapon, target).destroys == percent


@pytest.mark.parametrize(
    ("attacker", "target", "rules", "harms"),
    [
        ("ghast", "werewolf", "advanced", False),
        ("ogre", "werewolf", "advanced", True),
        ("ogre", "stone golem", "advanced", False),
        ("troll", "stone golem", "advanced", True),
        ("ogre", "werewolf", "basic", False),
        ("owlbear", "werewolf", "basic", True),
        ("wererat", "werewolf", "basic", True),
    ],
)
def test_big_monsters_strike_as_magic_weapons(matchup, attacker, target, rules, harms):
    blow = matchup(natural_weapon("blow", "1d6"), target, rules, attacker)
    assert resolve(blow, Roll(20), Roll(4)).damage == (4 if harms else 0)
