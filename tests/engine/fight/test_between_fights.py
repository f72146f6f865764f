"""Game time, dice, treasure and levels."""

import pytest

from engine.fight import events as ev
from engine.fight.clock import party_clock
from engine.fight.handover import on_the_road
from engine.views.audience import THE_PLAYERS
from engine.views.details import combatant_facts
from engine.views.export import as_json
from tests.engine.table import Table, party

ODE = party("Ode")


def checks(table):
    return [turn for passed in table.events(ev.TimePassed) for turn, _ in passed.checks]


@pytest.mark.parametrize("rules", ["advanced", "basic"])
def test_a_torch_burns_for_six_turns(rules):
    table = Table(ODE, "light; wait 5 turns town", rules=rules)
    assert table.under("torch") == "Ode"
    assert table.do("wait").under("torch") == ""
    assert "burned out" in table.told()
    assert "burned out" in table.told(THE_PLAYERS)


@pytest.mark.parametrize("rules", ["advanced", "basic"])
@pytest.mark.parametrize("leaving", ["end", "end; end", "wander past"])
def test_what_has_a_turn_to_run_goes_on_from_a_room_where_nobody_fought(rules, leaving):
    table = Table(ODE, "add orc; light; condition Ode hasted 100; condition Ode blessed 3", leaving, rules=rules)
    assert [held.name for held in on_the_road(table.fight, table["Ode"]).conditions] == ["torch", "hasted"]
    assert party_clock(table.fight).total == 0


def test_a_room_that_is_passed_by_is_said_once_to_wait():
    assert Table(ODE, "add orc", "wander past").told().count("The room is set aside") == 1


def test_paralysis_runs_out_with_waiting_and_comes_back_with_undo():
    table = Table(ODE, "condition Ode paralyzed 25; wait 2 turns; wait 4 rounds")
    assert table.under("paralyzed") == "Ode"
    assert table.do("wait 1 round").under("paralyzed") == ""
    assert table.do("undo").under("paralyzed") == "Ode"


def test_wandering_monsters_are_checked_every_second_turn_however_the_time_is_cut():
    table = Table(ODE, rules="bx")
    assert [checks(table.do(f"wait {turns} roll=6,6")) for turns in (1, 1, 5, 1)] == [[], [1], [2, 4], [1]]
    assert "Something comes" in table.do("wait 2 turns roll=1").told()
    assert "monster" not in table.told(THE_PLAYERS).lower()
    assert "Nothing comes" in table.do("wait 2 turns roll=2").told()


def test_a_rest_is_called_for_after_five_turns():
    table = Table(ODE, "wait 4")
    assert "without a rest" not in table.told()
    assert "5 turns without a rest" in table.do("wait").told()
    assert "without a rest" not in table.do("wait rest; wait 4").told()


def test_a_fight_takes_whole_turns_and_is_counted_once():
    table = Table(ODE, "add orc; init; init; init; end; end bonus=5")
    assert party_clock(table.fight).total == 600


@pytest.mark.parametrize("line", ["wait 0", "wait 2 weeks", "wait 25 hours", "wait -1", "wait 3 rounds rest"])
def test_a_wait_that_makes_no_sense_is_refused(line):
    assert Table(ODE).refusal(line)


def test_nobody_waits_in_the_middle_of_a_round():
    assert "round is under way" in Table(ODE, "add orc; init").refusal("wait")


def test_the_dms_dice_are_secret_unless_open_and_a_players_never_are():
    table = Table(ODE, "roll 2d1 + 1 listening")
    assert (table.told(), table.told(THE_PLAYERS)) == ("The DM rolls 2d1+1 in secret (listening): 3.", "")
    assert table.do("roll 3d1 open").told(THE_PLAYERS) == "The DM rolls 3d1: 3."
    assert table.do("roll 4d1", by="Ode").told(THE_PLAYERS) == "Ode rolls 4d1: 4."
    assert table.refusal("roll 4d1 secret", by="Ode")


