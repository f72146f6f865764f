"""What a room's text gives: its creatures, its doubts and its treasure."""

import pytest

from engine.commands.decide import decide
from engine.lookup import plural
from engine.rules import Rules
from engine.statlines.creatures_in import read_stat_lines
from engine.treasure.reader import read_hoard
from saves.fights import new_journal
from saves.modules.contents.encounters import read_contents
from saves.modules.stages import Area, Key


def module_of(*texts, title="Room", outside="", progress=None):
    areas = tuple(Area(str(number), title, text) for number, text in enumerate(texts, 1))
    return read_contents(Key(areas, outside), "adnd", progress=progress)


def room(text, title="Room"):
    return module_of(text, title=title).encounters[0]


def monsters(encounter):
    added = (add.fields for add in encounter.adds)
    return ", ".join(f"{add['count']} {add['what'].lower()}{' hidden' * ('hidden' in add)}" for add in added)


def sheets(encounter):
    journal = new_journal(Rules(), 1)
    for add in encounter.adds:
        journal = decide(journal, add)
    return [one.sheet for one in journal.fight.combatants.values()]


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("Watched by hungry harpy.", "1 harpy"),
        ("Skeletons stand along the walls.", "1d6 skeleton"),
        ("2 bugbears with clubs, 3gp each 1 bugbear with a spear.", "2 bugbear, 1 bugbear"),
        ("Five orcs and two goblins (AC 6; HD 1-1; D 1-6).", "2 goblin, 5 orc"),
        ("4 Snarlers- 9, 12, 7, 3, 200 gp.", "4 snarler"),
        ("Killer Bee 1D6 20' x 20'", "1d6 killer bee"),
        ("Zombie 2D4 AC 8 HD 2", "2d4 zombie"),
        ("A 2 headed troll stands guard.", "1 troll"),
        ("3 trolls play at dice. Above them sits a frost troll.", "3 troll, 1 frost troll"),
        ("Two orcs guard the door, while two orcs sleep.", "2 orc, 2 orc"),
        ("5 giant ratsNorth door: locked", "5 giant rat"),
        ("Carvings of fell beasts (manticore, wyvern) cover the door.", ""),
        ("A lifeless skeleton wielding an axe leans on the wall.", ""),
        ("Two rounds later, three ghouls arrive.", "3 ghoul hidden"),
        ("A cobra lives under the step.", "1 cobra hidden"),
        ("3 piercers.", "3 piercer hidden"),
        ("An ogre lives here, and hides behind the bed if attacked.", "1 ogre"),
        ("Gnoll sentry. The gate is shut.", "1 gnoll sentry"),
        ("OGRE (1): hp 19. He has a sack with 200 gp.", "1 ogre"),
        ("Three **glass cases** hold **old maps**.", ""),
        ("The orc chieftain and his two bodyguards are here planning a raid.", "2 orc bodyguard, 1 orc chieftain"),
        ("Ghoul pack (5) feeding on corpses.", "5 ghoul"),
        (
            "The goblin king (HD 3) sits on a throne attended by 6 goblin guards and 2 dire wolves.",
            "6 goblin guard, 2 dire wolf, 1 goblin king",
        ),
        ("Kobold sleeping quarters. Dirty straw mats.", ""),
        ("This passage leads to the goblin caves, where 30 goblins live.", ""),
        ("Two giant moths flutter around the lamp.", "2 giant moth"),
        ("There are 6 grimlings in here.", "6 grimling"),
        ("Seven orcs: five warriors and two archers.", "7 orc"),
        ("Twelve kobolds (8 males, 4 females) live here.", "12 kobold"),
        ("A vampire sleeps here by day. The vampire can summon 10-100 rats or 3-18 wolves.", "1 vampire"),
        ("The necromancer can raise 1d6 zombies each round. He stands at the altar.", "1 necromancer"),
        ("Two dwarves and an elf are being held in the cells.", ""),
        ("A group of five goblins was sleeping here when the party arrived.", "5 goblin"),
        ("Pale fish circle in the pool.", ""),
        ("Monsters: (3) false monks (Brigand), (2) skeletons (dead friars).", "3 brigand monk, 2 skeleton"),
        ("Huge gnoll (chief), 3 gnolls.", "3 gnoll, 1 gnoll chief"),
        ("Giant toad lairs in the reeds.", "1 giant toad"),
        ("An erinyes waits in the circle.", "1 erinyes"),
        ("A cold presence haunts the stair.", ""),
        ("Several skeletons stand along the walls.", "1d6 skeleton"),
        ("A flock of bats hangs overhead.", "1d6 bat"),
        ("Orcs x4", "4 orc"),
        ("Skeletons (6)", "6 skeleton"),
        ("3 gnolls with flails, 1 gnoll with a bow.", "3 gnoll, 1 gnoll"),
        ("A 3rd level fighter and Brom (F2) drink here.", "1 fighter, 1 brom"),
        ("4 fungus men attack.", "4 fungus man"),
        ("A wet stair goes down to a landing held by **3 gnolls**.", "3 gnoll"),
        ("Under the arch, 5 skeletons wait.", "5 skeleton"),
        ("Five dead orcs.", ""),
        ("An owlbear and her 2 cubs.", "1 owlbear, 2 owlbear cub"),
        (
            "Webs fill the room. A giant spider clings to the ceiling and drops on anyone who enters.",
            "1 giant spider hidden",
        ),
        (
            "The room seems empty. A vampire (AC 2; HD 8; hp 40; D 1-10) is hidden behind a secret door.",
            "1 vampire hidden",
        ),
        (
            "Six niches line the walls. Each holds a skeleton, which animates if the altar is touched.",
            "6 skeleton hidden",
        ),
        ("Two statues flank the door. They are actually gargoyles, and attack anyone who passes.", "2 gargoyle hidden"),
        ("Two stone statues flank the door. They come to life if the gem is taken.", "2 stone statue hidden"),
        ("A statue of a minotaur stands here.", ""),
        ("This room has been taken over by a nest of 12 giant rats. They have 2,000 cp.", "12 giant rat"),
        ("Green slime covers the ceiling.", "1 green slime"),
        ("A patch of yellow mold grows on the chest.", "1 yellow mold"),
        ("The pool is home to a giant crayfish.", "1 giant crayfish"),
        ("There are 3d6 stirges nesting in the rafters.", "3d6 stirge"),
        ("A gelatinous cube is slowly making its way down the hall.", "1 gelatinous cube"),
        ("Torches cast long shadows on the walls.", ""),
        ("A shadow lurks in the corner.", "1 shadow hidden"),
        ("An ogre sits here. He has a sack with a cord hidden in the wall.", "1 ogre"),
        ("A wight waits here, and can see invisible things.", "1 wight"),
        ("A medium sized chest stands by the noble's bed.", ""),
        ("The skeleton of a dwarf lies in the corner, clutching an axe.", ""),
        ("A skeleton lies on the floor.", ""),
        ("Goblin tracks lead north. Orc graffiti covers the walls.", ""),
        ("The orcs in room 5 will hear any noise.", ""),
        ("Grak, the bugbear chief, sits on his throne with two wolves at his feet.", "2 wolf, 1 bugbear chief grak"),
        ("An evil cleric (C3) and his 4 acolytes are chanting before the altar.", "4 acolyte, 1 cleric"),
        ("Kobolds: 8", "8 kobold"),
        ("**Monsters:** 2 Ghouls, 1 Wight", "2 ghoul, 1 wight"),
        ("4x Zombie", "4 zombie"),
        (
            "Eight goblins are here. Four have bows and four have spears. The goblins flee if the leader dies.",
            "8 goblin",
        ),
        ("A troll is chained to the far wall and attacks anyone in reach.", "1 troll"),
        ("A merchant is chained to the wall.", ""),
        ("The ghost of the old abbot haunts this cell.", "1 ghost"),
        ("The tomb holds the mummy of King Oss, which attacks if disturbed.", "1 mummy"),
        ("Anyone who opens the coffin releases a wraith.", "1 wraith hidden"),
        ("A mimic disguised as a chest sits in the corner.", "1 mimic hidden"),
        ("The chest is actually a mimic.", "1 mimic hidden"),
        ("Three cultists in red robes kneel before an idol of a demon.", "3 cultist"),
        ("A large black bear has made its den here.", "1 black bear"),
        ("Two lizardmen armed with tridents guard a captive elf.", "2 lizard man"),
        ("Bats roost overhead, but are harmless.", ""),
        ("An ogre named Thud. Thud sleeps on a pile of furs.", "1 ogre"),
        ("The room contains 4 beds, 2 chests and 6 rusty lockers.", ""),
        ("10 hobgoblins led by a sergeant.", "10 hobgoblin, 1 hobgoblin sergeant"),
        ("A young red dragon sleeps atop its hoard.", "1 young red dragon"),
        ("2 **giant ants** are dragging the corpse of a halfling.", "2 giant ant"),
        ("The walls are painted with scenes of elves fighting orcs.", ""),
        ("Swimming in the pool are three giant leeches.", "3 giant leech"),
        ("The minotaur is here, gnawing on a bone.", "1 minotaur"),
        ("Carrion crawler on the ceiling.", "1 carrion crawler"),
        ("A rust monster, hungry.", "1 rust monster"),
        ("Here be 2 wererats in human form.", "2 wererat"),
        ("A wight (the former baron) rises from the sarcophagus.", "1 wight hidden"),
        ("Six giant centipedes (hp 2 each) live under the rubble.", "6 giant centipede hidden"),
        ("4 bandits and their leader (F3) are playing cards.", "4 bandit, 1 leader"),
        ("Three ghouls are feasting on two dead adventurers. One ghoul wears a ring.", "3 ghoul"),
        ("A giant stone head blocks the passage.", ""),
        ("A fire elemental is bound within the circle.", "1 fire elemental"),
        ("The door is guarded by two orcs. Inside, six more orcs sleep.", "2 orc, 6 orc"),
        ("A tribe of 20 kobolds lives here with a pet giant weasel.", "20 kobold, 1 giant weasel"),
        ("Dwarves will notice that the floor slopes. An elf may spot the door.", ""),
        ("A thief can disarm the trap. A cleric feels uneasy here.", ""),
        ("Any character drinking must save or be turned into a frog.", ""),
        ("A lever releases the owlbear in room 9.", ""),
        ("A glass case holds a stuffed basilisk.", ""),
        ("The fountain is shaped like a dragon. A gargoyle spout pours water.", ""),
        ("2 Giant Crab Spiders wait in ambush.", "2 giant crab spider hidden"),
        ("An ochre jelly oozes from a crack.", "1 ochre jelly"),
        ("Sir Aldric, a 5th-level paladin, is held prisoner here.", ""),
        ("The witch Mirelda lives here with her black cat.", "1 witch mirelda"),
        ("5 Skeleton Warriors stand at attention.", "5 skeleton warrior"),
        ("A pack of wolves (5) dens here.", "5 wolf"),
        ("Zombie (HD 2, hp 9) x3", "3 zombie"),
        ("Three men and a dwarf keep watch here.\n4 Bandits: AC 6, HD 1, #At 1, Dam 1d6, ML 8", "4 bandit"),
        (
            "A clay **hound** lies here. It wakes and hunts whoever lifted the lid (HD 3 AC 5 1d8 F3 MV 9 ML 12).",
            "1 clay hound",
        ),
        ("Six hobgoblins play at dice.\n\nHobgoblin: AC 5; HD 1+1; #AT 1; D 1-8", "6 hobgoblin"),
        ("The cave was once home to a troll, but now 4 harpies nest here.", "4 harpy"),
        ("A dozen goblins, two of them archers, and a goblin shaman.", "12 goblin, 1 goblin shaman"),
        ("A man in black robes is reading at the desk. He is a 4th level magic-user.", "1 magic-user"),
        ("Three giant black rats scurry about.", "3 giant black rat"),
        ("An iron golem stands motionless. Two animated armors flank it.", "1 iron golem, 2 animated armor"),
        ("Six hooded figures surround the altar. They are 6 acolytes.", "6 acolyte"),
        ("The four guards are hobgoblins.", "4 hobgoblin"),
        ("Goblins were here, but 3 zombies killed them and remain.", "3 zombie"),
        ("6 goblins.", "6 goblin"),
        ("The floor is covered by 12 vorpids.", "12 vorpid"),
        ("Twenty-four kobolds and an ogre.", "24 kobold, 1 ogre"),
        ("Two dozen orcs.", "24 orc"),
        ("Zombies (3).", "3 zombie"),
        ("4 orcs (AC 6; HD 1; D 1-8). The orcs are drunk, and one orc sleeps.", "4 orc"),
        ("Encounter: Rats, Giant (4)", "4 giant rat"),
        ("Encounter: Snarks (8)", "8 snark"),
        ("Monster: 3 snarks.", "3 snark"),
        ("Under the stair are **3 snarks**.", "3 snark"),
        ("A goblin skull and 3 wolf pelts.", ""),
        ("Four orcs eat. Two more orcs sleep.", "4 orc, 2 orc"),
        ("Two wolves and a chief.", "2 wolf, 1 chief"),
        ("12 goblins and a chief. Goblin chief (AC 5; HD 1+1; hp 9; D 1-8)", "12 goblin, 1 goblin chief"),
        ("1d6 stirges.", "1d6 stirge"),
        ("3 marsh wights.", "3 marsh wight"),
        ("If the gong is struck, 4 zombies come.", "4 zombie"),
        ("The 4 orcs from area 2 may come.", ""),
        ("Ghouls feed here.", "1d6 ghoul"),
        ("It is guarded by three snarks.", "3 snark"),
        ("9 orcs are here. Orcs (4): AC 6; HD 1; D 1-8", "4 orc"),
        ("A thing waits, with HD 4.", ""),
        ("Eight gnolls (hp 10 each) feast with 3 orcs (AC 6; HD 1; D 1-8).", "8 gnoll, 3 orc"),
        ("Six orcs (hp 4 each) and two more orcs (hp 6, 6).", "6 orc, 2 orc"),
        ("Their leader is Black Hild (T4, AC 5, hp 14, short sword +1).", "1 black hild"),
        ("Ysolde (Elf 3): AC 5, hp 13, long sword.", "1 ysolde"),
        ("There is a goblin saddle here.", ""),
        ("There are 3 dwarf helmets here.", ""),
        ("An illusion of a red dragon fills the room.", ""),
        ("Four goblins have killed two dwarves.", "4 goblin"),
        ("An elf lies unconscious.", ""),
        ("Four gargoyles squat here; only two are alive.", "4 gargoyle"),
        ("A book describes a vampire.", ""),
        ("The door was broken by an ogre.", ""),
        ("A troll once lived here.", ""),
        ("The prisoner says that 6 orcs guard the gate.", ""),
        ('The wall is scrawled with "Beware! A troll lives below".', ""),
        ("Three orcs lie dead here.", ""),
        ("The shield bears a griffon.", "1 griffon"),
        ("A sword +1, +3 vs. a troll, and a scroll of protection from wights.", ""),
        ("The door was broken by an ogre. An ogre sleeps within.", "1 ogre"),
        ("A sign reads KEEP OUT, and 4 orcs guard the door.", "4 orc"),
        ("Sitting about the broken table are 6 gnolls.", "6 gnoll"),
        ("Under the bridge lives a troll.", "1 troll"),
        ("Three cells, each holds 2 zombies.", "6 zombie"),
        ("There are four coffins. Each contains a wight.", "4 wight"),
        ("2 zombies stand in each of the three cells.", "6 zombie"),
        ("Three cells, each holds 2 zombies (AC 8; HD 2; hp 9 each; D 1-8).", "6 zombie"),
        ("Each cell holds 2 zombies.", "2 zombie"),
        ("Three pairs of wolves.", "6 wolf"),
        ("Six orcs, each with a spear, and an ogre.", "6 orc, 1 ogre"),
        ("Three (3) ghouls lurk here.", "3 ghoul"),
        ("Two or three ghouls.", "2-3 ghoul"),
        ("One hundred and twenty orcs.", "120 orc"),
        ("A 7-headed hydra lives here.", "1 7-headed hydra"),
        ("A hydra with nine heads sleeps.", "1 9-headed hydra"),
        ("A goblin chief and 12 goblins.", "12 goblin, 1 goblin chief"),
        ("Twelve goblins and their chief.", "12 goblin, 1 goblin chief"),
        ("A shaman and a chief lead 12 goblins.", "12 goblin, 1 goblin chief, 1 goblin shaman"),
    ],
)
def test_a_rooms_creatures(text, added):
    encounter = room(text)
    assert monsters(encounter) == added
    assert len(sheets(encounter)) >= len(encounter.adds)


