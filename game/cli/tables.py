"""`parlour list`: the live tables on this network."""

import argparse
import time

from game.cli import common, console
from game.cli.console import Failure
from game.i18n import _
from game.words.manners import masked_tables, word_filter
from net.discovery import Browser, Listing
from net.manners import WordFilter

FIRST_SECONDS = 3.0
"""How long to look for a first table: packets get lost."""
OTHERS_SECONDS = 0.3
"""Every table hears the same question, so the others answer soon after the first."""
GLANCE_SECONDS = 0.02
MAX_SECONDS = 3600.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        type=common.seconds(MAX_SECONDS),
        metavar="SECONDS",
        help=f"how long to look (default: until tables answer, or for {FIRST_SECONDS:g} s)",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON array")


def run(options: argparse.Namespace) -> int:
    profile = common.open_profile()
    common.need_network(profile)
    tables = _look(options.wait, word_filter(profile.settings.word_filter))
    if options.json:
        console.say_json([_as_json(table) for table in tables])
    elif tables:
        heading = (_("Code"), _("Table"), _("Game"), _("Seats"), _("Ping"), _("Address"), "")
        console.say(*console.columns([heading, *map(_as_row, tables)]))
    else:
        console.say(_("No table answers on this network. An invite or an address may still work."))
    return 0


def _look(wait: float | None, words: WordFilter) -> tuple[Listing, ...]:
    with Browser() as browser:
        if wait is None:
            give_up = time.monotonic() + FIRST_SECONDS
            while not (browser.tables() or browser.problem) and time.monotonic() < give_up:
                time.sleep(GLANCE_SECONDS)
            wait = OTHERS_SECONDS if browser.tables() else 0.0
        time.sleep(wait)
        if browser.problem:
            raise Failure(browser.problem)
        return masked_tables(browser.tables(), words)


def _as_json(table: Listing) -> dict[str, object]:
    advert = table.advert
    return {
        "code": advert.code,
        "name": advert.name,
        "game": advert.game,
        "players": advert.players,
        "seats": advert.seats,
        "started": advert.started,
        "address": str(table.address),
        "latency_ms": round(table.latency * 1000, 1),
        "password": advert.password,
        "spectators": advert.spectators,
        "mods": advert.mods,
        "version": advert.version,
    }


def _as_row(table: Listing) -> tuple[object, ...]:
    advert = table.advert
    marks = {_("playing"): advert.started, _("password"): advert.password}
    return (
        advert.code,
        advert.name,
        advert.game,
        f"{advert.players}/{advert.seats}",
        _("{n} ms", n=round(table.latency * 1000)),
        table.address,
        ", ".join(mark for mark, applies in marks.items() if applies),
    )
