"""What Windows does differently, imitated."""

import io
import sys
from pathlib import Path

import pytest

from game.cli import console
from game.cli.commands.mod import reports
from game.store import files


def hold_open(monkeypatch, tries):
    refusals, replace = iter(range(tries)), Path.replace

    def refusing(draft, path):
        if next(refusals, None) is not None:
            raise PermissionError(path)
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", refusing)
    monkeypatch.setattr(files, "REPLACE_PAUSES", (0, 0))


def test_a_save_outwaits_a_brief_reader_and_keeps_the_old_file_for_a_long_one(
    tmp_path, monkeypatch
):
    path = tmp_path / "saved" / "file"
    hold_open(monkeypatch, tries=2)
    files.write_atomically(path, b"first")
    hold_open(monkeypatch, tries=3)
    with pytest.raises(PermissionError):
        files.write_atomically(path, b"second")
    assert [each.read_bytes() for each in path.parent.iterdir()] == [b"first"]


def test_output_that_is_redirected_on_windows_keeps_every_letter(monkeypatch):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="")
    with monkeypatch.context() as patch:
        for name, value in {"platform": "win32", "stdout": pipe, "stderr": None}.items():
            patch.setattr(sys, name, value)
        console.prepare()
        console.say("1 稲妻")
    assert pipe.buffer.getvalue() == "1 稲妻\n".encode()


@pytest.mark.parametrize(("system", "typed"), [("win32", '"./My town"'), ("linux", "'./My town'")])
def test_a_suggested_command_is_quoted_for_the_system_s_shell(monkeypatch, system, typed):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        steps = reports.next_steps(Path("My town"), "estates")
    assert f"  parlour mod check {typed}" in steps
