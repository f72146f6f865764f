"""A party as people and Foundry write it down, and files that are no party."""

import json

import pytest
from openpyxl import Workbook

from engine.creatures.fields import field_words
from engine.refusal import Refusal
from engine.rules import Rules
from saves.fights import Fights
from saves.importing.into_library import import_party_file
from saves.importing.party import read_party
from saves.library import SavedLibrary

BRANN, ISSEL = ("Brann", "fighter 2", 4, 13), ("Issel", "thief 3", 7, 8)
TURNED = "Name,Brann,Issel\nClass,Fighter,Thief\nLevel,2,3\nAC,4,7\nHP,13,8\n"


def actor(name, kind, level, hp, items=(), **system):
    details = {"class": kind, "level": level, "xp": {"value": 4100, "next": 8000}}
    system = {"hp": {"value": hp, "max": hp}, "details": details} | system
    return {"name": name, "type": "character", "system": system, "items": list(items)}


def item(name, kind, **system):
    return {"name": name, "type": kind, "system": system}


ACTORS = [actor("Brann", "Fighter", 2, 13, ac={"value": 4}), actor("Issel", "Thief", 3, 8, aac={"value": 12})]
GHOUL = {"name": "Ghoul", "type": "monster", "system": {"hp": {"hd": "2d8", "max": 9}, "ac": {"value": 6}}}
BOTH = {
    "columns.csv": TURNED,
    "columns under a title.csv": "Tuesday;;\n;Brann;Issel\nClass:;Fighter 2;Thief 3\nAC:;4;7\nHP:;13;8\n",
    "columns.md": "| Stat | **Brann** | [[Issel]] |\n|-|-|-|\n| Class | Fighter | Thief |\n| Level | 2 | 3 |\n"
    "| AC | 4 [15] | 7 [12] |\n| HP | 13/13 | 8/8 |\n",
    "lines.txt": "Brann, dwarf fighter 2, AC 4, 13 hp, sword\nIssel, thief 3, AC 7, 8 hp, 2 daggers\n",
    "typed lines.txt": "Brann fighter 2 4 13 sword\nIssel T3 ac 7 hp 8\n",
    "stops.txt": "Brann - dwarf Ftr 2. AC4, HP13.\nIssel - Thief. Level 3. AC7, HP8.\n",
    "commas.txt": "Brann, Dwarf, Fighter, 2, AC 4, HP 13\nIssel, Thief, 3, AC 7, HP 8\n",
    "status.md": "## At the session's start\n### Brann - Fighter 2\nAC 4, HP 13\n### Issel - Thief 3\nAC 7, HP 8\n",
    "two tables.md": "| Name | Class |\n|-|-|\n| Brann | F2 |\n| Issel | T3 |\n\n"
    "| Name | AC | HP |\n|-|-|-|\n| Issel | 7 | 8 |\n| Brann | 4 | 13 |\n",
    "bullets.md": "# The Lantern Company\n\n- **Brann** (Sam) \u2014 2nd level Dwarf Fighter. AC 4, HP 13/13.\n"
    "- [[Issel]] (Level 3 Thief): HP 8; AC 7\n",
    "numbered.txt": "Our heroes\n1. Brann the Fighter, level 2, AC: 4, HP: 13\n2. Issel: T3, AC7, hp8\n",
    "nested.md": "- Brann | Fighter | Level 2\n  - AC 4 [15] | HP 13/13\n  - SAVES: Death 12 | Spells 16\n"
    "- Issel | Thief | Level 3\n  - AC 7 [12] | HP 8/8\n",
    "sheets.md": "# Party\n## Brann\n### Basics\n**Class:** Fighter  \n**Level:** 2\n### Combat\nAC 4, HP 13\n"
    "## Issel\n*3rd-level thief*\n### Combat\n| AC | HP |\n|-|-|\n| 7 | 8 |\n",
    "headings.md": "## Brann, Fighter 2\nAC: 4\nHP: 13\n\n## Issel (Thief 3)\nAC: 7\nHP: 8\n",
    "labels.txt": "Name: Brann\nClass: Fighter Level: 2\nAC: 4 HP: 13\n\n"
    "Name: Issel\nClass: Thief\nLevel: 3\nAC: 7\nHP: 8\n",
    "front.md": "---\nsystem: BX\nparty:\n  - {name: Brann, class: Fighter, level: 2, hp: 13, ac: 4}\n"
    "  - {name: Issel, class: Thief, level: 3, hp: 8, ac: 7}\n---\n\nNotes on play.\n",
    "spaces.txt": "OUR HEROES\n\nNo. Name   Class    Lvl  Hit Points  AC\n--- -----  -----    ---  ----------  --\n"
    "1.  Brann  Fighter    2          13   4\n2.  Issel  Thief      3           8   7\n",
    "grid.txt": "+------+------+\n| Name | Class | AC | HP |\n+------+------+\n| Brann | F2 | 4 | 13 |\n"
    "| Issel | T3 | 7 | 8 |\n+------+------+\n",
    "chat.txt": "[8:02 PM] sam_9: Brann, Fighter 2, HP 13, AC 4\n[8:05 PM] kit: Issel, Thief 3, HP 8, AC 7\n",
    "forum.txt": "[b]Brann[/b] (Fighter 2)\n[b]HP:[/b] 13 [b]AC:[/b] 4\n\n[b]Issel[/b] (Thief 3)\nHP: 8 AC: 7\n",
    "outline.md": "- Sam\n  - Brann\n    - Fighter 2\n    - HP 13\n    - AC 4\n"
    "- Kit\n  - Issel\n    - Thief 3\n    - HP 8\n    - AC 7\n",
    "ranks.txt": "Front\n  Brann: fighter lv2, 13hp, ac4\nBack\n  Issel: thief lv3, 8hp, ac7\n",
    "survey.csv": "Your name,Character name,What class?,What level?,HP,AC\nSam,Brann,Fighter,2,13,4\n"
    "Kit,Issel,Thief,3,8,7\n",
    "actors.json": json.dumps([*ACTORS, GHOUL]),
}
ONE = {
    "a.md": "# Brann\n\n- **Name:** Brann\n- **Class:** [[Fighter]] \u00b7 **Level:** 2\n\n"
    "| HP | AC |\n|---|---|\n| 13 / 13 | 4 |\n",
    "b.md": "# Character Sheet: Brann\n## Basic Info\n| Field | Value |\n|-|-|\n| **Class** | Fighter |\n"
    "| Level | 2 |\n| Next level | 4,000 |\n## Combat\n**Armor Class** 4 (chain, shield)\n\n**Hit Points** 13\n"
    "## Notes\nHe was down to 2 hp at level 1.\n## Mule\nAC 7, HD 2, hp 9\n",
    "Brann.md": "---\ntags: [pc]\nclass: '[[Fighter]]'\nlevel: 2\n---\nA dour sort.\n\nhp:: 13\nac:: 4\n",
    "c.md": "---\nname: Brann\nhp: 13\nac: 4\n---\n> [!info] Stats\n> **Class**: Fighter (Warrior)\n> **Level**: 2\n",
    "d.md": "# Brann\n| Class | Level | AC | HP |\n|-|-|-|-|\n| Fighter | 2 | 4 | 13 |\n",
    "e.md": "### Brann -- Level 2 Fighter\n| AC | HP | THAC0 |\n|-|-|-|\n| 4 [15] | 13/13 | 19 [+0] |\n",
    "Brann.txt": "Level: Warrior (2nd) Class: Fighter\nHP:curr/max 13 / 13 AC:front/rear 4 / 6\nBase Rate: 12\n"
    "Wisdom 9| Mind Save: 0 Bonus Spells: Two\n",
    "dots.txt": "Name.....: Brann\nClass....: Fighter\nLevel.... 2\nArmor Class..: 4\nHit Points...: 13\n",
    "equals.txt": "Name = Brann\nClass = Fighter\nLevel = 2\nHP = 13\nAC = 4\n",
    "box.txt": "+--------+\n| NAME: Brann  CLASS: Fighter |\n| LEVEL: 2 |\n+--------+\n| HP [13]  AC [ 4] |\n",
    "card.txt": "Brann\n2nd level Fighter\n\nHD 2d8  HP 13  AC 4 (chain, shield)\n",
    "most first.txt": "Name: Brann\nClass: Fighter 2\nHit Points: Max 13  Current 9\nAC: 4\n",
    "old.json": json.dumps({"name": "Brann", "type": "character", "data": ACTORS[0]["system"]}),
}
NO_PARTY = {
    "bestiary.csv": "name,ac,hd,level\nOrc,6,1,1\n",
    "bestiary.md": "# Orc\n**AC:** 6\n**HD:** 1\n**Save as:** Fighter 1\n**HP:** 4\n\n"
    "Ghoul: AC 6, HD 2, hp 9, Save F2\n",
    "blocks.txt": "Orc\nArmor Class: 14\nHit Dice: 1\nSave As: Fighter: 1\nXP: 25\n",
    "module.txt": "1. GATE: Two orcs stand here, bored and cold (AC 6, HD 1, hp 4, 5; Save F1).\n\n"
    "2. HALL: Their captain sits at a long table, counting the week's takings.\nVorn, fighter 3, AC 4, hp 17, sword\n",
    "module.md": "## 1. Gate\nEmpty.\n## 2. Hall\nVorn, fighter 3, AC 4, hp 17\n",
    "notes.md": "# Session 12\n- Brann (fighter 2) fell to 3 hp.\n- Issel, thief 3, AC 7, hp 8\n",
    "diary.txt": "We went down again.\nBrann the fighter lost 4 hp.\nIssel, thief 3, found a trap.\nWe came home.\n",
    "spells.csv": "name,class,level\nSleep,magic-user,1\nBless,cleric,2\n",
    "new spells.md": "| Name | Class | Level | Range |\n|-|-|-|-|\n| Moth Call | Druid | 1 | 60' |\n",
    "spell.md": "# Moth Call\n**Class:** Magic-User\n**Level:** 1\n**Duration:** 1 turn\n",
    "spells.txt": "Sleep, magic-user 1\nBless, cleric 2\n",
    "ghoul.json": json.dumps(GHOUL),
    "shopping.txt": "Rope, 1 gp\nChain mail, AC 5, 40 gp\nTorches 6\nMilk 2\n",
    "npc.md": "---\ntype: npc\nclass: fighter\nlevel: 3\nhp: 17\n---\n",
    "class.md": "# Fighter\n**Hit Dice:** 1d8\n**Armor:** Any\n\n| Level | XP |\n|-|-|\n| 1 | 0 |\n| 2 | 2,000 |\n",
}


