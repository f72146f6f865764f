"""Casting, declaring and memorizing on the DM's screen, key by key."""

import pytest

from engine.commands.completion import completions
from engine.creatures.casters import describe_spells
from engine.magic.spells import NO_OWN_SPELLS
from engine.plain_text.markdown import as_markdown
from engine.views.caster_view import CasterView
from engine.views.memorizing import spells_to_pick
from saves import Fights
from saves.home import Home
from tests.tui.driver import Dm, key_names

CHAPEL = (
    'add pc Zed magic-user 5 hp=14 spells="sleep, magic missile x2, shield, web, fireball" items="wand of fear x9"',
    'add pc Mara cleric 4 wis=16 hp=22 spells="cure light wounds, bless, hold person"',
    'add pc Pip thief 4 hp=15 items="potion of healing"',
    "add 12 goblin hp=4",
    "add wight hp=30",
    "add npc Vorn cleric 5 hp=25 side=foes weapons=mace",
)


def chapel(*commands):
    Fights().create("chapel", seed=1, commands=[*CHAPEL, *commands])
    return Dm("chapel")


def last(dm):
    command = dm.controller.journal.entries[-1].command
    return command.verb, command.fields


def test_a_magic_missile_takes_six_keys_with_its_target():
    keys = "zm w1<enter>"
    dm = chapel("init 6 1").type(keys)
    assert len(key_names(keys)) == 6
    assert 15 <= dm["W1"].hp <= 24
    assert dm["Zed"].spells_left.count("magic missile") == 1
    assert not dm.controller.dialogs


@pytest.mark.parametrize(
    ("keys", "verb", "fields"),
    [
        ("zmagic missile at w1 7", "cast", {"what": "magic missile", "at": "W1", "roll": "7"}),
        ("zmm w1", "cast", {"what": "magic missile", "at": "W1"}),
        ("zmagic vorn", "cast", {"what": "magic missile", "at": "Vorn"}),
        ("zfire g1, g2 20 4 17", "cast", {"what": "fireball", "at": "G1,G2", "roll": "20", "saves": "4 17"}),
        ("zfire g1 g2 vorn", "cast", {"what": "fireball", "at": "G1,G2,Vorn"}),
        ("zg1-g2 9", "cast", {"what": "sleep", "at": "G1,G2", "roll": "9"}),
        ("z<down><down>", "cast", {"what": "shield", "at": "Zed"}),
        ("zlightning bolt w1", "cast", {"what": "lightning bolt", "at": "W1"}),
        ("zshocking vorn 5 19", "cast", {"what": "shocking grasp", "at": "Vorn", "roll": "5", "touch": "19"}),
        ("zfear g3", "use", {"what": "wand of fear", "at": "G3"}),
        ("zweb g1/", "declare", {"what": "web", "at": "G1", "spell": "yes"}),
        ("zweb/", "declare", {"what": "web", "spell": "yes"}),
        ("2zcu 5", "cast", {"who": "Mara", "what": "cure light wounds", "at": "Pip", "roll": "5"}),
        ("2zbl", "cast", {"who": "Mara", "what": "bless", "at": "Zed,Mara,Pip"}),
        ("2zhold", "cast", {"who": "Mara", "what": "hold person", "at": "G1,G2,G3"}),
        ("3z", "use", {"who": "Pip", "what": "potion of healing", "at": "Pip"}),
    ],
)
def test_each_word_goes_to_its_field(keys, verb, fields):
    dm = chapel("damage Pip 9", "damage Zed 1", "init 6 1").type(f"{keys}<enter>")
    assert last(dm) == (verb, {"who": "Zed"} | fields)


def test_it_says_what_each_would_do_before_any_roll():
    dm = chapel("init 6 1").type("z g*")
    assert "sleep 1 left about 10 of the 12 goblins, asleep 25 rounds magic missile 2 left" in dm.prose
    assert "sleep 1 left no effect: undead" in dm.type("<ctrl+u>w1").prose
    assert "W1 takes 10 damage" in dm.type("<down> 7").prose
    assert dm["W1"].hp == 30


def test_a_spell_for_a_few_is_offered_those_whom_it_can_affect():
    assert last(chapel("remove G*").type("2zhold<enter>"))[1]["at"] == "Vorn"
    assert "hold person 1 left no effect: undead" in Dm("chapel").type("u:remove Vorn<enter>2z").prose


