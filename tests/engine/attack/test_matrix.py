import pytest

from engine.attack.matrix import number_needed
from engine.creatures.classes import parse_classes
from engine.creatures.sheet import Sheet


def character(classes):
    return Sheet("Someone", "pc", classes=parse_classes(classes))


@pytest.mark.parametrize(
    ("classes", "adnd", "bx"),
    [
        ("normal man", 16, 15),
        ("fighter 1", 15, 14),
        ("fighter 3", 13, 14),
        ("fighter 4", 13, 12),
        ("paladin 7", 9, 9),
        ("fighter 40", -1, 5),
        ("cleric 3", 15, 14),
        ("druid 5", 13, 12),
        ("thief 4", 16, 14),
        ("assassin 9", 11, 9),
        ("magic-user 5", 16, 14),
        ("illusionist 6", 14, 12),
        ("elf 10", 7, 7),
        ("magic-user/fighter 4/4", 13, 12),
    ],
)
def test_characters_against_armor_class_5(classes, adnd, bx):
    assert [number_needed(character(classes), 5, edition) for edition in ("adnd", "bx")] == [adnd, bx]


@pytest.mark.parametrize(
    ("hd", "adnd", "bx"),
    [
        ("1/2", 16, 14),
        ("1-1", 15, 14),
        ("1", 14, 14),
        ("1+1", 13, 13),
        ("2", 11, 13),
        ("3+3", 11, 11),
        ("3+4", 10, 11),
        ("4+1", 10, 10),
        ("7+7", 7, 7),
        ("30", 2, 2),
    ],
)
def test_monsters_against_armor_class_5(hd, adnd, bx):
    assert [number_needed(Sheet("Thing", hd=hd), 5, edition) for edition in ("adnd", "bx")] == [adnd, bx]


def test_a_monster_may_attack_as_more_hit_dice_than_it_has():
    assert number_needed(Sheet("Stirge", hd="1+1", attacks_as="4"), 5, "adnd") == 10


@pytest.mark.parametrize("classes", ["fighter 0", "fighter 1", "fighter 11", "fighter 17", "cleric 19", "thief 17"])
def test_twenty_comes_six_times_even_beyond_the_printed_matrix(classes):
    row = [number_needed(character(classes), ac, "adnd") for ac in range(14, -31, -1)]
    assert row == [*range(row[0], 20), *[20] * 6, *range(21, row[-1] + 1)]


def test_bx_holds_the_number_between_2_and_20():
    assert [number_needed(character("fighter 13"), ac, "bx") for ac in (9, 8, -10, -15)] == [2, 2, 20, 20]
