"""`parlour shortcut`: add Parlour to the desktop or to Steam, or take it away."""

import argparse

from game.cli import common, console
from game.cli.console import Failure
from game.desktop.launcher import ShortcutError
from game.desktop.shortcuts import PLACES
from game.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(place=None, json=False)
    add = parser.add_subparsers(metavar="ACTION").add_parser
    show = add("show", help="say where there is a shortcut")
    show.add_argument("--json", action="store_true", help="print one JSON object")
    for name, summary in (("add", "add or renew a shortcut"), ("remove", "take a shortcut away")):
        action = add(name, help=summary)
        action.add_argument("place", choices=PLACES, help="desktop also opens parlour:// links")
        action.set_defaults(wanted=name == "add")


def run(options: argparse.Namespace) -> int:
    common.open_profile()
    if options.place:
        try:
            console.say(PLACES[options.place].change(options.wanted))
        except ShortcutError as error:
            raise Failure(str(error)) from None
        return 0
    found = {name: place.is_added() for name, place in PLACES.items()}
    if options.json:
        console.say_json(found)
    else:
        rows = [(name, _("added") if there else _("not added")) for name, there in found.items()]
        console.say(*console.columns(rows))
    return 0
