import pytest

from engine.commands.decide import decide
from engine.fight.journal import Journal
from engine.rules import Rules

CRYPT = (
    'add pc Brannoc fighter 5 ac=2 hp=32 str=16 weapons="two-handed sword, silver dagger"',
    "add pc Ode cleric 3 ac=4 hp=17 weapons=mace",
    'add pc Ilvane fighter/magic-user 2/2 race=elf ac=5 hp=12 weapons="long sword +1"',
    'add pc Pike thief 3 ac=7 hp=11 weapons="short bow"',
    "add pc Maud magic-user 3 ac=10 hp=8 weapons=dagger",
    "add henchman Wat fighter 1 ac=7 hp=5 weapons=spear",
    "add henchman Dunn fighter 1 ac=6 hp=7 weapons=hammer",
    "add 8 skeleton hp=5,4,3,7,6,2,8,4",
    "add 3 ghoul hp=11,9,12",
    "add wight hp=23 hidden",
)


@pytest.fixture
def staged():
    """The fight that some commands lead to, under a preset with any settings changed."""

    def stage(*commands, rules="advanced", **settings):
        journal = Journal(Rules.preset(rules).changed(settings), seed=1)
        for command in commands:
            journal = decide(journal, command)
        return journal.fight

    return stage


@pytest.fixture
def crypt(staged):
    return lambda *commands, **rules: staged(*CRYPT, *commands, **rules)
