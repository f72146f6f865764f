"""What the referee brings: a module as a PDF, and the party's sheets."""

import csv

from benchmarks.pdf_writer import in_two_columns, pdf_bytes

MODULE = (
    "Wandering monsters",
    "Check every 6 turns. The chance of an encounter is 5 in 6.",
    "1 An ogre",
    "2-12 5 stirges",
    "1. CRYPT: Dusty niches line the walls. 2 skeletons (hp 3, 3) stand guard. 2 ghouls (hp 6, 6) hide in the niches. "
    "A chest holds 103 gp, a ring of protection +1, 3 arrows +1 and 2 potions of healing.",
    "2. GUARD POST: A goblin (hp 4) is feeding 2 war dogs (hp 9, 11).",
    "3. DEN: An owlbear (hp 30) lairs here among the bones.",
    "4. SHRINE: An evil priest (AC 4, Cleric 4, hp 16, #AT 1, D 1-6) prays here.",
    "5. GALLERY: 3 orcs (hp 4, 5) are here by night.",
    "6. LARDER: 3 kobolds (hp 2, 3) are stealing the cheese.",
    "7. WELL: 2 grindlows (AC 5, HD 1) nest at the bottom.",
    "8. STAIRS: The steps are wet.",
)

COLUMNS = ("name", "class", "ac", "hp", "weapons", "spells")
PARTY = (
    ("Ode", "cleric 3", "15", "14", "mace", "cure light wounds"),
    ("Borin", "fighter 5", "4 [15]", "38", "sword, short bow, shield, 20 arrows", ""),
    ("Lia", "elf 2", "5 [14]", "10", "sword, long bow", "sleep"),
    ("Pip", "thief 3", "12", "10", "dagger", ""),
    ("Dorn", "dwarf 3", "2 [17]", "20", "battle axe", ""),
)
NEWCOMER = ("Wat", "halfling 1", "6 [13]", "5", "sling", "")


def write_module(path):
    path.write_bytes(pdf_bytes(in_two_columns(MODULE, "The Caves of Hollow Tor")))


def write_spreadsheet(path, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([COLUMNS, *rows])
