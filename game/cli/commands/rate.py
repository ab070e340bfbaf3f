"""`parlour rate`: tell a server's operator how a game was."""

import argparse

from game.cli import console, online
from game.cli.play.typed import rating
from game.i18n import _
from game.online.feedback import THANKS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("rating", choices=rating.RATINGS, metavar="1-5", help="5 is best")
    add("comment", nargs="*", metavar="COMMENT", help="at most 500 characters")
    online.add_server_flag(parser, "rate a game on", required=True)


def run(options: argparse.Namespace) -> int:
    rating.send(options, None, int(options.rating), " ".join(options.comment))
    console.say(_(THANKS))
    return 0
