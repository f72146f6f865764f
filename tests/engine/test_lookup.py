import pytest

from engine.creatures.bestiary import find_creature
from engine.creatures.sheet import Sheet
from engine.lookup import NameIndex, advice_on, choose, find, listed, plural
from engine.magic.spells import find_spell
from engine.refusal import Refusal
from engine.statlines.creatures_in import read_stat_lines
from tests.engine.table import Table

NAMES = {
    "skeleton": "S",
    "skeleton warrior": "SW",
    "skeletal warrior": "SW",
    "ghoul": "G",
    "ghost": "GH",
    "spectre": "SP",
    "specter": "SP",
    "harpy": "H",
    "footman's mace": "M",
}


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("GHOUL", "G"),
        ("ghouls", "G"),
        ("harpies", "H"),
        ("skel", "S"),
        ("skeleton w", "SW"),
        ("  Skeleton-Warriors ", "SW"),
        ("spec", "SP"),
        ("footman\u2019s mace", "M"),
        ("footmans", "M"),
    ],
)
def test_any_case_plurals_aliases_and_beginnings(typed, found):
    assert find(typed, NAMES, "thing") == found


def test_an_exact_name_beats_a_longer_one():
    assert choose("s1", ["S10", "S1", "S11"], "id") == "S1"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("gho", "Which thing is 'gho': ghoul or ghost?"),
        ("s", "Which thing is 's': skeleton, skeleton warrior or spectre?"),
        ("goul", "No thing is called 'goul'. Did you mean ghoul?"),
        ("mace", "No thing is called 'mace'. Did you mean footman's mace?"),
        (
            "\x1b",
            "No thing is called '?'. Choose from skeleton, skeleton warrior, ghoul, ghost, spectre, harpy or "
            "footman's mace.",
        ),
    ],
)
def test_a_refusal_gives_the_candidates(typed, message):
    with pytest.raises(Refusal) as refused:
        find(typed, NAMES, "thing")
    assert str(refused.value) == message


def test_nothing_typed_finds_nothing():
    with pytest.raises(Refusal, match="No id"):
        choose(" ", ["S1"], "id")


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("ab", "a or b"), ("abcde", "a, b, c or 2 more")])
def test_a_list_in_words(words, text):
    assert listed(words, most=3) == text


def test_names_with_commas_are_kept_apart():
    assert listed(["rat, giant", "bat", "spider, huge"]) == "rat, giant; bat; or spider, huge"


def test_a_preferred_name_wins_a_beginning_unless_another_shares_it():
    assert find("gho", NameIndex(NAMES, preferred=["ghoul"]), "thing") == "G"
    with pytest.raises(Refusal, match="skeleton, skeleton warrior or spectre"):
        find("s", NameIndex(NAMES, preferred=["skeleton", "spectre"]), "thing")


def test_the_common_creatures_and_spells_of_the_data_win_a_beginning():
    assert [find_creature(typed).name for typed in ("spec", "gar", "giant sp")] == [
        "Spectre",
        "Gargoyle",
        "Giant spider",
    ]
    assert [find_spell(typed, "adnd").name for typed in ("magic", "fire")] == ["magic missile", "fireball"]


def test_the_dms_own_creature_weighs_as_much_as_a_common_one():
    assert find_creature("bog", own=[Sheet("Bog beast")]).name == "Bog beast"
    with pytest.raises(Refusal, match=r"goblin, .* or Gobbler"):
        find_creature("gob", own=[Sheet("Gobbler")])


@pytest.mark.parametrize("kind", ["basilisk", "beholder", "troll", "gorgon"])
def test_a_pasted_kind_of_any_creature_has_its_powers_and_says_so(kind):
    (reading,) = read_stat_lines(f"Marsh {kind} (AC 4; HD 6; D 1-10)")
    assert [power.name for power in reading.sheet.powers] == [power.name for power in find_creature(kind).powers]
    assert f"It was taken for a kind of {kind}, and has that entry's powers." in reading.doubts


def test_a_name_that_is_an_everyday_word_lends_no_powers():
    (reading,) = read_stat_lines("Fur trapper (AC 7; HD 1; D 1-6)")
    assert (reading.sheet.powers, list(reading.doubts)) == ((), [])


@pytest.mark.parametrize(
    ("words", "is_spell"),
    [("fireball", True), ("meteor swarm", True), ("trip", False), ("light", False), ("fire", False)],
)
def test_one_who_is_no_caster_declares_a_spell_only_by_a_name_that_is_nothing_else(words, is_spell):
    fight = Table("add orc", f"declare O1 {words}").journal.fight
    assert bool(fight.combatants["O1"].declared.segments) == is_spell


def test_a_plural_is_made_once_whatever_the_capitals():
    names = ["Lizard Man", "Lizard Men", "Wolf", "Shaman", "Orcs"]
    assert list(map(plural, names)) == ["Lizard Men", "Lizard Men", "Wolves", "Shamans", "Orcs"]


def test_advice_lists_every_one_of_plain_words():
    assert advice_on("?", dict.fromkeys(("hit", "ac", "save"))) == " Choose from hit, ac or save."
