"""What two fights at once do to one purse, and where a dead member's body is."""

import pytest

from engine.rules import Rules
from saves import Fights
from saves.camp import open_camp
from tests.saves.campaign import barrow, begin, cast, co, do, member, prepare


@pytest.mark.parametrize(
    ("had", "first", "second", "left"),
    [
        ("10 gp 5 sp", "3 sp", "3 sp", (9, 190)),
        ("1 gp", "1 cp", "1 cp", (0, 198)),
        ("10 gp", "1 sp", "1 sp", (9, 180)),
        ("1 gp 5 sp", "1 gp", "10 sp", (0, 0)),
    ],
)
def test_what_is_spent_in_two_fights_at_once_adds_up(had, first, second, left):
    begin()
    do("f1", f'edit Ann gold="{had}"')
    prepare("here", "there")
    for fight, amount in (("here", first), ("there", second)):
        do(fight, f"add orc; init 1 2; spend Ann {amount}")
    for fight in ("here", "there"):
        do(fight, "end")
    assert (member("Ann").gold, member("Ann").copper) == left


def camp():
    return open_camp(Fights(), "Co", Rules()).name


@pytest.mark.parametrize("has_a_camp", [False, True])
def test_a_body_that_was_brought_home_is_in_the_camp_and_can_be_raised(has_a_camp):
    begin()
    if has_a_camp:
        camp()
    prepare("crypt")
    do("crypt", "kill Bob; end")
    assert cast(camp()) == co() == "Ann 15/20 500, Bob dead 500"
    prepare("next")
    assert "Bob" not in cast("next")
    do(camp(), "edit Bob hp=1")
    assert co() == "Ann 15/20 500, Bob 1/15 500"


@pytest.mark.parametrize(("how", "is_home"), [("carry=Bob:Ann", True), ("leave=Bob", False)])
def test_a_body_comes_home_from_a_retreat_only_if_it_is_carried(how, is_home):
    begin()
    prepare("crypt")
    do("crypt", f"add orc; init 1 2; kill Bob; flee party {how} blows=no chase=no")
    assert ("Bob" in cast(camp())) == is_home


def test_a_purse_is_added_up_in_the_partys_own_coins():
    barrow("new f0 --rules bx")
    do("f0", "add pc Ann fighter 3 hp=20 gold=2; party save Co")
    prepare("here", "there")
    for script in ("add orc; init 1 2; spend Ann 1 cp", "end"):
        do("here", script)
        do("there", script)
    assert (member("Ann").gold, member("Ann").copper) == (1, 98)