NUMBERS = "AC 6; HD 2; #AT 1; D 1-6"


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("Dark and cold; inhabited by a crazed imp ({}).", "1 imp"),
        ("In the lake lives an otyugh, which keeps the room clean ({}).", "1 otyugh"),
        ("Two of the pillars are caryatid columns ({}).", "2 caryatid column"),
        ("The hobgoblin chief, a huge and ugly creature ({}), lives here.", "1 hobgoblin chief"),
        ("A half-dozen bugbears have been hired, and are quartered here ({}).", "6 bugbear"),
        ("A giant crayfish is trapped here. It surprises on 1-3. ({}.)", "1 giant crayfish"),
        ("Four shelves hold books, jars and two asps ({}).", "2 asp"),
        ("Three oozes live here. Two are by the pool ({0}; hp 9, 7) and a third is above ({0}).", "2 ooze, 1 ooze"),
        ("Twelve tiny people are laughing. The little people are sprites ({}; hp 3 each).", "12 sprite"),
        ("Ten men pray here. Nine are acolytes ({0}). The tenth is Karn ({0}).", "9 acolyte, 1 karn"),
        ("Each of the four coffins has a mummy.\n\nMummy: {}", "4 mummy"),
        ("3 trolls drum while a frost troll sings.\n\nTroll: {0}\n\nFrost troll: {0}", "3 troll, 1 frost troll"),
        ("Eight zombie servants wait here.\n\nZombie: {}", "8 zombie"),
        ("Two more goblins keep watch.\n\nGoblin: {}", "2 goblin"),
        ("The cave holds 3 orcs (hp 6, 5, 3).\n\nOrc: {}", "3 orc"),
    ],
)
def test_a_stat_line_is_that_of_the_creatures_that_the_prose_brings_in(text, added):
    encounter = room(text.format(NUMBERS))
    assert monsters(encounter).replace(" hidden", "") == added
    assert {(sheet.ac, sheet.hd) for sheet in sheets(encounter)} == {(6, "2")}


