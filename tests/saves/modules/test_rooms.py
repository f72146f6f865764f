"""Finding a document's rooms by the way that it numbers and marks them."""

import re
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random
from textwrap import fill

import pytest

from engine import Refusal
from saves.modules.contents.encounters import read_contents
from saves.modules.files.document import document_of_text
from saves.modules.rooms.key import find_key
from saves.modules.stages import Document, Paragraph

P = "Damp stone walls drip here, and the floor is thick with the dust of years."


def key_of(text):
    return find_key(document_of_text(text.replace("~", P)))


LAYOUTS = (Path(__file__).parent / "room_layouts.txt").read_text("utf-8").split("\n=== ")[1:]
KEYS = {name: (text, rooms) for name, rooms, text in (layout.split("\n", 2) for layout in LAYOUTS)}


@pytest.mark.parametrize("layout", KEYS)
def test_the_rooms_of_a_layout(layout):
    text, names = KEYS[layout]
    assert "|".join(area.name.removeprefix("Area ") for area in key_of(text).areas) == names


@pytest.mark.parametrize(
    "layout", [name for name in KEYS if not re.search("columns out of order|far apart|misread", name)]
)
def test_a_key_in_good_order_has_no_doubts(layout):
    key = key_of(KEYS[layout][0])
    assert not [*key.doubts, *(doubt for area in key.areas for doubt in area.doubts)]


@pytest.mark.parametrize("width", range(36, 72, 5))
def test_the_width_of_a_column_changes_no_room(width):
    rumors = "".join(f"{number}. ~\n" for number in range(1, 5))
    rooms = "".join(
        f"{number}. Guard Post: ~ Two orcs (AC 6; HD 1; SV D12 W13 P14 B15 S16; D 1-6) run to Room 9. They shout.\n"
        for number in range(1, 8)
    )
    text = f"Rumors\nEach character knows one of these. ~ ~\n{rumors}The Fort\n{rooms}".replace("~", P)
    key = key_of("\n".join(fill(line, width) for line in text.splitlines()))
    assert [(area.number, area.doubts) for area in key.areas] == [(number, ()) for number in "1234567"]


def test_a_long_key_is_found_within_a_few_chapters():
    rooms = "".join(f"{number}. Den. ~\n" for number in range(1, 10))
    key = key_of(f"1. The Road\n~\n2. The Hill\n~\n{rooms}3. The Way Home\n{'~ ' * 20}")
    assert [area.number for area in key.areas if area.title == "Den"] == list("123456789")


def words(text):
    return Counter(re.findall("[a-z]{3,}", text.lower()))


@pytest.mark.parametrize("seed", range(40))
def test_all_text_lands_in_one_room_or_table_or_outside(seed):
    tables = ["Wandering monsters\n1 1d4 rats, ~\n2 1d6 bats, ~", "Random encounters: 1. Rats ~; 2. Bats ~; 3. Imps ~"]
    parts = Random(seed).sample([text for text, _ in KEYS.values()], 4) + tables
    Random(seed).shuffle(parts)
    serial = count()
    text = re.sub("~", lambda _: f"{P} Mark q{next(serial)}q is cut into the wall here.", "\n\n".join(parts))
    key = key_of(text)
    kept = [key.outside, *(area.text for area in key.areas), *(line for one in key.wandering for line in one.lines)]
    assert Counter(re.findall("q[0-9]+q", " ".join(kept))) == Counter(re.findall("q[0-9]+q", text))
    assert len({area.name for area in key.areas}) == len(key.areas)


@pytest.mark.parametrize("name", ["gate.txt", "mill.md"])
def test_no_word_of_a_module_is_lost(name):
    document = document_of_text((Path(__file__).parent / name).read_text("utf-8"))
    key = find_key(document)
    kept = [key.outside, *(f"{a.name} {a.text}" for a in key.areas), *(row for t in key.wandering for row in t.lines)]
    lost = words(" ".join(one.text for one in document.paragraphs)) - words(" ".join(kept))
    assert set(lost) <= {"room", "area", "encounter"}  # The words before a number, and a column's name.


