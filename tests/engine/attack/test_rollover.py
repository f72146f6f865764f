"""Roll-over damage. A level 1 fighter needs 13 against a B/X orc and 10 against a normal human."""

import pytest


@pytest.mark.parametrize(("roll", "dealt"), [(12, 0), (13, 1), (14, 1), (15, 2), (18, 5), (19, 6), (20, 6)])
def test_damage_is_the_margin(strike, roll, dealt):
    assert strike("mace", "orc", roll, rules="rollover").damage == dealt


@pytest.mark.parametrize(
    ("weapons", "maximum"),
    [
        ("torch, dagger, rock, stick", 4),
        ("arrow, quarrel, hand axe, mace, hammer, spear, one-handed sword, battle axe, longsword", 6),
        ("battle axe (both hands), longsword (both hands)", 8),
        ("zweihander, poleaxe", 8),
    ],
)
def test_the_articles_perfect_blows(strike, weapons, maximum):
    for weapon in weapons.split(", "):
        rolls = (9 + maximum, 10 + maximum, 20)
        dealt = [strike(weapon, "normal human", roll, rules="rollover space=open").damage for roll in rolls]
        assert dealt == [maximum - 1, maximum, maximum], weapon


@pytest.mark.parametrize(
    ("rules", "dealt"), [("armor_piercing=off space=open", 10), ("armor_piercing=off", 8), ("space=open", 8), ("", 6)]
)
def test_the_readings_of_the_two_hander(strike, rules, dealt):
    assert strike("zweihander", "normal human", rules=f"rollover {rules}", hit_bonus=5).damage == dealt


def test_piercing_armor_adds_to_the_damage(strike):
    assert strike("pole arm", "orc", 15, rules="rollover space=open").damage == 4


@pytest.mark.parametrize(("roll", "dealt"), [(13, 3), (17, 7), (20, 7)])
def test_strength_and_magic_count_once_and_raise_the_maximum(strike, roll, dealt):
    assert strike("dagger +1", "orc", roll, rules="rollover", strength="16").damage == dealt


def test_other_bonuses_are_added_after_the_maximum(strike):
    assert strike("dagger", "orc", rules="rollover", damage_bonus=2).damage == 6


def test_the_class_table_works_on_the_margin(strike):
    assert strike("long sword", "skeleton", 17, rules="rollover").damage == 2


def test_a_natural_20_that_falls_short_does_one(strike):
    assert strike("mace", "orc", 20, rules="rollover", hit_bonus=-10).damage == 1


def test_a_damage_die_is_ignored_and_the_working_says_so(strike):
    outcome = strike("mace", "orc", 15, 6, "rollover")
    assert outcome.damage == 2
    assert "the 6 is not used" in outcome.harm[0].why


def test_it_combines_with_the_first_edition(strike):
    assert strike("long sword", "ogre", 20, rules="damage=rollover", attacker="fighter 9").damage == 12