def brief(path):
    return [
        (c.name, field_words(c.sheet)["class"], c.sheet.ac, c.max_hp) for c in read_party(path, (), "bx").characters
    ]


def only(path):
    (one,), _, doubts = read_party(path, (), "bx")
    return one, field_words(one.sheet), doubts


@pytest.mark.parametrize("name", BOTH | ONE)
def test_each_layout_gives_the_same_characters_and_no_doubt(saved, name):
    path = saved((BOTH | ONE)[name], name)
    assert brief(path) == ([BRANN, ISSEL] if name in BOTH else [BRANN])
    assert read_party(path, (), "bx").doubts == []


@pytest.mark.parametrize(
    ("text", "field", "words"),
    [
        ("Ila, a 2nd-level elf (Kit). 7 hit points, AC 4. Knows sleep and web.", "spells", "sleep, web"),
        ("Ila (Kit) M-U 2, AC 9, HP 6, dagger; sleep, magic missile", "spells", "sleep, magic missile"),
        ("Ila, dwarf 2, AC 4, HP 9. Carries a +1 spear.", "weapons", "spear +1"),
        ("Ila\nThief 2\nHP 6 AC 7\nstuff: rope, dagger, 9 gp", "weapons", "dagger"),
        ("Name: Ila\nClass: Thief 2\nHP: 6\nWEAPON  HIT  DAMAGE\nDagger  +1  1-4\n", "weapons", "dagger"),
        ("Name\tClass\tHP\tMain Weapon\nIla\tThief 2\t6\tDagger\n", "weapons", "dagger"),
        ("Name: Ila\nClass: Fighter 2\nHP: 6\nSTR 17  +1 to hit, +1 dmg\n", "str", "17"),
        ("Name Class   hp  S  I  W  D  C  Ch\nIla  Thief 2 6   9  8  7  16 10 11\n", "dex", "16"),
    ],
)
def test_what_a_character_has_is_read_without_a_label_of_barrows(saved, text, field, words):
    one, fields, doubts = only(saved(text, "ila.txt"))
    assert (one.name, fields[field], doubts) == ("Ila", words, [])