def test_magic_resistance_is_asked_only_of_those_who_have_it():
    dm = chapel("edit W1 magic_resistance=20").type("zm g1")
    assert [field.key for field in dm.controller.dialogs[-1].fields] == ["what", "at", "roll"]
    assert dm.type("<ctrl+u>w1 7 50<enter>")["W1"].hp == 30


def test_clicks_choose_a_spell_and_add_or_drop_targets():
    dm = chapel().type("z").click("fireball")
    for goblin in ("G1", "G2", "G3", "G1"):
        dm.click(f"{goblin}  ■")
    assert last(dm.type("<enter>")) == ("cast", {"who": "Zed", "what": "fireball", "at": "G2,G3"})


def test_breath_is_one_action():
    dm = chapel("add red dragon hp=10").type("<up>z zed pip 20 2<enter>")
    assert (dm["Zed"].hp, dm["Pip"].hp, dm["Mara"].hp) == (9, 5, 22)
    assert "breath 2 left" in dm.type("z").prose


def test_a_name_typed_ahead_for_the_silenced_is_not_taken_for_keys():
    dm = chapel("condition Zed silenced").type("zsleep g*<enter>")
    assert "Press C to clear the condition" in dm.prose
    assert last(dm)[0] == "condition"


def test_the_caster_may_be_removed_while_the_dialog_is_open():
    dm = chapel().type("zm w1")
    Fights().open("chapel").do("remove Zed")
    dm.controller.refresh()
    assert "Nobody here is called 'Zed'" in dm.type("<enter>").prose


@pytest.mark.parametrize("ending", "n z")
def test_a_declared_spell_asks_for_its_targets(ending):
    dm = chapel().type("Dweb<enter>i61<enter>")
    assert "Zed's web is due" in dm.prose
    dm.type(f"{ending}g1 2<enter>")
    assert (dm["G1"].has("webbed"), dm.fight.current) == (True, "Mara")
    assert ("web" in dm["Zed"].spells_left, dm["Zed"].declared, dm.fight.prompts) == (False, None, ())


def test_a_declared_spell_with_targets_just_goes_off():
    dm = chapel().type("Dsleep at G*<enter>i61<enter>n")
    assert (dm["G1"].has("asleep"), dm.controller.dialogs, dm.fight.current) == (True, [], "Mara")


def test_targets_can_be_left_for_later():
    dm = chapel("declare Zed sleep", "init 6 1").type("n<ctrl+n>")
    assert "Zed must name the targets of sleep" in dm.prose
    assert dm.type("sg1<enter>")["G1"].has("asleep")
    assert (dm.fight.prompts, dm["Zed"].spent_spells) == ((), ("sleep",))


def test_the_prompt_on_screen_is_the_one_that_is_answered_or_skipped():
    dm = chapel("declare Zed sleep", "init 6 1", "next", "damage Pip 4 save=breath")
    assert "Pip must save" in dm.prose
    assert "Pip must save" in dm.type("s").controller.dialogs[-1].title
    assert [prompt.kind for prompt in dm.type("<escape>x").fight.prompts] == ["spell"]


def test_a_new_round_does_not_silently_waste_a_spell():
    dm = chapel("declare Zed sleep", "init 6 1", "done all")
    assert dm.type("n").controller.dialogs[-1].title == "Zed casts"
    assert "Zed's sleep has no targets yet" in dm.type("<escape>i").prose


def test_all_attack_leaves_a_casting_monster_to_its_spell():
    dm = chapel("remove G*", "declare Vorn hold person", "init 1 6", "target W1 Pip").type("A")
    assert [prompt.who for prompt in dm.fight.prompts if prompt.kind == "spell"] == ["Vorn"]
    dm.type("Amara<enter>")
    assert last(dm) == ("cast", {"who": "Vorn", "what": "hold person", "at": "Mara"})


def test_all_attack_does_not_send_in_the_slow_ahead_of_a_spell():
    dm = chapel("remove G*,W1", "add zombie", "declare Vorn hold person at Pip", "init 6 1", "done Zed,Mara")
    dm.type("avorn 2<enter>A")
    assert [(prompt.kind, prompt.who) for prompt in dm.fight.prompts] == [("save", "Pip")]


