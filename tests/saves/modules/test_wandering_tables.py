"""A module's own tables of wandering monsters."""

import pytest

from engine import Journal, Rules, decide
from saves.home import Home
from saves.library import SavedLibrary
from saves.modules.files.document import document_of_text
from saves.modules.rooms.key import find_key
from saves.modules.rooms.wandering_lists import import_wandering_lists

ROOMS = "1. GATE: Two orcs keep watch.\n\n2. HALL: It is empty."
ROWS = ("1-2 1d6 stirges", "3 1 ogre", "4 2d4 goblins")
LIST = "\n".join(ROWS)


def key_of(text):
    return find_key(document_of_text(text))


@pytest.mark.parametrize(
    "table",
    [
        f"WANDERING MONSTERS\n{LIST}",
        f"### Random Encounters in the Mine\nThey come from the deeps.\n\n{LIST}",
        f"**Encounters (d4)**\n\n{LIST}",
        f"Roll on this table for wandering monsters:\n{LIST}",
        "Area Encounters\n1, 2- 1d6 stirges\n3- 1 ogre\n4- 2d4 goblins",
        "Wandering monsters\n1-2: 1d6 stirges | 4: 2d4 goblins\n3: 1 ogre",
        "Encounter table\n\n1-2. 1d6 stirges\n\n3. 1 ogre\n\n4. 2d4 goblins",
        "Wandering monsters\n- 1-2: 1d6 stirges\n- 3: 1 ogre\n- 4: 2d4 goblins",
        "| d4 | Monster |\n|-|-|\n| 1-2 | 1d6 stirges |\n| 3 | 1 ogre |\n| 4 | 2d4 goblins |",
        "## Wanderers\n|Roll|Kind|No.|\n|-|-|-|\n|1-2|stirges|1d6|\n|3|ogre|1|\n|4|goblins|2d4|",
        "Wandering monsters (d4): 1-2 1d6 stirges; 3 1 ogre; 4 2d4 goblins.",
        "**Random encounters:** 1-2: 1d6 stirges, 3: 1 ogre, 4: 2d4 goblins",
        "Wandering Monsters\n\n1-2) 1d6 stirges 3) 1 ogre 4) 2d4 goblins",
    ],
)
@pytest.mark.parametrize("layout", ["{table}\n\n{rooms}", "{rooms}\n\n{table}"])
def test_the_ways_to_set_out_a_table(table, layout):
    key = key_of(layout.format(table=table, rooms=ROOMS))
    assert [(one.level, one.lines) for one in key.wandering] == [(0, ROWS)]
    assert [area.text for area in key.areas] == ["Two orcs keep watch.", "It is empty."]


@pytest.mark.parametrize("rows", [": 1d6 stirges, an ogre, 2d4 goblins.", "\n- 1d6 stirges\n- an ogre\n- 2d4 goblins"])
def test_rows_with_no_rolls_are_equally_likely(rows):
    (table,) = key_of(f"Wandering monsters{rows}\n\n{ROOMS}").wandering
    assert table.lines == ("1 1d6 stirges", "2 an ogre", "3 2d4 goblins")


@pytest.mark.parametrize(
    "text",
    [
        f"# Level 1\n## Wandering monsters\n{LIST}\n\n{ROOMS}\n# Level Two\n## Wandering monsters\n{LIST}\n\n{ROOMS}",
        f"## Wandering monsters\n### First level\n{LIST}\n### Second level\n{LIST}\n## Key\n{ROOMS}",
        f"Wandering monsters\n\n| d4 | Level 1 | Level 2 |\n|-|-|-|\n| 1-4 | 1 ogre | 1 troll |\n\n{ROOMS}",
    ],
)
def test_each_level_has_its_table(text):
    assert [table.level for table in key_of(text).wandering] == [1, 2]


@pytest.mark.parametrize(
    ("notes", "line"),
    [
        ("Check every three turns; they come on 1-2 on 1d6.", "check 2 in 6 every 3 turns"),
        ("There is a one in eight chance each turn.", "check 1 in 8 every turn"),
        ("15% every half hour.", "check 15 in 100 every 3 turns"),
        ("Roll 1d6 every other turn, and something comes on a 5 or 6.", "check 2 in 6 every 2 turns"),
        ("They come on a 6 on 1d6.", "check 1 in 6"),
        ("Check hourly.", "check every 6 turns"),
    ],
)
def test_the_chance_and_frequency_are_kept_with_the_table(notes, line):
    key = key_of(f"Wandering monsters\n{notes}\n{LIST}\n\n{ROOMS}")
    ((said, is_a_doubt),) = import_wandering_lists(Home(), key.wandering, "Mine", "bx")
    assert said.endswith(f"The check is {line.removeprefix('check ')}.")
    assert (is_a_doubt, key.doubts) == (False, ())
    assert SavedLibrary(adventure="Mine").wandering_tables()[0].lines() == [line, *ROWS]


def test_a_chance_for_each_day_is_not_taken_for_each_turns():
    key = key_of(f"Wandering monsters\nThe chance is 3 in 6, twice a day.\n{LIST}\n\n{ROOMS}")
    assert key.wandering[0].lines == ROWS
    assert "'twice a day'" in key.doubts[0]


def test_the_clock_uses_the_adventures_chance_unless_the_dm_sets_another():
    key = key_of(f"Wandering monsters\nThe chance is 3 in 8 every turn.\n{LIST}\n\n{ROOMS}")
    list(import_wandering_lists(Home(), key.wandering, "Mine", "bx"))

    def comes(adventure, *commands):
        journal = Journal(Rules.preset("basic"), seed=1)
        for command in ("add pc Wat fighter 1 hp=5", *commands):
            journal = decide(journal, command, library=SavedLibrary(adventure=adventure))
        return bool(journal.fight.offer)

    assert comes("Mine", "wait 1 roll=3")
    assert not comes("Mine", "wait 1 roll=4")
    assert not comes("Another", "wait 2 roll=3")
    assert not comes("Mine", "set wandering=1in6", "wait 1 roll=3")
    assert comes("Mine", "set wandering=off", "set wandering=usual", "wait 1 roll=3")


def test_a_row_that_is_not_understood_does_not_lose_the_table():
    rows = "1 d4 hungry wolves\n2 A cold wind\n3 1d4 Snarks: AC 7, HD 2,\nDam 1d6\n4 Orcs (2-8), on patrol\n5 1 ogre"
    lists = key_of(f"Wandering monsters\n{rows}\n\n{ROOMS}").wandering
    said = list(import_wandering_lists(Home(), lists, "Mine", "bx"))
    (table,) = SavedLibrary(adventure="Mine").wandering_tables()
    assert table.lines() == [
        "1 1d4 wolf",
        '2 "A cold wind"',
        "3 1d4 Snarks: AC 7, HD 2, Dam 1d6",
        "4 2-8 orc",
        "5 1 ogre",
    ]
    assert "a roll of 2 only shows you the row's words" in said[-1][0]