@pytest.mark.parametrize(("xp", "total"), [("2,600/2,600", 5200), ("5,200/8,000", 5200)])
def test_experience_may_be_given_for_each_class_or_with_the_next_levels(saved, xp, total):
    for name, text in (("a.csv", f'Name,Class,HP,XP\nIla,F2/MU2,9,"{xp}"'), ("a.txt", f"Ila, F2/MU2, HP 9, XP {xp}")):
        assert read_party(saved(text, name), (), "adnd").characters[0].xp == total


@pytest.mark.parametrize("gold", ["1.250", "1 250", "1,250"])
def test_gold_may_have_any_mark_between_its_thousands(saved, gold):
    assert only(saved(f"Name;Class;HP;Gold\nBrann;F2;13;{gold}\n", "a.csv"))[0].gold == 1250


@pytest.mark.parametrize(("gold", "purse"), [("0.250", (0, 25)), ("1250.250", (1250, 25))])
def test_a_point_that_cannot_mark_thousands_is_a_decimal_one(saved, gold, purse):
    brann = only(saved(f"Name,Class,HP,Gold\nBrann,F2,13,{gold}\n", "a.csv"))[0]
    assert (brann.gold, brann.copper) == purse


def test_a_row_that_does_not_line_up_with_its_header_is_not_guessed_at(saved):
    text = "Name   Class    Lvl  Notes    HP  AC\nBrann  Fighter  2    13  4\nIssel  Thief    3    none     8   7\n"
    with pytest.raises(Refusal, match="Line 2"):
        read_party(saved(text, "a.txt"), ())


