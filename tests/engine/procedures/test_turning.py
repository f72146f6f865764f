"""Turning undead."""

import pytest

from tests.engine.table import Table

HORDE = "add wight; add 2 ghoul; add 3 skeleton; add orc"


@pytest.mark.parametrize(
    ("rules", "cleric", "dice", "turned", "destroyed"),
    [
        ("advanced", "cleric 1", "9 12", "", ""),
        ("advanced", "cleric 3", "9 12", "S1 S2 S3", ""),
        ("advanced", "cleric 3", "10 4", "G1 S1 S2 S3", ""),
        ("advanced", "paladin 5", "16 12", "W1 G1 G2 S1 S2 S3", ""),
        ("advanced", "cleric 6", "3 12", "G1 G2", "S1 S2 S3"),
        ("advanced", "cleric 8", "1 1", "W1", "G1 G2 S1 S2 S3"),
        ("advanced", "cleric 3", "20 1 only=W1", "W1", ""),
        ("basic", "cleric 1", "6 12", "", ""),
        ("basic", "cleric 1", "12 12", "G1 G2 S1 S2 S3", ""),
        ("basic", "cleric 4", "7 6", "G1", "S1 S2 S3"),
        ("basic", "cleric 4", "7 2 only=W1", "W1", ""),
    ],
)
def test_one_roll_is_set_against_each_kind_the_weakest_first(rules, cleric, dice, turned, destroyed):
    table = Table(f"add pc Ode {cleric}", HORDE, f"turn Ode {dice}", rules=rules)
    dead = " ".join(c.id for c in table.fight.combatants.values() if c.status == "dead")
    assert (table.under("turned"), dead) == (turned, destroyed)


def test_the_turned_come_back():
    table = Table("add pc Ode cleric 3; add skeleton; init 6 1; turn Ode 9 1 3")
    assert ["S1" in table.do("init 6 1").waiting for _ in range(4)] == [False, False, False, True]
    assert "S1 is no longer turned." in table.told()


def test_the_hidden_are_not_turned():
    assert "no undead in sight" in Table("add pc Ode cleric 3; add skeleton hidden").refusal("turn Ode")
