"""Whose turn it is: initiative in its three modes, ties, latecomers and surprise."""

import pytest

from engine.fight.attack_rates import attacks_a_round, attacks_left
from engine.views.export import as_json
from tests.engine.table import Table, party

ROLF = 'add pc Rolf fighter 7 hp=50 weapons="long sword, long bow, heavy crossbow"'


def skirmish(rules=""):
    return Table(party("Ode", "Maud"), "add 2 orc hp=5", rules=rules)


@pytest.mark.parametrize("rules", ["advanced", "basic", "initiative=segments", "initiative=individual"])
@pytest.mark.parametrize(
    ("ours", "theirs", "order", "tied"),
    [(2, 5, "O1 O2 Ode Maud", False), (6, 1, "Ode Maud O1 O2", False), (3, 3, "Ode Maud O1 O2", True)],
)
def test_the_higher_die_goes_first(rules, ours, theirs, order, tied):
    table = skirmish(rules).do(f"init party={ours} foes={theirs}")
    assert (table.fight.slot.tied, table.finish_round()) == (tied, order)


def test_between_rounds_nobody_is_current_and_next_rolls():
    table = skirmish()
    assert [as_json(table.fight)[key] for key in ("round", "current", "waiting")] == [0, None, []]
    assert table.do("init 5 2; next").told() == "Ode is done. Next: Maud."
    assert table.do("done Maud; done O1; next").told() == "O2 is done. The round is over."
    assert (table.fight.round, table.fight.current) == (1, None)
    assert table.do("next").fight.round == 2
    assert [die.typed for die in table.do("init foes=2").entry.dice] == [False, True]


def test_an_attacker_of_the_acting_side_takes_the_floor():
    table = skirmish().do("init 5 2; attack Maud O1 2")
    assert table.waiting == "Maud Ode O1 O2"
    assert table.do("attack O2 Ode 2").waiting == "Maud Ode O1 O2"
    assert table.do("attack Ode O1 2").waiting == "Ode O1 O2"
    assert table.do("next").waiting == "O1 O2"


@pytest.mark.parametrize(
    "blow", ["kill O1", "flee O1", *(f"condition O1 {c}" for c in ("paralyzed", "asleep", "stun"))]
)
def test_those_who_cannot_act_get_no_turn(blow):
    assert skirmish().do(f"{blow}; init 2 5").finish_round() == "O2 Ode Maud"


def test_one_who_recovers_acts_only_if_the_moment_has_not_passed():
    table = skirmish().do("condition O1,Ode held; init 2 5; next; clear O1,Ode")
    assert table.finish_round() == "Ode Maud"


@pytest.mark.parametrize("rules", ["advanced", "basic"])
def test_on_a_tie_the_fallen_keep_their_action_and_the_helpless_do_not(rules):
    table = skirmish(rules).do("declare Maud web; init 3 3; damage O1 9; condition O2 asleep; damage Maud 1")
    assert table.waiting == "Ode Maud O1"
    assert not table["Maud"].declared.lost
    assert table.do("attack O1 Ode 20 3")["Ode"].hp == 14
    table.finish_round()
    assert "O1 is dead" in table.refusal("attack O1 Ode")


def test_a_tie_gives_nothing_to_the_slow_or_the_spent():
    table = skirmish().do("add zombie; init 3 3; attack Ode O1 2; kill Z1; damage Ode 20; skip all; edit O1 hp=6")
    assert table.waiting == "Maud O1 O2"


def test_one_who_is_felled_on_a_tie_then_healed_and_held_loses_the_action():
    assert "Maud" not in skirmish().do("init 3 3; damage Maud 9; heal Maud 5; condition Maud held").waiting


@pytest.mark.parametrize(("rules", "order"), [("basic", "Ode O1 Brannoc Rolf"), ("advanced", "Brannoc Ode Rolf O1")])
def test_bx_two_handers_and_crossbows_go_last(rules, order):
    table = Table(party("Brannoc", "Ode"), ROLF, "wield Rolf heavy crossbow; add orc; init 6 1", rules=rules)
    assert table.finish_round() == order


