import pytest


@pytest.mark.parametrize(
    ("weapon", "dealt"), [("long sword", 0), ("silver long sword", 1), ("spear +2", 3), ("flame tongue", 5)]
)
@pytest.mark.parametrize("rules", ["", "undead_classes=off", "silver_and_magic_full=on"])
def test_a_haunt_takes_one_and_the_plus(strike, weapon, dealt, rules):
    assert strike(weapon, "haunt", damage=6, rules=rules, strength="18").damage == dealt


@pytest.mark.parametrize(
    ("weapon", "attacker", "dealt"),
    [
        ("long sword +3", "paladin 9", 0),
        ("long sword +4", "fighter 9", 1),
        ("battle axe +5", "fighter 9", 1),
        ("vorpal sword", "thief 9", 0),
        ("mace of disruption", "cleric 9", 1),
        ("long sword +5", "fighter 9", 9),
        ("sword of sharpness", "ranger 9", 5),
        ("sword of sharpness", "paladin 9", 0),
        ("vorpal sword", "fighter 9", 7),
        ("vorpal sword", "paladin 9", 7),
        ("battle axe +4", "paladin 9", 8),
    ],
)
def test_a_demilich_yields_to_certain_pairs_of_class_and_weapon(strike, weapon, attacker, dealt):
    outcome = strike(weapon, "demilich", damage=4, attacker=attacker)
    assert (outcome.hit, outcome.damage) == (True, dealt)


@pytest.mark.parametrize("target", ["phantom", "revenant"])
@pytest.mark.parametrize("weapon", ["artifact long sword +5", "mace of disruption", "lasso"])
def test_no_weapon_harms_a_phantom_or_a_revenant(strike, weapon, target):
    outcome = strike(weapon, target)
    assert (outcome.effect, outcome.destroys) == ("none", 0)


@pytest.mark.parametrize("kind", ["ghoul", "ghast", "wight", "wraith", "spectre", "vampire"])
def test_pseudo_undead_are_alive(strike, kind):
    assert strike("cold iron spear", f"pseudo-{kind}", damage=6).damage == 6