def test_rows_of_totals_and_of_the_dead_are_passed_over_by_name(saved):
    text = "Name,Class,AC,HP,Status\nBrann,F2,4,13,\nPell,T1,7,0,dead\nParty fund,,,,412 gp\n"
    assert brief(path := saved(text, "a.csv")) == [BRANN]
    assert read_party(path, ()).remarks == ["These are not members, and were passed over: Pell and Party fund."]


def test_a_second_name_before_the_class_has_a_doubt_unless_it_is_in_brackets(saved):
    (doubt,) = only(saved("Sam - Brann - Fighter 2 - 13 HP - AC 4", "a.txt"))[2]
    assert "'Brann' may be the character's name" in doubt
    assert not only(saved("Brann (Sam) - Fighter 2 - 13 HP - AC 4", "a.txt"))[2]


def test_a_workbook_may_have_a_character_to_a_column(tmp_path):
    book = Workbook()
    for line in TURNED.splitlines():
        book.active.append(line.split(","))
    book.save(path := tmp_path / "party.xlsx")
    assert brief(path) == [BRANN, ISSEL]


@pytest.mark.parametrize("name", NO_PARTY)
def test_a_file_that_is_no_party_is_refused(saved, name):
    with pytest.raises(Refusal, match=f"{name} is not a party. [A-Z]"):
        read_party(saved(NO_PARTY[name], name), ())


