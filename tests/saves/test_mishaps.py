"""Files that are copied, lost, swapped for older ones, held open or not writable."""

import errno
import os
import shutil
import sys
import time
import unicodedata
from itertools import cycle
from pathlib import Path

import pytest
from filelock import FileLock

from engine.creatures.fields import new_monster
from engine.refusal import Refusal
from saves import Fights, disk
from saves.home import Home
from saves.hosting_state import SavedHostingState
from saves.library import SavedLibrary
from saves.settings import read_settings
from tests.saves.campaign import AFTER_F1, FRESH, barrow, begin, cast, co, do, files, prepare


@pytest.fixture
def unended():
    return begin()


@pytest.fixture
def f1(unended):
    return Home().fights / "f1.json"


@pytest.fixture
def party_file(unended):
    return Home().parties / "Co.json"


@pytest.mark.parametrize("is_ended", [False, True])
def test_a_sync_tools_copy_never_touches_the_party(f1, unended, is_ended):
    f1.with_name("f1 conflict.json").write_bytes(f1.read_bytes() if is_ended else unended)
    before = files()
    assert "This is a copy of f1" in barrow("show 'f1 conflict'")
    for line in ("export 'f1 conflict'", "list", "show f0"):
        barrow(line)
    assert files() == before
    assert "tied to no party" in do("f1 conflict", "undo; end bonus=6")
    assert co() == AFTER_F1


def test_a_file_that_was_only_renamed_is_still_the_fight(f1):
    f1.rename(f1.with_name("crypt.json"))
    do("crypt", "undo")
    assert co() == FRESH


def test_an_older_fight_is_named_and_its_newer_backup_outlasts_play(f1, unended):
    open_fight = Fights().open("f1")
    f1.write_bytes(unended)
    assert "is older than its backup" in barrow("show f1")
    open_fight.do("note one")
    assert 'barrow recover "f1"' in open_fight.warning
    assert "Co has a newer result of this fight" in do("f1", "; ".join(["note more"] * 6 + ["end bonus=6"]))
    assert co() == AFTER_F1
    barrow("recover f1")
    assert cast("f1 recovered") == AFTER_F1
    do("f1", "end bonus=6 replace=yes")
    assert co() == "Ann 15/20 3, Bob 15/15 3"
    assert "newer result" in do("f1 recovered", "undo")
    assert co() == "Ann 15/20 3, Bob 15/15 3"


@pytest.mark.parametrize(
    ("spoil", "why"), [(lambda path: path.unlink(), "is missing"), (lambda path: path.write_text("{"), "is damaged")]
)
def test_a_lost_party_is_named_and_gets_its_results_when_it_is_back(party_file, spoil, why):
    prepare("f2")
    spoil(party_file)
    backups = {path: content for path, content in files().items() if "Co.json" in path.name}
    told = do("f2", "damage Bob 1; end")
    assert f"Co.json {why}" in told
    assert 'barrow recover --party "Co"' in told
    assert f"Co.json {why}" in barrow("new f3 --party Co", status=1)
    assert backups.items() <= files().items()
    barrow("recover --party co")
    assert co() == "Ann 15/20 500, Bob 14/15 500"
    assert "is sound" in barrow("recover --party Co", status=1)


def test_a_deleted_partys_name_can_be_used_again_and_its_backup_stays(party_file):
    old = party_file.read_bytes()
    party_file.unlink()
    barrow("new f2")
    assert "Co.json.kept-1" in do("f2", "add pc Cy thief 1 hp=4; party save Co")
    do("f0", "note still here")
    assert (co(), old in files().values()) == ("Cy 4/4 0", True)


def test_an_older_party_is_named_and_loses_nothing(party_file):
    older = party_file.read_bytes()
    do("f1", "rest 1")
    party_file.write_bytes(older)
    assert "Co.json is older than its backup" in barrow("new f2 --party Co")
    assert "older" not in do("f2", "damage Bob 1; end; note done").split("#")[-1]
    assert co() == "Ann 16/20 500, Bob 14/15 500"
    party_file.with_name("Old.json").write_bytes(older)
    assert SavedLibrary().party("Old")[0].hp == 15