@pytest.mark.parametrize(
    ("between", "is_kept"),
    [
        ("First Level Cleric Spells:\nBless", True),
        ("Spells:\nFirst Level: Bless\nSecond Level\nHold Person", True),
        ("## Of Dwarven Locks\n~", True),
        ("## Treasure\n~", True),
        ("**Tactics**\n~", True),
        ("KEY\n~", True),
        ("Level 3 Fighter\n~", True),
        ("**Background:** ~", True),
        ("**Lower Level:** ~", True),
        ("### Random encounters\n1. 1d4 rats\n2. 1d6 bats", True),
        ("APPENDIX A\n~", False),
        ("# The Lower Caves\n~", False),
        ("LEVEL 2\n~", False),
    ],
)
def test_what_ends_a_room(between, is_kept):
    key = key_of(f"## 1. Chapel\n~\n\n{between}\n\nThree orcs pray.\n\n## 2. Porch\n~")
    assert ("Three orcs" in key.areas[0].text, "Three orcs" in key.outside) == (is_kept, not is_kept)


def test_stat_lines_after_the_last_room_are_not_its_own():
    key = key_of("1. Two orcs wait.\n2. ~\n3. A wolf sleeps.\n4. ~\n\nOrcs: HD 1, AC 6. Wolf: HD 2, AC 7.")
    assert (key.areas[-1].text, key.outside) == (P, "Orcs: HD 1, AC 6. Wolf: HD 2, AC 7.")


def test_characters_in_the_last_room_are_not_taken_for_a_list_of_stat_lines():
    key = key_of("1. Stairs to level 2.\n2. ~\n3. ~\n4. A thief rests here:\nPell, Level 7, HP 30, AC 4.")
    assert key.areas[-1].text.endswith("AC 4.")


@pytest.mark.parametrize("first", ["Orc guard. He sleeps.", "Four orcs.", "4 Orcs: they sleep.", "A **ghoul** waits."])
def test_a_room_with_no_title_keeps_its_first_sentence(first):
    assert key_of(f"1. ~\n2. {first}\n3. ~").areas[1].text == first


@pytest.mark.parametrize(
    ("text", "room", "doubt"),
    [
        ("1. GATE: ~\n2. DEN: ~ ~ ~\n4. PIT: ~", 1, "there is no room 3"),
        ("1. GATE: ~\n2. DEN: Dust.\nCell 3 Two orcs.\n4. PIT: ~", 1, "there is no room 3"),
        ("1. GATE: ~\ng. Watcher: One orc looks out (AC 7, HD 1).\n2. DEN: ~", 0, "may begin at 'g. Watcher"),
        ("1. GATE: ~\n2. DEN: ~\nThe Old Oak\n2 stirges (AC 7, HD 1) roost here.", 1, "may begin at 'The Old Oak'"),
        ("**1.** ~\n\n**Lower deck -** 6 zombies row.\n\n**2.** ~", 0, "may begin at 'Lower deck'"),
        ("1. GATE: ~\n2. DEN: ~\n2. DEN: ~\n3. WELL: ~", 2, "also numbered 2"),
        ("## 1. Gate\n~\n## 2. Den\n~\n## 3. Pit\n~ ~ ~\n\n17. Old Well: ~ ~", 2, "'17. Old Well"),
        ("1. GATE: ~\n2. DEN: ~\n\nBarracks (3)\nAn orc.", 1, "may begin at 'Barracks (3)"),
        ("1) ~\n2) ~\n3) an orc with a club4. Well with a newt", 2, "may begin at '4. Well"),
        ("1. GATE: ~\n\n**Secret Vault:** 2 wights wait.\n\n2. DEN: ~", 0, "may begin at 'Secret Vault'"),
    ],
)
def test_a_failed_check_is_a_doubt_on_one_room(text, room, doubt):
    areas = key_of(text).areas
    assert [at for at, area in enumerate(areas) if area.doubts] == [room]
    assert doubt in areas[room].doubts[0]


def test_a_key_that_skips_many_numbers_says_so_once():
    key = key_of("\n".join(f"{number}. DEN: ~" for number in (1, 4, 7, 9, 15)))
    assert not any(area.doubts for area in key.areas)
    assert key.doubts == (
        "The room numbers skip 2 to 3, 5 to 6, 8 and 10 to 14. See if the file has rooms that were not found.",
    )