def test_a_folder_s_other_notes_are_passed_over_by_name(saved):
    names = ("shopping.txt", "notes.md", "spell.md", "ghoul.json")
    for name in names:
        saved(NO_PARTY[name], name)
    saved("Brann, fighter 1, AC 4\n", "roster.md")
    saved(ONE["a.md"], "Brann.md")
    folder = saved(json.dumps(ACTORS[1]), "issel.json").parent
    assert brief(folder) == [BRANN, ISSEL]
    twice, passed_over = read_party(folder, ()).remarks
    assert twice.startswith("Brann was read from Brann.md")
    assert all(name in passed_over for name in names)


def test_a_whole_sheet(saved):
    one, words, doubts = only(
        saved(
            "# Wren\n**Race:** Elf | **Class:** Fighter/Magic-User | **Level:** 2/2\n**XP:** 5,120 / 8,000\n"
            "## Abilities\n| Ability | Mod | Score |\n|-|-|-|\n| Strength | +1 | 15 |\n| DEX | +2 | 16 |\n"
            "## Combat\n- **HP:** 7 (max 11)\n- **Attacks:** 1\n### Weapons\n- Long sword +1 (1d8+1)\n- Gut-ripper\n"
            "## Equipment\n- Chain mail (AC 5)\n- Shield\n- Long sword +1\n- Short bow, arrows (18)\n- 10' pole\n"
            "- Torches x6\n- Potion of healing\n- 1,200 gp, 5 sp\n## Spells\n- Level 1: [[Sleep]] (L1), Moth Call\n"
            "## Spell book\n- Light\n",
            "wren.md",
        )
    )
    assert (words["class"], words["race"], words["str"], words["dex"]) == ("fighter/magic-user 2/2", "elf", "15", "16")
    assert (one.hp, one.max_hp, one.xp, one.gold, one.copper, one.sheet.ac) == (7, 11, 5120, 1200, 50, 2)
    assert (words["weapons"], words["ammo"]) == ("long sword +1, short bow", "18 arrows")
    assert (words["wears"], words["items"], words["spells"]) == ("chain mail", "potion of healing", "sleep")
    assert "Equipment: 10' pole, Torches x6" in one.notes
    assert ["'Gut-ripper'" in doubts[0], "'moth call'" in doubts[1], len(doubts)] == [True, True, 2]


def test_an_unknown_weapon_refuses_no_table(saved):
    _, words, (doubt,) = only(saved('name,class,ac,hp,weapons\nBrann,fighter 2,4,13,"mace, zorb"\n'))
    assert "mace" in words["weapons"]
    assert "'zorb'" in doubt


def test_a_count_in_a_line_is_no_armor_class(saved):
    one, words, _ = only(saved("Issel, thief 3, 8 hp, 2 daggers, leather, 30 gp, 2,600 xp, Dex 13\n", "a.txt"))
    assert (one.sheet.ac, words["weapons"], one.gold, one.xp) == (6, "dagger", 30, 2600)


def test_front_matter_and_sheet_that_disagree_are_a_doubt(saved):
    one, _, (doubt,) = only(saved("---\nclass: thief\nlevel: 3\nhp: 8\n---\n# Issel\n**HP:** 11\n", "a.md"))
    assert (one.name, one.hp) == ("Issel", 8)
    assert "'8' and '11'" in doubt


