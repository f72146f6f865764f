from random import Random

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.attack.standalone import single_attack
from engine.creatures.bestiary import bestiary
from engine.creatures.sheet import Sheet
from engine.dice import DiceRoller
from engine.rules import CHOICES, Rules
from engine.weapons.armory import base_weapons
from engine.weapons.weapon import Weapon


def attack(weapon, target, **options):
    return single_attack(weapon, target, Rules(), DiceRoller(Random(1)), **options)


def test_the_json_of_a_hit():
    assert attack("long sword", "skeleton", roll="15", damage_roll="7").as_json() == {
        "hit": True,
        "needed": 13,
        "total": 15,
        "damage": 3,
        "effect": "damage",
        "steps": [
            {"why": "1d8 gives 7", "source": "the rulebook"},
            {"why": "cleaving weapon against skeletal undead: half of 7", "source": "Dragon #126"},
        ],
    }


@pytest.mark.parametrize(
    ("rules", "bonus", "why"),
    [("advanced", 0, "1 is less than the 14 needed: a miss"), ("basic", 15, "a natural 1 always misses")],
)
def test_a_miss_says_why(rules, bonus, why):
    missed = single_attack(
        "mace", "orc", Rules.preset(rules), DiceRoller(Random(1)), roll="1", hit_bonus=bonus
    ).as_json()
    assert (missed["effect"], missed["damage"], missed["steps"][-1]["why"]) == ("miss", 0, why)


@pytest.mark.parametrize(
    ("weapon", "target", "why"),
    [
        ("arrow of slaying undead", "vampire", "the weapon's magic slays it outright"),
        ("mace of disruption", "vampire", "the weapon's magic destroys it on a d100 of 50 or less"),
        ("mace of disruption", "orc", "magic weapon: +1 damage"),
        ("long sword +2", "phantom", "weapons cannot harm this creature"),
    ],
)
def test_a_hit_ends_with_what_became_of_it(weapon, target, why):
    assert single_attack(weapon, target, Rules(), DiceRoller(Random(1)), roll="20").steps[-1].why == why


def test_an_armor_class_in_place_of_the_targets():
    assert attack("mace", "orc", ac=0).outcome.needed == 20


def test_the_dms_own_creatures_and_weapons():
    own = [Sheet("Bog walker", ac=9, undead="corporeal")]
    armory = [Weapon("peat spade", kind="crushing", adnd="1d12")]
    outcome = attack("peat spade", "bog", roll="11", damage_roll="12", own=own, armory=armory).outcome
    assert (outcome.needed, outcome.damage) == (11, 6)


@given(
    st.sampled_from(["", "silver", "cold iron", "+2", "-1", "flame tongue", "holy", "artifact"]),
    st.sampled_from(sorted(base_weapons())),
    st.sampled_from([sheet.name for sheet in bestiary()]),
    st.fixed_dictionaries({name: st.sampled_from(values) for name, values in CHOICES.items()}),
    st.integers(0, 999),
)
def test_any_attack_under_any_rules_explains_itself(quality, weapon, target, settings, seed):
    made = single_attack(f"{quality} {weapon}", target, Rules().changed(settings), DiceRoller(Random(seed)))
    assert (made.outcome.damage > 0) == (made.outcome.effect == "damage")
    assert made.steps
    assert all(step.why and step.source for step in made.steps)
    assert made.outcome.in_brief()
    assert msgspec.json.decode(msgspec.json.encode(made), type=type(made)) == made