@pytest.mark.parametrize(
    ("rules", "found", "gold"),
    [
        ("advanced", "2,400 gp", 2400),
        ("advanced", "500gp, 200 sp and 10 pp", 560),
        ("basic", "500 gp 200 sp 300 copper pieces", 523),
        ("basic", "3 gems worth 50 gp each; a crown (1,000 gp)", 1150),
        ("basic", "3 gems worth 50 gp in all", 50),
    ],
)
def test_treasure_is_shared_as_gold_and_as_xp(rules, found, gold):
    ode = Table(ODE, rules=rules).play(f"treasure {found}", "end")["Ode"]
    assert (ode.gold, ode.xp) == (gold, gold)


@pytest.mark.parametrize(
    "found",
    [
        "3 gems worth 50 gp",
        "1.5 gp",
        "0 gp",
        "-5 gp",
        "gems worth 50 gp each",
        "hundreds of gp",
        "some gp",
        "necklace worth a lot",
        "sword worth 50 gp to=Ode",
    ],
)
def test_treasure_of_doubtful_worth_is_refused(found):
    assert Table(ODE).refusal(f"treasure {found}")


@pytest.mark.parametrize(
    ("found", "gold"),
    [
        ("two gems worth 50 gp each", 100),
        ("a dozen pearls at 10 gp each and half a dozen opals (5 gp each)", 150),
        ("twenty-five gp", 25),
        ("500 g.p., 200 s.p.", 510),
        ("necklace worth 1000", 1000),
        ("2 400 gp", 2400),
        ("a 50 gp gem", 50),
        ("3 50 gp gems", 150),
        ("3 100 gp gems", 300),
        ("4 gems, each worth 25 gp", 100),
        ("silver comb, valued at 30 gp", 30),
        ("pair of earrings worth 80 gp", 80),
        ("3d1x100 gp", 300),
    ],
)
def test_treasure_is_read_as_a_module_prints_it(found, gold):
    ode = Table(ODE).play(f"treasure {found}", "end")["Ode"]
    assert (ode.gold, ode.sheet.items) == (gold, ())


def test_things_found_are_counted_as_a_sheet_counts_them():
    table = Table(party("Ode", "Pike"), 'edit Pike ammo="5 arrows"')
    table.do("treasure two potions of healing, wand of fear (12 charges), 20 arrows, +1 shield, two-handed sword; loot")
    items = {item.name: item.count for item in table["Ode"].sheet.items}
    assert items == {"potion of healing": 2, "wand of fear": 12}
    assert (table["Pike"].sheet.ammo[0].count, table["Ode"].sheet.weapons[-1].name) == (25, "two-handed sword")
    assert table["Ode"].sheet.shield_plus == 1
    assert table.do("treasure helm of telepathy to=Ode").told().count("Its effect is the DM's") == 1
    assert "helm of telepathy" in dict(combatant_facts(table.fight, table["Ode"]))["Not applied"]


def test_a_later_find_takes_nothing_from_those_who_shared_an_earlier_one():
    table = Table(party("Ode", "Pike"), "treasure 200 gp; end; kill Pike; add pc Neb thief 1; treasure 50 gp")
    assert [(table[who].gold, table[who].xp) for who in ("Ode", "Pike", "Neb")] == [(125, 125), (100, 100), (25, 25)]


def test_a_wandering_monster_after_the_end_is_an_encounter_of_its_own():
    table = Table(party("Ode", "Pike"), "add orc xp=40; init; flee O1; treasure 60 gp; end fled bonus=100")
    table.do("add bugbear xp=10; init; kill Pike; kill B1; treasure 5 gp; end")
    assert [(table[who].gold, table[who].xp) for who in ("Ode", "Pike")] == [(35, 115), (30, 100)]
    assert (table.do("end fled bonus=7")["Ode"].gold, table["Ode"].xp) == (35, 122)
    assert table.resume().fight.awards == {"Ode": 122, "Pike": 100}


@pytest.mark.parametrize(("rules", "rounds"), [("advanced", 30), ("basic", 180)])
@pytest.mark.parametrize("time", ["30 minutes", "30 mins", "3 turns"])
def test_a_wait_in_minutes(rules, rounds, time):
    assert Table(ODE, f"wait {time}", rules=rules).events(ev.TimePassed)[0].rounds == rounds