def test_a_foundry_actor_has_its_items_and_the_armor_class_that_foundry_shows(saved):
    items = [
        item("Chainmail", "armor", equipped=True, type="heavy", ac={"value": 5}, aac={"value": 14}),
        item("Plate mail", "armor", equipped=False, type="heavy", ac={"value": 3}, aac={"value": 16}),
        item("Shield", "armor", equipped=True, type="shield", ac={"value": 1}, aac={"value": 1}),
        item("Long Sword", "weapon", bonus=1),
        item("Short Bow", "weapon"),
        item("Arrows (quiver of 20)", "item", quantity={"value": 14}),
        item("GP", "item", quantity={"value": 75}),
        item("Sleep", "spell", memorized=2, cast=1),
        item("Light", "spell", memorized=0),
        item("Infravision", "ability"),
    ]
    stale = {"ac": {"value": 9}, "aac": {"value": 10}, "scores": {"dex": {"value": 13}, "str": {"value": 0}}}
    one, words, doubts = only(saved(json.dumps(actor("Wren", "Elf", 2, 9, items, **stale)), "a.json"))
    assert (one.sheet.ac, words["wears"], words["shield"], one.gold, one.xp) == (3, "chain mail", "yes", 75, 4100)
    assert (words["weapons"], words["ammo"], words["spells"]) == ("long sword +1, short bow", "14 arrows", "sleep x2")
    assert not doubts


def test_a_class_of_another_book_goes_by_the_nearest(saved):
    assert brief(saved("Hild, barbarian 2, AC 6, 15 hp\n", "a.txt")) == [("Hild", "barbarian 2 like fighter", 6, 15)]


def test_a_line_that_is_not_read_is_named(saved):
    path = saved(BOTH["lines.txt"] + "Old Tam, AC 9, 3 hp\n", "a.txt")
    assert brief(path) == [BRANN, ISSEL]
    assert read_party(path, ()).remarks == ["These lines are not whole characters, and were passed over: 3."]
    with pytest.raises(Refusal, match="Line 3: No class is called 'juggler'"):
        read_party(saved(BOTH["lines.txt"] + "Tam, juggler 1, AC 9, 3 hp\n", "a.txt"), ())


@pytest.mark.parametrize(
    "text", ["Brann, F9, AC -1, hp 60", "# Brann\nClass: F9\n**AC:** \u22121\nHP: 60", "Brann (F9) AC: \u20131, 60 hp"]
)
def test_an_armor_class_keeps_its_minus(saved, text):
    assert brief(saved(text, "a.md")) == [("Brann", "fighter 9", -1, 60)]


def test_headings_say_who_is_hired_and_what_is_nobody_s(saved):
    text = "## Brann\nClass: F2\nHP: 13\n## Party loot\nGold: 900\n## Retainers\n- Tam, F1, AC 7, hp 5\n"
    party = read_party(saved(text + "## Rivals\n- Vorn, F3, AC 4, hp 17\n", "a.md"), ()).characters
    assert [(one.name, one.sheet.role, one.gold) for one in party] == [("Brann", "pc", 0), ("Tam", "henchman", 0)]


def test_a_sheet_that_is_imported_again_brings_what_has_changed(saved):
    path = saved(ONE["a.md"], "a.md")
    rules = Rules()
    import_party_file(Fights(), path, "Co", rules)
    assert "Nothing has changed." in map(str, import_party_file(Fights(), path, "Co", rules).report)
    path.write_text(ONE["a.md"].replace("13 / 13", "15 / 15"), encoding="utf-8")
    import_party_file(Fights(), path, "Co", rules)
    assert [(one.name, one.max_hp) for one in SavedLibrary(Fights().home).party("Co")] == [("Brann", 15)]


def test_a_heading_needs_no_mark(saved):
    text = "Brann, F2, AC 4, hp 13\n\nThe Fallen\nVorn, F3, AC 4, hp 17\n\nRetainers\nTam, F1, AC 7, hp 5\n"
    party = read_party(saved(text, "a.txt"), ()).characters
    assert [(one.name, one.sheet.role) for one in party] == [("Brann", "pc"), ("Tam", "henchman")]


def test_a_sheet_needs_no_more_than_a_name_a_class_and_a_level(saved):
    text = "# Mira\n**Class:** [[Fighter]]\n**Level:** 2\n## Equipment\n- sword\n- chain mail\n"
    assert [one[:3] for one in brief(saved(text, "a.md"))] == [("Mira", "fighter 2", 5)]