def test_a_stat_line_that_is_given_its_owner_has_the_powers_of_that_kind():
    (troll,) = sheets(room("A troll sleeps on a heap of sacks (AC 4; HD 6+6; #AT 3; D 5-8/5-8/2-12)."))
    (usual,) = sheets(room("Troll: AC 4; HD 6+6; #AT 3; D 5-8/5-8/2-12"))
    assert troll == usual


def test_the_stat_line_of_one_is_not_given_the_count_of_others():
    encounter = room(f"Twelve orcs drill here. A scarred orc ({NUMBERS}) looks on.")
    assert "'Twelve orcs'" in " ".join(encounter.doubts)


def test_a_leader_with_no_numbers_has_those_of_the_bestiarys_leader():
    module = module_of("8 goblins and a lieutenant.")
    assert module.doubts[-1].endswith("goblin lieutenant as goblin leader.")


def test_one_with_a_stat_line_of_his_own_is_not_added_where_he_is_spoken_of():
    home, store = module_of(f"Malgrim: {NUMBERS}", "Malgrim keeps his books here.").encounters
    assert (monsters(home), monsters(store)) == ("1 malgrim", "")


@pytest.mark.parametrize(
    ("text", "added"),
    [
        ("Each of these yards houses d6 lurking morlocks.", "1d6 morlock"),
        ("Four fiendish Gryphs perch in the alcoves.", "4 gryph"),
        ("A gauth has found its way in, and lairs here.", "1 gauth"),
        ("A jinn sits on a pile of hides, and will fight if insulted.", "1 jinn"),
        ("Three buzzards and a giant turtle bask here.", "3 buzzard, 1 giant turtle"),
        ("This room holds 5 heucuva, former priests of the order.", "5 heucuva"),
        ("Powerful specter (the baron's lover).", "1 specter"),
        ("2 travelers (as Brigand) doze by the fire.", "2 brigand traveler"),
        ("Eight guests sit at the table, all of them zombies.", "8 zombie"),
        ("Cultist and 2 skeletons searching the shelves.", "1 cultist, 2 skeleton"),
        ("Stirges nest in the cracks above. There are six in all.", "6 stirge"),
        ("Two orcs stand guard over d10 villagers in wooden cages.", "2 orc"),
        ("The cage holds 2 captured soldiers.", ""),
        ("Four cubbyholes, 3 rifles and 5 marbles.", ""),
        ("Non-orcs will be stabbed through the hole.", ""),
        ("An orc seeks help against Meron the elf and his 22 followers, who hold a tower nearby.", "1 orc"),
        ("Darkmantles (3) hang over the bridge.", "3 darkmantle"),
        ("An iron statue steps down to attack thieves.", "1 iron statue"),
        ("Daylight. Wolf tracks.", ""),
        ("A horn conjures 1d4 berserkers once a week.", ""),
    ],
)
def test_common_english_tells_a_creature_from_a_thing_or_a_captive(text, added):
    assert monsters(room(text)).replace(" hidden", "") == added


