"""What the screen calls people and numbers, and the keys that it offers."""

import re

import pytest

from engine.plain_text.markdown import as_markdown
from engine.views.audience import THE_DM, Audience
from engine.views.log import Log
from engine.views.whole_names import whole_names, with_whole_names
from saves import Fights
from tests.tui.driver import Dm, corridor, crypt
from tui.log_table import entry_rows

PARTY = ('add pc "Red Sonja" fighter 3 ac=4 hp=30 str=16 weapons=sword', "add pc Thorgrimm fighter 2 hp=30")


def caves(*commands, size=(80, 24)):
    Fights().create("caves", seed=1, commands=["set edition=bx", *PARTY, "add 2 orc hp=30", *commands])
    return Dm("caves", size)


def newest(dm):
    return [row for line in next(Log().backwards(dm.controller.journal)).lines for row in line.rows]


@pytest.mark.parametrize("keys", ["", "T", "z", "c", "s", ".", "M", "&", "?", "Z", "i"])
def test_a_name_of_two_words_shows_whole(keys):
    dm = caves("init 6 1", "target O1,O2 Red").type(keys)
    assert "Red Sonja" in dm.text
    assert not re.search(r"Red\b(?! Sonja)", dm.text)


def test_an_id_in_other_words_is_left_alone():
    names = whole_names([("Red", "Red Sonja")], ["Red dragon"])
    assert with_whole_names("Red, Red dragon, Red Hand, 'Red'", names) == "Red Sonja, Red dragon, Red Hand, 'Red'"
    assert "Note: a Red door" in caves("note a Red door").prose


def test_a_whole_name_can_be_typed():
    dm = caves("init 1 6").type("dred sonja 5<enter>")
    assert dm["Red"].hp == 25
    dm.type("ared sonja 20 =3<enter>")
    assert dm["Red"].hp == 22


@pytest.mark.parametrize("width", [77, 118])
def test_the_logs_columns_are_the_same_in_every_entry(width):
    dm = caves("attack Red O1 19 4", "attack O1 Thorgrimm 2", "attack O2 Red 19 1", "attack Thorgrimm O2 2")
    rows = [entry_rows(told.lines, width)[0].plain for told in Log().passages(dm.controller.journal)[-4:]]
    assert len({(row.index("→"), re.search("hit|miss", row).start(), row.index("d20")) for row in rows}) == 1


def test_targets_show_in_the_log_only_until_the_attacks_do():
    dm = caves("init 1 6", "target O1,O2 Red")
    assert "are set on Red Sonja" in dm.prose
    assert "set on" not in dm.type("A").prose


def test_the_log_needs_what_the_bar_needed():
    dm = caves("init 6 1")
    needs = re.search(r"needs \d+", dm.controller.shown_bar().asked[0])[0]
    assert newest(dm.type("a2<enter>"))[0].working == f"d20 2, {needs} (+2 Str)"


@pytest.mark.parametrize(
    ("ac", "said"), [("4 [15]", "AC 4 [15] is read as AC 4."), ("15", "AC 15 is read as ascending, the same as AC 4.")]
)
def test_how_an_armor_class_was_read_is_said_quietly(ac, said):
    (part,) = newest(caves(f'edit O1 ac="{ac}"'))[-1].result
    assert (part.text, part.tone) == (said, "quiet")


def test_empty_panes_offer_no_key_behind_a_dialog():
    Fights().create("empty")
    assert "Press p" in Dm("empty").prose
    assert "Press" not in Dm("empty").type("+").prose


def test_going_on_saves_an_examples_party_without_asking():
    crypt("end")
    dm = Dm("crypt").type("g")
    assert (dm.fight.party, dm.fight.ended, "Brannoc" in dm.fight.combatants) == ("The Company", False, True)


def test_a_caught_party_is_let_off_in_the_logs_form():
    dm = caves("init 6 1", "flee party blows=no chase=yes caught=all")
    assert ("let them get away" in dm.prose, "caught=" in dm.prose) == (True, False)
    form = dm.type("l<enter>").controller.dialogs[-1]
    form.focus = [field.key for field in form.fields].index("caught")
    assert "The party gets away" in dm.type("none<enter>").prose


def test_a_refusal_offers_a_key_in_place_of_a_command():
    corridor("distance 0", "init 6 1")
    assert Dm("corridor").type(">").controller.notice == "The lines have met. Press = to set them apart."


def test_a_questions_advice_is_not_cut_short():
    dm = caves("add 9 kobold", "add pc Lirael elf 1", "add pc Pip thief 1", "init 6 1").type("i")
    assert " ".join(dm.controller.dialogs[-1].advice.split()[-3:]) in dm.prose


def test_no_tick_runs_two_foes_of_a_crowd_together():
    text = caves("add 36 kobold", "init 1 6", "done foes").text
    assert ("K12" in text, re.search(r"\d ?✓K", text)) == (True, None)


def test_a_name_of_two_words_is_whole_in_the_battle_line_and_in_an_export():
    dm = caves("set abreast=2", "init 6 1", "attack Red O1 19 3", "note the Red door", size=(160, 50))
    assert "Battle line" in dm.text
    assert not re.search(r"Red\b(?! Sonja| door)", dm.text)
    for audience in (THE_DM, Audience(players=True)):
        page = as_markdown("caves", dm.controller.journal, audience)
        assert "Red Sonja hits" in page
        assert not re.search(r"Red\b(?! Sonja| door| \| Red Sonja)", page)
    assert "the Red door" in as_markdown("caves", dm.controller.journal)


def test_a_fight_has_begun_once_its_surprise_round_is_over():
    dm = caves("surprise 6 1")
    while dm.controller.fight.surprise:
        dm.controller.do("next")
    assert "Before round 1" in dm.type("<escape>").text
    assert Fights().listings()[0].gist.startswith("before round 1")
