"""`parlour join`: take a seat, or watch, from a terminal."""

import argparse

from game.cli import online, profiles
from game.cli.console import Failure
from game.cli.play import terminal
from game.cli.play.own_deck import OwnDeck
from game.cli.play.ranked import Seeker
from game.i18n import _
from game.online.tables import target_of
from net.invite import Code, TargetError, parse_target
from net.server.tables.messages import FindTable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    add("table", nargs="?", metavar="TABLE", help="a short code, an invite or ADDRESS:PORT")
    add("--queue", action="store_true", help="wait for a ranked table on --server")
    online.add_server_flag(parser, "look for the code, or queue, on")
    terminal.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.queue:
        return _queue(options)
    try:
        target = parse_target(options.table)
    except TargetError as error:
        raise Failure(_(error.message, **error.fields)) from None
    profile = profiles.open_profile(with_key=True)
    profiles.need_network(profile)
    deck = OwnDeck(options, profile)
    if options.server is None:
        return terminal.sit(target, options, profile, deck)
    with online.connected(options, profile) as connection:
        if not isinstance(target, Code):
            return terminal.sit(target, options, profile, deck)
        row = connection.call(FindTable(target.text))
        return terminal.sit(target_of(connection, row), options, profile, deck)


def _queue(options: argparse.Namespace) -> int:
    if options.server is None:
        raise Failure(_("Name the server with --server."))
    if options.watch:
        raise Failure(_("The queue is for players. To watch, join a table by its code."))
    profile = profiles.open_profile(with_key=True)
    deck, names = OwnDeck(options, profile), terminal.visitor(options, profile).words
    with online.connected(options, profile) as connection:
        seeker = Seeker(connection, names, as_json=options.json)
        with terminal.leaving_on_signals(seeker.give_up):
            ticket = seeker.wait_for_table()
        if ticket is None:
            return 0
        invite = ticket.invite(connection.address, connection.key)
        return terminal.sit(invite, options, profile, deck, seeker.tell_ratings)
