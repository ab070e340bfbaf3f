"""Shortcuts, made only in a scratch home folder, and the doctor."""

import json
import plistlib
import shutil
import subprocess
import sys

import pytest
import vdf

from game.cli import main
from game.cli.commands import doctor
from game.desktop import launcher, linux, macos, steam
from game.screens.app import App
from game.stage.sound import output
from game.store.profile import Profile
from tests.support.waiting import eventually
from tools.gallery.common.sound import scratch_account

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, HOME does not confine")

THEIRS = vdf.binary_dumps(
    {"shortcuts": {"0": {"appid": -5, "AppName": "Échecs ♞", "Exe": '"/bin/x"', "tags": {}}}}
)


@pytest.fixture(autouse=True)
def account():
    with scratch_account() as folder:
        yield folder


def steam_list(account, user="1234", data=THEIRS):
    path = account / ".local/share/Steam/userdata" / user / "config" / steam.FILE
    path.parent.mkdir(parents=True)
    if data is not None:
        path.write_bytes(data)
    return path


def files(account):
    return {path: path.read_bytes() for path in account.rglob("*") if path.is_file()}


def test_the_desktop_entry_comes_and_goes_and_other_handlers_stay(account, capsys):
    (account / ".config").mkdir()
    handlers = account / ".config/mimeapps.list"
    handlers.write_text("# Mine\n[Default Applications]\ntext/html=web.desktop\n")
    before = files(account)
    assert main(["shortcut", "add", "desktop"]) == 0
    once = files(account)
    assert "]\nx-scheme-handler/parlour=parlour.desktop\n" in handlers.read_text()
    assert main(["shortcut", "add", "desktop"]) == 0 and files(account) == once
    assert main(["shortcut", "show", "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[-1]) == {"desktop": True, "steam": False}
    assert main(["shortcut", "remove", "desktop"]) == 0 and files(account) == before


@pytest.mark.skipif(not shutil.which("gio"), reason="needs GLib's gio")
def test_the_desktop_hands_a_link_to_a_parlour_at_an_awkward_path(account, monkeypatch):
    program = account / 'my "games" $HOME' / "python"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\necho "$@" > "$HOME/new" && mv "$HOME/new" "$HOME/opened"\n')
    program.chmod(0o700)
    monkeypatch.setattr(sys, "executable", str(program))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    linux.add()
    subprocess.run(["gio", "open", "parlour://table/abc"], check=True)
    eventually((account / "opened").exists)
    assert (account / "opened").read_text() == "-P -m game parlour://table/abc\n"


def test_steam_gains_one_shortcut_for_each_account_and_keeps_the_rest(account):
    used, new = steam_list(account), steam_list(account, "77", None)
    assert main(["shortcut", "add", "steam"]) == 0
    once = files(account)
    assert main(["shortcut", "add", "steam"]) == 0 and files(account) == once
    theirs, ours = vdf.binary_loads(used.read_bytes())["shortcuts"].values()
    assert theirs["AppName"] == "Échecs ♞"
    assert (ours["Exe"], ours["LaunchOptions"]) == (f'"{sys.executable}"', "-P -m game")
    assert (used.parent / f"grid/{ours['appid'] % 2**32}p.png").exists()
    assert b"Parlour" in new.read_bytes()
    assert main(["shortcut", "remove", "steam"]) == 0 and not steam.is_added()
    empty = vdf.binary_dumps({"shortcuts": {}})
    assert files(account) == {used: THEIRS, used.with_name(steam.BACKUP): THEIRS, new: empty}


@pytest.mark.parametrize(
    "data",
    [THEIRS[:-2], THEIRS[:22], b"text", b"\0a\0" * 5000, THEIRS.replace("É".encode(), b"\xc9")],
    ids=["unclosed", "cut", "text", "deep", "latin-1"],
)
def test_a_steam_list_that_cannot_be_kept_whole_is_left_alone(account, capsys, data):
    steam_list(account, "1")
    steam_list(account, "2", data)
    before = files(account)
    assert main(["shortcut", "add", "steam"]) == 1 and files(account) == before
    assert "left alone" in capsys.readouterr().err


def test_a_missing_steam_or_an_unwritable_folder_is_named(account, capsys):
    (account / ".local").touch()
    assert main(["shortcut", "add", "steam"]) == main(["shortcut", "add", "desktop"]) == 1
    missing, unwritable = capsys.readouterr().err.splitlines()
    assert "Steam was not found" in missing and ".local" in unwritable


def test_the_mac_applet_claims_links_and_replaces_no_other_program(account, monkeypatch):
    contents = account / "Applications/Parlour.app/Contents"

    def run_tool(tool, *arguments):
        if tool == "osacompile":
            (contents / "Resources").mkdir(parents=True)
            (contents / "Info.plist").write_bytes(plistlib.dumps({}))

    monkeypatch.setattr(launcher, "run_tool", run_tool)
    macos.add()
    info = plistlib.loads((contents / "Info.plist").read_bytes())
    assert info["CFBundleURLTypes"][0]["CFBundleURLSchemes"] == ["parlour"]
    macos.remove()
    run_tool("osacompile")
    with pytest.raises(launcher.ShortcutError, match="Another program"):
        macos.add()


def test_the_shortcuts_page_adds_and_removes_by_pad(account, driver):
    steam_list(account)
    App(driver.shell).show_settings("desktop")
    for wanted in (True, False):
        driver.choose("desktop")
        driver.choose("steam")
        assert linux.is_added() == steam.is_added() == wanted
    driver.clear_toasts()
    assert driver.faults() == []


@pytest.fixture
def diagnose(monkeypatch, capsys):
    monkeypatch.setattr(doctor, "display_problem", lambda: None)

    def diagnose():
        status = main(["doctor", "--json"])
        return status, {each.pop("check"): each for each in json.loads(capsys.readouterr().out)}

    return diagnose


def test_the_doctor_finds_its_own_table_on_the_chosen_address(diagnose):
    status, found = diagnose()
    assert status == 0 and list(found) == ["display", "pads", "sound", "udp", "discovery", "cards"]
    assert found["discovery"]["status"] == "ok"
    assert found["udp"]["status"] == "warning" and "127.0.0.1:" in found["udp"]["detail"]
    assert "PARLOUR_INTERFACES" in found["udp"]["remedy"]


def test_the_doctor_says_how_to_mend_each_failure(diagnose, monkeypatch):
    monkeypatch.setattr(doctor, "display_problem", lambda: "There is no display.")
    monkeypatch.setattr(output.Outputs, "scan", lambda self: ())
    monkeypatch.delenv("PARLOUR_SOUND")
    monkeypatch.setenv("PARLOUR_INTERFACES", "wifi")
    Profile().change(sound_device="Headset")
    status, found = diagnose()
    del found["pads"], found["cards"]
    assert status == 1
    assert all(each["status"] == "failed" and each["remedy"] for each in found.values())
    assert "Headset is not connected" in found["sound"]["detail"]
    assert "'wifi'" in found["udp"]["detail"]


def test_the_doctor_opens_no_port_when_networking_is_off(diagnose, monkeypatch):
    Profile().change(networking=False)
    monkeypatch.delattr(doctor, "Port")
    _status, found = diagnose()
    assert found["udp"]["status"] == found["discovery"]["status"] == "skipped"