@pytest.mark.parametrize(("edition", "first"), [("advanced", "O1"), ("basic", "Ode")])
def test_dexterity_counts_in_bx_individual_initiative(edition, first):
    table = skirmish(f"{edition} initiative=individual").do("edit Ode dex=18; init Ode=3 Maud=1 O*=4")
    assert table.fight.current == first


@pytest.mark.parametrize("mode", ["side", "segments", "individual"])
@pytest.mark.parametrize(("passes", "rest"), [(1, "O2 G1 Ode Maud"), (2, "Ode Maud")])
def test_a_latecomer_acts_with_its_side_if_that_has_not_finished(mode, passes, rest):
    table = skirmish(f"initiative={mode}").do("init party=2 foes=5" + "; next" * passes + "; add gnoll")
    assert table.finish_round() == rest
    assert table.do("init party=2 foes=5").waiting == "O1 O2 G1 Ode Maud"


@pytest.mark.parametrize(
    ("rules", "dice", "waiting", "attacks", "words"),
    [
        ("advanced", "3 6", "", 0, "Nobody is surprised."),
        ("advanced", "5 2", "Rolf", 3, "2 free segments for the party."),
        ("advanced", "1 2", "Rolf", 2, "1 free segment for the party."),
        ("advanced", "2 2", "", 0, "Neither side gains by it."),
        ("basic", "5 2", "Rolf", 1, "A free round for the party."),
        ("basic", "1 2", "", 0, "Neither side gains by it."),
        ("basic", "1 3", "O1", 0, "A free round for the foes."),
    ],
)
def test_surprise(rules, dice, waiting, attacks, words):
    table = Table(ROLF, f"add orc; surprise {dice}", rules=rules)
    assert (table.waiting, attacks_left(table.fight, "Rolf")) == (waiting, attacks)
    assert table.told().endswith(words)


def test_dexterity_and_stealth_change_a_surprise():
    table = Table(ROLF, "edit Rolf dex=17; add orc surprises=3; surprise 3 6")
    assert [(slot.who, slot.rounds) for slot in table.fight.queue] == [("O1", 1)]


def test_a_surprise_goes_to_the_side_that_has_all_recovered_first():
    table = Table(ROLF, "edit Rolf dex=18; add pc Wat fighter 1 dex=4; add orc; surprise 2 1")
    assert "3 free segments for the foes." in table.told()
    assert table.waiting == "Rolf O1"


def test_no_time_passes_in_a_surprise_round():
    table = skirmish().do("condition Ode bless 1; damage Maud 9; surprise 1 6")
    assert table.finish_round() == "O1 O2"
    assert (table.fight.round, table["Maud"].hp, table.under("blessed")) == (0, -1, "Ode")


@pytest.mark.parametrize(
    ("spell", "order", "lost"),
    [
        ("magic missile", "Ode Maud O1 O2", False),
        ("web", "Ode Maud O1 O2", False),
        ("fireball", "Ode O1 O2 Maud", True),
    ],
)
@pytest.mark.parametrize("script", ["declare Maud {}; init 4 2", "init 4 2; declare Maud {}"])
def test_under_segments_a_spell_lands_its_casting_time_later(script, spell, order, lost):
    table = skirmish("initiative=segments").do(script.format(spell))
    assert table.waiting == order
    table.do("done Ode" + "; done Maud" * (spell == "magic missile") + "; damage Maud 1")
    assert bool(table["Maud"].declared and table["Maud"].declared.lost) == lost


@pytest.mark.parametrize("rules", ["advanced", "basic", "initiative=segments", "initiative=individual"])
def test_a_hit_spoils_a_spell_in_every_mode(rules):
    table = skirmish(rules).do("declare Maud web; declare Ode attack; init party=1 foes=6; attack O1 Maud 2")
    assert not table["Maud"].declared.lost
    table.do("attack O2 Maud 20 1; damage Ode 1")
    assert (table["Maud"].declared.lost, table["Ode"].declared.lost) == (True, False)
    assert "Maud has lost the spell" in table.do("done Maud").told()


