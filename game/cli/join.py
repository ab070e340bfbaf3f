"""`parlour join`: take a seat, or watch, from a terminal."""

import argparse

from game.cli import common, terminal
from game.cli.console import Failure
from game.cli.own_deck import OwnDeck
from game.i18n import _
from game.keeper import Keeper
from game.session import Session
from game.store.journals import Journals
from net.invite import TargetError, parse_target


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", help="a short code, an invite or ADDRESS:PORT")
    terminal.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    try:
        target = parse_target(options.table)
    except TargetError as error:
        raise Failure(_(error.message, **error.fields)) from None
    profile = common.open_profile(with_key=True)
    common.need_network(profile)
    deck = OwnDeck(options, profile)
    visitor = terminal.visitor(options, profile, deck.kit)
    keeper = Keeper(Journals(profile.folder))
    session = Session.join(profile.identity, visitor, target, keeper.shelf)
    return terminal.play(session, keeper, profile, options, deck)