def test_prose_with_no_key_is_read_by_the_paragraph():
    key = key_of("Two orcs guard the way in. ~ ~\n\nBeyond them is an ogre. ~")
    assert [area.name for area in key.areas] == ["Two orcs guard the way", "Beyond them is an ogre"]
    assert "each paragraph was taken as a room" in key.doubts[0]


def test_a_list_is_taken_for_the_rooms_if_nothing_else_is():
    key = key_of("1 empty\n2 two orcs at dice\n3 pit trap\n4 stairs down")
    assert [area.number for area in key.areas] == ["1", "2", "3", "4"]
    assert "See if they are really the rooms" in key.doubts[0]


@pytest.mark.parametrize("roster", ["## Monsters\nOrc: AC 6, HD 1", "## Orc\nAC 6, HD 1"])
def test_a_heading_over_stat_lines_ends_the_last_room(roster):
    assert key_of(f"## 1. Gate\nTwo orcs.\n## 2. Den\n~\n{roster}").areas[-1].text == P


@pytest.mark.parametrize("text", ["go to 2. Then run", "a lever (see 2) Pull it", "an orc with hp 2. He sleeps"])
def test_a_number_that_a_sentence_calls_for_begins_no_room(text):
    key = key_of(f"1. Gate: {text}.\n3. Den: ~\n4. Pit: ~\n5. Well: ~")
    assert [area.number for area in key.areas] == ["1", "3", "4", "5"]


def test_rooms_are_found_in_mixed_columns_with_a_doubt():
    left = "The miners left these halls long ago, and"
    key = key_of("\n".join(f"{left} {n}. DEN. Two orcs wait in the dark\n{left} and do not stir." for n in (1, 2, 3)))
    assert [area.number for area in key.areas] == ["1", "2", "3"]
    assert "Two columns seem to be mixed" in key.doubts[0]


def test_a_key_that_holds_little_of_the_text_says_so():
    key = key_of("~\n\n" * 30 + "1. GATE: ~\n2. DEN: ~")
    assert key.doubts == ("The rooms that were found hold only 7% of the text. See if the file has others.",)


def test_a_room_is_on_the_level_that_the_heading_over_it_names():
    key = key_of("# A Level 4 Adventure\n1. GATE: ~\n# Level Two\n2. DEN: ~\n3. PIT: ~\n# Third Level\n4. WELL: ~")
    assert [area.level for area in key.areas] == [0, 2, 2, 3]


def test_too_many_rooms_are_refused():
    with pytest.raises(Refusal, match="at most 1,000 areas"):
        find_key(Document(tuple(Paragraph(f"{number}. DEN: Dust.") for number in range(1, 1_002))))


def test_a_table_of_monsters_in_a_room_is_read():
    table = "| Monster | No. | AC | HD | Damage |\n|-|-|-|-|-|\n| Bog Imp | 4 | 7 | 2 | 1d6 |"
    room = read_contents(key_of(f"1. DEN: ~\n\n{table}\n\nThey charge.\n\n2. PIT: ~"), "bx").encounters[0]
    assert [(add.fields["what"], add.fields["count"]) for add in room.adds] == [("Bog Imp", "4")]


def test_hit_dice_with_a_raised_digit_are_a_doubt():
    room = read_contents(key_of("1. POOL: 2 eels (AC 7; HD 3<sup>2</sup>; D 1-6).\n2. DEN: Dust."), "bx").encounters[0]
    assert any("hit dice are not one number" in doubt for doubt in room.doubts)


def test_a_title_is_kept_in_the_text_only_if_the_numbers_after_it_are_its_own():
    key = key_of("1. DEN: An owlbear (hp 30) lairs here.\n\n2. ORCS: 3 of them (AC 6, HD 1).\n\n3. WELL: ~")
    assert [area.text[:10] for area in key.areas[:2]] == ["An owlbear", "ORCS: 3 of"]


def test_an_unnumbered_title_with_its_own_stat_line_is_a_doubt():
    text = "1. HALL: ~\n\n2. DEN: ~\n\nOgre: AC 5, HD 4\n\nWOODLAND MEETING: ~ ~\n\nTroll: AC 4, HD 6\n\n3. WELL: ~"
    assert [area.doubts for area in key_of(text).areas] == [
        (),
        ("Another room may begin at 'Woodland Meeting'. If so, split this one there.",),
        (),
    ]