@pytest.mark.parametrize(("rules", "lost"), [("advanced", False), ("basic", True)])
def test_a_failed_save_spoils_a_bx_spell(rules, lost):
    assert skirmish(rules).do("declare Maud web; init 1 6; save Maud wand 2")["Maud"].declared.lost == lost


@pytest.mark.parametrize(("weapon", "blows"), [("long sword", 1), ("halberd", 2), ("awl pike", 3)])
def test_on_a_tie_in_segments_the_faster_weapon_strikes_first(weapon, blows):
    table = Table(f'add pc Al fighter 1 weapons="{weapon}"; add orc weapons=dagger', rules="initiative=segments")
    table.do("target Al O1; init 3 3")
    assert (table.waiting, attacks_left(table.fight, "O1")) == ("O1 Al", blows)
    assert table.do("kill Al").waiting == "O1"


@pytest.mark.parametrize(
    ("setup", "rules", "attacks"),
    [
        ('edit Rolf class="fighter 6"', "", [1, 1, 1]),
        ("", "", [2, 1, 2]),
        ('edit Rolf class="ranger 7"', "", [1, 1, 1]),
        ('edit Rolf class="fighter/thief 13/2"', "", [2, 2, 2]),
        ("condition Rolf haste", "", [3, 3, 3]),
        ("wield Rolf long bow", "", [2, 2, 2]),
        ("add kobold; target Rolf K1", "", [7, 7, 7]),
        ("drain Rolf", "", [1, 1, 1]),
        ("add kobold; target Rolf K1", "basic", [1, 1, 1]),
        ("wield Rolf long bow", "basic", [1, 1, 1]),
    ],
)
def test_attacks_a_round(setup, rules, attacks):
    table = Table(ROLF, "add ogre", setup, rules=rules)
    assert [attacks_a_round(table.do("init").fight, table["Rolf"]) for _ in attacks] == attacks


def test_a_heavy_crossbow_shoots_every_other_round():
    table = Table(ROLF, 'add ogre; init 5 2; attack Rolf O1 2 with="heavy crossbow"')
    assert [attacks_left(table.do("init 5 2").fight, "Rolf") for _ in range(2)] == [0, 1]


def test_a_fighter_with_an_attack_left_is_not_marked_done():
    table = Table(ROLF, party("Ode"), "add ogre; init 5 2; attack Rolf O1 2")
    assert table.told().endswith("Rolf has 1 attack left.")
    assert table.do("attack Ode O1 2").waiting == "Ode Rolf O1"


def test_under_segments_the_second_attack_comes_after_the_enemy():
    table = Table(ROLF, "add ogre; init 5 2; attack Rolf O1 2", rules="initiative=segments")
    assert table.finish_round() == "Rolf O1 Rolf"


@pytest.mark.parametrize("rules", ["advanced", "basic", "initiative=segments"])
def test_when_a_sides_last_has_struck_the_next_side_takes_the_floor_with_no_next(rules):
    table = skirmish(rules).play("init party=6 foes=1", "attack Ode O1 2", "attack Maud O1 2", "attack O2 Ode 2")
    assert (table.fight.waiting, attacks_left(table.fight, "O2")) == (["O2", "O1"], 0)


def test_a_cleric_who_turns_after_the_last_monster_has_had_her_turn():
    table = Table(party("Ode", "Maud"), "add skeleton hp=5").play("init 1 6", "attack S1 Ode 2", "turn Ode 1")
    assert (table.fight.waiting, attacks_left(table.fight, "Ode")) == (["Ode", "Maud"], 0)


def test_a_caster_is_not_slowed_by_the_two_hander_on_her_back():
    table = Table('add pc Lia elf 1 hp=6 weapons="two-handed sword"', "add orc", rules="basic")
    assert table.do("init 6 1").fight.waiting == ["O1", "Lia"]
    table.finish_round()
    assert table.play("declare Lia sleep", "init 6 1").fight.waiting == ["Lia", "O1"]