@pytest.mark.parametrize("casting", ["zfire g1 20 2<enter>", "zfire g1 20 2/<enter>n"])
def test_correcting_a_spell_in_the_log(casting):
    dm = chapel("init 6 1").type(casting)
    assert dm["G1"].status == "dead"
    dm.type("l<enter>W1<tab>12<tab>20<enter>")
    assert (dm["G1"].hp, dm["W1"].hp, dm["Zed"].spent_spells) == (4, 24, ("fireball",))
    assert Dm("chapel").type("uu")["Zed"].spent_spells == ()


def test_time_left_and_the_casters_credit():
    dm = chapel("init 6 1").type("zm w1 7<enter>1zsh<enter>i61<enter>")
    assert "shielded 24" in dm.prose
    assert "Who Hits Cast Dealt Taken Hit points XP Zed 0 of 0 2 10 0" in dm.type("E<enter>").prose
    assert "| XP | Cast |\n| --- | --- | --- | --- | --- | --- |\n| Zed | 0 of 0 | 10 | 0 | 0 | 2 |" in as_markdown(
        "chapel", dm.controller.journal
    )


def test_memorizing_against_the_slots():
    dm = chapel().type("2Z<left>sil<enter>comm<enter><right>")
    assert "Cleric level 1: 3 of 5 (+2 Wis) level 2: 2 of 4 (+2 Wis)" in dm.prose
    assert "6 of 5 (+2 Wis), too many" in dm.type("+++").prose
    assert "Mara memorizes bless, hold person" in dm.type("<left><left><left><enter>").prose
    assert dm["Mara"].sheet.spells == ("bless", "hold person", "silence, 15' radius", "command", "command")


def test_leaving_a_list_as_it_is_restores_no_spell():
    assert chapel("cast Zed shield at Zed").type("Z<enter>")["Zed"].spent_spells == ("shield",)


@pytest.mark.parametrize("edition", ["adnd", "bx"])
def test_every_spell_can_be_listed_memorized_and_previewed(edition):
    dm = chapel("set edition=bx") if edition == "bx" else chapel()
    spells = spells_to_pick(dm["W1"].sheet, edition, NO_OWN_SPELLS)
    for first in range(0, len(spells), 90):
        names = [spell.name for spell in spells[first : first + 90]] * 2
        dm.controller.do(f'edit Vorn spells="{describe_spells(names)}"')
        assert sorted(dm["Vorn"].sheet.spells) == sorted(names)
        view = CasterView(dm.fight, "Vorn", NO_OWN_SPELLS)
        for option in view.own:
            assert view.outlook(option, view.usual_targets(option))
            assert view.outlook(option, [])
            assert set(view.dice(option, view.usual_targets(option))) <= {"roll", "saves", "touch"}


def test_a_new_character_has_spells_and_items():
    dm = chapel().type("pAda magic-user 1 spells: sleep<ctrl+o>" + "<enter>" * 8 + "potion of speed<ctrl+s><ctrl+s>")
    assert (dm["Ada"].sheet.spells, dm["Ada"].sheet.items[0].name) == (("sleep",), "potion of speed")


def test_the_dms_own_spells_are_offered_and_their_slips_named():
    chapel()
    Home().spells.write_text('["[b]frost"]\ndamage = "1d4"\n["ice"]\ndamge = "1d4"')
    dm = Dm("chapel")
    assert "spells.toml, ice: There is no field 'damge'" in dm.prose
    assert "[b]frost 1-4 damage" in dm.type("z[b").prose


@pytest.mark.parametrize(
    ("line", "choices"),
    [
        ("cast Zed mag", ["cast Zed magic missile "]),
        ("cast Zed magic m", ["cast Zed magic missile "]),
        ('cast Zed "magic m', ['cast Zed "magic missile" ']),
        ("cast Zed lightning b", ["cast Zed lightning bolt "]),
        ("use Pip pot", ["use Pip potion of healing "]),
        ("declare Mara cure l", ["declare Mara cure light wounds "]),
        ("cast Zed magic missile ", ["cast Zed magic missile at "]),
        ("cast Zed magic missile at v", ["cast Zed magic missile at Vorn "]),
        ("cast Zed magic missile at Vorn ro", ["cast Zed magic missile at Vorn roll="]),
        ("cast Z", ["cast Zed "]),
    ],
)
def test_completing_names_of_several_words(line, choices):
    dm = chapel()
    assert completions(line, dm.fight, dm.controller.library) == choices