def test_a_kill_between_the_two_writes_loses_nothing(unended, monkeypatch):
    prepare("f2", "f3")
    real = os.replace

    def killed(source, target):
        if target.name == "Co.json":
            raise SystemExit
        real(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", killed)
        do("f2", "damage Bob 4; end")
    assert co() == "Ann 15/20 500, Bob 11/15 500"
    do("f3", "init")
    assert co() == cast("f3") == "Ann 15/20 500, Bob 11/15 500"


def test_a_few_generations_are_kept_and_the_newest_good_one_is_recovered(f1):
    do("f1", "note a; note b; note c; note d")
    backups = sorted((Home().backups / "fights").glob("f1.*"))
    assert [path.name for path in backups] == ["f1.json", "f1.json.1", "f1.json.2", "f1.json.3"]
    backups[0].write_text("{")
    f1.unlink()
    assert 'is missing. For its last good copy: barrow recover "f1"' in barrow("show f1", status=1)
    assert Fights().recover("f1").journal.entries[-1].command.fields["text"] == "c"


def test_a_new_fight_or_a_deletion_never_costs_a_good_backup(f1):
    f0, good = f1.with_name("f0.json"), {f1.read_bytes(), f1.with_name("f0.json").read_bytes()}
    f1.unlink()
    assert "f1.json.kept-1" in barrow("new f1")
    do("f1", "note a; note b; note c; note d")
    f0.write_text("{")
    Fights().delete("f0")
    assert good <= set(files().values())


def test_a_missing_library_is_named(f1):
    SavedLibrary().keep_monsters([new_monster("Mudman", {})])
    Home().library.unlink()
    assert "library.json is missing" in do("f1", "note a")


def test_another_fight_does_not_take_the_table_by_its_name():
    fights, table = Fights(), SavedHostingState()
    table.put(fights.create("Fight"))
    fights.delete("Fight")
    fights.create("Fight", commands=["add lich"])
    with pytest.raises(Refusal, match="No fight is on the table"):
        table.open_fight(table.read())


@pytest.mark.parametrize("stem", [unicodedata.normalize("NFD", "Café"), "Two  rooms"])
def test_a_file_opens_by_the_name_that_is_listed(f1, stem):
    f1.rename(f1.with_stem(stem))
    (name,) = {listing.name for listing in Fights().listings()} - {"f0"}
    for typed in (name, stem, " ".join(stem.upper().split())):
        assert cast(typed) == AFTER_F1


def test_a_rename_on_a_full_disk_renames_nothing(f1, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = files()
    monkeypatch.setattr(disk, "_flush", full)
    with pytest.raises(Refusal, match="Nothing was saved"):
        Fights().rename("f1", "crypt")
    assert files() == before


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_and_its_files_mode_are_kept(f1, tmp_path):
    elsewhere = shutil.move(f1, tmp_path / "synced.json")
    elsewhere.chmod(0o600)
    f1.symlink_to(elsewhere)
    do("f1", "note secret")
    assert (f1.is_symlink(), b"secret" in elsewhere.read_bytes()) == (True, True)
    assert [disk.mode_of(path) for path in (elsewhere, Fights().open("f1").file.backup)] == [0o600] * 2


def test_only_the_first_command_waits_for_a_stopped_writer(f1, monkeypatch):
    saved, waits, acquire = Fights(Home(patience=0.05)).open("f1"), [], FileLock.acquire
    with FileLock(Home().root / ".lock"):
        monkeypatch.setattr(FileLock, "acquire", lambda *a, **k: waits.append(k["timeout"]) or acquire(*a, **k))
        for _ in range(3):
            with pytest.raises(Refusal, match="holds the lock"):
                saved.do("next")
    saved.do("next")
    assert waits[0] == waits[-1] == 0.05 > waits[1] == waits[2]


@pytest.mark.parametrize(("refusals", "is_saved"), [(3, True), (99, False)])
def test_a_file_that_another_program_has_open_is_tried_again(f1, monkeypatch, refusals, is_saved):
    real, left = os.replace, iter(range(refusals))

    def busy(source, target):
        if next(left, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        real(source, target)

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    do("f1", "note later", status=0 if is_saved else 1)
    assert (b"later" in f1.read_bytes()) == is_saved


def test_on_windows_a_file_that_is_being_replaced_is_read_again(monkeypatch):
    saved, table = Fights().create("lair", commands=["add orc"]), SavedHostingState()
    table.put(saved)
    real, is_busy = Path.read_bytes, cycle((True, False))

    def busy(path):
        if path in (saved.path, table.path) and next(is_busy):
            raise PermissionError(errno.EACCES, "Access is denied")
        return real(path)

    monkeypatch.setattr(disk, "_READ_PAUSES", (0,))
    monkeypatch.setattr(Path, "read_bytes", busy)
    saved.refresh()
    assert (table.read().fight, list(saved.journal.fight.combatants)) == ("lair", ["O1"])


@pytest.mark.parametrize(("is_offered", "calls"), [(True, [51, 51]), (False, ["fsync", "fsync"])])
def test_macos_is_asked_to_flush_the_drive(tmp_path, monkeypatch, is_offered, calls):
    fcntl, made = pytest.importorskip("fcntl"), []

    def flush(_, command):
        if not is_offered:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        made.append(command)

    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", flush)
    monkeypatch.setattr(os, "fsync", lambda _: made.append("fsync"))
    disk.replace_file(tmp_path / "file", b"x")
    assert made == calls


def test_settings_nested_without_end_are_one_mistake(home):
    home.mkdir()
    Home().settings.write_text("theme = " + "[" * 2_000)
    (mistake,) = read_settings().mistakes
    assert "None of it is in use" in mistake


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
@pytest.mark.parametrize("exists", [False, True])
def test_the_folder_is_for_its_owner_alone(tmp_path, monkeypatch, exists):
    monkeypatch.delenv("BARROW_HOME")
    monkeypatch.setattr("saves.home._user_folder", lambda: str(tmp_path / "data"))
    if exists:
        (tmp_path / "data").mkdir()
        (tmp_path / "data").chmod(0o755)
    barrow("new f1")
    assert disk.mode_of(tmp_path / "data") == 0o700