@pytest.mark.parametrize(
    ("title", "text", "added"),
    [
        ("Gnoll sentry", "The gate is shut.", "1 gnoll sentry"),
        ("3 Stirges", "They hang from a beam.", "3 stirge"),
        ("Goblin Sentries", "Two goblins guard the door.", "2 goblin"),
        ("Guard Room", "A bench and a rack.", ""),
        ("Troll Bridge", "It creaks.", ""),
        ("Kobold Larder", "Turnips.", ""),
    ],
)
def test_the_title_is_read_with_the_text(title, text, added):
    assert monsters(room(text, title)) == added


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        ("4 fungus men attack.", "Fungus man: Its numbers are not given"),
        ("9 orcs are here. Orcs (4): AC 6; HD 1; D 1-8", "The text has '9 orcs', and the fight has 4"),
        ("Something waits, with HD 4.", "not read"),
        ("Ghouls feed here.", "gives no number"),
        ("A dozen gnolls live here, but only 2d4 are at home.", "the number here may be another"),
        ("A greater demon waits in the circle.", "dretch stand in"),
        ("If a gnoll got away, it is here. The gnoll cowers.", "may not always be here"),
        ("There is a 30% chance of 2 ogres.", "may not always be here"),
        ("There is a 50% chance that 3 orcs (hp 4 each) are here.", "may not always be here"),
        ("Perhaps 3 orcs (AC 6, HD 1, hp 4 each, D 1-6) are here.", "may not always be here"),
        ("The 4 orcs from area 2 may come.", "leaves out"),
        ("Each cell holds 2 zombies.", "counted once"),
        ("An orc sits by the door. It is really a dummy.", "may be real"),
        pytest.param("2 orcs and " * 400, "so long", id="endless"),
        ("The carpet is hungry, and will attack.", "No creature was found"),
        ("A quorl hangs from the beams.", "quorl"),
    ],
)
def test_what_is_unsure_is_a_doubt(text, doubt):
    assert doubt in " ".join(room(text).doubts)


