"""Finished games put straight into a running server, and a browser for its pages."""

import os
import shutil
import subprocess

import httpx

from engine.rules import Result
from game.server.web.probe import ask
from net.server.feedback.messages import Played
from net.server.feedback.service import Feedback
from net.server.tables.orders import Outcome, Terms
from net.table.lobby import Lobby, Occupant, Settings
from tools.running import PATIENCE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
LOOPBACK_ONLY = [
    *["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
    *["--disable-background-networking", "--disable-component-update", "--no-proxy-server"],
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def on_loop(club, question):
    return ask(club.running.server, question).result(PATIENCE)


def finish(club, players, title="", game="estates", mods=(), kind=""):
    """A game that these connections, and a bot, have ended in this order."""
    people = [(each.person[0], each.identity.key, None) for each in players]
    seats = tuple(
        Occupant(name=name, key=key, bot=bot, colour=colour)
        for colour, (name, key, bot) in enumerate([*people, ("Ada", None, "easy")])
    )
    settings, server = Settings(title=title, mods=mods), club.running.server
    lobby = Lobby(
        id=os.urandom(16), code="", game=game, host=server.key, settings=settings, seats=seats
    )
    result = Result((0,), tuple(range(1, len(seats) + 1)), "points")
    outcome = Outcome(lobby.id, Terms(kind=kind), lobby, result, 14, 1500)
    on_loop(club, lambda: server.service(Feedback).on_finished(outcome, 0))
    return Played(lobby.id, lobby.match)


def web(club):
    """A client with a jar of cookies of its own."""
    site = f"http://{club.running.site.address}"
    client = httpx.Client(base_url=site, follow_redirects=True, trust_env=False, timeout=PATIENCE)
    return club.enter_context(client)


def browse(url, profile, *flags):
    """The document as Chromium holds it once it has loaded."""
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [CHROMIUM, *LOOPBACK_ONLY, *as_root, f"--user-data-dir={profile}", *flags]
    return subprocess.run(
        [*command, "--dump-dom", url],
        capture_output=True,
        encoding="utf-8",
        timeout=PATIENCE,
        check=True,
    ).stdout
