"""The fight as JSON, text and Markdown, and the sentences of its log."""

import pytest
from markdown_it import MarkdownIt

from engine.fight.journal import Command
from engine.library import Library
from engine.plain_text.markdown import as_markdown
from engine.views.board import board
from engine.views.export import as_json
from engine.views.preview import preview_command, preview_weapon
from engine.views.summary import CombatantTotals, summary
from tests.engine.table import Table, party
from tui.cli.tables import as_text


@pytest.fixture
def table():
    return Table(party("Brannoc"), "add 2 skeleton hp=5; add wight hp=23 hidden; init 2 5; condition S2 paralyzed 3")


def test_json(table):
    shown = as_json(table.fight)
    assert (shown["round"], shown["current"], shown["waiting"]) == (1, "S1", ["S1", "W1", "Brannoc"])
    expected = {"id": "S2", "name": "Skeleton", "side": "foes", "hp": 5, "max_hp": 5, "status": "up"}
    assert shown["combatants"][2].items() >= (expected | {"conditions": ["paralyzed"]}).items()


def test_text(table):
    assert as_text("Crypt", table.fight).splitlines()[6:10] == [
        "Foes",
        "> S1       Skeleton  5/5",
        "  S2       Skeleton  5/5, paralyzed 3 rounds",
        "  W1       Wight     23/23, hidden",
    ]


def test_stages(table):
    assert [(stage.title, stage.count, stage.turns) for stage in board(table.do("next").fight).stages] == [
        ("Foes", "5", (("S1", "done"), ("W1", "current"))),
        ("Party", "2", (("Brannoc", "waiting"),)),
    ]


@pytest.mark.parametrize(
    "name", ["*Bold*", "<b>x</b>", "[a](http://b.c)", "![a](b)", "a|b", "`x`", "# H", "~~x~~", "&amp;", "_x_", "a\\*"]
)
def test_names_stay_plain_text_in_markdown(name):
    table = Table()
    table.play(f'add "{name}" hd=1 ac=5', f"note {name}", "init")
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(as_markdown(name, table.journal))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} <= {"text", "em_open", "em_close"}
    assert sum(child.content.lower().count(name.lower()) for child in inline) == 4


def test_the_summary_follows_corrections(table):
    table.do("attack Brannoc S1 14 7; attack Brannoc S1 2; attack S1 Brannoc 20 3; damage Brannoc 9; strike 9")
    told = summary(table.do("kill S1; end").journal)
    assert told.party == (CombatantTotals("Brannoc", 2, 1, 4, 3, "29/32", 41),)
    assert told.fates == {"defeated": 2, "standing": 1}


def test_a_preview_rolls_nothing(table):
    sword, dagger = (
        preview_weapon(table.fight, "Brannoc", "W1", {"with": option}, Library()) for option in ("two", "silver")
    )
    assert (sword.needs, sword.chance, sword.harms) == ("13+", "40%", False)
    assert (dagger.needs, dagger.chance, dagger.harms) == ("11+", "50%", True)
    fields = {"who": "Brannoc", "target": "S1", "roll": "14"}
    rehearsals = [
        preview_command(table.fight, Command("attack", fields | more), Library()) for more in ({}, {"damage": "7"})
    ]
    assert ["hits S1 for" in " ".join(map(str, lines)) for lines in rehearsals] == [False, True]


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("damage S1 2", "S1 takes 2 damage. (3/5)"),
        ("damage S* 2 fire", "S1, S2 take 2 fire damage."),
        ("damage S* 5", "S1, S2 take 5 damage and are destroyed."),
        ("damage Brannoc 33; init 2 5", "Brannoc bleeds to -2.\nRound 2: party 2, foes 5. Foes first."),
        ("done foes; kill Brannoc", "Brannoc is slain. The round is over."),
        ("drain Brannoc", "Brannoc is drained to fighter 4 (13,001 XP) and must roll the lost hit die."),
        ("drain Brannoc 2", "Brannoc is drained to fighter 3 (6,001 XP) and must roll the lost hit die twice."),
        ("add pc Al thief 2 hp=3/9", "Added Al: thief 2, AC 10, hp 3/9."),
    ],
)
def test_sentences(table, script, words):
    assert table.do(script).told() == words


def test_a_touch_that_ages_is_not_said_to_have_no_effect():
    told = Table(party("Dunn"), "add ghost; attack ghost Dunn 20").told()
    assert told.startswith("G1 touches Dunn: 20 vs 4. Dunn ages")