@pytest.mark.parametrize(
    "text",
    [
        "Six orcs wait. One orc has a horn.",
        "2d4 skeletons stand guard.",
        "4 orc guards play at dice.",
        "Three men and a dwarf keep watch.\n4 Bandits: AC 6, HD 1, #At 1, Dam 1d6, ML 8",
        "Six hobgoblins play at dice.\n\nHobgoblin: AC 5; HD 1+1; #AT 1; D 1-8",
        "Four beds, two chests and a wolf pelt.",
        "A mural of a dragon, and a desk with three cubbyholes.",
        "Five dead orcs lie by a statue of a minotaur.",
        "Four orcs are here.\n\n3 Orcs (AC 6; HD 1; D 1-8)\n\nUgrat (AC 4; HD 2; D 1-8)",
    ],
)
def test_a_plain_room_has_no_doubt(text):
    assert not room(text).doubts


@pytest.mark.parametrize(
    ("title", "text", "words"),
    [
        ("Ghoul lair", "", "'Ghoul lair'"),
        ("Room", "There are 5 kobolds here, and 3 more behind the barricade.", "'3 more"),
        ("Room", "Four orcs sleep while two others keep watch.", "'two others"),
        ("Room", "- 3 Grinning Skulls", "'3 Grinning Skulls'"),
        ("Room", "2 orcs (AC 6; HD 1; D 1-8). Striking the gong brings banshees.", "'banshees'"),
        ("Room", "Old Meg, ML 9, wants to be left alone.", "'ML 9"),
    ],
)
def test_a_sign_that_no_creature_accounts_for_is_a_doubt(title, text, words):
    assert words in " ".join(room(text, title).doubts)


