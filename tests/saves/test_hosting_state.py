import subprocess
import sys

import pytest
from click.testing import CliRunner

from engine.refusal import Refusal
from saves import Fights
from saves.hosting_state import Host, HostingState, SavedHostingState
from tui.cli import main

HOST = Host("127.0.0.1", 2222, "SHA256:x", ("Ode",))
_KILLED_HOST = """
import os
from saves.hosting_state import Host, SavedHostingState
with SavedHostingState().claimed():
    SavedHostingState().change(host=Host("127.0.0.1", 2222, "SHA256:x", ("Ode",)))
    os._exit(9)
"""


def test_players_may_act_and_the_table_rolls_until_the_dm_says_otherwise():
    assert SavedHostingState().read() == HostingState(actions=True, typed_dice=False)
    SavedHostingState().change(actions=False)
    assert SavedHostingState().change(typed_dice=True) == HostingState(actions=False, typed_dice=True)


def test_the_fight_stays_on_the_table_when_it_is_renamed():
    fights, table = Fights(), SavedHostingState()
    table.put(fights.create("crypt"))
    fights.rename("crypt", "tomb")
    fights.create("crypt")
    assert table.open_fight(table.read()).name == "tomb"


def test_no_fight_or_a_deleted_one_is_refused():
    table = SavedHostingState()
    with pytest.raises(Refusal, match="No fight is on the table"):
        table.open_fight(table.read())
    table.put(Fights().create("crypt"))
    Fights().delete("crypt")
    with pytest.raises(Refusal, match="No fight is called 'crypt'"):
        table.open_fight(table.read())


def test_a_home_has_one_host_at_a_time():
    with SavedHostingState().claimed():
        SavedHostingState().change(host=HOST)
        with pytest.raises(Refusal, match=r"already hosting.*2222"), SavedHostingState().claimed():
            pass
        assert SavedHostingState().read().host == HOST
    assert SavedHostingState().read().host is None


def test_a_killed_host_leaves_nobody_connected():
    assert subprocess.run([sys.executable, "-c", _KILLED_HOST]).returncode == 9
    table = SavedHostingState()
    assert "Ode" in table.path.read_text()
    assert table.read().host is None
    with table.claimed():
        assert table.read().host is None


@pytest.mark.parametrize("content", [b"", b"[]", b'{"actions": 3}', b'{"fight": "\xff"}'])
def test_a_damaged_file_is_named_and_left_as_it_is(content):
    table = SavedHostingState()
    table.change()
    table.path.write_bytes(content)
    with pytest.raises(Refusal, match=r"table\.json is damaged"):
        table.change(actions=False)
    assert table.path.read_bytes() == content


@pytest.mark.parametrize(("name", "part"), [("ode", "plays Ode."), ("Odd", "only watches")])
def test_an_invitation_says_whom_it_plays_in_the_fight_on_the_table(name, part):
    SavedHostingState().put(Fights().create("crypt", commands=["add pc Ode cleric 3 hp=17"]))
    assert f"In crypt, {name} {part}" in CliRunner().invoke(main, ["invite", name]).stdout


def test_the_command_changes_only_what_it_is_given():
    Fights().create("crypt")
    CliRunner().invoke(main, ["table", "CRYPT", "--actions", "off"])
    shown = CliRunner().invoke(main, ["table", "--typed-dice", "ON"]).stdout
    assert " ".join(shown.split()) == (
        "On the table: crypt Hosting: no Invited: nobody Player actions: off Typed dice: on"
    )
    assert CliRunner().invoke(main, ["table", "nowhere", "--actions", "on"]).exit_code == 1
    assert not SavedHostingState().read().actions
