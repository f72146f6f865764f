"""A saved party takes each fight's result exactly once."""

import pytest

from engine.library import Library
from engine.party import Party, result_of
from tests.engine.table import Table, party


class Campaign(Library):
    """A library with one party, which fights report to."""

    def __init__(self):
        self.company = Party("Company")
        self.report(Table(party("Brannoc", "Ode"), "party save Company", fight_id="founding"))

    def party_names(self):
        return ["Company"]

    def party(self, name, apart_from=""):
        return self.company.members(apart_from)

    def fight(self, name):
        return Table("party load comp; add ogre xp=200", library=self, fight_id=name)

    def report(self, table):
        self.company = self.company.with_result(result_of(table.fight, table.journal.fight_id))
        return [(c.id, c.sheet.level, c.hp, c.max_hp, c.xp) for c in self.company.members()]


FRESH = [("Brannoc", 5, 32, 32, 0), ("Ode", 3, 17, 17, 0)]
HARD_WON = "damage Ode 5; drain Brannoc; answer 6; kill O1"
SCARRED = [("Brannoc", 4, 26, 26, 100), ("Ode", 3, 12, 17, 100)]


@pytest.fixture
def campaign():
    return Campaign()


def test_a_fight_counts_once_it_has_ended_and_only_once(campaign):
    table = campaign.fight("crypt")
    steps = (HARD_WON, "end", "undo", "redo", "undo; end", "end")
    assert [campaign.report(table.do(step)) for step in steps] == [FRESH, SCARRED, FRESH, SCARRED, SCARRED, SCARRED]


def test_wounds_and_lost_levels_follow_the_party_until_mended(campaign):
    campaign.report(campaign.fight("crypt").do(f"{HARD_WON}; condition Ode held; condition Ode rotting; end"))
    table = campaign.fight("stair")
    assert (table.hp("Brannoc Ode"), table.under("held"), table.under("rotting")) == ([26, 12], "", "Ode")
    assert campaign.report(table.do("rest 2; restore Brannoc; end")) == [
        ("Brannoc", 5, 32, 32, 100),
        ("Ode", 3, 14, 17, 100),
    ]


def test_undoing_an_earlier_fight_leaves_a_later_ones_result(campaign):
    first = campaign.fight("crypt").do(f"{HARD_WON}; condition Ode rotting; end")
    campaign.report(first)
    campaign.report(campaign.fight("stair").do("damage Ode 1; kill O1; end"))
    assert campaign.report(first.do("undo")) == [("Brannoc", 5, 32, 32, 100), ("Ode", 3, 16, 17, 100)]
    assert campaign.company.members()[1].conditions == ()


def test_two_fights_prepared_at_once_add_up(campaign):
    first, second = campaign.fight("crypt"), campaign.fight("stair")
    campaign.report(first.do(f"{HARD_WON}; end"))
    assert campaign.report(second.do(f"{HARD_WON}; damage Ode 10; end")) == [
        ("Brannoc", 3, 20, 20, 200),
        ("Ode", 3, 1, 17, 200),
    ]


def test_a_prepared_fight_can_be_brought_up_to_date(campaign):
    prepared = campaign.fight("stair")
    campaign.report(campaign.fight("crypt").do(f"{HARD_WON}; end"))
    assert prepared.do("party load Company").hp("Brannoc Ode") == [26, 12]
    assert "tied to Company" in prepared.do("init").refusal("party load Company")


def test_the_dead_stay_behind_the_fallen_are_bound_and_recruits_come_along(campaign):
    campaign.report(campaign.fight("crypt").do(party("Wat")).do("kill Ode; damage Wat 7; end"))
    table = campaign.fight("stair").do("init; init")
    assert [(c.id, c.hp) for c in table.fight.characters] == [("Brannoc", 32), ("Wat", -2)]