def test_bare_numbers_behind_a_name_are_hit_points():
    assert room("3 Ghouls- 9, 12, 7, 500 sp.").adds == room("3 Ghouls (hp 9, 12, 7).").adds


def test_those_beside_a_stat_line_are_added_where_all_others_have_one():
    module = module_of("Five orcs and two goblins (AC 6; HD 1-1; D 1-6).", *["2 gnolls (AC 5; HD 2; D 2-8)."] * 5)
    assert monsters(module.encounters[0]) == "2 goblin, 5 orc"


def test_a_pasted_line_names_those_that_it_leaves_out():
    (goblins,) = read_stat_lines("Five orcs and two goblins (AC 6; HD 1-1; D 1-6)")
    assert "not taken for 'Five orcs'" in " ".join(goblins.doubts)


def test_a_name_in_y_has_its_plural():
    assert [plural(name) for name in ("Bandit crony", "Harpy", "Lackey")] == ["Bandit cronies", "Harpies", "Lackeys"]


def test_what_holds_for_the_whole_file_is_said_once():
    line = "2 Orcs: AC 14, HD 1, #At 1, Dam 1d6"
    module = module_of(f"{line}\n\n{line}", f"{line}\n\n{line}", "1d4 marsh wights.", "1d6 stirges.")
    assert not any(one.doubts for one in module.encounters)
    assert [sum(words in doubt for doubt in module.doubts) for words in ("ascending", "dice", "marsh")] == [1, 1, 1]


