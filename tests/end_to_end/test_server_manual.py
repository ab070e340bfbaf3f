"""The operator's manual, followed in a scratch folder, and a game rated on that server.

Its paths and its port are moved. Shell functions stand in for what needs root or systemd.
"""

import json
import os
import re
import shlex
import shutil
import signal
import socket
import subprocess
import sys

import httpx
import pytest

from net.table.reasons import REFUSALS
from tests.support.terminal import PARLOUR, PATIENCE, ROOT

MANUAL = (ROOT / "docs/server.md").read_text("utf-8")
AS_THIS_USER = 'runuser() { shift 3; "$@"; }\n'

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the manual is for Linux")


class Machine:
    def __init__(self, root, starter):
        self.root, self.start = root, starter
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.text = re.sub(r"(?<![\w.])/(opt|var|etc)/", rf"{root}/\1/", MANUAL)
        self.text = self.text.replace("7878", str(self.port))
        for folder in ("opt/parlour/bin", "var/backups/parlour", "var/lib/parlour"):
            (root / folder).mkdir(parents=True)
        program = root / "opt/parlour/bin/parlour"
        program.write_text(f'#!/bin/sh\nexec {shlex.join(PARLOUR)} "$@"\n')
        program.chmod(0o755)
        self.units = root / "etc/systemd/system"
        self.units.mkdir(parents=True)
        for path, content in re.findall(r"^```\w+\n# (/.+?)\n(.*?)^```", self.text, re.M | re.S):
            (root / path).write_text(content)

    def commands(self, heading):
        section = self.text.split(f"\n## {heading}\n")[1].split("\n## ")[0]
        return "".join(re.findall(r"^```sh\n(.*?)^```", section, re.M | re.S)).splitlines()

    def shell(self, *lines):
        path = f"{self.root}/opt/parlour/bin:{os.environ['PATH']}"
        done = subprocess.run(
            ["sh", "-ec", AS_THIS_USER + "\n".join(lines)],
            cwd=ROOT,
            env=os.environ | {"PATH": path, "no_proxy": "*"},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def unit(self, name):
        return re.findall(r"^ExecStart=(.*)", (self.units / name).read_text(), re.M)

    def instruction(self, name):
        return json.loads(re.search(rf"^{name} (\[.*)", self.text, re.M)[1])

    def serve(self, command):
        """Returns the process, and its link."""
        assert command[0].endswith("parlour")
        server = self.start(*command[1:])
        return server, server.line("parlour://server/")


@pytest.fixture
def machine(tmp_path, start):
    return Machine(tmp_path, start)


def test_from_nothing_to_a_running_server_that_is_backed_up_and_restored(machine):
    server, link = machine.serve(shlex.split(*machine.unit("parlour.service")))
    assert "Thursday Club" in server.lines[0]
    health = machine.commands("Install")[-1].split()[-1]
    assert httpx.get(health, trust_env=False, timeout=PATIENCE).text == "ok\n"
    assert "203.0.113.0/24  until" in machine.shell(*machine.commands("Bans and caps"))

    ana = machine.start("host", "estates", "--bots", 1, "--server", link, "--player", "Ana")
    ana.line("Type start")
    ana.send("rate 5")
    ana.line("once it is over")
    ana.send("start now")
    ana.line("The game begins")
    ana.send("resign now")
    # The view comes a moment after the news of the start.
    while ana.line("How was it?", too_soon := REFUSALS["not_playing"]) == too_soon:
        ana.send("resign now")
    for typed, answer in [("6", "like this"), ("4/5 Brief", "Thank you"), ("1", "already rated")]:
        ana.send(f"rate {typed}")
        ana.line(answer)

    machine.shell(machine.commands("Back up")[0])
    backups = machine.root / "var/backups/parlour"
    [old] = backups.iterdir()
    os.utime(old := old.rename(backups / "parlour-20000101-000000.zip"), (0, 0))
    machine.shell(*machine.unit("parlour-backup.service"))
    assert len(list(backups.iterdir())) == 1 and not old.exists()

    stop, *restore, restart = machine.commands("Restore")
    assert (stop, restart) == ("systemctl stop parlour", "systemctl start parlour")
    server.process.send_signal(signal.SIGTERM)
    assert server.process.wait(PATIENCE) == 0
    shutil.rmtree(machine.root / "var/lib/parlour")
    machine.shell(*restore)

    server, same_link = machine.serve(machine.instruction("CMD"))
    assert (same_link, "Thursday Club" in server.lines[0]) == (link, True)
    machine.shell(shlex.join([sys.executable, *machine.instruction("HEALTHCHECK CMD")[1:]]))
    ana.send("rate 1")
    ana.line("already rated")


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")
def test_systemd_finds_no_fault_in_the_units(machine):
    units = sorted(machine.units.iterdir())
    command = ["systemd-analyze", "verify", "--man=no", *units]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (len(units), done.returncode, "parlour" in done.stderr) == (3, 0, False), done.stderr