@pytest.mark.parametrize(
    ("line", "reason", "is_secret"),
    [
        ("d6 open door", "open door", True),
        ("d6 secret doors", "secret doors", True),
        ("d6 secret doors open", "secret doors", False),
        ("open d6 + 1", "", False),
    ],
)
def test_a_reason_does_not_say_who_sees_a_roll(line, reason, is_secret):
    (rolled,) = Table(f"roll {line}").events(ev.Rolled)
    assert (rolled.reason, rolled.secret) == (reason, is_secret)


def test_an_item_is_carried_and_can_be_used():
    table = Table(party("Ode", "Pike"), "treasure 2 potion of healing to=Pike; damage Pike 9")
    table.do('use Pike "potion of healing" at Pike roll=4')
    assert [(item.name, item.count) for item in table["Pike"].sheet.items] == [("potion of healing", 1)]


def test_treasure_after_the_end_is_shared_at_once_and_ending_again_doubles_nothing():
    table = Table(party("Ode", "Wat"), "end bonus=30; treasure 300 gp")
    assert [(table[who].gold, table[who].xp) for who in ("Ode", "Wat")] == [(200, 220), (100, 110)]
    assert (table.do("end bonus=30")["Ode"].gold, table["Ode"].xp) == (200, 220)


@pytest.mark.parametrize(
    ("rules", "sheet", "xp"),
    [
        ("advanced", "fighter 1 str=15", 1000),
        ("advanced", "fighter 1 str=16", 1100),
        ("advanced", "ranger 1 str=18 wis=16", 1000),
        ("advanced", "ranger 1 str=18 wis=16 int=16", 1100),
        ("advanced", "illusionist 1 int=18 dex=18", 1000),
        ("advanced", "fighter/magic-user 1/1 int=16", 1050),
        ("basic", "cleric 1 wis=13", 1050),
        ("basic", "thief 1 dex=8", 900),
        ("basic", "elf 1 str=13 int=16", 1100),
        ("basic", "elf 1 str=12 int=18", 1000),
        ("basic", "halfling 1 dex=13", 1050),
    ],
)
def test_the_prime_requisite_bonus_is_on_all_of_it(rules, sheet, xp):
    assert Table(f"add pc Ann {sheet}; treasure 600 gp; end bonus=400", rules=rules)["Ann"].xp == xp


@pytest.mark.parametrize(
    ("rules", "sheet", "xp"),
    [
        ("advanced", "fighter 3", 8001),
        ("advanced", "fighter 11", 1_000_001),
        ("advanced", "fighter/thief 1/1", 2502),
        ("basic", "dwarf 1", 2200),
        ("basic", "cleric 9", 300_000),
    ],
)
def test_who_can_level(rules, sheet, xp):
    table = Table(f"add pc Ann {sheet} xp=0; end bonus={xp - 1}", rules=rules)
    assert not as_json(table.fight)["combatants"][0]["can_level"]
    assert as_json(table.do("treasure 1 gp").fight)["combatants"][0]["can_level"]
    assert "level Ann" in table.told()


@pytest.mark.parametrize(
    ("sheet", "line", "gain"),
    [
        ("fighter 3 con=16", "level Ann 7", 9),
        ("fighter 9 con=16", "level Ann", 3),
        ("fighter/thief 1/1", "level Ann thief 6", 3),
    ],
)
def test_a_level_takes_the_hit_die(sheet, line, gain):
    table = Table(f"add pc Ann {sheet} hp=10; damage Ann 4")
    levels = sum(held.level for held in table["Ann"].sheet.classes)
    ann = table.do(line)["Ann"]
    assert (ann.hp, ann.max_hp, sum(held.level for held in ann.sheet.classes)) == (6 + gain, 10 + gain, levels + 1)
    assert "XP short" in table.told()


def test_a_weapon_that_is_found_can_be_used_and_other_things_stay_items():
    ode = Table(ODE, "treasure long sword +1, ring, staff of curing, rope, a key; loot")["Ode"]
    assert [weapon.name for weapon in ode.sheet.weapons] == ["mace", "long sword +1"]
    assert [item.name for item in ode.sheet.items] == ["ring", "staff of curing", "rope", "key"]


def test_the_turned_do_not_come_back_to_a_fight_that_has_ended():
    table = Table(ODE, "add skeleton; init; condition S1 turned 5; end; wait; rest")
    assert table.under("turned") == "S1"