@pytest.mark.parametrize("again", ["4 orcs.", "4 orcs (hp 9 each)."])
def test_numbers_given_once_serve_wherever_the_creature_comes(again):
    first, _ = module_of(again, "2 orcs (AC 4; HD 2; D 1-8).").encounters
    assert [(sheet.ac, sheet.hd) for sheet in sheets(first)] == [(4, "2")] * 4


def test_a_stat_line_outside_the_rooms_serves_or_is_reported():
    outside = "Bog Lurker: AC 6; HD 3; D 1-4\n\nMire Hag: AC 3; HD 5; D 1-8"
    module = module_of("Two bog lurkers doze here.", outside=outside)
    assert [sheet.hd for sheet in sheets(module.encounters[0])] == ["3", "3"]
    assert module.doubts == ("Outside the keyed areas, and so in no fight: Mire hag.",)


def test_a_class_and_level_make_a_character():
    (brom,) = sheets(room("Brom (F2) stands guard."))
    assert [(held.name, held.level) for held in brom.classes] == [("fighter", 2)]


@pytest.mark.parametrize(
    ("text", "hoard"),
    [
        ("A chest holds 1,200 sp and 40 gold pieces.", "1200 sp; 40 gp"),
        ("A jar holds five 100 gp gems.", "5 gems worth 100 gp each"),
        ("2 gnolls with clubs, 3gp each 1 gnoll with a spear.", "6 gp"),
        ("A sack holds 20 gold ducats.", "20 gp"),
        ("There is 90 gp of toll money in a jar.", "90 gp"),
        ("Five orcs. Each has 1d6 sp.", "5d6 sp"),
        (
            "In the ash are 3 garnets (50 gp each) and a silver comb worth 20 gp.",
            "3 garnets worth 50 gp each; silver comb worth 20 gp",
        ),
        ("A bag with a gem worth 90gp, and 30cp.", "gem worth 90 gp; 30 cp"),
        ("Under the bed are a Potion of Healing and a +1 dagger.", "potion of healing; +1 dagger"),
        ("6 plates worth 5 gp each (30 gp total).", "6 plates worth 5 gp each"),
        ("They have treasure type C.", "treasure type c"),
        ("The miller offers a reward of 100 gp.", ""),
        ("A ring of mushrooms, a bag of flour and a rusty sword.", ""),
    ],
)
def test_a_rooms_treasure(text, hoard):
    treasure = room(text).treasure
    assert "".join(treasure) == hoard
    assert all(map(read_hoard, treasure))


def test_progress_is_told_by_room():
    told = []
    module_of("Empty.", "2 orcs.", progress=lambda _, done, total: told.append((done, total)))
    assert told[-2:] == [(0, 2), (1, 2)]


@pytest.mark.parametrize("place", ["#71", "room 71", "area 71"])
def test_a_rooms_number_is_no_count(place):
    assert "71" not in monsters(room(f"Gnolls leave by the door and attack. Those in {place} will stay in reserve."))


def test_those_who_were_counted_in_another_room_are_doubted():
    stairs, bedroom = module_of("Three orcs guard the stairs.", "One of the three orcs lives here.").encounters[:2]
    assert (stairs.doubts, bool(bedroom.doubts)) == ((), True)
