"""Two weeks of a B/X campaign, played in the real program with four phones, a television and ssh joined.

The referee uses no command line. Each chapter goes on from where the one before it stops.
"""

import re
import time
from contextlib import closing

import pytest

pytest.importorskip("termios", reason="this system has no pseudo-terminals, so the campaign is not played")

from tests.tui.campaign import caves
from tests.tui.campaign.table import Table
from tests.tui.hosting.club import Club
from tests.tui.hosting.terminals import needs
from tests.tui.web.browsers import TELEVISION, chromium, needs_chromium

pytestmark = [needs_chromium, needs("ssh", "ssh-keygen")]

PHONES = ("Ode", "Borin", "Lia", "Pip")
EVERYONE = {*PHONES, "Television", "ssh"}
SSH_PORT = re.compile(r"ssh -p (\d+) NAME@127\.0\.0\.1")
A_WEEK = 7 * 24 * 3600


def test_two_weeks_at_the_caves(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(Club(tmp_path)) as club, chromium() as browser:
        table = Table(club, browser)
        monday_the_party(table)
        monday_the_module(table)
        friday_the_players_join(table)
        the_stirges(table)
        the_ghouls(table)
        the_chest(table)
        the_guard_post(table)
        the_owlbear(table)
        sunday_in_town(table)
        the_next_friday(table)
        assert [fault for one in table.devices.values() for fault in one.page.faults] == []


def monday_the_party(table):
    dm = table.launch().press("<enter>").shows("Which game do you play?")
    dm.press("b").shows("Any house rules?", "No: play B/X by the book")
    dm.press("<enter>").shows("Type a line for each")
    for name, rank, ac, hp, weapons, spells in caves.PARTY:
        dm.press(f"{name} {rank} ac {ac} hp {hp} {weapons}<enter>")
        if spells:
            dm.shows(f"Which spells has {name} memorized?").press(f"{spells}<enter>")
    dm.press("<enter>").shows("Ode C3 AC 4 14/14", "Borin F5 AC 4 38/38", "Lia E2 AC 5", "Pip T3 AC 7", "Dorn D3 AC 2")
    dm.shows("The party is saved as The Company", "Who are the foes?").press("<escape>")


def monday_the_module(table):
    caves.write_module(table.club.folder / "caves.pdf")
    dm = table.dm.press("o").shows("i Import").press("icaves<enter>").shows("▶ a An adventure")
    dm.press("<enter>").shows("◂ The Company ▸", "B/X by the book.").press("<enter>")
    dm.shows("3 rooms to check", re.compile(r"\? 5\. Gallery .*\? 6\. Larder .*\? 7\. Well .* 1\. Crypt"))

    dm.click("5. Gallery").shows("3 orcs (hp 4, 5) are here", "Read as", "3 Orcs")
    dm.press("d").shows("Gallery no monsters").press("<enter>").shows("3 kobolds (hp 2, 3)")
    dm.press("c<clear>2<enter>").shows("Larder 2 Kobolds").press("<enter>").shows("2 grindlows (AC 5")
    dm.press("<enter>").shows("✓ 7. Well")

    dm.press("F").shows(re.compile(r"1\. Crypt\D+\d+% .* 3\. Den\D+\d+% .* 4\. Shrine\D+\d+% .* 7\. Well\D+\d+% "))
    dm.press("<down><down><down>").shows("Left out: Evil priest", "cannot judge a caster who has no spells yet")
    dm.press("<escape><escape><escape><escape>").shows("SET UP").quit()


def friday_the_players_join(table):
    dm = table.launch().press("<enter>").shows("1. Crypt · Not begun · The Company", "B/X by the book")
    dm.press("O").shows("Who may connect?").press("mo<clear>0<tab><clear>0<enter>d<enter>")
    dm.shows("1 This computer only").press("1")
    for name in PHONES:
        table.open_link(name, table.link_shown(name)).shows(name, within=".self")
        dm.shows(f"{name} ✓ connected").press("<enter>")
    table.link_shown("Dorn")
    dm.press("<enter>")
    television = table.open_link("Television", table.link_shown("Television"), TELEVISION)
    television.shows("Borin fighter 5 · AC 4", "All quiet")
    assert television.page.locator(".self, [data-form]").count() == 0

    port = dm.shows("Television ✓ connected").press("m").find(SSH_PORT)[1]
    dm.press("i").shows("Name Dorn").press("<enter>")
    table.passphrase = dm.find(re.compile(r"shown only now: (\w{4}(?:-\w{4}){3})"))[1]
    table.join_by_ssh("Dorn", port).shows("Not begun Dorn", "ALL QUIET")
    dm.press("<escape>").shows("6 at the table")


def the_stirges(table):
    dm = table.dm.shows("w Explore").press("w2 hours<enter>")
    dm.shows("Something comes 5 stirges.", "Surprised:", "Distance:", "Reaction:", "Rolled on: The table of Caves")
    dm.shows("with 1 hour of the wait left")
    table.players_see("The party waits 1 hour")
    assert table.players_were_sent("[Ss]tirge") == set()
    dm.press("e<tab><tab>n<tab><clear>0<enter>").shows("Surprised: nobody").press("<enter>")
    table.players_see("Stirge")

    dm.press("i16<enter>a2 20 2<enter>").shows("Borin F5 AC 4 36/38", "being drained by ST1")
    table.players_see("being drained")
    dm.press("nnnnn").shows("ODE'S TURN").press("nnnn").shows("DORN'S TURN")
    table.away.shows("YOUR TURN").press("a1<enter>")
    dm.shows("Round 1 is over").press("i16<enter>").shows("ST1 keeps hold, with no roll to hit")
    dm.press("a<enter>").shows(re.compile("Borin takes [1-3] damage ST1's blood drain"))
    dm.press("nnnnn").shows("ODE'S TURN").press("n").shows("BORIN'S TURN")
    table["Borin"].shows("Round 2", "Your turn", "Ode (done)").act("Attack", 20, 8)
    dm.shows("ST1 dead", "Borin is no longer being drained", "must check morale")
    assert "drained" not in table["Television"].shows("Dead: S1").page.locator("#party").inner_text()
    dm.press("s12<enter>").shows("VICTORY").press("E<enter>").shows("g Back to the room").press("g")


def the_ghouls(table):
    dm = table.dm.shows("Foes · unseen by the players", "Skeletons", "Ghouls", "S Surprise")
    table.players_see("None in sight.", "The fight ends")
    assert table.players_were_sent("[Ss]keleton") == set()
    dm.press("i16<enter>nn").shows("G1 is hidden from the players", "H Come out")
    table.players_see("Skeleton")
    assert table.players_were_sent("Ghoul") | table.players_were_sent("niches") == set()
    assert table.players_were_sent("ghoul") == {"Lia"}  # An elf's own sheet says that they cannot paralyze her.
    dm.press("HnHn")
    table.players_see("Ghoul")
    assert table.players_were_sent("Ghoul") == EVERYONE

    dm.shows("ODE'S TURN").press("nnnnn").shows("Round 1 is over").press("i33<enter>")
    dm.shows("A tie: both act at once", "ODE'S TURN", "turning: 2d6, needs 7", "t Turn undead")
    table["Ode"].shows("Round 2", "Your turn").act("Turn undead", 11, 4)
    dm.shows("S1, S2, G1 are turned", "by Ode's player", "BORIN'S TURN")
    dm.press("a<down>").shows("▶ short bow").press("20 6<enter>")
    dm.shows("puts the shield away", "Borin F5 AC 5", "G2 fell in a tie, and still strikes")
    table["Television"].shows("Borin fighter 5 · AC 5", "Lia's turn")

    dm.press("nna2 20,1,1 1<enter>").shows("G2 → Borin hit 1", "SAVE Borin must save vs paralysis")
    dm.press("E").shows("Borin has yet to save vs paralysis.")
    table["Borin"].shows("Your saving throw").act("Saving throw", 19)
    dm.shows("Borin saves d20 19", "VICTORY")


def the_chest(table):
    dm = table.dm.shows("its treasure has not been found").press("E<enter>").shows("Treasure still lies in the room")
    table["Pip"].shows("Fight over").tap("Sheet").shows("Carries dagger")
    assert "Gold in hand" not in dm.text
    assert table.players_were_sent("103 gp|chest|plain ring") == set()
    dm.press("$").shows("Not yet found: 103 gp, ring of protection +1, 3 arrows +1 and potion of healing x2.")
    dm.press("<enter>4324<enter>")
    dm.shows("Pip T3 AC 6", "Gold in hand: Ode 21 gp, Borin 21 gp, Lia 21 gp, Pip 20 gp, Dorn 20 gp.")

    table["Pip"].shows("plain ring", "thief 3, AC 7")
    assert table.players_were_sent("ring of protection") == set()
    dm.press(",").click("Identify an item").click("ring of protection +1 ").shows("▶ ring").press("<enter><escape>")
    table["Pip"].shows("thief 3, AC 6", "Save bonus +1 ring of protection").tap("Fight")


def the_guard_post(table):
    dm = table.dm.shows("g On to 2. Guard Post").press("g").shows("2. Guard Post · Not begun", "Borin F5 AC 4")
    dm.press("i61<enter>nna").shows("Lia attacks", "arrow +1 (3)")
    dm.press("<down><down><right>20 3<enter>").shows("Lia → W1 hit 4", "2 arrows +1", "PIP'S TURN")
    dm.click("G1 Goblin").press("<enter>").click("Surrender").shows("G1 has surrendered")
    dm.press("cW* surrendered<enter>").shows("VICTORY").press("E").shows("Take G1 prisoner", "Take W2 prisoner")
    dm.press("y<tab>y<tab>y<enter>").shows("g On to 3. Den").press("g")


def the_owlbear(table):
    dm = table.dm.shows("3. Den · Not begun", "Owlbear AC 5 30/30").press("i16<enter>a1 20,20,1 6,6<enter>")
    dm.shows("O1's hug", "Ode is slain", "- Retreat").press("nnn")
    table.away.shows("Owlbear", "YOUR TURN").press("a20 5<enter>")
    dm.shows("Owlbear AC 5 25/30", "Round 1 is over", "- Retreat")
    dm.press("-").shows("Ode, dead ◂ carried by Borin ▸", "The chase ◂ by the dice ▸")
    dm.press("<tab><tab><right><enter>").shows("Borin carries Ode.", "The party is caught", "- Get away")
    dm.press("-<enter>").shows("The party is outside. The room stays open", "Owlbear AC 5 25/30")

    table["Borin"].shows("The party gets away").act("Use item")
    dm.shows("Borin uses potion of healing, regains")
    dm.press("3cblinded<enter>").shows("Lia is blinded")
    table["Lia"].shows("blinded", within=".now")
    dm.quit()
    table.away.ended()
    table["Lia"].shows("What you see may be old")


def sunday_in_town(table):
    dm = table.launch().press("p").shows("The Company · between fights", "G1 AC 6 4/4", "W1 AC 6 5/9", "W2 AC 6 11/11")
    dm.press(",").click("Spend gold").press("50<tab>a cure<tab>").shows("Who pays ◂ party ▸")
    dm.press("<enter>").shows("Borin spends 13 gp on a cure. 8 gp left", "Dorn spends 12 gp on a cure. 8 gp left")

    caves.write_spreadsheet(table.club.folder / "company.csv", [*caves.PARTY, caves.NEWCOMER])
    dm.press("oicompany<enter>").shows("▶ p A party").press("<enter>").shows("Party's name The Company")
    dm.press("<enter>").shows("Imported 6 characters", "Wat joins.", "Ode is dead, and stays so.")
    dm.shows(re.compile(r"Lia has 4,0\d\d XP .* 8 gp .* 2 arrows \+1 .* Pip has .* ring of protection \+1"))
    dm.press("p").shows("6 Wat", "Pip T3 AC 6", re.compile("Lia E2 AC 5 10/10 [^0-9]* blinded")).quit()


def the_next_friday(table):
    for name in PHONES:
        table[name].shows("What you see may be old")
    context, address = table["Pip"].page.context, table["Pip"].page.url
    kept = context.storage_state()
    assert min(cookie["expires"] for cookie in kept["cookies"]) > time.time() + A_WEEK
    context.close()

    dm = table.launch().press("<enter>").shows("3. Den", "Owlbear AC 5 25/30", "6 Wat", "i Go back in")
    for name in ("Ode", "Borin", "Lia", "Television"):
        table[name].shows("Wat halfling 1").page.wait_for_selector("body.live")
    table.open_link("Pip", address, storage_state=kept)
    for name in PHONES:
        table[name].shows(name, within=".self")
    table.join_by_ssh("Dorn", dm.press("Om").find(SSH_PORT)[1]).shows("Wat")
    dm.press("<escape>i61<enter>").shows("The party goes back in", "BORIN'S TURN long sword on O1")
    table.players_see("Round 2", re.compile("Owlbear.* hurt"))
    table["Borin"].shows("Your turn")
    dm.quit()
