"""Whom a spell or an item is for, however that is typed."""

import pytest

from engine.commands.registry import parse_command
from engine.fight import events as ev
from engine.library import Library
from engine.views.audience import THE_PLAYERS
from engine.views.preview import preview_command
from tests.engine.table import Table

ZED = 'add pc Zed mu 5 hp=10/30 spells="fireball, web, shield, mirror image" items="wand of magic missiles x9"'
MARA = 'add pc Mara cleric 4 hp=9/20 weapons=mace spells="cure light wounds" items="potion of healing"'


@pytest.fixture
def table():
    return Table(ZED, MARA, "add 2 ogre hp=30")


@pytest.mark.parametrize("line", ["cast Zed fireball at O1 roll=8 saves=1", "use Zed wand at O1 roll=3"])
def test_a_correction_of_the_target_leaves_the_caster(table, line):
    table.do(f"{line}; fix 4 target=O2")
    assert (table.entry.command.fields["who"], table.entry.command.fields["at"], table["O1"].hp) == ("Zed", "O2", 30)


@pytest.mark.parametrize(
    ("line", "hp"),
    [
        ('cast Mara "cure light wounds" on Zed roll=5', [15, 9, 30, 30]),
        ("cast Mara cure light wounds on herself roll=5", [10, 14, 30, 30]),
        ("cast Zed fireball O1 roll=20 saves=1", [10, 9, 10, 30]),
        ("cast Zed fireb O1 and O2 roll=20 saves=1,1", [10, 9, 10, 10]),
        ("cast Zed fireball on the ogres roll=20 saves=1,1", [10, 9, 10, 10]),
        ("cast Zed fireball target=O2 roll=20 saves=1", [10, 9, 30, 10]),
        ("set abreast=1; cast Zed fireball rank 2 roll=20 saves=1", [10, 9, 30, 10]),
        ("cast Zed web at O1; fix 4 cast Zed fireball O2 roll=20 saves=1", [10, 9, 30, 10]),
        ("use Mara potion of healing on Zed roll=4", [16, 9, 30, 30]),
        ("use Zed wand O2 roll=3", [10, 9, 30, 26]),
        ("declare Zed fireball target=O2 roll=20 saves=1; init 6 1; done Zed", [10, 9, 30, 10]),
        ("declare Zed fireball O1, O2 roll=20 saves=1,1; init 6 1; done Zed", [10, 9, 10, 10]),
    ],
)
def test_targets_are_read_without_at(table, line, hp):
    assert table.do(line).hp("Zed Mara O1 O2") == hp


@pytest.mark.parametrize("what", ["wall of bees", "wall of bees on O1", "web the door", "wall of fire"])
def test_other_words_are_declared_as_they_are(table, what):
    declared = table.do(f"cast Zed {what}")["Zed"].declared
    assert (declared.what, declared.targets, table.entry.command.fields.get("now")) == (what, (), None)


def test_a_deed_is_no_spell(table):
    table.do("add pc Wat fighter 1; declare Wat shield Zed; declare Mara guard Zed")
    assert (table["Wat"].declared.what, table["Mara"].declared.what) == ("shield Zed", "guard Zed")


def test_a_mistyped_target_is_pointed_out(table):
    assert "Targets go after at" in table.refusal("cast Zed fireball O9 roll=20")
    assert "will apply and spend nothing" in table.do("cast Zed fireball on O9").told()


def test_a_player_aims_only_at_those_in_sight(table):
    table.do("add wight hidden; reveal").do("declare Zed web on O1", by="Zed")
    assert table["Zed"].declared.targets == ("O1",)
    table.do("declare Zed web W1", by="Zed")
    assert (table["Zed"].declared.what, table["Zed"].declared.targets) == ("web W1", ())
    assert table.do("cast Mara clw on Zed", by="Mara")["Zed"].hp > 10


def test_the_preview_reads_them_too(table):
    (line, *_) = preview_command(table.fight, parse_command("cast Zed fireball O1 roll=20"), Library())
    assert str(line) == "Zed casts fireball at O1: 5d6 gives 20."


@pytest.mark.parametrize(("spell", "condition"), [("shield", "shielded"), ("mirror image", "mirror image")])
def test_a_spell_for_its_caster_alone_lands_there(table, spell, condition):
    assert table.do(f"cast Zed {spell} at O1").under(condition) == "Zed"
    assert "for its caster alone" in table.told()
    table.do(f"undo; declare Zed {spell} at O1; kill O1; init 6 1; done Zed")
    assert table.under(condition) == "Zed"


def test_a_conjured_weapon_is_used_while_it_lasts(table):
    assert "takes up the spiritual hammer" in table.do("cast Mara spiritual hammer at O1").told()
    assert table.do("attack Mara O1 19 3").events(ev.Attacked)[0].weapon == "spiritual hammer"
    assert table.do('clear Mara "spiritual hammer"; attack Mara O1 19 3').events(ev.Attacked)[0].weapon == "mace"


@pytest.mark.parametrize(("typed", "asleep"), [("90", "Wat"), ("91", "Wat Lir"), ("1,91", "Wat Lir")])
def test_an_elfs_resistance_takes_the_typed_die(table, typed, asleep):
    table.do(f"add pc Wat fighter 1; add pc Lir fighter 1 race=elf; cast Zed sleep at Wat,Lir roll=9 resist={typed}")
    assert table.under("asleep") == asleep
    assert f"Lir's resistance (elf), 90%: {typed[-2:]}," in table.told()


def test_it_does_against_a_gaze_too_and_an_unused_die_is_pointed_out(table):
    table.do("add pc Lir fighter 1 race=half-elf; add vampire; power V1 Lir charm resist=30")
    assert "Lir's resistance (half-elf), 30%: 30, yes." in table.told()
    assert "resist= is not used" in table.do("cast Zed web at O1 resist=5").told()


def test_only_the_dm_is_told_whom_the_roll_falls_short_of(table):
    table.do("add hobgoblin; add 2 goblin; reveal; cast Zed sleep at H1,G1,G2,O1,O2 roll=16")
    assert "The roll does not stretch to O1 and O2." in table.told()
    assert table.told(THE_PLAYERS) == "Zed casts sleep at H1, G1, G2, O1, O2. H1, G1, G2 are asleep."
