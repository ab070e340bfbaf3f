"""`parlour list`: the live tables on this network, or on a server."""

import argparse
import time
from collections.abc import Iterable, Sequence

from game.cli import arguments, console, online, profiles
from game.cli.console import Failure
from game.i18n import _
from game.online.tables import in_order, listing_of
from game.words.friends import company_words
from game.words.manners import masked_tables, word_filter
from game.words.online import table_marks
from net.discovery import Browser, Listing
from net.manners import WordFilter
from net.server.tables.messages import ListTables

FIRST_SECONDS = 3.0
"""How long to look for a first table: packets get lost."""
OTHERS_SECONDS = 0.3
"""Every table hears the same question, so the others answer soon after the first."""
GLANCE_SECONDS = 0.02
MAX_SECONDS = 3600.0


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--wait",
        type=arguments.seconds(MAX_SECONDS),
        metavar="SECONDS",
        help=f"how long to look (default: until tables answer, or for {FIRST_SECONDS:g} s)",
    )
    online.add_server_flag(parser, "list the tables of")
    arguments.add_json(parser)


def run(options: argparse.Namespace) -> int:
    if options.server:
        return _list_server(options)
    profile = profiles.open_profile()
    profiles.need_network(profile)
    words = word_filter(profile.settings.word_filter)
    tables = [(table, profile.friends.at(table.advert)) for table in _look(options.wait, words)]
    if options.json:
        console.say_json(
            [_as_json(table) | {"friends": [f.label for f in there]} for table, there in tables]
        )
    elif tables:
        _say_rows(
            _as_row(table, [company_words(there, words)] if there else ())
            for table, there in tables
        )
    else:
        console.say(_("No table answers on this network. An invite or an address may still work."))
    return 0


def _list_server(options: argparse.Namespace) -> int:
    profile = profiles.open_profile(with_key=True)
    words = word_filter(profile.settings.word_filter)
    with online.connected(options, profile) as connection:
        rows = in_order(connection.call(ListTables()))
        tables = [(listing_of(connection, row, words), row) for row in rows]
    if options.json:
        console.say_json(
            [
                _as_json(table) | {"kind": row.kind, "private": row.private, "yours": row.yours}
                for table, row in tables
            ]
        )
    elif tables:
        _say_rows(_as_row(table, table_marks(row)) for table, row in tables)
    else:
        console.say(_("No table is open on {server}.", server=words.mask(connection.title)))
    return 0


def _say_rows(rows: Iterable[tuple[object, ...]]) -> None:
    heading = (_("Code"), _("Table"), _("Game"), _("Seats"), _("Ping"), _("Address"), "")
    console.say(*console.columns([heading, *rows]))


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


def _as_row(table: Listing, more: Sequence[str] = ()) -> tuple[object, ...]:
    advert = table.advert
    marks = {_("playing"): advert.started, _("password"): advert.password}
    return (
        advert.code,
        advert.name,
        advert.game,
        f"{advert.players}/{advert.seats}",
        _("{n} ms", n=round(table.latency * 1000)),
        table.address,
        ", ".join([*more, *(mark for mark, applies in marks.items() if applies)]),
    )
